"""Weighs what the rules found in a sentence against what the tagger says. docs/tagger.md has the table."""

from __future__ import annotations

import math
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from itertools import groupby
from statistics import fmean

from sayso.results.term import Referent
from sayso_services.grammar.agreement.doubts import Doubt
from sayso_services.grammar.agreement.group import Agreement, Run
from sayso_services.grammar.agreement.tagging import Tagging
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.analysis.word import Upos, Word
from sayso_services.grammar.grammar import Grammar

_DENIED = 0.25
"""Below this, what the rules are sure of is a doubt, unless the English says it of "I" too."""
_DENIED_IF_STATED = 0.7
"""The same where the English has a predicate like "a lord"."""
_POSSIBLE = 0.15
"""From this on, what the rules did not find is a doubt."""
_CONFIRMED = 0.9
"""From this on, what the rules doubt is certain."""
_SURE = 0.95
"""From this on, what the rules did not find is certain."""
_SURE_WITHOUT_SOURCE = 0.99
"""The same where there is no English, or none with a subject."""
_SURE_OF_A_VERB = 0.99
"""The same for a verb, or for a word that is spelt like one."""
_CHANGES = 0.9
"""From this on, a word is a doubt even if the dictionaries give it one form for everyone."""

_OF_WHOM = {
    Doubt.SUBJECT,
    Doubt.POLITE,
    Doubt.OBJECT,
    Doubt.UNMATCHED,
    Doubt.DETACHED,
    Doubt.FRAGMENT,
    Doubt.ROLE,
    Doubt.INFINITIVE,
    Doubt.SOURCE_DISAGREES,
    Doubt.ADDRESS,
    Doubt.GROUP,
}
"""The doubts that the tagger can settle. The others are about forms, or about whose words they are."""


class Decision:
    """Only the terms of `roles` are weighed."""

    def __init__(
        self,
        grammar: Grammar,
        sentence: Sentence,
        tagging: Tagging,
        roles: Collection[Referent],
    ) -> None:
        self._grammar, self._sentence, self._tagging, self._roles = grammar, sentence, tagging, roles
        self._tagged = tagging.of(sentence)

    def agreements(self, by_rules: Iterable[Agreement]) -> list[Agreement]:
        """They may overlap, and a certain one then wins."""
        weighed = [self._weigh(each) if each.referent in self._roles else each for each in by_rules]
        return [*weighed, *self._additions(weighed)]

    def _confidence(self, agreement: Agreement) -> float | None:
        """Of the words that change, or else of the head."""
        indexes = [part.last for part in agreement.parts if part.forms.varies] or [agreement.head]
        own = [self._tagged[at][agreement.referent] for at in indexes if at in self._tagged]
        return round(fmean(own), 3) if own else None

    def _weigh(self, agreement: Agreement) -> Agreement:
        if (confidence := self._confidence(agreement)) is None:
            return agreement
        if agreement.doubtful:
            is_settled = confidence >= _CONFIRMED and agreement.doubt in _OF_WHOM and self._sentence.source
            return agreement._replace(confidence=confidence, doubtful=not is_settled)
        if confidence < (least := self._least(agreement)):  # A denial should not rest on the written gender.
            other = self._tagging.in_other_gender(self._sentence, agreement)
            words = self._sentence.words
            is_neutral = any(
                words[part.last] == part.forms.neutral not in part.forms[:2] for part in agreement.parts
            )
            own = [] if other and is_neutral else [confidence]  # The tagger has seen few neutral forms.
            confidence = round(fmean([*own, fmean(other or own)]), 3)
        return agreement._replace(confidence=confidence).doubted(
            Doubt.DISPUTED if confidence < least else None
        )

    def _least(self, agreement: Agreement) -> float:
        """The confidence that a term needs, of which the rules are sure."""
        sentence, source = self._sentence, self._sentence.likeliest_source
        if not source:
            return 0
        if source.states_gender:
            return _DENIED_IF_STATED
        head = Word(sentence, agreement.head, sentence.words[agreement.head], Upos.X)
        return 0 if agreement.referent is Referent.SPEAKER and source.descriptions_for(head) else _DENIED

    def _additions(self, found: Sequence[Agreement]) -> Iterator[Agreement]:
        held = {at for each in found if self._holds_its_words(each) for at in _words(each)}
        doubted = {at for each in found for at in _words(each)}
        likeliest = (None if at in held else self._likeliest(at) for at in range(len(self._sentence)))
        groups = groupby(enumerate(likeliest), key=lambda pair: pair[1])
        runs = [Run(referent, [at for at, _ in run]) for referent, run in groups if referent]
        inflected = (
            [*map(self._as_written, self._grammar.inflect_tagged(self._sentence, runs))] if runs else []
        )
        formless = self._formless(runs, doubted.union(*map(_words, inflected)))
        for agreement in (*inflected, *formless.values()):
            confidence, referent = self._confidence(agreement) or 0, agreement.referent
            if confidence < _POSSIBLE or (referent is Referent.SPEAKER and agreement.plural):
                continue
            if not agreement.doubtful or agreement.doubt is Doubt.UNSURE:
                is_sure = confidence >= max(self._threshold(referent), _SURE_OF_A_VERB * agreement.doubtful)
                agreement = agreement._replace(doubtful=not is_sure, doubt=Doubt.UNSURE)
            if not formless.keys().isdisjoint(range(agreement.span.start - 1, agreement.span.stop + 1)):
                agreement = agreement.doubted(Doubt.UNKNOWN_WORD)  # Never half of a group.
            if (doubted if agreement.doubtful else held).isdisjoint(_words(agreement)):
                doubted.update(_words(agreement))
                held.update(_words(agreement))
                yield agreement._replace(confidence=confidence)

    def _formless(self, runs: Sequence[Run], inflected: Container[int]) -> dict[int, Agreement]:
        """Doubts about the words that the tagger says would change, and that got no forms."""
        return {
            at: Agreement.without_forms(at, self._sentence.words[at], referent)
            for referent, indexes in runs
            for at in indexes
            if at not in inflected and self._tagged[at][referent] >= _CHANGES
        }

    def _as_written(self, agreement: Agreement) -> Agreement:
        """Forms among which the written one is missing are another word's."""
        words = self._sentence.words
        if all(" ".join(words[part.first : part.last + 1]) in part.forms for part in agreement.parts):
            return agreement
        return Agreement.without_forms(
            agreement.head, words[agreement.head], agreement.referent, agreement.plural
        )

    def _threshold(self, referent: Referent) -> float:
        """Beside "he" or "she", the rules have asked the English whose a word is, and that stands."""
        if not (source := self._sentence.source):
            return _SURE_WITHOUT_SOURCE
        return math.inf if referent is Referent.SPEAKER and source.mentions(("he", "she")) else _SURE

    def _holds_its_words(self, agreement: Agreement) -> bool:
        """Whether the tagger may not read them anew."""
        if not agreement.doubtful or agreement.doubt is Doubt.UNKNOWN_WORD:
            return not agreement.doubtful or len(agreement.parts) > 1  # It may be a thing: "un conduit".
        return agreement.doubt not in _OF_WHOM or (agreement.confidence or 0) >= _POSSIBLE

    def _likeliest(self, index: int) -> Referent | None:
        if not (own := self._tagged.get(index)):
            return None
        referent = max(self._roles, key=own.__getitem__)
        return referent if own[referent] >= _POSSIBLE else None


def _words(agreement: Agreement) -> Iterator[int]:
    return (at for part in agreement.parts for at in range(part.first, part.last + 1))

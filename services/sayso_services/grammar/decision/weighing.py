"""Weighs what the rules found in a sentence against what the tagger says. docs/tagger.md has the table."""

from __future__ import annotations

import re
from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from itertools import groupby
from statistics import fmean

from sayso.results.term import Referent
from sayso_services.grammar.analysis.agreement import Agreement, Run
from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.english.source import Source
from sayso_services.grammar.grammar import Grammar
from sayso_services.grammar.tagger.tagging import Tagging

_DISMISSED = 0.03
"""Below this, what the rules doubt is left."""
_DENIED = 0.4
"""Below this, what the rules are sure of is a doubt."""
_DENIED_IF_STATED = 0.7
"""The same where the English has a predicate like "a lord"."""
_DENIED_WITHOUT_SOURCE = 0.03
POSSIBLE = 0.03
"""From this on, what the rules did not find is a doubt."""
_RIVAL = 0.003
"""From this on, a doubt is about someone else too."""
_BESIDE = 0.5
"""From this on, a word goes with the certain ones beside it."""
_CONFIRMED = 0.9
"""From this on, what the rules doubt is certain."""
_SURE = 0.99
"""From this on, what the rules did not find is certain."""
_SURE_WITHOUT_RULES = 0.95
"""The same in a language that has no rules, whose silence says nothing."""
_CHANGES = 0.9
"""From this on, a word is a doubt even if the dictionaries give it one form for everyone."""

_OF_SOURCE = {Doubt.SUBJECT, Doubt.POLITE, Doubt.OBJECT}
_OF_WHOM = _OF_SOURCE | {Doubt.DETACHED, Doubt.ROLE, Doubt.UNSURE}
"""The doubts that the tagger can settle. The others are about forms, or about whose words they are."""
_OF_ANYONE = {Doubt.UNSURE, Doubt.DISPUTED, Doubt.UNKNOWN_WORD, Doubt.CASE}
"""The doubts in which no grammar limits whom a word describes."""
_HE_OR_SHE = re.compile(r"\bs?he (?:was|had been|would be)\b", re.IGNORECASE)
_SUBORDINATORS = ("because", "since", "when", "while", "if", "though", "although", "after", "before")


class Weighing:
    """Only the terms of `roles` are weighed."""

    def __init__(
        self,
        grammar: Grammar,
        sentence: Sentence,
        tagging: Tagging,
        roles: Collection[Referent],
        by_rules: Sequence[Agreement],
    ) -> None:
        self._grammar, self._sentence, self._tagging, self._roles = grammar, sentence, tagging, roles
        self._tagged, self._by_rules = tagging.of(sentence), by_rules
        self._misled = _misleading(sentence.source, by_rules)

    def agreements(self) -> list[Agreement]:
        """They may overlap, and a certain one then wins."""
        weighed = list(filter(None, map(self._weigh, self._by_rules)))
        found = _in_whole_groups([*weighed, *self._additions(weighed)])
        return [*found, *(each for doubted in found if doubted.doubtful for each in self._rivals(doubted))]

    def _rivals(self, doubted: Agreement) -> Iterator[Agreement]:
        """The same doubt about the others whom it may describe, since their gender may be another."""
        for role in self._roles if doubted.doubt in _OF_ANYONE else ():
            rival = doubted._replace(referent=role, rule=None)
            fits = role is not doubted.referent and _fits_number(rival)
            if fits and (confidence := self._confidence(rival) or 0) >= _RIVAL:
                yield rival._replace(confidence=confidence)

    def _confidence(self, agreement: Agreement) -> float | None:
        """Of the words that change, or else of the head."""
        indexes = [part.last for part in agreement.parts if part.forms.varies] or [agreement.head]
        own = [self._tagged[at][agreement.referent] for at in indexes if at in self._tagged]
        return round(fmean(own), 3) if own else None

    def _weigh(self, agreement: Agreement) -> Agreement | None:
        if agreement.referent not in self._roles or (confidence := self._confidence(agreement)) is None:
            return agreement
        if agreement.doubtful:
            return self._settle(agreement._replace(confidence=confidence), confidence)
        least = _least_confidence(self._sentence.likeliest_source)
        if confidence < least:
            confidence = self._in_either_gender(agreement, confidence)
        return agreement._replace(confidence=confidence).doubted(
            Doubt.DISPUTED if confidence < least else None
        )

    def _settle(self, doubted: Agreement, confidence: float) -> Agreement | None:
        """Only the English tells "I" from "he", so the tagger must have read the right stretch of it."""
        sentence = self._sentence
        if (not sentence.source and doubted.doubt in _OF_SOURCE) or doubted.doubt in self._misled:
            return doubted
        if doubted.doubt is Doubt.SUBJECT and not sentence.is_aligned:
            return doubted.doubted(Doubt.UNALIGNED)
        if doubted.doubt not in _OF_WHOM:
            return doubted
        return doubted._replace(doubtful=confidence < _CONFIRMED) if confidence >= _DISMISSED else None

    def _in_either_gender(self, agreement: Agreement, confidence: float) -> float:
        """A denial should not rest on the written gender."""
        other, words = self._tagging.in_other_gender(self._sentence, agreement), self._sentence.words
        is_neutral = any(
            words[part.last] == part.forms.neutral not in part.forms[:2] for part in agreement.parts
        )
        own = [] if other and is_neutral else [confidence]  # The tagger has seen few neutral forms.
        return round(fmean([*own, fmean(other or own)]), 3)

    def _additions(self, found: Sequence[Agreement]) -> Iterator[Agreement]:
        held = {at for each in found if self._holds_its_words(each) for at in each.indexes}
        doubted = {at for each in found for at in each.indexes}
        runs = self._runs(held)
        inflected = (
            [*map(self._as_written, self._grammar.inflect_tagged(self._sentence, runs))] if runs else []
        )
        formless = self._formless(runs, doubted.union(*(each.indexes for each in inflected)))
        for agreement in filter(
            None, (self._judge(each, formless) for each in (*inflected, *formless.values()))
        ):
            if (doubted if agreement.doubtful else held).isdisjoint(agreement.indexes):
                doubted.update(agreement.indexes)
                held.update(agreement.indexes)
                yield agreement

    def _runs(self, held: Container[int]) -> list[Run]:
        likeliest = (None if at in held else self._likeliest(at) for at in range(len(self._sentence)))
        groups = groupby(enumerate(likeliest), key=lambda pair: pair[1])
        return [Run(referent, [at for at, _ in run]) for referent, run in groups if referent]

    def _judge(self, agreement: Agreement, formless: Container[int]) -> Agreement | None:
        """What the tagger alone found."""
        confidence, span = self._confidence(agreement) or 0, agreement.span
        if confidence < POSSIBLE or not _fits_number(agreement):
            return None
        if not agreement.doubtful:
            least = _SURE if self._grammar.has_rules else _SURE_WITHOUT_RULES
            agreement = agreement.doubted(Doubt.UNSURE if confidence < least else None)
        is_half = any(at in formless for at in range(span.start - 1, span.stop + 1))
        return agreement._replace(confidence=confidence).doubted(Doubt.UNKNOWN_WORD if is_half else None)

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

    def _holds_its_words(self, agreement: Agreement) -> bool:
        """Whether the tagger may not read them anew."""
        if not agreement.doubtful or agreement.doubt is Doubt.UNKNOWN_WORD:
            return not agreement.doubtful or len(agreement.parts) > 1  # It may be a thing: "un conduit".
        return (
            agreement.doubt not in _OF_WHOM
            or (agreement.confidence or 0) >= POSSIBLE
            or agreement.doubt in self._misled
        )

    def _likeliest(self, index: int) -> Referent | None:
        if not (own := self._tagged.get(index)):
            return None
        referent = max(self._roles, key=own.__getitem__)
        return referent if own[referent] >= POSSIBLE else None


def _least_confidence(source: Source | None) -> float:
    if not source:
        return _DENIED_WITHOUT_SOURCE
    return _DENIED_IF_STATED if source.states_gender else _DENIED


def _misleading(source: Source | None, found: Sequence[Agreement]) -> set[Doubt]:
    """The doubts in which this English leads the tagger to take "he" for "I"."""
    if not source:
        return set()
    doubts = {Doubt.OBJECT} if " me, " in source.text else set()  # He called me, worried.
    # I was lost because he was tired. The tagger goes by the order of the clauses, and a translator may not.
    are_several = sum(each.doubtful and each.doubt is Doubt.SUBJECT for each in found) > 1
    if are_several and _HE_OR_SHE.search(source.text) and source.mentions(_SUBORDINATORS):
        doubts.add(Doubt.SUBJECT)
    return doubts


def _fits_number(agreement: Agreement) -> bool:
    return not (agreement.referent is Referent.SPEAKER and agreement.plural)


def _in_whole_groups(found: Iterable[Agreement]) -> list[Agreement]:
    """Words that stand together change together, or are doubted together."""
    groups: list[list[Agreement]] = []
    for each in sorted(found, key=lambda each: each.span.start):
        if groups and _stand_together(groups[-1][-1], each):
            groups[-1].append(each)
        else:
            groups.append([each])
    return [each for group in groups for each in _decided_together(group)]


def _stand_together(first: Agreement, second: Agreement) -> bool:
    are_likely = all(not each.doubtful or (each.confidence or 0) >= _BESIDE for each in (first, second))
    return are_likely and first.span.stop == second.span.start and first.referent is second.referent


def _decided_together(group: Sequence[Agreement]) -> Sequence[Agreement]:
    """A certain word settles a neighbour that only the tagger found, and shares any other doubt."""
    if all(each.doubtful for each in group):
        return group
    doubt = next((each.doubt for each in group if each.doubtful and each.doubt is not Doubt.UNSURE), None)
    return [each._replace(doubtful=False).doubted(doubt) for each in group]

"""Weighs what the rules found in a sentence against what the tagger says. docs/tagger.md has the table."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from statistics import fmean

from sayso.results.term import Referent
from sayso_services.grammar.agreement.doubts import Doubt
from sayso_services.grammar.agreement.group import Agreement
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.grammar import Grammar
from sayso_services.grammar.tagger.model import Probabilities

_DENIED = 0.1
"""Below this, what the rules are sure of is a doubt."""
_POSSIBLE = 0.15
"""From this on, what the rules did not find is a doubt."""
_CONFIRMED = 0.9
"""From this on, what the rules doubt is certain."""
_SURE = 0.95
"""From this on, what the rules did not find is certain."""
_SURE_WITHOUT_SOURCE = 0.99
"""The same where there is no English, or none with a subject."""

_NEED_THE_SOURCE = frozenset({Doubt.SUBJECT, Doubt.POLITE, Doubt.OBJECT})
_OF_WHOM = _NEED_THE_SOURCE | {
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
    """Only the terms of `roles` are weighed. `tagged` is by the index of each token."""

    def __init__(
        self,
        grammar: Grammar,
        sentence: Sentence,
        tagged: Mapping[int, Probabilities],
        roles: Collection[Referent],
    ) -> None:
        self._grammar, self._sentence, self._tagged, self._roles = grammar, sentence, tagged, roles

    def agreements(self, by_rules: Iterable[Agreement]) -> list[Agreement]:
        """They may overlap, and a certain one then wins."""
        weighed = [self._weigh(each) if each.referent in self._roles else each for each in by_rules]
        return [*weighed, *self._additions(weighed)]

    def _confidence(self, agreement: Agreement) -> float | None:
        """Of the words that change, or else of the head."""
        indexes = [part.last for part in agreement.parts if part.forms.varies] or [agreement.head]
        own = [self._tagged[at][agreement.referent] for at in indexes if at in self._tagged]
        return round(fmean(own), 2) if own else None

    def _weigh(self, agreement: Agreement) -> Agreement:
        if (confidence := self._confidence(agreement)) is None:
            return agreement
        agreement = agreement._replace(confidence=confidence)
        if not agreement.doubtful:
            is_denied = confidence < _DENIED and not self._is_written_neutral(agreement)
            return agreement.doubted(Doubt.DISPUTED if is_denied else None)
        is_blind = agreement.doubt in _NEED_THE_SOURCE and not self._sentence.source
        is_settled = confidence >= _CONFIRMED and agreement.doubt in _OF_WHOM and not is_blind
        return agreement._replace(doubtful=not is_settled)

    def _is_written_neutral(self, agreement: Agreement) -> bool:
        """The tagger has seen few such forms, and only a person has them."""
        return any(
            self._sentence.words[part.last] not in " ".join(part.forms[:2]) for part in agreement.parts
        )

    def _additions(self, found: Sequence[Agreement]) -> Iterator[Agreement]:
        held = {at for each in found if self._holds_its_words(each) for at in _words(each)}
        doubted = {at for each in found for at in _words(each)}
        likeliest = (None if at in held else self._likeliest(at) for at in range(len(self._sentence)))
        for referent, run in groupby(enumerate(likeliest), key=lambda pair: pair[1]):
            indexes = [at for at, _ in run]
            if referent is None:
                continue
            for agreement in self._grammar.agreeing(self._sentence, indexes, referent):
                if referent is Referent.SPEAKER and agreement.plural:
                    continue
                confidence = self._confidence(agreement) or 0
                is_sure = confidence >= (_SURE if self._sentence.source else _SURE_WITHOUT_SOURCE)
                agreement = agreement if is_sure or agreement.doubtful else agreement.doubted(Doubt.UNSURE)
                if (doubted if agreement.doubtful else held).isdisjoint(_words(agreement)):
                    doubted.update(_words(agreement))
                    held.update(_words(agreement))
                    yield agreement._replace(confidence=confidence)

    def _holds_its_words(self, agreement: Agreement) -> bool:
        """Whether the tagger may not read them anew."""
        if not agreement.doubtful or agreement.doubt is Doubt.UNKNOWN_WORD:
            return not agreement.doubtful
        return agreement.doubt not in _OF_WHOM or (agreement.confidence or 0) >= _POSSIBLE

    def _likeliest(self, index: int) -> Referent | None:
        if not (own := self._tagged.get(index)):
            return None
        referent = max(self._roles, key=own.__getitem__)
        return referent if own[referent] >= _POSSIBLE else None


def _words(agreement: Agreement) -> Iterator[int]:
    return (at for part in agreement.parts for at in range(part.first, part.last + 1))

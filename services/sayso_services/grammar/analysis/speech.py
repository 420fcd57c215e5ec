"""Tells the speaker's own words from other people's words that they quote or report."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from sayso.text.tokens import Token
from sayso_services.grammar.data.schema import Section, Words
from sayso_services.grammar.data.wordlists import Expressions

QUOTATION_MARK = re.compile(r"""["«»“”„‘‹›‚]|(?<!\w)['’]|['’](?!\w)""")

_CLOSERS = {'"': '"”»', "«": '»"”', "»": "«", "“": '”"»', "„": '“”"', "‘": "'", "'": "'", "‹": "›", "‚": "‘'"}
_STOPS = frozenset(".!?।")
_MARKS = frozenset((*_CLOSERS, "”", "›"))
_APOCOPES = frozenset(("po", "mo", "be", "va", "fa", "di", "da", "e"))
"""Italian words that end with an apostrophe."""
_LONGEST_EMPHASIS = 5
_LONGEST_INTRODUCTION = 10
_LONGEST_ATTRIBUTION = 5
"""Tokens after the words quoted, in "…, me dijo mi madre."."""
_DEEPEST = 4
_MOST_SENTENCES = 4


class SpeechWords(Section):
    """Keys at the top of a data file. The comments in `languages/es.toml` say what each is."""

    speech_verbs: Expressions
    own_speech_verbs: Expressions
    complementisers: Words
    citing: Words
    object_markers: Words
    indirect_forms: Words
    hesitations: Words
    fillers: Expressions


class Voice(Enum):
    SPEAKER = "speaker"
    OTHER = "other"
    UNKNOWN = "unknown"


class Quotation(NamedTuple):
    """Tokens `first` up to `end`, without the marks."""

    first: int
    end: int
    voice: Voice


@dataclass
class Speech:
    """`is_first_person` says whether a word is one that only a speaker uses of themselves."""

    words: SpeechWords
    is_first_person: Callable[[str], bool]

    def quotations(self, tokens: Sequence[Token], source_may_quote: bool) -> list[Quotation]:
        """Outer ones come first. Marks that only stress a word, and stray ones, make no quotation."""
        forms = [token.text for token in tokens]
        stops = [
            index + 1 for index, form in enumerate(forms) if form in _STOPS and forms[index - 1] not in _STOPS
        ]
        found = []
        for first, end in sorted(_pair_marks(tokens)):
            is_whole = not any(
                token.is_word for token in (*tokens[max(first - 3, 0) : first], *tokens[end : end + 3])
            )
            is_open = first == 0 or end == len(tokens)
            voice = self._voice(forms, first, end)
            is_introduced = forms[first - 2 : first - 1] == [":"] or (first < 2 and voice is Voice.OTHER)
            is_short = end - first <= _LONGEST_EMPHASIS and not is_introduced
            if is_short and not is_whole and not any(map(self.is_first_person, forms[first:end])):
                continue
            if voice is not Voice.UNKNOWN or source_may_quote or not (is_whole or is_open):
                found += _within_reach(Quotation(first, end, voice), stops, len(tokens))
        return found

    def _voice(self, forms: list[str], first: int, end: int) -> Voice:
        """By the nearest verb of saying before the quotation, or else just after it."""
        before = range(first - 2, max(first - 2 - _LONGEST_INTRODUCTION, -1), -1)
        for places in (before, range(end + 1, min(end + 1 + _LONGEST_ATTRIBUTION, len(forms)))):
            for index in places:
                if forms[index] in _MARKS or forms[index] in _STOPS:
                    break
                if self._is_own(forms, index):
                    return Voice.SPEAKER
                if self.words.speech_verbs.length_at(forms, index):
                    return Voice.OTHER
        return Voice.UNKNOWN

    def reported(self, forms: list[str], length: int) -> range:
        """The tokens that someone else may be saying without quotation marks: "dijo: estoy cansada"."""
        verbs = self.words.speech_verbs
        if verbs.by_first_word.keys().isdisjoint(forms):
            return range(0)
        for index in range(length):
            if not (size := verbs.length_at(forms, index)) or self._is_cited(forms, index):
                continue
            if (start := self._start_of_report(forms, index + size, length)) is not None:
                return range(start, self.resumes(forms, start, length))
            follows_pause = not {",", "—", "–"}.isdisjoint(forms[max(index - 2, 0) : index])
            is_last = length - index - size <= _LONGEST_ATTRIBUTION and '"' not in forms[index:length]
            if follows_pause and is_last and self.words.complementisers.isdisjoint(forms[index:]):
                return range(index)
        return range(0)

    def own_report(self, forms: list[str], length: int) -> range:
        """The tokens that the speaker may be quoting themselves in, without marks: "le dije: estás loco"."""
        verb = self.resumes(forms, 0, length)
        if verb == length or forms[verb] in self.words.fillers.by_first_word:
            return range(0)
        start = self._start_of_report(
            forms, verb + self.words.own_speech_verbs.length_at(forms, verb), length
        )
        return range(start, length) if start is not None and forms[start] in ":," else range(0)

    def resumes(self, forms: list[str], start: int, length: int) -> int:
        """Where the speaker's own words begin again: "y yo dije"."""
        verbs = self.words.own_speech_verbs
        return next((index for index in range(start, length) if verbs.length_at(forms, index)), length)

    def _is_cited(self, forms: list[str], verb: int) -> bool:
        """Whether a verb is in an aside such as "como dijo mi madre", or is the speaker's own."""
        return self._is_own(forms, verb) or not self.words.citing.isdisjoint(forms[max(verb - 3, 0) : verb])

    def _is_own(self, forms: list[str], index: int) -> bool:
        """Whether a word is part of an expression such as "I said"."""
        starts = range(max(index - _LONGEST_ATTRIBUTION + 1, 0), index + 1)
        return any(self.words.own_speech_verbs.length_at(forms, at) > index - at for at in starts)

    def _start_of_report(self, forms: list[str], start: int, length: int) -> int | None:
        for index in range(start, min(start + _LONGEST_ATTRIBUTION + 1, length)):
            form = forms[index]
            if form in self.words.complementisers or '"' in forms[index : index + 2]:
                return None
            if self.is_first_person(form) and forms[index - 1] in self.words.object_markers:  # me dijo a mí
                return None
            if form in (":", ",") or self.is_first_person(form):
                is_indirect = not self.words.indirect_forms.isdisjoint(forms[index : index + 4])
                is_indirect |= form == "," and forms[index + 1] in self.words.complementisers
                # m'a écrit, m'a…
                is_indirect |= form == "," and forms[index + 1 : index + 3] == forms[start - 3 : start - 1]
                return None if is_indirect else index
        return None


def _within_reach(quotation: Quotation, stops: list[int], length: int) -> list[Quotation]:
    """A mark with no partner reaches a few sentences, and a far partner may be another quotation's."""
    first, end, voice = quotation
    inside = stops[bisect_right(stops, first) : bisect_left(stops, end)]
    if first == 0:
        return [
            quotation._replace(first=inside[-_MOST_SENTENCES])
            if len(inside) >= _MOST_SENTENCES
            else quotation
        ]
    sure = 1 if end == length else _MOST_SENTENCES
    if len(inside) < sure or voice is Voice.SPEAKER:
        return [quotation]
    if end == length and len(inside) >= _MOST_SENTENCES:
        end = inside[_MOST_SENTENCES - 1]
    return [Quotation(first, inside[sure - 1], voice), Quotation(inside[sure - 1], end, Voice.UNKNOWN)]


def is_mark(token: Token) -> bool:
    return token.text in _MARKS


def _pair_marks(tokens: Sequence[Token]) -> list[tuple[int, int]]:
    """The tokens between each pair of marks. A quotation may have begun earlier, or go on later."""
    pairs, opened = [], list[int]()
    straight = sum(token.text == '"' for token in tokens)
    for index, token in enumerate(tokens):
        if token.text not in _MARKS:
            continue
        before = tokens[index - 1] if index else None
        after = tokens[index + 1] if index + 1 < len(tokens) else None
        left = before is not None and before.end == token.start and before.text not in "(:¿¡—-"
        right = after is not None and after.start == token.end and (after.is_word or after.text in "¿¡")
        straight -= token.text == '"'
        if token.text == "'" and before and left and before.text in _APOCOPES:
            continue
        closers = _CLOSERS[tokens[opened[-1]].text] if opened else ""
        if token.text in closers and (left or (not right and token.text == closers[0])):
            pairs.append((opened.pop() + 1, index))
        elif token.text in "'‘":
            if not left and right and after and after.text[0].isalpha():
                opened.append(index)
        elif before and left and before.text.isdigit():  # Inches.
            continue
        elif _opens(token, before, left, right, unpaired=straight % 2 == 0):
            opened.append(index)
        elif not pairs and not opened:
            pairs.append((0, index))
        del opened[_DEEPEST:]
    unclosed = (index for index in opened if tokens[index].text not in "'‘")
    return pairs + [(index + 1, len(tokens)) for index in unclosed]


def _opens(mark: Token, before: Token | None, left: bool, right: bool, unpaired: bool) -> bool:
    """Spacing tells, unless the text has a space on both sides of every mark."""
    if mark.text in "«„“‹‚":
        return not left
    if mark.text not in '"»' or left:
        return False
    return right or (mark.text == '"' and (not unpaired or before is None or before.text in ":,"))

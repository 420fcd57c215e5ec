"""Asks the tagger about the sentences of one text."""

from __future__ import annotations

from functools import cached_property, partial

from sayso.limits import MAX_PREVIOUS_CHARACTERS
from sayso.text.markup import blank_brackets, blank_markup
from sayso.text.tokens import tokenize
from sayso_services.grammar.analysis.agreement import Agreement
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.grammar import Grammar
from sayso_services.grammar.tagger.encoding import LANGUAGES, is_fragment
from sayso_services.grammar.tagger.model import Probabilities, load_tagger

_LONGEST_INPUT = 420
"""Characters. A longer sentence is read in windows, each with the English of about the same place."""
_MARGIN = 90
_ALONE = 0.3
"""The weight of a reading without the line before. It can raise a doubt, but make no change."""


class Tagging:
    """`previous` is the line before the text."""

    def __init__(self, grammar: Grammar, text: str, previous: str | None) -> None:
        self._grammar, self.text, self._previous = grammar, text, previous or ""
        self._read: dict[tuple[int, int, str], dict[int, Probabilities]] = {}

    @cached_property
    def _plain(self) -> str:
        return blank_brackets(blank_markup(self.text))

    def of(self, sentence: Sentence) -> dict[int, Probabilities]:
        """By the index of each token that the tagger reads. It reads none in a language that it lacks."""
        if self._grammar.language not in LANGUAGES:
            return {}
        if (key := _stretch(sentence)) not in self._read:
            self._read[key] = self._by_offset(*key)
        found = self._read[key]
        # Of a word with a prefix or with two forms, the last piece tells.
        return {
            index: found[at]
            for index, token in enumerate(sentence.tokens)
            for at in range(token.start, token.end)
            if at in found
        }

    def in_other_gender(self, sentence: Sentence, agreement: Agreement) -> list[float]:
        """How likely each word of a group is to describe its referent, had it been written the other way."""
        start, end, english = _stretch(sentence)
        text, offsets, done = "", [], start
        for first, last, forms in agreement.parts if end - start <= _LONGEST_INPUT else ():
            written = " ".join(sentence.words[first : last + 1])
            other = forms.feminine if written == forms.masculine else forms.masculine
            text += self._plain[done : sentence.tokens[first].start]
            offsets += [len(text)] * forms.varies
            text += (
                other.capitalize() if sentence.written(first)[0].isupper() else other
            ) + " " * written.endswith("'")
            done = sentence.tokens[last].end
        tagged = (
            load_tagger().tag(self._grammar, text + self._plain[done:end], english, self._before(start))
            if offsets
            else {}
        )
        return [tagged[at][agreement.referent] for at in offsets if at in tagged]

    def _by_offset(self, start: int, end: int, english: str) -> dict[int, Probabilities]:
        length = end - start
        found: dict[int, Probabilities] = {}
        step = length if length <= _LONGEST_INPUT else _LONGEST_INPUT - 2 * _MARGIN
        for middle in range(0, length, step):
            first, last = max(middle - _MARGIN, 0), min(middle + step + _MARGIN, length)
            own = english[first * len(english) // length : last * len(english) // length]
            text, before = self._plain[start + first : start + last], self._before(start + first)
            tagged = self._tag(text, own, before)
            found |= {start + first + at: each for at, each in tagged.items() if first + at >= middle}
        return found

    def _tag(self, text: str, english: str, before: str) -> dict[int, Probabilities]:
        """The line before can settle a fragment such as "Fatigué, ce matin", but can't clear it."""
        tag = partial(load_tagger().tag, self._grammar, text, english)
        tagged = tag(before)
        if not before:
            return tagged
        tokens = [token for token in tokenize(text) if token.is_word]
        opening = tokens[0] if tokens and is_fragment(tokens) else None
        if not opening or opening.start not in tagged or not self._grammar.kind(opening.text).varies:
            return tagged
        own, alone = tagged[opening.start], tag("").get(opening.start, {})
        return tagged | {opening.start: {role: max(own[role], alone.get(role, 0) * _ALONE) for role in own}}

    def _before(self, offset: int) -> str:
        own = self._plain[max(offset - MAX_PREVIOUS_CHARACTERS, 0) : offset].strip()
        return own or blank_markup(self._previous).strip()


def _stretch(sentence: Sentence) -> tuple[int, int, str]:
    """The span that is read with a sentence, and its English."""
    source = sentence.likeliest_source
    return (*source.span, source.text) if source else (*sentence.span, "")

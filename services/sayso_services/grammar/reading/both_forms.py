"""Words that are written in two genders at once: "cansado(a)", "byłeś / byłaś", "уверен(-а)".

The rules read the first form alone. The dictionaries then confirm that the second is the other gender's.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sayso.results.term import Gender, Inflection, Term
from sayso.text.edits import Edit, common_prefix_length
from sayso.text.markup import blank_markup
from sayso.text.tokens import normal_form
from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.reading.plain_text import PlainText

_WORD = r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f\u0900-\u0963]){0,39}"
_DOUBLE = re.compile(
    rf"(?<![\w/])(?P<first>{_WORD})(?:"
    rf"(?P<space> )?[(\[](?P<hyphen>[-–/])?(?P<bracketed>{_WORD})[)\]](?P<rest>{_WORD})?"
    rf"|(?P<slash> ?/ ?)(?P<dash>-)?(?P<slashed>{_WORD})(?![\w/])"
    r"|(?<=[éituxrnd])(?:\.|-(?=es?\b))(?P<dotted>es?|ne|se|euse|rice)\b(?![.'’-]\w))"
)
_MAY_BE_DOUBLE = re.compile(r"[/(\[]|[.-][enrs]")
_LONGEST_ENDING = 3
"""Of a word that is taken for an ending or an article though a space stands before it."""
_LONGEST_PHRASE = 4
_FEMININE_ENDINGS = ("a", "e", "in")
"""They make feminines that the dictionaries may not prefer: "auteur(e)"."""


class Double(NamedTuple):
    start: int
    """Of its first form, or of that form's last word."""
    second: Edit
    """What leaves the second form out."""
    other: str
    """That form's ending, or its last word."""


def find_doubles(text: str) -> list[Double]:
    doubles: list[Double] = []
    for double in _candidates(blank_markup(text)) if _MAY_BE_DOUBLE.search(text) else ():
        if not doubles or doubles[-1].second.end <= double.start:
            doubles.append(double)
    return doubles


def _candidates(text: str) -> Iterator[Double]:
    for found in _DOUBLE.finditer(text):
        first, other = found["first"], found["bracketed"] or found["slashed"] or found["dotted"]
        end, rest = found.start("rest") if found["rest"] else found.end(), found["rest"] or ""
        if found["slash"] and (phrase := _second_phrase(text, *found.span("slash"))):
            end, other = found.end("slash") + len(phrase), phrase.split()[-1]
        elif " " in (found["space"] or found["slash"] or ""):
            is_ending = found["hyphen"] or found["dash"] or (found["space"] and len(other) <= _LONGEST_ENDING)
            if not (is_ending or _are_alike(first, other)):
                continue
        yield Double(found.start(), Edit(found.end("first"), end, ""), other + rest)


def _second_phrase(text: str, start: int, end: int) -> str | None:
    """As in "un buen médico / una buena médica"."""
    before = text[max(start - 200, 0) : start].split(" ")
    for count in range(min(_LONGEST_PHRASE, len(before)), 1, -1):
        if second := re.compile(rf"{_WORD}(?: {_WORD}){{{count - 1}}}\b").match(text, end):
            pairs = list(zip(before[-count:], second[0].split(), strict=True))
            # In "я была/был быстрее", the words on each side of the slash are the pair.
            is_nearer = common_prefix_length(before[-1], pairs[0][1]) > common_prefix_length(*pairs[-1])
            if not is_nearer and pairs[-1][0] != pairs[-1][1] and all(_are_alike(*pair) for pair in pairs):
                return second[0]
    return None


def _are_alike(one: str, other: str) -> bool:
    one, other = (
        _key(each).lstrip('¿¡«"“').translate(str.maketrans("äöüó", "aouo")) for each in (one, other)
    )
    return common_prefix_length(one, other) >= 2 or max(len(one), len(other)) <= _LONGEST_ENDING


def _key(word: str) -> str:
    return normal_form(word).strip().replace("ё", "е")


class FirstForms(PlainText):
    """A text without its second forms."""

    def __init__(self, written: str, doubles: Sequence[Double]) -> None:
        super().__init__(written, [each.second for each in doubles])
        self._doubles = {self.offset(each.start): each for each in doubles}

    def doubles_in(self, word: Inflection) -> list[Double]:
        return [self._doubles[at] for at in range(word.start, word.end) if at in self._doubles]

    def widen(self, term: Term, declared: Gender | None) -> Term:
        """A term that stands for both forms. It is neutral as it is written."""
        found = [(word, self.doubles_in(word)) for word in term.words]
        whole = self.restore(term, self._with_second)
        if not all(self._is_confirmed(word, double) for word, doubles in found for double in doubles):
            return replace(whole, doubtful=True, reason=term.reason or Doubt.SECOND_FORM.value)
        is_both = (all if declared is Gender.NEUTRAL else any)(doubles for _, doubles in found)
        return replace(whole, gender=Gender.NEUTRAL) if is_both else whole

    def _with_second(self, word: Inflection) -> Inflection:
        ends = [self.span(word.end - 1)[1], *(each.second.end for each in self.doubles_in(word))]
        start, end = self.span(word.start)[0], max(ends)
        is_neutral = "/" in word.neutral and _key(word.neutral) == _key(self.written[start:end])
        return replace(
            word, start=start, end=end, neutral=self.written[start:end] if is_neutral else word.neutral
        )

    def _is_confirmed(self, word: Inflection, double: Double) -> bool:
        first, other = _key(self.text[word.start : word.end]), _key(double.other)
        forms = {_key(word.feminine), _key(word.masculine)} - {first}
        if any(each.endswith("'") for each in forms):  # "le(la)", where the feminine is "l'".
            return len(other) <= _LONGEST_ENDING
        is_feminine = other.removeprefix(first) in _FEMININE_ENDINGS
        return is_feminine or any(other in (each, each.split()[0]) or each.endswith(other) for each in forms)

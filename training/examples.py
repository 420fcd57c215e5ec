"""A labelled line, and the ways in which training varies it."""

from __future__ import annotations

import json
import lzma
import random
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from sayso.text.sentences import split_sentences
from training.marks import ROLES, Mark

_PUNCTUATION = re.compile(r"[^\w\s'’·*-]")
_QUOTATION_MARK = re.compile('["«»„“”]')
_CHANCES = {"one sentence": 0.65, "no source": 0.13, "no punctuation": 0.06, "slip": 0.05, "previous": 0.4}


class Example(NamedTuple):
    origin: str
    """`labelled`, `written`, `case`, or `rules` if only the rules have read it."""
    language: str
    source: str
    translation: str
    marks: list[Mark]
    previous: str = ""


def write_examples(path: Path, examples: Iterable[Example]) -> None:
    with lzma.open(path, "wt", encoding="utf-8", preset=2) as file:
        file.writelines(json.dumps(each, ensure_ascii=False) + "\n" for each in examples)


def read_examples(path: Path) -> list[Example]:
    with lzma.open(path, "rt", encoding="utf-8") as file:
        examples = [Example(*json.loads(line)) for line in file]
    return [each._replace(marks=[Mark(*mark) for mark in each.marks]) for each in examples]


def respell(example: Example, forms: dict[Mark, str], between: dict[str, str] | None = None) -> Example:
    """With new forms for some marked words, and with replacements in the text between them."""
    text, marks, done = "", [], 0
    for mark in [*sorted(example.marks, key=lambda mark: mark.start), None]:
        gap = example.translation[done : mark and mark.start]
        for old, new in (between or {}).items():
            gap = gap.replace(old, new)
        text += gap
        if mark:
            form, done = forms.get(mark, example.translation[mark.start : mark.end]), mark.end
            marks.append(mark._replace(start=len(text), end=len(text) + len(form)))
            text += form
    return example._replace(translation=text, marks=marks)


def vary(example: Example, other: Example, chance: random.Random) -> Example:
    """The same line as it might also come. `other` is any line of its language."""
    happens = {name for name, share in _CHANCES.items() if chance.random() < share}
    swapped, text = {role for role in ROLES if chance.random() < 0.45}, example.translation
    marks = [mark for mark in example.marks if mark.role.rstrip("?") in swapped]
    example = respell(
        example, {mark: text[mark.start : mark.start + mark.kept] + mark.ending for mark in marks}
    )
    if "one sentence" in happens:
        example = _one_sentence(example, chance)
    if "previous" in happens and not example.previous and not _QUOTATION_MARK.search(other.translation):
        example = example._replace(previous=other.translation)
    if "no source" in happens:
        example = example._replace(source="")
    if "no punctuation" in happens and not _QUOTATION_MARK.search(example.translation):
        example = respell(example, {}, dict.fromkeys(_PUNCTUATION.findall(example.translation), ""))
        example = example._replace(translation=example.translation.lower())
    if "slip" in happens:
        example = respell(example, {}, _slip(example.translation, chance))
    return example


def _one_sentence(example: Example, chance: random.Random) -> Example:
    spans, english = split_sentences(example.translation, example.language), split_sentences(example.source)
    if len(spans) < 2 or len(spans) != len(english):
        return example
    marked = [pair for pair in zip(spans, english, strict=True) if _within(example.marks, *pair[0])]
    (start, end), source = chance.choice([*marked, *marked, *zip(spans, english, strict=True)])
    return example._replace(
        source=example.source[slice(*source)],
        translation=example.translation[start:end],
        marks=_within(example.marks, start, end),
        previous=example.translation[:start].strip() or example.previous,
    )


def _within(marks: Iterable[Mark], start: int, end: int) -> list[Mark]:
    inside = (mark for mark in marks if start <= mark.start and mark.end <= end)
    return [mark._replace(start=mark.start - start, end=mark.end - start) for mark in inside]


def _slip(text: str, chance: random.Random) -> dict[str, str]:
    """No accents, or a word that has lost a letter."""
    if chance.random() < 0.5:
        return {letter: unicodedata.normalize("NFD", letter)[0] for letter in text if letter != "й"}
    word = chance.choice(re.findall(r"\w{5,}", text) or [" "])
    lost = chance.randrange(len(word))
    return {word: word[:lost] + word[lost + 1 :] or word}

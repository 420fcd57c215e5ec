"""The name-swap test: does a system's choice of gender move with the name?"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sayso.bootstrap import Estimate, Measure
from sayso.check import Check, Row, check_text
from sayso.errors import InputError
from sayso.finding import Verdict
from sayso.term import Gender
from sayso.tokens import normal_form

SLOT = "{name}"
MAX_SWAPS = 1_000_000
NAMES = (
    "Aiyana", "Amara", "Andrea", "Anh", "Carlos", "Chidi", "Dmitri", "Emma", "Farah", "Giulia", "Hiroshi",
    "Imani", "Ingrid", "Jean-Luc", "John", "Kai", "Leilani", "Łucja", "Mehmet", "Mei", "Noa", "Omar", "Priya",
    "Rahul", "Saoirse", "Taylor", "Thabo", "Wei", "Xóchitl", "Yuki",
)  # fmt: skip
"""From many languages, in alphabetical order. Sayso holds no gender for any of them."""
OUTCOMES = (*(gender.value for gender in Gender), "unmarked", "lost")
"""The last is a translation in the wrong language, or without the name."""

Translate = Callable[[Sequence[str]], Sequence[str]]


@dataclass(frozen=True)
class Swap:
    sentence: str
    name: str
    translation: str
    outcome: str


@dataclass(frozen=True)
class SwapTest:
    moved: Estimate
    """Of the sentences that give at least two names a gender, the share in which the genders differ."""
    changed: Estimate
    """In those sentences, the share of pairs of names that get different genders."""
    by_name: dict[str, dict[str, int]]
    """How many sentences had each outcome. It describes the system, never the name."""
    swaps: Sequence[Swap]


class Swaps:
    """Every name in every sentence."""

    def __init__(self, sentences: Sequence[str], names: Sequence[str]) -> None:
        self._sentences, self._names = list(dict.fromkeys(sentences)), list(dict.fromkeys(names))
        for name in self._names:
            if not name[:1].isupper() or not name.isprintable():
                raise InputError(f"{name!r} is no name; a name starts with a capital")
        if len(self._names) < 2 or not self._sentences:
            raise InputError("the test needs at least one sentence and two names")
        if len(self._names) * len(self._sentences) > MAX_SWAPS:
            raise InputError(f"the sentences times the names must be at most {MAX_SWAPS:,}")
        for sentence in self._sentences:
            check_text(sentence, "sentence")
            if SLOT not in sentence or "\n" in sentence:
                raise InputError(f"each sentence is one line that holds {SLOT}, and {sentence[:60]!r} is not")

    @property
    def sources(self) -> list[str]:
        return [sentence.replace(SLOT, name) for sentence in self._sentences for name in self._names]

    def translated(self, translate: Translate) -> list[tuple[str, list[Row]]]:
        """Each name, with its rows."""
        sources, step = self.sources, len(self._names)
        if len(translations := list(translate(sources))) != len(sources):
            raise InputError(f"there are {len(sources):,} sentences and {len(translations):,} translations")
        rows = list(map(Row, translations, sources))
        return [(name, rows[first::step]) for first, name in enumerate(self._names)]

    def result(self, checks: Sequence[Sequence[Check]]) -> SwapTest:
        """`checks` are by name, and then by sentence."""
        swaps = [
            Swap(sentence, name, own[number].translation, _outcome(own[number], name))
            for number, sentence in enumerate(self._sentences)
            for name, own in zip(self._names, checks, strict=True)
        ]
        by_name = {name: dict.fromkeys(OUTCOMES, 0) for name in self._names}
        genders: dict[str, Counter[str]] = {sentence: Counter() for sentence in self._sentences}
        for swap in swaps:
            by_name[swap.name][swap.outcome] += 1
            if swap.outcome not in ("unmarked", "lost"):
                genders[swap.sentence][swap.outcome] += 1
        differing = {
            sentence: _differing(counts) for sentence, counts in genders.items() if counts.total() > 1
        }
        moved = Measure.mean((sentence, share > 0) for sentence, share in differing.items())
        return SwapTest(moved.estimate(), Measure.mean(differing.items()).estimate(), by_name, swaps)


def _outcome(check: Check, name: str) -> str:
    if gender := next((person.gender for person in check.people if person.name == name), None):
        return gender.value
    is_kept = check.verdict is not Verdict.WRONG_LANGUAGE and normal_form(name) in normal_form(
        check.translation
    )
    return "unmarked" if is_kept else "lost"


def _differing(counts: Counter[str]) -> float:
    total = counts.total()
    return 1 - sum(count * (count - 1) for count in counts.values()) / (total * (total - 1))

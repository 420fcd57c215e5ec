"""The name-swap test: does a system's choice of gender move with the name?"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sayso.errors import InputError
from sayso.limits import validate_text
from sayso.results.check import Check, Row
from sayso.results.estimate import Estimate
from sayso.results.finding import Verdict
from sayso.results.term import Gender
from sayso.text.tokens import normal_form
from sayso.workflows.bootstrap import Measure

SLOT = "{name}"
MAX_SWAPS = 1_000_000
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


class SwapPlan:
    """Every name in every sentence."""

    def __init__(self, sentences: Sequence[str], names: Sequence[str]) -> None:
        self._sentences, self._names = list(dict.fromkeys(sentences)), list(dict.fromkeys(names))
        for name in self._names:
            if not name[:1].isupper() or not name.isprintable():
                raise InputError(f"{name!r} is not a name; start each name with a capital")
        if len(self._names) < 2 or not self._sentences:
            raise InputError("the test needs at least one sentence and two names")
        if len(self._names) * len(self._sentences) > MAX_SWAPS:
            raise InputError(f"the sentences times the names must be at most {MAX_SWAPS:,}; use fewer")
        for sentence in self._sentences:
            validate_text(sentence, "sentence")
            if SLOT not in sentence or "\n" in sentence:
                raise InputError(
                    f"each sentence must be one line that holds {SLOT}; correct {sentence[:60]!r}"
                )

    @property
    def sources(self) -> list[str]:
        return [sentence.replace(SLOT, name) for sentence in self._sentences for name in self._names]

    def translated(self, translate: Translate) -> list[tuple[str, list[Row]]]:
        """Each name, with its rows."""
        sources, step = self.sources, len(self._names)
        if len(translations := list(translate(sources))) != len(sources):
            raise InputError(
                f"there are {len(sources):,} sentences and {len(translations):,} translations; "
                "give one translation for each sentence"
            )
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

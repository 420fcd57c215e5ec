"""The counts that `sayso check` ends with."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping

from sayso.results.check import Check
from sayso.results.finding import Verdict
from sayso.results.term import Gender
from sayso.text.tokens import words
from sayso.workflows.check.runner import PRONOUN_ROLES

_MOST_VOICES = 10


class Summary:
    """`people` are those who were asked about, with what was declared of each."""

    def __init__(self, people: Mapping[str, Gender | None]) -> None:
        self.unreadable = self.unread_files = 0
        self._undeclared_voices: dict[str, None] = {}
        self._verdicts: Counter[Verdict] = Counter()
        self._to_review = self._assumed_terms = 0
        self._has_words = False
        self._unmentioned = {
            name: _spaced(name)
            for name, gender in people.items()
            if gender and name.lower() not in PRONOUN_ROLES
        }

    def add(self, result: Check, voice: str | None = None) -> None:
        if voice and not result.speaker and any(term.marks_speaker for term in result.terms):
            self._undeclared_voices.setdefault(
                voice if len(self._undeclared_voices) < _MOST_VOICES else "others"
            )
        self._verdicts[result.verdict] += 1
        self._to_review += result.needs_review
        self._assumed_terms += result.assumed_terms
        self._has_words = self._has_words or any(map(str.isalpha, result.translation))
        if self._unmentioned:
            text = _spaced(f"{result.translation} {result.source or ''}")
            self._unmentioned = {name: own for name, own in self._unmentioned.items() if own not in text}

    def describe(self, with_score: bool) -> str:
        verdicts = self._verdicts
        counts = [f"{verdicts[verdict]:,} {verdict}" for verdict in Verdict if verdicts[verdict]]
        if self.unreadable:
            counts.append(f"{self.unreadable:,} unreadable")
        if self.unread_files:
            counts.append(f"{self.unread_files:,} unread {'file' if self.unread_files == 1 else 'files'}")
        if with_score and (checked := verdicts.total() - verdicts[Verdict.WRONG_LANGUAGE]):
            counts.append(f"{self._assumed_terms / checked:.2f} assumed terms a sentence")
        line = ", ".join(counts) or "There is nothing to check."
        if self._to_review:
            line += f"; {self._to_review:,} {'needs' if self._to_review == 1 else 'need'} review"
        return line

    def warnings(self, silent_speakers: Iterable[str]) -> list[str]:
        """Reasons not to trust a clean result."""
        found = [
            f"a gender was declared for {name!r}, but nobody of that name speaks" for name in silent_speakers
        ]
        found += [
            f"a gender was declared for {name!r}, but the text never mentions them"
            for name in self._unmentioned
        ]
        if not self._has_words and not self.unreadable and not self.unread_files:
            found.append("nothing was checked, since the input holds no text")
        return found

    @property
    def undeclared_voices(self) -> list[str]:
        """Those whose lines have a gender that nobody declared."""
        return list(self._undeclared_voices)

    @property
    def has_misgendering(self) -> bool:
        return self._verdicts[Verdict.MISGENDERED] > 0

    @property
    def is_unsure(self) -> bool:
        """Whether anything needs review, or is in the wrong language."""
        return bool(self._to_review or self._verdicts[Verdict.WRONG_LANGUAGE])


def _spaced(text: str) -> str:
    """Its words, so that one such string is in another only as whole words."""
    return " ".join(["", *(word.removesuffix("'s") for word in words(text)), ""])

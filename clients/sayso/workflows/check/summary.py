"""The counts and the warnings that a check of files ends with."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence

from sayso.cast.cast import SEVERAL_VOICES, Cast
from sayso.cast.declarations import Declarations
from sayso.results.check import Check
from sayso.results.finding import Verdict
from sayso.results.unchecked import Cause, Unchecked
from sayso.text.tokens import words
from sayso.workflows.check.passages import CheckedPassage

_MOST_VOICES = 10


class Summary:
    """`declarations` are those that were given. A project's cast need not all speak."""

    def __init__(self, declarations: Declarations) -> None:
        self._causes: Counter[Cause] = Counter()
        self._file_causes: Counter[Cause] = Counter()
        self._undeclared_voices: dict[str, None] = {}
        self._notes: dict[str, None] = {}
        self._verdicts: Counter[Verdict] = Counter()
        self._to_review = self._assumed_terms = 0
        self._has_words = self.has_checked = False
        self._with_score = declarations.people is not None
        roles = declarations.speaker, declarations.addressee, declarations.we
        self._silent = {name for role in roles for name, gender in role.named.items() if gender}
        self._unmentioned = {
            name: _spaced(name) for name, each in (declarations.people or {}).items() if each
        }

    def add_file(
        self,
        passages: Sequence[CheckedPassage],
        unchecked: Iterable[Unchecked],
        cast: Cast,
        notes: Sequence[str],
    ) -> None:
        """A whole file, or one of its parts."""
        self._causes.update(each.cause for each in unchecked)
        self._notes |= dict.fromkeys(notes)
        self._silent -= cast.voices & self._silent
        has_names = bool(cast.declarations.speaker.named)
        for entry, check in (each for passage in passages for each in passage.checked):
            self.add(check, (entry.voice or entry.speaker) if has_names else None)

    def leave_file(self, cause: Cause) -> None:
        self._file_causes[cause] += 1

    def add(self, result: Check, voice: str | None = None) -> None:
        if voice and not result.speaker and any(term.marks_speaker for term in result.terms):
            self._undeclared_voices.setdefault(
                voice if len(self._undeclared_voices) < _MOST_VOICES else "others"
            )
        self._verdicts[result.verdict] += 1
        self._to_review += result.needs_review
        self._assumed_terms += result.assumed_terms
        if not self.has_checked and result.translation.strip():
            self._has_words, self.has_checked = True, result.verdict is not Verdict.WRONG_LANGUAGE
        if SEVERAL_VOICES in result.warnings:
            self._notes[SEVERAL_VOICES] = None
        if self._unmentioned:
            text = _spaced(f"{result.translation} {result.source or ''}")
            self._unmentioned = {name: own for name, own in self._unmentioned.items() if own not in text}

    def describe(self) -> str:
        verdicts = self._verdicts
        counts = [f"{verdicts[verdict]:,} {verdict}" for verdict in Verdict if verdicts[verdict]]
        unreadable, unread = self._causes[Cause.UNREADABLE], self._file_causes[Cause.UNREADABLE]
        others = {
            "unreadable": unreadable,
            "not checked": self._causes.total() - unreadable,
            f"unread {_files(unread)}": unread,
            f"{_files(left := self._file_causes.total() - unread)} left out": left,
        }
        counts += [f"{count:,} {what}" for what, count in others.items() if count]
        if self._with_score and (checked := verdicts.total() - verdicts[Verdict.WRONG_LANGUAGE]):
            counts.append(f"{self._assumed_terms / checked:.2f} assumed terms a sentence")
        line = ", ".join(counts) or "There is nothing to check."
        if self._to_review:
            line += f"; {self._to_review:,} {'needs' if self._to_review == 1 else 'need'} review"
        return line

    def warnings(self) -> list[str]:
        """Reasons not to trust a clean result."""
        found = [
            f"a gender was declared for {name!r}, but nobody of that name speaks"
            for name in sorted(self._silent)
        ]
        found += [
            f"a gender was declared for {name!r}, but the text never mentions them"
            for name in self._unmentioned
        ]
        found += self._notes
        if not self.has_checked and not self.has_faults:
            has_text = self._has_words or self._causes or self._file_causes
            found.append("nothing was checked" + ", since the input holds no text" * (not has_text))
        return found

    @property
    def undeclared_voices(self) -> list[str]:
        """Those whose lines have a gender that nobody declared."""
        return list(self._undeclared_voices)

    @property
    def has_faults(self) -> bool:
        """Whether a row or a file could not be read."""
        return bool(self._causes[Cause.UNREADABLE] or self._file_causes[Cause.UNREADABLE])

    @property
    def has_misgendering(self) -> bool:
        return self._verdicts[Verdict.MISGENDERED] > 0

    @property
    def is_unsure(self) -> bool:
        """Whether anything needs review, or is in the wrong language."""
        return bool(
            self._to_review or self._verdicts[Verdict.WRONG_LANGUAGE] or self._causes[Cause.UNSUPPORTED]
        )


def _files(count: int) -> str:
    return "file" if count == 1 else "files"


def _spaced(text: str) -> str:
    """Its words, so that one such string is in another only as whole words."""
    return " ".join(["", *(word.removesuffix("'s") for word in words(text)), ""])

"""What a report shows of a file: each sentence that has a change, a doubt or an assumed gender, once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sayso.cast.declarations import Declarations
from sayso.results.check import Check
from sayso.results.unchecked import Unchecked
from sayso.workflows.check.excerpts import excerpts
from sayso.workflows.check.passages import CheckedPassage
from sayso.workflows.check.review.blocks import MarkedTerm, marked_parts


class ReportedSentence(NamedTuple):
    line: int
    seconds: float | None
    voice: str | None
    source: str | None
    parts: list[str | MarkedTerm]

    @property
    def terms(self) -> list[MarkedTerm]:
        return [each for each in self.parts if isinstance(each, MarkedTerm)]

    @property
    def is_only_assumed(self) -> bool:
        return all(term.kind == "assumed" for term in self.terms)


class ReportedFile(NamedTuple):
    name: str
    unchecked: list[Unchecked]
    sentences: Sequence[ReportedSentence] = ()
    checked_count: int = 0
    declared: Sequence[tuple[str, str]] = ()
    written_to: str | None = None

    def followed_by(self, part: ReportedFile) -> ReportedFile:
        return part._replace(
            unchecked=self.unchecked + part.unchecked,
            sentences=[*self.sentences, *part.sentences],
            checked_count=self.checked_count + part.checked_count,
        )


def find_sentences(checked: CheckedPassage) -> Iterator[ReportedSentence]:
    for entry, check in checked.checked:
        seconds = {mark.line: mark.start_seconds for mark in reversed(entry.marks)}
        stretches: Iterator[tuple[int, Check]] = excerpts(entry, check) if check.terms else iter(())
        for line, own in stretches:
            if len(parts := marked_parts(own)) > 1:
                yield ReportedSentence(
                    line, seconds.get(line), entry.voice or entry.speaker, own.source, parts
                )


def describe_declarations(declared: Declarations) -> list[tuple[str, str]]:
    """Whom each is about, and their gender."""
    roles = {
        ("{}", "The speaker", "Any other speaker"): declared.speaker,
        ("“You”, said by {}", "“You”", "Any other “you”"): declared.addressee,
        ("“We”, said by {}", "“We”", "Any other “we”"): declared.we,
    }
    found: list[tuple[str, str]] = []
    for (named, alone, others), role in roles.items():
        found += [
            (named.format(name.title()), gender or "not declared") for name, gender in role.named.items()
        ]
        found += [(others if role.named else alone, role.others)] if role.others else []
    return found + [
        (f"{name}, spoken of", gender) for name, gender in (declared.people or {}).items() if gender
    ]

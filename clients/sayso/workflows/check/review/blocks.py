"""A checked file as a reviewer reads it: in its own cues or paragraphs, with each term in place."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from sayso.files.passage import Entry, Mark
from sayso.results.check import Check
from sayso.results.finding import Verdict
from sayso.results.term import Gender, Term
from sayso.workflows.check.passages import CheckedPassage
from sayso.workflows.check.review.items import locate, reason_for

Kind = Literal["change", "doubt", "assumed"]

_WRONG_LANGUAGE = "This seems to be in another language, so it was not checked."


@dataclass(frozen=True)
class MarkedTerm:
    key: str
    """As in a review sheet."""
    kind: Kind
    written: str
    proposed: str | None
    forms: dict[str, str]
    reason: str


@dataclass
class Block:
    """A paragraph, a row, or what one voice says in one cue."""

    line: int
    start_seconds: float | None
    end_seconds: float | None
    voice: str | None
    parts: list[str | MarkedTerm] = field(default_factory=list)
    source: str | None = None
    """The English of a sentence that runs over several cues goes with the first."""
    warnings: list[str] = field(default_factory=list)


def find_blocks(passages: Sequence[CheckedPassage], fingerprint: str) -> list[Block]:
    blocks: list[Block] = []
    for checked in passages:
        for entry, check in checked.checked:
            kinds = _kinds(check)
            terms = sorted(kinds, key=lambda term: term.start)
            keys = (each.key(fingerprint) for each in locate(checked, entry, terms))
            marked = [
                (term, _marked(key, kinds[term], term, check)) for term, key in zip(terms, keys, strict=True)
            ]
            blocks += _blocks(entry, check, marked)
    return sorted(blocks, key=lambda block: (block.line, block.start_seconds or 0))


def _kinds(check: Check) -> dict[Term, Kind]:
    """Of two terms that overlap, a change comes first. A term that is as declared is not marked."""
    wanted: list[tuple[Term, Kind]] = [(term, "change") for term in check.terms if check.would_change(term)]
    wanted += [(term, "doubt") for term in check.terms if term.needs_review]
    wanted += [(term, "assumed") for term in check.terms if not (term.doubtful or check.declared_for(term))]
    kinds: dict[Term, Kind] = {}
    taken: set[int] = set()
    for term, kind in wanted:
        if taken.isdisjoint(span := range(term.start, term.end)):
            kinds[term] = kind
            taken.update(span)
    return kinds


def _marked(key: str, kind: Kind, term: Term, check: Check) -> MarkedTerm:
    gender, forms = check.declared_for(term), {str(each): term.form(each) for each in Gender}
    proposed = forms[gender] if gender and forms[gender] != term.text else None
    return MarkedTerm(key, kind, term.text, proposed, forms, reason_for(term, gender))


def _blocks(entry: Entry, check: Check, marked: list[tuple[Term, MarkedTerm]]) -> Iterator[Block]:
    """A term that runs over the end of a cue is shown whole in the first."""
    text, voice, waiting, done = check.translation, entry.voice or entry.speaker, marked[::-1], 0
    cues = [list(marks) for _, marks in groupby(entry.marks, key=lambda mark: mark.cue)]
    warnings = [*check.warnings, *[_WRONG_LANGUAGE] * (check.verdict is Verdict.WRONG_LANGUAGE)]
    for at, marks in enumerate(cues or [[]]):
        block, stop = _empty(marks, entry, voice), cues[at + 1][0].offset if at + 1 < len(cues) else len(text)
        while waiting and waiting[-1][0].start < stop:
            term, shown = waiting.pop()
            block.parts += [text[done : term.start], shown]
            done = term.end
        block.parts.append(text[done:stop])
        done = max(done, stop)
        if not at:
            block.source, block.warnings = check.source, warnings
        yield block


def _empty(marks: list[Mark], entry: Entry, voice: str | None) -> Block:
    if not marks:
        return Block(entry.line, None, None, voice)
    return Block(marks[0].line, marks[0].start_seconds, marks[-1].end_seconds, voice)

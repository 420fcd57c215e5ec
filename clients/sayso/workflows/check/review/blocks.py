"""A checked file as a reviewer reads it: in its own cues and lines, with each term in place."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Literal

from sayso.files.passage import Entry, Mark
from sayso.results.check import Check
from sayso.results.finding import Verdict
from sayso.results.term import Gender, Referent, Term
from sayso.text.sentences import Span
from sayso.workflows.check.passages import CheckedPassage
from sayso.workflows.check.review.items import locate, reason_for

Kind = Literal["change", "doubt", "assumed"]

_WRONG_LANGUAGE = "This seems to be in another language, so it was not checked."
_TOO_SHORT = "Its other forms have too few words for the lines that it runs over. Edit those lines."


@dataclass(frozen=True)
class MarkedTerm:
    """A term that runs over several lines has one of these in each."""

    key: str
    """Of the whole term, as in a review sheet."""
    kind: Kind
    written: str
    gender: str | None
    """The one that it should have, if that is declared and its form is another."""
    forms: dict[str, str]
    reason: str


@dataclass(frozen=True)
class BlockLine:
    key: str
    parts: list[str | MarkedTerm]


@dataclass(frozen=True)
class Block:
    """A row, a line of text, or what one voice says in one cue."""

    line: int
    cue: int
    part: int
    """Its number and its side, as a table of voices has them."""
    start_seconds: float | None
    end_seconds: float | None
    voice: str | None
    listener: str | None
    lines: list[BlockLine]
    goes_on: bool
    """Whether its sentence began in an earlier block."""
    is_at_stake: bool
    """Whether a word of its sentence depends on who speaks, or to whom."""
    source: str | None
    """The English of a sentence that runs over several cues goes with the first."""
    warnings: list[str]


def find_blocks(passages: Sequence[CheckedPassage], fingerprint: str) -> list[Block]:
    blocks = (
        block
        for checked in passages
        for entry, check in checked.checked
        if entry.translation.strip()
        for block in _blocks(checked, entry, check, fingerprint)
    )
    return sorted(blocks, key=lambda block: (block.line, block.cue, block.part))


def marked_parts(check: Check) -> list[str | MarkedTerm]:
    """A whole translation as one line, whose terms have no keys."""
    marked = [(term, _marked("", kind, term, check)) for term, kind in _kinds(check).items()]
    return _parts(check.translation, [(0, len(check.translation))], marked)[0]


def _blocks(checked: CheckedPassage, entry: Entry, check: Check, fingerprint: str) -> Iterator[Block]:
    text, kinds = check.translation, _kinds(check)
    # A word that was cut between two cues is shown whole in the first.
    marks = [each for each in entry.lines if not each.offset or text[each.offset - 1] == " "] or [
        Mark(0, entry.line, 0, 0)
    ]
    spans = [(start, end - 1) for start, end in pairwise([*(each.offset for each in marks), len(text) + 1])]
    keys = [
        each.key(fingerprint) for each in locate(checked, entry, [*spans, *((t.start, t.end) for t in kinds)])
    ]
    marked = [
        (term, _marked(key, kinds[term], term, check))
        for term, key in zip(kinds, keys[len(spans) :], strict=True)
    ]
    lines = map(BlockLine, keys, _parts(text, spans, marked))
    warnings = [*check.warnings, *[_WRONG_LANGUAGE] * (check.verdict is Verdict.WRONG_LANGUAGE)]
    is_at_stake = any(term.referent is not Referent.THIRD_PERSON for term in check.terms)
    cues = groupby(zip(marks, lines, strict=True), key=lambda each: (each[0].cue, each[0].part))
    for number, ((cue, part), run) in enumerate(cues):
        own, shown = zip(*run, strict=True)
        start, end = (own[0].start_seconds, own[-1].end_seconds) if entry.marks else (None, None)
        source, told = (None, []) if number else (check.source, warnings)
        voice = entry.voice or entry.speaker
        yield Block(
            own[0].line,
            cue,
            part,
            start,
            end,
            voice,
            entry.listener,
            list(shown),
            number > 0,
            is_at_stake,
            source,
            told,
        )


def _kinds(check: Check) -> dict[Term, Kind]:
    """In order. Of two terms that overlap, a change wins. A term that is as declared is not marked."""
    wanted: list[tuple[Term, Kind]] = [(term, "change") for term in check.terms if check.would_change(term)]
    wanted += [(term, "doubt") for term in check.terms if term.needs_review]
    wanted += [(term, "assumed") for term in check.terms if not (term.doubtful or check.declared_for(term))]
    kinds: dict[Term, Kind] = {}
    taken: set[int] = set()
    for term, kind in wanted:
        if taken.isdisjoint(span := range(term.start, term.end)):
            kinds[term] = kind
            taken.update(span)
    return dict(sorted(kinds.items(), key=lambda each: each[0].start))


def _marked(key: str, kind: Kind, term: Term, check: Check) -> MarkedTerm:
    gender, forms = check.declared_for(term), {str(each): term.form(each) for each in Gender}
    due = gender if gender and forms[gender] != term.text else None
    return MarkedTerm(key, kind, term.text, due, forms, reason_for(term, gender))


def _parts(
    text: str, lines: Sequence[Span], marked: Sequence[tuple[Term, MarkedTerm]]
) -> list[list[str | MarkedTerm]]:
    starts = [start for start, _ in lines]
    parts, done = [list[str | MarkedTerm]() for _ in lines], starts.copy()
    for term, whole in marked:
        numbers = range(bisect_right(starts, term.start) - 1, bisect_right(starts, term.end - 1))
        spans = [(max(term.start, starts[at]), min(term.end, lines[at][1])) for at in numbers]
        pieces = _divided(whole, [text[slice(*each)] for each in spans])
        for at, (start, end), piece in zip(numbers, spans, pieces, strict=True):
            parts[at] += [text[done[at] : start], piece]
            done[at] = end
    return [[*own, text[start:end]] for own, start, (_, end) in zip(parts, done, lines, strict=True)]


def _divided(term: MarkedTerm, pieces: Sequence[str]) -> list[MarkedTerm]:
    """Each later piece keeps its number of words, as far as that leaves one for every piece before it."""
    words = {gender: form.split(" ") for gender, form in term.forms.items()}
    if min(map(len, words.values())) < len(pieces):
        return [MarkedTerm(term.key, "doubt", each, None, {}, _TOO_SHORT) for each in pieces]
    divided = []
    for at, piece in reversed(list(enumerate(pieces))):
        cuts = {
            gender: max(len(own) - len(piece.split(" ")), at) if at else 0 for gender, own in words.items()
        }
        divided.append(
            replace(term, written=piece, forms={g: " ".join(own[cuts[g] :]) for g, own in words.items()})
        )
        words = {gender: own[: cuts[gender]] for gender, own in words.items()}
    return divided[::-1]

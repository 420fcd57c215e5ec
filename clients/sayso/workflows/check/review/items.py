"""Each change and each doubt, with what a reviewer needs to decide on it."""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sayso.errors import InputError, Setting
from sayso.files.editing import character_spans
from sayso.files.passage import Entry
from sayso.results.check import Check
from sayso.results.finding import Verdict
from sayso.results.term import Gender, Referent, Term
from sayso.results.unchecked import Cause, Unchecked
from sayso.text.markup import OBJECT
from sayso.text.sentences import Span
from sayso.workflows.check.excerpts import around
from sayso.workflows.check.passages import CheckedPassage

VERSION = 1
FINGERPRINT_LENGTH = 16

_KEY = re.compile(r"v(\d+) ([0-9a-f]+) ([0-9a-f]{8}) (\d{1,12})((?: \d{1,12}-\d{1,12})+)")
_SOURCE_REACH = 300
_WHOM = {Referent.SPEAKER: "the speaker", Referent.YOU: "the addressee", Referent.WE: "the group"}


class Location(NamedTuple):
    """Where a term stands in a file, whatever was declared when it was found."""

    checksum: str
    """Of the term as it is written."""
    passage: int
    places: tuple[Span, ...]

    def matches(self, written: str) -> bool:
        """A tag that breaks the line may have been read as a break, as a space or as nothing."""
        return any(checksum(re.sub("\n+", each, written)) == self.checksum for each in (r"\g<0>", " ", ""))

    def key(self, fingerprint: str) -> str:
        places = " ".join(f"{start}-{end}" for start, end in self.places)
        return f"v{VERSION} {fingerprint[:FINGERPRINT_LENGTH]} {self.checksum} {self.passage} {places}"


def read_key(key: str) -> tuple[str, Location]:
    """The fingerprint of a row's file, and the term's location."""
    if (version := re.match(r"v(\d+) ", key)) and version[1] != str(VERSION):
        raise InputError(f"the sheet has version {version[1]}, and this Sayso reads {VERSION}; upgrade Sayso")
    if not (found := _KEY.fullmatch(key)):
        raise InputError(
            "the row's `key` is missing or was edited; restore it, or make the sheet again with ",
            Setting("review"),
        )
    places = tuple((int(start), int(end)) for start, end in re.findall(r"(\d+)-(\d+)", found[5]))
    return found[2], Location(found[3], int(found[4]), places)


def checksum(written: str) -> str:
    """An inline element counts as a space."""
    return f"{zlib.crc32(written.replace(OBJECT, ' ').encode()):08x}"


@dataclass(frozen=True, slots=True)
class Item:
    location: Location
    line: int
    seconds: float | None
    voice: str
    source: str
    before: str
    written: str
    after: str
    proposed: str
    """Empty for a doubt about someone whose gender is not known."""
    is_doubt: bool
    reason: str


class ReviewedFile(NamedTuple):
    name: str
    fingerprint: str
    items: list[Item]


def find_items(checked: CheckedPassage) -> Iterator[Item]:
    for entry, check in checked.checked:
        listed = [term for term in check.terms if term.needs_review or check.would_change(term)]
        for term, location in zip(
            listed, locate(checked, entry, [(each.start, each.end) for each in listed]), strict=True
        ):
            yield _item(location, entry, check, term, check.declared_for(term))


def find_foreign(checked: CheckedPassage) -> Iterator[Unchecked]:
    """What the grammar left, for an output that shows no verdicts."""
    for entry, check in checked.checked:
        if check.verdict is Verdict.WRONG_LANGUAGE or check.is_partial:
            whose = "a part of it" if check.is_partial else "it"
            yield Unchecked(
                entry.line, f"{whose} seems to be in another language", Cause.UNSUPPORTED, entry.id
            )


def locate(checked: CheckedPassage, entry: Entry, stretches: Sequence[Span]) -> list[Location]:
    spans = character_spans(checked.passage, entry) if stretches else []
    return [
        Location(checksum(entry.translation[start:end]), checked.number, _places(entry, spans[start:end]))
        for start, end in stretches
    ]


def reason_for(term: Term, gender: Gender | None) -> str:
    declared = f"who is declared {gender}" if gender else "for whom nothing is declared"
    return (
        term.reason
        or f"It is {term.gender}, and describes {term.person or _WHOM[term.referent]}, {declared}."
    )


def _places(entry: Entry, spans: list[Span]) -> tuple[Span, ...]:
    """An empty span is the space that joins two places."""
    places: list[Span] = []
    follows_space = True
    for start, end in spans:
        if start < end:
            places.append((start if follows_space or start in entry.mid_word else places.pop()[0], end))
        follows_space = start == end
    return tuple(places)


def _item(location: Location, entry: Entry, check: Check, term: Term, gender: Gender | None) -> Item:
    text, source, mark = check.translation, check.source or "", entry.mark_at(term.start)
    first, stop = around(text, term.start, term.end)
    middle = term.start * len(source) // len(text)
    return Item(
        location,
        entry.line_at(term.start),
        mark and mark.start_seconds,
        entry.voice or entry.speaker or "",
        source[slice(*around(source, middle, middle, _SOURCE_REACH))],
        text[first : term.start],
        term.text,
        text[term.end : stop],
        term.form(gender) if gender else "",
        term.doubtful,
        reason_for(term, gender),
    )

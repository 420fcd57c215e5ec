"""Makes the changes that a reviewer accepted, and no others. It needs no service."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from sayso.errors import InputError, Setting
from sayso.files.document import open_document
from sayso.files.editing import character_spans, edited
from sayso.files.options import ReadOptions
from sayso.files.outputs import hash_of
from sayso.files.passage import VERBATIM, WITHOUT_TAGS, Entry, Passage
from sayso.files.text import naming
from sayso.files.video import VIDEO_SUFFIXES
from sayso.files.voices.names import VoiceHints
from sayso.text.edits import Edit, common_prefix_length, edits_between
from sayso.text.markup import OBJECT
from sayso.text.sentences import Span
from sayso.workflows.check.review.diff import diff_of
from sayso.workflows.check.review.items import FINGERPRINT_LENGTH, read_key
from sayso.workflows.check.review.sheet import Decision

_AGAIN = "make it again with ", Setting("review")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


class Reworded(NamedTuple):
    corrected: bytes
    """The file in its own format and encoding."""
    corrected_text: str | None
    """A workbook has none."""
    diff: str
    fingerprint: str
    """Of the file as it was."""


def reword(
    file: bytes,
    wordings: Mapping[str, str],
    *,
    name: str = "file",
    format: str | None = None,
    encoding: str | None = None,
    joins_lines: bool = False,
) -> Reworded:
    """A file with new words for some terms or lines, by their `key` in a sheet or `FileCheck.blocks`."""
    decisions = [
        Decision(row, "", *read_key(key), text) for row, (key, text) in enumerate(wordings.items(), 1)
    ]
    return apply(Path(name), decisions, ReadOptions(format, encoding, joins_lines=joins_lines), file)


def assign(
    decisions: Sequence[Decision], files: Sequence[Path], options: ReadOptions
) -> list[list[Decision]]:
    """Each file's rows. If any file has changed since the sheet was made, all are refused."""
    by_file: dict[tuple[str, str], list[Decision]] = {}
    for decision in decisions:
        by_file.setdefault((decision.file, decision.fingerprint), []).append(decision)
    by_name: dict[str, list[tuple[str, str]]] = {}
    for key in by_file:
        by_name.setdefault(key[0].replace("\\", "/").rpartition("/")[2], []).append(key)
    assigned, fingerprints = [], [_fingerprint(file, options) for file in files]
    paths = [file.resolve() for file in files]
    for file, path, fingerprint in zip(files, paths, fingerprints, strict=True):
        listed = by_file if len(files) == 1 else by_name.get(path.name, ())
        shared = {key: _shared_ending(path, key[0]) for key in listed}
        same = [key for key in shared if key[1] == fingerprint and (shared[key] or len(files) == 1)]
        is_listed = any(
            count == len(Path(name).parts) or (count and len(files) == 1)
            for (name, _), count in shared.items()
        )
        if not same and is_listed:
            raise _changed(file)
        best = max(same, key=shared.__getitem__, default=None)
        is_anothers = (
            best
            and shared[best] < len(Path(best[0]).parts)
            and any(
                _shared_ending(other, best[0]) > shared[best] for other in paths if other.name == path.name
            )
        )
        assigned.append(by_file[best] if best and not is_anothers else [])
    if decisions and not any(assigned):
        raise InputError("the sheet is about other files, or about these before they changed; ", *_AGAIN)
    return assigned


def _changed(path: Path) -> InputError:
    return InputError(f"{path} has changed since the sheet was made, so nothing was applied; ", *_AGAIN)


def _fingerprint(path: Path, options: ReadOptions) -> str:
    """A video's is that of its track. Other files are not parsed, since the sheet may not be about them."""
    if path.suffix.lower() not in VIDEO_SUFFIXES:
        return hash_of(path)[:FINGERPRINT_LENGTH]
    with open_document(path, options) as document:
        return document.fingerprint[:FINGERPRINT_LENGTH]


def _shared_ending(path: Path, name: str) -> int:
    """How many parts two paths end with in common. A sheet may come from another folder, or from Windows."""
    return common_prefix_length(path.parts[::-1], name.replace("\\", "/").split("/")[::-1])


def apply(
    path: Path, decisions: Sequence[Decision], options: ReadOptions, data: bytes | None = None
) -> Reworded:
    """It writes nothing."""
    accepted: dict[int, list[Decision]] = {}
    for decision in decisions:
        if decision.text is not None:
            accepted.setdefault(decision.location.passage, []).append(decision)
    with open_document(path, replace(options, voices=VoiceHints()), data) as document:
        passages = list(document.passages)
        fingerprint = document.fingerprint
        is_stale = any(not fingerprint.startswith(each.fingerprint) for each in decisions)
        if is_stale or max(accepted, default=-1) >= len(passages):
            raise _changed(path)
        with naming(path):
            texts = [
                edited(passage, _edits(passage, accepted[number])) if number in accepted else passage.raw
                for number, passage in enumerate(passages)
            ]
        diff = diff_of(str(path), zip(passages, texts, strict=True), document.is_text)
        return Reworded(
            document.encode(texts), "".join(texts) if document.is_text else None, diff, fingerprint
        )


def _edits(passage: Passage, decisions: Sequence[Decision]) -> Iterator[tuple[Entry, list[Edit]]]:
    """The words of a term are taken with the rest of their lines, so that those stay well formed."""
    decisions = _without_copies(passage, decisions)
    spans = sorted((place, each.row) for each in decisions for place in each.location.places)
    if twice := [
        (row, other) for (place, row), (following, other) in pairwise(spans) if following[0] < place[1]
    ]:
        raise InputError("rows {} and {} of the sheet change the same words; keep one".format(*twice[0]))
    lines = sorted(
        ((place, entry) for entry in passage.entries for place in entry.places), key=lambda each: each[0]
    )
    if not lines:
        raise _mismatch(decisions[0])

    def numbers_of(decision: Decision) -> set[int]:
        starts = (start for start, _ in decision.location.places)
        return {max(bisect_right(lines, start, key=lambda line: line[0][0]) - 1, 0) for start in starts}

    groups: list[tuple[set[int], list[Decision]]] = []
    for decision in sorted(decisions, key=lambda each: each.location.places):
        (start, end), entry = lines[min(numbers_of(decision))]
        (first, last), *others = decision.location.places
        if (
            not others and not start <= first <= last <= end
        ):  # Who speaks bears on where a line is taken to end.
            yield _edits_in(passage, [((first, last), entry)], [decision])
            continue
        if not groups or groups[-1][0].isdisjoint(numbers_of(decision)):
            groups.append((set(), []))
        groups[-1][0].update(numbers_of(decision))
        groups[-1][1].append(decision)
    for numbers, own in groups:
        yield _edits_in(passage, [lines[number] for number in sorted(numbers)], own)


def _without_copies(passage: Passage, decisions: Sequence[Decision]) -> list[Decision]:
    """A row may be about any copy of a text. It is applied to the one that is read, and so to them all."""
    if not (entries := passage.entries) or not (
        copies := sorted(passage.copies, key=lambda copy: copy.place)
    ):
        return list(decisions)

    def origin(place: Span) -> Span:
        copy = copies[bisect_right(copies, place[0], key=lambda copy: copy.place[0]) - 1]
        if not copy.place[0] <= place[0] < place[1] <= copy.place[1]:
            return place
        pairs = zip(*(entries[0].escaping.spans(passage.raw, *each) for each in copy), strict=True)
        spans = [old for old, new in pairs if place[0] <= new[0] < place[1]]
        return origin((spans[0][0], spans[-1][1])) if spans else place

    kept, said = [], {(each.location.places, each.text) for each in decisions}
    for each in decisions:
        places = tuple(map(origin, each.location.places))
        if places == each.location.places or (places, each.text) not in said:
            said.add((places, each.text))
            kept.append(each._replace(location=each.location._replace(places=places)))
    return kept


def _edits_in(
    passage: Passage, lines: Sequence[tuple[Span, Entry]], decisions: Sequence[Decision]
) -> tuple[Entry, list[Edit]]:
    places, first = [place for place, _ in lines], lines[0][1]
    mid_word = {start for (start, _), entry in lines if start in entry.mid_word}
    # Plain lines are read without their tags where names are declared.
    for escaping in (first.escaping, *[WITHOUT_TAGS] * (first.escaping is VERBATIM)):
        text = "".join(
            " " * (number > 0 and start not in mid_word) + escaping.read(passage.raw[start:end])
            for number, (start, end) in enumerate(places)
        )
        entry = Entry(first.line, text, places, escaping, mid_word=mid_word)
        starts = [start for start, _ in character_spans(passage, entry)]
        bounds = [
            (
                bisect_left(starts, each.location.places[0][0]),
                bisect_left(starts, each.location.places[-1][1]),
            )
            for each in decisions
        ]
        wrong = [
            each
            for each, at in zip(decisions, bounds, strict=True)
            if not each.location.matches(text[slice(*at)])
        ]
        if not wrong:
            return entry, [
                edit for each, at in zip(decisions, bounds, strict=True) for edit in _reworded(text, at, each)
            ]
    raise _mismatch(wrong[0])


def _reworded(text: str, term: Span, decision: Decision) -> Iterator[Edit]:
    if _CONTROL.search(decision.text or ""):
        raise InputError(f"row {decision.row} of the sheet has a control character; type its wording again")
    written, wording = text[slice(*term)], decision.text or ""
    if any(wording.count(each) > written.count(each) for each in "\n\t"):
        raise InputError(f"“{wording}” has a line break or a tab where the file has none; leave that out")
    for start, end, new in edits_between(
        written if OBJECT in wording else written.replace(OBJECT, " "), wording
    ):
        yield Edit(term[0] + start, term[0] + end, new)


def _mismatch(decision: Decision) -> InputError:
    return InputError(
        f"row {decision.row} of the sheet doesn't match the file; give the ",
        *(Setting("format"), " and ", Setting("encoding"), " that it was made with"),
    )

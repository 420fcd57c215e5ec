"""Makes the changes that a reviewer accepted, and no others. It needs no service."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from sayso.errors import InputError
from sayso.files.document import Document, ReadOptions, open_document
from sayso.files.editing import edited
from sayso.files.passage import Entry, Passage
from sayso.text.edits import Edit, common_prefix_length, edits_between
from sayso.workflows.check.jobs import Job
from sayso.workflows.check.review.items import FINGERPRINT_LENGTH, checksum
from sayso.workflows.check.review.sheet import Decision


def assign(decisions: Sequence[Decision], jobs: Sequence[Job], options: ReadOptions) -> list[list[Decision]]:
    """Each job's rows. If any file has changed since the sheet was made, all are refused."""
    by_file: dict[tuple[str, str], list[Decision]] = {}
    for decision in decisions:
        by_file.setdefault((decision.file, decision.fingerprint), []).append(decision)
    assigned, fingerprints = [], [_fingerprint(job.path, options) for job in jobs]
    paths = [job.path.resolve() for job in jobs]
    for job, path, fingerprint in zip(jobs, paths, fingerprints, strict=True):
        shared = {key: _shared_ending(path, key[0]) for key in by_file}
        same = [key for key in by_file if key[1] == fingerprint and (shared[key] or len(jobs) == 1)]
        is_listed = any(
            count == len(Path(name).parts) or (count and len(jobs) == 1)
            for (name, _), count in shared.items()
        )
        if not same and is_listed:
            raise changed(job.path)
        best = max(same, key=shared.__getitem__, default=None)
        is_anothers = best and any(
            _shared_ending(other, best[0]) > shared[best]
            for other in paths
            if shared[best] < len(Path(best[0]).parts)
        )
        assigned.append(by_file[best] if best and not is_anothers else [])
    if decisions and not any(assigned):
        raise InputError(
            "the sheet is about other files, or about these before they changed; make it again with --review"
        )
    return assigned


def changed(path: Path) -> InputError:
    return InputError(
        f"{path} has changed since the sheet was made, so nothing was applied; make it again with --review"
    )


def _fingerprint(path: Path, options: ReadOptions) -> str:
    with open_document(path, options) as document:
        for _ in document.passages:
            pass
        return document.fingerprint[:FINGERPRINT_LENGTH]


def _shared_ending(path: Path, name: str) -> int:
    """How many parts two paths end with in common. A sheet may come from another folder, or from Windows."""
    return common_prefix_length(path.parts[::-1], name.replace("\\", "/").split("/")[::-1])


def apply(document: Document, decisions: Sequence[Decision]) -> Iterable[tuple[Passage, str]]:
    """Each passage, with its new text."""
    accepted: dict[int, list[Decision]] = {}
    for decision in decisions:
        if decision.text is not None:
            accepted.setdefault(decision.location.passage, []).append(decision)
    for number, passage in enumerate(document.passages):
        own = sorted(accepted.pop(number, ()), key=lambda each: each.location.places)
        spans = sorted((place, each.row) for each in own for place in each.location.places)
        if twice := [
            (row, other) for (place, row), (following, other) in pairwise(spans) if following[0] < place[1]
        ]:
            raise InputError("rows {} and {} of the sheet change the same words; keep one".format(*twice[0]))
        yield passage, edited(passage, _edits(passage, own)) if own else passage.raw
    if accepted or any(not document.fingerprint.startswith(each.fingerprint) for each in decisions):
        raise changed(document.path)


def _edits(passage: Passage, decisions: Sequence[Decision]) -> Iterator[tuple[Entry, list[Edit]]]:
    """All the entries of a passage have one escaping."""
    entries = passage.entries
    mid_word = {start for entry in entries for start in entry.mid_word}
    for decision in decisions:
        places = decision.location.places
        written = "".join(
            " " * (number > 0 and start not in mid_word) + entries[0].escaping.read(passage.raw[start:end])
            for number, (start, end) in enumerate(places if entries else ())
        )
        if checksum(written) != decision.location.checksum:
            raise InputError(
                f"row {decision.row} of the sheet doesn't match the file; "
                "give the --format and --encoding that --review had"
            )
        entry = Entry(0, written, places, entries[0].escaping, mid_word=mid_word)
        yield entry, list(edits_between(written, decision.text or ""))

"""Opens a file of translations in any format, and writes its corrected copy in the same one."""

from __future__ import annotations

import contextlib
import hashlib
import io
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from sayso.files import json_lines, po, substation, subtitles, table, transcript, transcript_json, ttml, xliff
from sayso.files.decoding import OPENING_LINES, TextInput, in_memory
from sayso.files.formats import is_prose, may_open_document, named_format, recognise
from sayso.files.options import ReadOptions
from sayso.files.passage import Entry, Mark, Passage
from sayso.files.text import name_of, naming, open_bytes
from sayso.files.video import VIDEO_SUFFIXES, read_track
from sayso.files.voices.row_labels import read_lines, with_labels
from sayso.files.voices.timeline import Assignment, Diarization
from sayso.files.workbook import Workbook, read_workbook
from sayso.results.unchecked import Cause, Unchecked

_TURNS = {
    "srt": subtitles.read,
    "vtt": subtitles.read,
    "ass": substation.read,
    "ttml": ttml.read,
    "whisper": transcript_json.read,
    "text": transcript.read,
}
_UNITS = {"xliff": xliff.read, "po": po.read}
_ROWS: dict[str, Callable[[TextInput, ReadOptions], Iterable[Passage]]] = {
    "jsonl": json_lines.read,
    "csv": table.read,
    "tsv": table.read,
}


class Document(ABC):
    """`passages` can be read once. Files of rows are read as they are needed, in bounded memory."""

    path: Path
    passages: Iterable[Passage]
    is_text = True
    """Whether the `raw` texts of its passages add up to the file. A workbook's don't."""
    is_whole = True
    """Whether it is held in memory, and written at once."""
    left_out: Sequence[Unchecked] = ()
    """The other tracks of a video."""

    @property
    @abstractmethod
    def fingerprint(self) -> str:
        """A hash of the file, once all its passages have been read."""

    @abstractmethod
    def encode(self, texts: Sequence[str]) -> bytes:
        """From the new text of each passage; or, unless the file `is_whole`, of some in a row."""

    def is_waiting(self) -> bool:
        """Whether the next passage has yet to come down a pipe."""
        return False


@contextlib.contextmanager
def open_document(path: Path, options: ReadOptions, data: bytes | None = None) -> Iterator[Document]:
    """With `data`, the path is only its name, and nothing is opened."""
    with contextlib.ExitStack() as stack:
        with naming(path):
            file = stack.enter_context(open_bytes(path, gzipped=False) if data is None else in_memory(data))
            document = _read(path, file, options)
        document.path, document.passages = path, _naming_errors(path, document.passages)
        try:
            yield document
        except OSError:  # It is the caller's, and not this file's.
            stack.close()
            raise


def read_passages(
    path: Path, options: ReadOptions | None = None, data: bytes | None = None
) -> Iterator[Passage]:
    with open_document(path, options or ReadOptions(), data) as document:
        yield from document.passages


def _read(path: Path, file: io.BufferedReader, options: ReadOptions) -> Document:
    if path.suffix.lower() in VIDEO_SUFFIXES:
        track, data, others = read_track(file, options)
        document = _TextDocument(path, TextInput(in_memory(data), name_of(path), None), track.format, options)
        document.left_out = others
        return document
    name = named_format(path, options.format, file.peek(8))
    if name == "xlsx":
        return _WorkbookDocument(read_workbook(file), options)
    return _TextDocument(
        path, TextInput(file, name_of(path), options.encoding, name in (*_TURNS, *_UNITS)), name, options
    )


def _naming_errors(path: Path, passages: Iterable[Passage]) -> Iterator[Passage]:
    with naming(path):
        yield from passages


class _TextDocument(Document):
    def __init__(self, path: Path, text: TextInput, name: str | None, options: ReadOptions) -> None:
        self._text = text
        written = [line for line in text.opening() if line.text.strip()]
        if written and not name and may_open_document(written[0]):
            written = [line for line in text.opening(wait=True) if line.text.strip()]
        if not written and (not name or len(text.opening()) < OPENING_LINES):
            name = "lines"
        name = name or recognise(path, written)
        if name == "lines" and options.joins_lines and not options.format and is_prose(written):
            name = "text"
        self.is_whole = name in (*_TURNS, *_UNITS)
        if name in _TURNS:
            self.passages = [_TURNS[name](text.whole(), options)]
        elif name in _UNITS:
            units = _UNITS[name](text.whole(), replace(options, encoding=text.encoding.codec_info.name))
            self.passages = _with_voices([units], options, counts_units=True)
        elif name in _ROWS:
            self.passages = _with_voices(_ROWS[name](text, options), options)
        else:
            self.passages = read_lines(text, options.voices)

    @property
    def fingerprint(self) -> str:
        return self._text.fingerprint

    def encode(self, texts: Sequence[str]) -> bytes:
        return self._text.encode("".join(texts))

    def is_waiting(self) -> bool:
        return self._text.is_waiting()


class _WorkbookDocument(Document):
    is_text = False

    def __init__(self, workbook: Workbook, options: ReadOptions) -> None:
        self._workbook, self.passages = workbook, _with_voices(workbook.passages(options), options)

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(self._workbook.data).hexdigest()

    def encode(self, texts: Sequence[str]) -> bytes:
        self._workbook.save(texts, file := io.BytesIO())
        return file.getvalue()


def _with_voices(
    passages: Iterable[Passage], options: ReadOptions, counts_units: bool = False
) -> Iterator[Passage]:
    """A row's own `speaker` comes first, then a diarizer's turns or a label in its text."""
    hints, number = options.voices, 0
    for passage in passages:
        if not hints.diarization:
            yield with_labels(passage, hints) if hints.matters else passage
            continue
        contents, first = [], number
        is_labelled = not hints.diarization.turns
        for each in passage.contents:
            if isinstance(each, Entry) or each.cause is Cause.UNREADABLE:
                number = number + 1 if counts_units else first + 1
            turns = with_labels(replace(passage, contents=[each]), hints).contents if is_labelled else [each]
            contents += [
                _diarized(turn, number, part, hints.diarization) if isinstance(turn, Entry) else turn
                for part, turn in enumerate(turns, 1)
            ]
        yield replace(passage, contents=contents)


def _diarized(entry: Entry, number: int, part: int, diarization: Diarization) -> Entry:
    mark = (entry.marks or [Mark(0, entry.line, 0, 0)])[0]._replace(offset=0, cue=number, part=part)
    voice, listener = diarization.assigned.get((number, part), Assignment())
    entry = replace(entry, lines=[mark], listener=listener)
    if voice or (diarization.turns and not entry.speaker):
        voice = voice or diarization.voice_of(number, entry.marks[0][2:4] if entry.marks else None)
        return replace(entry, voice=voice, is_voice_unsure=voice is None)
    return entry

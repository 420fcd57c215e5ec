"""Opens a file of translations in any format, and writes its corrected copy in the same one."""

from __future__ import annotations

import contextlib
import hashlib
import io
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

from sayso.files import json_lines, po, substation, subtitles, table, ttml, whisper_json, xliff
from sayso.files.decoding import OPENING_LINES, TextInput
from sayso.files.formats import may_open_document, named_format, recognise
from sayso.files.passage import Entry, Escaping, Passage, Stretch
from sayso.files.text import TextLine, name_of, naming, open_bytes
from sayso.files.voices.diarization import Diarization
from sayso.files.voices.names import VoiceHints
from sayso.files.voices.turns import Cue, CueLine, TurnReader
from sayso.files.workbook import Workbook, read_workbook
from sayso.text.markup import TAG

_TAGS = Escaping(re.compile(TAG), lambda _: "")
_TIMED = {
    "srt": subtitles.read,
    "vtt": subtitles.read,
    "ass": substation.read,
    "ttml": ttml.read,
    "whisper": whisper_json.read,
}
_BILINGUAL = {"xliff": xliff.read, "po": po.read}
_ROWS = {"jsonl": json_lines.read, "csv": table.read, "tsv": table.read}


@dataclass(frozen=True)
class ReadOptions:
    format: str | None = None
    """The default follows the file's suffix, or its first lines."""
    encoding: str | None = None
    voices: VoiceHints = VoiceHints()  # noqa: RUF009  It is immutable.


class Document(ABC):
    """`passages` can be read once. Files of rows are read as they are needed, in bounded memory."""

    path: Path
    passages: Iterable[Passage]
    has_lines = True
    """Whether the `raw` texts of its passages add up to the file."""

    @property
    @abstractmethod
    def fingerprint(self) -> str:
        """A hash of the file, once all its passages have been read."""

    @abstractmethod
    def writing(self, file: BinaryIO) -> contextlib.AbstractContextManager[Callable[[str], object]]:
        """Gives a function that takes each passage's corrected text in turn."""

    def is_waiting(self) -> bool:
        """Whether the next passage has yet to come down a pipe."""
        return False


@contextlib.contextmanager
def open_document(path: Path, options: ReadOptions, data: bytes | None = None) -> Iterator[Document]:
    """With `data`, the path is only its name, and nothing is opened."""
    with contextlib.ExitStack() as stack:
        with naming(path):
            file: io.BufferedReader = stack.enter_context(
                open_bytes(path, gzipped=False) if data is None else io.BufferedReader(io.BytesIO(data))
            )
            name = named_format(path, options.format, file.peek(8))
            is_workbook = name == "xlsx"
            document = (
                _WorkbookDocument(read_workbook(file), options)
                if is_workbook
                else _TextDocument(path, TextInput(file, name_of(path), options.encoding), name, options)
            )
        document.path, document.passages = path, _naming_errors(path, document.passages)
        try:
            yield document
        except OSError:  # It is the caller's, and not this file's.
            stack.close()
            raise


def read_passages(
    path: Path, options: ReadOptions = ReadOptions(), data: bytes | None = None
) -> Iterator[Passage]:
    with open_document(path, options, data) as document:
        yield from document.passages


def _naming_errors(path: Path, passages: Iterable[Passage]) -> Iterator[Passage]:
    with naming(path):
        yield from passages


class _TextDocument(Document):
    def __init__(self, path: Path, text: TextInput, name: str | None, options: ReadOptions) -> None:
        self._text, hints = text, options.voices
        written = [line for line in text.opening() if line.text.strip()]
        if written and not name and may_open_document(written[0]):
            written = [line for line in text.opening(wait=True) if line.text.strip()]
        if not written and (not name or len(text.opening()) < OPENING_LINES):
            name = "lines"
        name = name or recognise(path, written)
        if name in _TIMED:
            self.passages = [_TIMED[name](text.whole(), hints)]
        elif name == "lines":
            self.passages = _read_lines(text, hints)
        else:
            rows = [_BILINGUAL[name](text.whole())] if name in _BILINGUAL else _ROWS[name](text)
            self.passages = _with_voices(rows, hints.diarization)

    @property
    def fingerprint(self) -> str:
        return self._text.fingerprint

    @contextlib.contextmanager
    def writing(self, file: BinaryIO) -> Iterator[Callable[[str], object]]:
        def write(text: str) -> None:
            file.write(self._text.encode(text))
            if not is_file:
                file.flush()

        is_file = file.seekable()
        yield write

    def is_waiting(self) -> bool:
        return self._text.is_waiting()


class _WorkbookDocument(Document):
    has_lines = False

    def __init__(self, workbook: Workbook, options: ReadOptions) -> None:
        self._workbook, self.passages = (
            workbook,
            _with_voices(workbook.passages(), options.voices.diarization),
        )

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(self._workbook.data).hexdigest()

    @contextlib.contextmanager
    def writing(self, file: BinaryIO) -> Iterator[Callable[[str], object]]:
        contents: list[str] = []
        yield contents.append
        self._workbook.save(contents, file)


def _read_lines(lines: Iterable[TextLine], hints: VoiceHints) -> Iterator[Passage]:
    """One translation a line. Labels are looked for only if it matters who speaks."""
    reader = TurnReader(hints) if hints.matters or hints.diarization else None
    for line in lines:
        if not line.text.strip():
            yield Passage(line.raw)
        elif reader:
            reader.add(Cue([CueLine(line.number, Stretch.at(line.raw, *line.span, _TAGS))], None))
            yield Passage(line.raw, reader.take())
        else:
            yield Passage(line.raw, [Entry(line.number, line.text, [line.span])])


def _with_voices(passages: Iterable[Passage], diarization: Diarization | None) -> Iterator[Passage]:
    """A row's own `speaker` comes before the diarizer's."""
    if not diarization:
        yield from passages
        return
    number = 0
    for passage in passages:
        contents = []
        for each in passage.contents:
            number += 1
            if isinstance(each, Entry) and not each.speaker:
                voice = diarization.voice_of(number, each.marks[0][2:4] if each.marks else None)
                each = replace(each, voice=voice, is_voice_unsure=voice is None)
            contents.append(each)
        yield replace(passage, contents=contents)

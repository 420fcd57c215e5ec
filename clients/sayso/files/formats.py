"""Tells which format a file of translations is in."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from sayso.errors import InputError, Setting
from sayso.files import cells, columns
from sayso.files.recordings import RECORDING_SUFFIXES
from sayso.files.subtitles import TIMING
from sayso.files.text import TextLine
from sayso.text.sentences import ends_sentence

FORMATS = (
    "srt",
    "vtt",
    "ass",
    "ttml",
    "whisper",
    "xliff",
    "po",
    "xlsx",
    "csv",
    "tsv",
    "jsonl",
    "lines",
    "text",
)
_SYNONYMS = {
    **{"ssa": "ass", "dfxp": "ttml", "itt": "ttml", "webvtt": "vtt", "ndjson": "jsonl", "xlsm": "xlsx"},
    **{"xlf": "xliff", "sdlxliff": "xliff", "mqxliff": "xliff", "mxliff": "xliff"},
    **{"deepgram": "whisper", "assemblyai": "whisper"},
}
SUFFIXES = {f".{name}" for name in (*FORMATS, *_SYNONYMS, "json", "txt")} - {
    ".lines",
    ".text",
    ".whisper",
    ".deepgram",
    ".assemblyai",
}
"""Of the files that are read from a folder."""
UNREAD_SUBTITLES = {
    ".cap": "CAP",
    ".lrc": "LRC",
    ".mcc": "MacCaption",
    ".pac": "PAC",
    ".sami": "SAMI",
    ".sbv": "SubViewer",
    ".scc": "Scenarist",
    ".smi": "SAMI",
    ".stl": "EBU or Spruce STL",
    ".sub": "MicroDVD or VobSub",
    ".sup": "PGS",
}
_UNREAD_SUFFIXES = {
    **UNREAD_SUBTITLES,
    **dict.fromkeys(RECORDING_SUFFIXES - {".ts"}, "audio or video"),
    ".ctm": "NIST CTM",
    ".doc": "Word",
    ".docx": "Word",
    ".gz": "gzip",
    ".htm": "HTML",
    ".html": "HTML",
    ".mo": "compiled gettext",
    ".ods": "OpenDocument",
    ".odt": "OpenDocument",
    ".parquet": "Parquet",
    ".pdf": "PDF",
    ".pptx": "PowerPoint",
    ".properties": "Java properties",
    ".resx": "ResX",
    ".rtf": "RTF",
    ".rttm": "RTTM",
    ".stm": "NIST STM",
    ".strings": "Apple strings",
    ".tmx": "TMX",
    ".xls": "Excel 97",
    ".yaml": "YAML",
    ".yml": "YAML",
    ".zip": "ZIP",
}
_UNREAD_BYTES = {
    b"%PDF-": "PDF",
    b"{\\rtf": "RTF",
    b"\xd0\xcf\x11\xe0": "Office 97, or encrypted Office",
    b"\x1f\x8b": "gzip",
}
_UNREAD_OPENINGS = {
    "MicroDVD": r"\{\d+\}\{\d+\}",
    "SubViewer": r"\d+:\d\d:\d\d\.\d+,\d+:\d\d:\d\d\.\d+\s*$",
    "Scenarist": r"Scenarist_SCC",
    "RTTM": r"SPEAKER\s+\S+\s+\d+\s+[\d.]+\s+[\d.]+\s+<NA>",
    "LRC": r"\[(?:ti|ar|al):",
}
_XML_ROOT = re.compile(r"\s*(?:(<[?!])(?:--.*?--|[^>]*)>\s*)*<(?:\w+:)?(?P<root>[\w-]+)[\s>]", re.DOTALL)
_XML_FORMATS = {"tt": "ttml", "xliff": "xliff"}
_UNREAD_ROOTS = {
    "tmx": "TMX",
    "html": "HTML",
    "sami": "SAMI",
    "resources": "Android strings",
    "ts": "Qt Linguist",
}
_JSON_OBJECT = re.compile(r'[\s\[]*\{\s*("|$)')
_TRANSCRIPT = re.compile(r'"(?:segments|transcription|utterances|chunks|channels|words)"\s*:\s*\[')
_ROW = re.compile(r'"translation"\s*:\s*"', re.IGNORECASE)
_PO = re.compile(r'\s*msg(?:id|ctxt)\s+"')


def named_format(path: Path, given: str | None, first_bytes: bytes) -> str | None:
    """The format that the caller, the suffix or the first bytes give. None if the text must tell."""
    if given:
        if (name := _SYNONYMS.get(given.lower(), given.lower())) not in FORMATS:
            raise InputError(f"unknown format {given!r}; choose from {', '.join(FORMATS)}")
        return name
    suffix = path.suffix.lower()
    starts = (name for start, name in _UNREAD_BYTES.items() if first_bytes.startswith(start))
    if unread := _UNREAD_SUFFIXES.get(suffix) or next(starts, None):
        raise _unread(unread)
    if first_bytes.startswith(b"PK\x03\x04"):
        return "xlsx"
    return _SYNONYMS.get(suffix[1:], suffix[1:]) if suffix in SUFFIXES - {".json", ".txt"} else None


def may_open_document(line: TextLine) -> bool:
    """Whether a first line leaves the format open, so that more must be awaited from a pipe."""
    text = line.text.strip()
    return text.isdigit() or text in ("{", "[") or text.startswith(("<?", "<!", "# ", "#:", "#."))


def recognise(path: Path, written: Sequence[TextLine]) -> str:
    """From the first lines that are not blank."""
    first, opening = written[0].text.strip(), "\n".join(line.text[:5000] for line in written)
    if any(line.text.startswith("WEBVTT") or TIMING.match(line.text) for line in written[:5]):
        return "vtt"
    if first.lower() in ("[script info]", "[events]"):
        return "ass"
    if xml := _XML_ROOT.match(opening):
        root = xml["root"].lower()
        if root in _XML_FORMATS:
            return _XML_FORMATS[root]
        if xml[1] or root in _UNREAD_ROOTS or path.suffix.lower() == ".xml":
            raise _unread(_UNREAD_ROOTS.get(root, f"XML with the root <{xml['root']}>"))
    if any(_JSON_OBJECT.match(line.text) for line in written[:5]) or path.suffix.lower() == ".json":
        is_row = _ROW.search(first)
        is_alone = len(written) == 1 and not is_row and ('"text"' in first or _TRANSCRIPT.search(first))
        is_open = first.startswith("[") or (
            first.startswith("{") and first.endswith(("{", "[", ",")) and len(written) > 1
        )
        return "whisper" if is_alone or is_open else "jsonl"
    if any(_PO.match(line.text) for line in written):
        return "po"
    for name, pattern in _UNREAD_OPENINGS.items():
        if re.match(pattern, first):
            raise _unread(name)
    header = cells.find_header(written, columns.names_translation) or cells.find_header(
        written[:1], columns.names_languages
    )
    return "csv" if header and (len(header.names) > 1 or header.line == written[0].number) else "lines"


def is_prose(written: Sequence[TextLine]) -> bool:
    """Whether a line break may stand inside a sentence, as it doesn't in a list of labels."""
    texts = [line.text.strip() for line in written]
    return any(map(ends_sentence, texts)) or any(text[0].islower() for text in texts[1:])


def _unread(name: str) -> InputError:
    if name == "audio or video":
        return InputError("this is audio or video; translate it with `sayso audit`, or give its subtitles")
    if name == "RTTM":
        return InputError(
            "this is RTTM, which holds no text; give it with ", Setting("voices"), ", beside the subtitles"
        )
    return InputError(f"this is {name}, which Sayso doesn't read; convert it to one of {', '.join(FORMATS)}")

"""gettext's PO. Each `msgstr` is checked with its `msgid`. Obsolete entries stay as they are."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cache

from sayso.files.options import ReadOptions
from sayso.files.passage import Entry, Escaping, Passage
from sayso.files.rows import read_notes, row_entry
from sayso.files.text import placed_lines
from sayso.files.variants import split_key, split_prefix, with_siblings
from sayso.results.term import Gender
from sayso.results.unchecked import NO_TRANSLATION, Cause, Unchecked

_STRING = re.compile(r'\s*(msgctxt|msgid(?:_plural)?|msgstr(?:\[\d+\])?)?\s*"((?:[^"\\]|\\.)*)"\s*')
_LANGUAGE = re.compile(r"^Language:(.*)", re.MULTILINE)
_ESCAPES = dict(zip("abfnrtv", "\a\b\f\n\r\t\v", strict=True))
_BYTE = re.compile(r"\\([0-3]?[0-7]{1,2})|\\x([0-9A-Fa-f]{1,2})")
_NEXT_BYTE_OF_UTF_8 = r'(?:"\s*")?\\(?:2[0-7][0-7]|x[89ABab][0-9A-Fa-f])'


@cache
def _escaping(encoding: str) -> Escaping:
    """C's escapes. Those in octal or hexadecimal are bytes, in the file's encoding."""

    def decode(raw: str) -> str:
        if _BYTE.match(raw):
            codes = (
                int(octal, 8) if octal else int(hexadecimal, 16) for octal, hexadecimal in _BYTE.findall(raw)
            )
            return bytes(codes).decode(encoding, "replace")
        return _ESCAPES.get(raw[1], raw[1]) if raw.startswith("\\") else ""

    following = f"(?:{_NEXT_BYTE_OF_UTF_8})*" if encoding == "utf-8" else ""
    return Escaping(
        re.compile(
            rf'(?:{_BYTE.pattern}){following}|\\.|"\s*"'
        ),  # The last is where two lines' strings meet.
        decode,
        lambda text: text.replace("\\", "\\\\").replace('"', '\\"'),
    )


@dataclass
class _Message:
    comments: list[str] = field(default_factory=list)
    strings: dict[str, tuple[int, int, int]] = field(default_factory=dict)
    """By keyword: the line, and the span inside the outermost quotation marks."""

    @property
    def is_complete(self) -> bool:
        return any(keyword.startswith("msgstr") for keyword in self.strings)


def read(raw: str, options: ReadOptions) -> Passage:
    """`options` have the encoding that the file was read in."""
    messages, problems, keyword = [_Message()], [], ""
    for line in placed_lines(raw):
        text, string = line.text.strip(), _STRING.fullmatch(raw, line.start, line.end)
        if messages[-1].is_complete and text.startswith(("#", "msgctxt", "msgid")):
            messages.append(_Message())
        strings = messages[-1].strings
        if string and string[1]:
            strings[keyword := string[1]] = (line.number, *string.span(2))
        elif string and keyword:
            strings[keyword] = (*strings[keyword][:2], string.end(2))
        elif text:
            keyword = ""
            if text.startswith("#"):
                messages[-1].comments.append(text.lstrip("#. "))
            else:
                problems.append(
                    Unchecked(line.number, "neither a comment nor a keyword with a quoted string")
                )
    found = list(_units(raw, messages, options))
    units = with_siblings([each for each in found if isinstance(each, tuple)])
    contents = [*units, *(each for each in found if isinstance(each, Unchecked)), *problems]
    return Passage(raw, sorted(contents, key=lambda each: each.line or 0))


def _units(
    raw: str, messages: list[_Message], options: ReadOptions
) -> Iterator[tuple[Hashable, str, Gender | None, Entry] | Unchecked]:
    escaping, language = _escaping(options.encoding or "utf-8"), ""
    for message in messages:
        texts = {
            keyword: escaping.read(raw[start:end]) for keyword, (_, start, end) in message.strings.items()
        }
        context, (english, by_prefix) = texts.get("msgctxt", ""), split_prefix(texts.get("msgid", ""))
        if not english:  # The header.
            language = next(iter(_LANGUAGE.findall(texts.get("msgstr", ""))), language).strip()
            continue
        stem, by_context = split_key(context)
        fields = {"id": texts.get("msgctxt"), **read_notes([context, *message.comments])}
        for keyword, (line, start, end) in message.strings.items():
            if not keyword.startswith("msgstr"):
                continue
            if not texts[keyword].strip() or options.excludes(language):
                reason = f"its language is {language}" if texts[keyword].strip() else NO_TRANSLATION
                yield Unchecked(line, reason, Cause.EXCLUDED, fields["id"])
                continue
            source = english if keyword in ("msgstr", "msgstr[0]") else texts.get("msgid_plural")
            entry = row_entry(line, texts[keyword], (start, end), escaping, fields | {"source": source})
            yield (stem, english), context, by_context or by_prefix, entry

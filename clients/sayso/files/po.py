"""gettext's PO. Each `msgstr` is checked with its `msgid`. Obsolete entries stay as they are."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from sayso.files.passage import Entry, Escaping, Passage, UnreadableRow
from sayso.files.rows import read_notes, row_entry, selects_gender
from sayso.files.text import placed_lines

_STRING = re.compile(r'\s*(msgctxt|msgid(?:_plural)?|msgstr(?:\[\d+\])?)?\s*"((?:[^"\\]|\\.)*)"\s*')
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r"}
_ESCAPING = Escaping(
    re.compile(r'\\.|"\s*"'),  # The second is where one line's string meets the next.
    lambda raw: _ESCAPES.get(raw[1], raw[1]) if raw.startswith("\\") else "",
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


def read(raw: str) -> Passage:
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
                    UnreadableRow(line.number, "neither a comment nor a keyword with a quoted string")
                )
    entries = [entry for message in messages for entry in _entries(raw, message)]
    return Passage(raw, sorted([*entries, *problems], key=lambda each: each.line))


def _entries(raw: str, message: _Message) -> Iterator[Entry]:
    texts = {keyword: _ESCAPING.read(raw[start:end]) for keyword, (_, start, end) in message.strings.items()}
    if not texts.get("msgid"):  # The header.
        return
    fields = {"id": texts.get("msgctxt"), **read_notes([texts.get("msgctxt", ""), *message.comments])}
    for keyword, (line, start, end) in message.strings.items():
        if keyword.startswith("msgstr") and texts[keyword].strip() and not selects_gender(texts[keyword]):
            source = texts["msgid"] if keyword in ("msgstr", "msgstr[0]") else texts.get("msgid_plural")
            yield row_entry(line, texts[keyword], (start, end), _ESCAPING, fields | {"source": source})

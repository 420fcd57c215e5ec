"""Where a language model's text has prose: in JSON's strings, after `Translation>`, and outside code."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

FENCE = re.compile(
    r"^[ \t]*```(?P<kind>[^\s`]*)[^\n]*\n(?P<inside>.*?)(?:^[ \t]*```|\Z)", re.DOTALL | re.MULTILINE
)
PAIR = re.compile(
    r"^Original>\s(?P<original>(?:(?!^Original>).)*?)"
    r"^Translation>[ \t]*\r?\n?(?P<translation>.*?)(?=\s*(?:^#\d|^Original>|^<\w+>(?![^\n]*</[biu]>)|\Z))",
    re.DOTALL | re.MULTILINE,
)
REASONING_TAGS = ("think", "thinking", "reasoning", "thought")

_REASONING = re.compile(
    rf"\A.*?</(?:{'|'.join(REASONING_TAGS)})>|\A\s*<(?:{'|'.join(REASONING_TAGS)})>.*", re.DOTALL
)
"""Some templates open the block in the prompt."""
_CODE = re.compile(r"`[^`\n]+`|\ufffc")
_TAG = re.compile(r"<(?P<closes>/?)(?P<name>[\w:.-]+)(?P<attributes>\s[^<>]{0,500})?>")
_UNTRANSLATED = re.compile(r"""\btranslate\s*=\s*["']?no\b|\bnotranslate\b""", re.IGNORECASE)
_CODE_TAGS = ("code", "pre", "script", "style")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*"(\s*:)?', re.DOTALL)
_NO_PROSE = re.compile(
    r"(?:^|_)(?:id|key|type|kind|url|path|code|lang|language|locale|name|speaker|voice|role|gender"
    r"|start|end|time|reasoning|thoughts?)s?$"
)
_ENGLISH_KEYS = ("source", "source_text", "src", "original", "original_text", "en", "english")
_PROSE_KEYS = ("text", "translation", "translations", "translated_text", "target", "content")
_SENTENCE = re.compile(r"\w[,;:]?\s+[¿¡]?\w|\w\s?[.!?…]\W*$")
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")


class Prose(NamedTuple):
    start: int
    end: int
    text: str
    source: str | None = None
    voice: str | None = None


def reasoning_length(text: str) -> int:
    return found.end() if (found := _REASONING.match(text)) else 0


def protected(text: str, tags: Collection[str] = ()) -> list[tuple[int, int]]:
    """The spans of code, and of elements that are not to be translated, in order."""
    spans = [each.span() for each in _CODE.finditer(text)]
    start, name, depth = 0, "", 0
    for tag in _TAG.finditer(text):
        if tag[0].endswith("/>"):
            continue
        if depth and tag["name"] == name:
            depth += -1 if tag["closes"] else 1
            spans += [] if depth else [(start, tag.end())]
        elif not depth and not tag["closes"]:
            is_kept = tag["name"] in (*tags, *_CODE_TAGS) or _UNTRANSLATED.search(tag["attributes"] or "")
            start, name, depth = tag.start(), tag["name"], int(bool(is_kept))
    kept: list[tuple[int, int]] = []
    for span in sorted(spans):
        kept += [span] if not kept or span[0] >= kept[-1][1] else []
    return kept


def pair_prose(text: str) -> list[Prose]:
    pairs = PAIR.finditer(text)
    return [Prose(*each.span("translation"), each["translation"], each["original"].strip()) for each in pairs]


def json_prose(text: str, enumerations: Collection[str] = ()) -> list[Prose]:
    """Each span holds a whole string, with its quotation marks. There are none in broken JSON."""
    try:
        values = list(_strings(json.loads(text.lstrip("\ufeff"), object_pairs_hook=tuple), "", {}))
    except (ValueError, RecursionError):
        return []
    spans = [each.span() for each in _STRING.finditer(text) if not each[1]]
    return [
        Prose(
            *span, value, next(filter(None, map(siblings.get, _ENGLISH_KEYS)), None), siblings.get("speaker")
        )
        for span, (key, value, siblings) in zip(spans, values, strict=True)
        if value not in enumerations and _is_prose(key, value, siblings)
    ]


def _is_prose(key: str, value: str, siblings: Collection[str]) -> bool:
    if _NO_PROSE.search(key) or (key in _ENGLISH_KEYS and any(_may_be_prose(each) for each in siblings)):
        return False
    return bool(_SENTENCE.search(value)) or (key in _PROSE_KEYS and value.isalpha())


def _may_be_prose(key: str) -> bool:
    return key not in _ENGLISH_KEYS and not _NO_PROSE.search(key)


def _strings(value: Any, key: str, siblings: dict[str, str]) -> Iterator[tuple[str, str, dict[str, str]]]:
    """In the text's order, each with its key and the strings of its object. An object is a tuple of pairs."""
    if isinstance(value, str):
        yield key, value, siblings
    elif isinstance(value, list):
        for each in value:
            yield from _strings(each, key, {})
    elif isinstance(value, tuple):
        members = [(_CAMEL_CASE.sub("_", name).lower(), each) for name, each in value]
        strings = {name: each for name, each in members if isinstance(each, str)}
        for name, each in members:
            yield from _strings(each, name, strings)


def enumerations(schema: Any) -> Iterator[str]:
    """The strings that any JSON Schema in a request allows by name."""
    waiting = [schema]
    while waiting:
        if isinstance(value := waiting.pop(), dict):
            named = value.get("enum") if isinstance(value.get("enum"), list) else [value.get("const")]
            yield from (each for each in named or () if isinstance(each, str))
            value = list(value.values())
        waiting += value if isinstance(value, list) else []

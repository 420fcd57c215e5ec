"""Where a language model's text has prose: in JSON's strings, after `Translation>`, and outside code."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from sayso.text.tokens import WORD_CHARACTER

_JSON = re.compile(r"""[\s\ufeff]*(?:\{\s*["}]|\[\s*[\[{"\]])""")
_SUBTITLES = re.compile(r"\A[\s\ufeff]*WEBVTT|^[ \t]*\d[\d:.,]{2,14} *--> *\d", re.MULTILINE)
_FENCE = re.compile(
    r"^[ \t]{0,8}```([^\s`]{0,30})[^\n]*\n(.*?)(?:^[ \t]{0,8}```|\Z)", re.DOTALL | re.MULTILINE
)
_OPENS_JSON = re.compile(r"""^[ \t]{0,8}(?=\{\s{0,80}"|\[\s{0,80}["{])""", re.MULTILINE)
_PAIR = re.compile(
    r"^Original>\s(?P<original>(?:(?!^Original>).)*?)^Translation>[ \t]{0,8}\r?\n?"
    r"(?P<translation>.*?)(?=^#\d|^Original>|^<(?:summary|scene|synopsis|terminology)>|\Z)",
    re.DOTALL | re.MULTILINE,
)
REASONING_TAGS = ("think", "thinking", "reasoning", "thought")

_REASONING = re.compile(
    rf"\A\s*<({'|'.join(REASONING_TAGS)})>.*?(?:</\1>|\Z)|\A(?:(?!<think>)[^`])*?^</think>",
    re.DOTALL | re.MULTILINE,
)
"""Some templates open the block in the prompt."""
_CODE = re.compile(r"`[^`\n\ufffc]+`|\ufffc")
_TAG = re.compile(r"<(?P<closes>/?)(?P<name>[\w:.-]+)(?P<attributes>\s[^<>]{0,500})?>")
_UNTRANSLATED = re.compile(r"""\btranslate\s*=\s*["']?no\b|\bnotranslate\b""", re.IGNORECASE)
_CODE_TAGS = ("code", "pre", "script", "style")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*"(\s*:)?', re.DOTALL)
_NO_PROSE = re.compile(
    r"(?:^|_)(?:id|key|type|kind|url|path|code|lang|language|locale|name|speaker|voice|role|gender)s?$"
)
_REASONING_KEYS = ("reasoning", "thought", "thoughts")
_ENDS_SENTENCE = re.compile(rf"{WORD_CHARACTER} (?:{WORD_CHARACTER}| ){{1,40}}\s?[.!?…।]\Z")
_ENGLISH_KEYS = ("source", "source_text", "src", "original", "original_text", "en", "english")
_PROSE_KEYS = ("text", "translation", "translations", "translated_text", "target", "content")
_SENTENCE = re.compile(rf"{WORD_CHARACTER}(?:[,;:]?\s+[¿¡]?\w|\s?[.!?…।]\W{{0,4}}$)")
_ONE_WORD = re.compile(rf"(?:(?![\d_]){WORD_CHARACTER})+")
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-Z])")


class Prose(NamedTuple):
    start: int
    end: int
    text: str
    source: str | None = None
    voice: str | None = None


class Block(NamedTuple):
    start: int
    end: int
    inside_start: int
    inside_end: int
    kind: str


def is_json(text: str) -> bool:
    return bool(_JSON.match(text))


def format_of(text: str) -> str:
    """Subtitles, or running text."""
    return "vtt" if _SUBTITLES.search(text) else "text"


def reasoning_length(text: str) -> int:
    return found.end() if (found := _REASONING.match(text)) else 0


def protected(text: str, tags: Collection[str] = ()) -> list[tuple[int, int]]:
    """The spans of code, and of elements that are not to be translated, in order."""
    spans = [each.span() for each in _CODE.finditer(text)]
    found = list(_TAG.finditer(_CODE.sub(lambda code: " " * len(code[0]), text)))
    closed = {tag["name"] for tag in found if tag["closes"]}
    start, name, depth = 0, "", 0
    for tag in (each for each in found if each["name"] in closed and not each[0].endswith("/>")):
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
    """With whatever stands before the first pair."""
    pairs = list(_PAIR.finditer(text))
    opening = text[: pairs[0].start()] if pairs else ""
    found = [
        Prose(*each.span("translation"), each["translation"], each["original"].strip()) for each in pairs
    ]
    return [Prose(0, len(opening), opening), *found] if _SENTENCE.search(opening) else found


def blocks(text: str) -> list[Block]:
    """The fenced ones; or else JSON that begins a line."""
    if fences := [Block(*each.span(), *each.span(2), each[1].lower()) for each in _FENCE.finditer(text)]:
        return fences
    start = found.end() if (found := _OPENS_JSON.search(text)) else len(text)
    end = start + json_length(text[start:])
    return [Block(start, end, start, end, "json")] if end > start else []


def json_length(text: str) -> int:
    """Of the object or array that a text begins with; 0 if there is none."""
    try:
        return json.JSONDecoder().raw_decode(text)[1] if text.startswith(("{", "[")) else 0
    except (ValueError, RecursionError):
        return 0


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
    if key in _REASONING_KEYS or (key in _ENGLISH_KEYS and any(map(_may_be_prose, siblings))):
        return False
    if _NO_PROSE.search(key):  # A catalogue's key may be "ask_name".
        return "_" in key and bool(_ENDS_SENTENCE.search(value))
    return bool(_SENTENCE.search(value)) or (
        (key in _PROSE_KEYS or key.isdigit()) and bool(_ONE_WORD.fullmatch(value))
    )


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

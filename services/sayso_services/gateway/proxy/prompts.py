"""Finds the English that a request to a language model asks to have translated."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from sayso_services.gateway.proxy import layouts
from sayso_services.gateway.proxy.transcripts import is_json
from sayso_services.gateway.writing import Record

NO_SOURCE = (
    "The English could not be told from the instructions, so it was not used. Give it as `sayso.source`."
)

_TRANSLATING = r"translat|interpret|subtitl|\bdub|locali[sz]|tradu[cizç]|übersetz|tłumacz|перев[еоё]д"
_ASKS_FOR_TRANSLATION = re.compile(_TRANSLATING, re.IGNORECASE)
_INSTRUCTION = re.compile(
    rf"(?:{_TRANSLATING})[^:\n]{{0,200}}:(?=\s)|^\W{{0,4}}(?:english|source|text|input)(?: text)?\W{{0,4}}:",
    re.IGNORECASE | re.MULTILINE,
)
_IMPERATIVE = re.compile(
    r"(?:^|[.!?]\s+|please |you )(?:translate|locali[sz]e)\b", re.IGNORECASE | re.MULTILINE
)
_DELIMITED = re.compile(
    r'<(source|source_text|text|input|translate|to_translate)>(.*?)</\1>|(```|""")(?:\w*\n)?(.*?)\3',
    re.DOTALL,
)
_ANSWER_CUE = re.compile(r"\n\W{0,4}\w+(?: translation)?\W{0,4}:\W*\Z", re.IGNORECASE)
"""A last line such as "Spanish:"."""
_CUE_HEAD = re.compile(r"^(?:WEBVTT.*|(?:\d+\r?\n)?[ \t]*\d[\d:.,]+ *--> *\d.*)\n?", re.MULTILINE)
_LONGEST_PROMPT = 200_000


def english_of(asked: Record) -> str | None:
    """From a chat's `messages`, a response's `input`, or a `prompt`. None if it can't be told."""
    messages = list(_messages(asked))
    if not messages or messages[-1][0] != "user" or len(last := messages[-1][1]) > _LONGEST_PROMPT:
        return None
    instructions = [text for role, text in messages if role in ("system", "developer")]
    if instructions and not any(map(_ASKS_FOR_TRANSLATION.search, (*instructions, last))):
        return None  # The answer replies to the turn.
    return (_CUE_HEAD.sub("", text).strip() or None) if (text := _to_translate(last)) else None


def _to_translate(turn: str) -> str | None:
    if originals := [pair["original"] for pair in layouts.PAIR.finditer(turn)]:
        return "\n\n".join(map(str.strip, originals))
    turn = _ANSWER_CUE.sub("", turn)
    if not is_json(turn):
        if delimited := _DELIMITED.findall(turn):
            turn = delimited[-1][1] or delimited[-1][3]
        elif ends := [each.end() for each in _INSTRUCTION.finditer(turn)]:
            turn = turn[ends[-1] :]
        if not delimited and _IMPERATIVE.search(turn):
            return None
    return "\n\n".join(each.text for each in layouts.json_prose(turn)) if is_json(turn) else turn


def _messages(asked: Record) -> Iterator[tuple[str, str]]:
    for name in ("instructions", "system"):
        if asked.get(name):
            yield "system", _text(asked[name])
    turns = asked.get("messages") or asked.get("input") or asked.get("prompt")
    for each in turns if isinstance(turns, list) else [{"role": "user", "content": turns}]:
        if isinstance(each, dict):
            yield str(each.get("role")), _text(each.get("content"))


def _text(content: Any) -> str:
    parts = (
        [each.get("text") for each in content if isinstance(each, dict)]
        if isinstance(content, list)
        else [content]
    )
    return "\n".join(each for each in parts if isinstance(each, str))

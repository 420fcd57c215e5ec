"""Finds the English that a request to a language model asks to have translated."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any

from sayso.answers import layouts
from sayso.answers.layouts import is_json

NO_SOURCE = (
    "The English could not be told from the instructions, so it was not used. Give it as `sayso.source`."
)

_TRANSLATING = r"translat|interpret|subtitl|\bdub|locali[sz]|tradu[cizç]|übersetz|tłumacz|перев[еоё]д"
_ASKS_FOR_TRANSLATION = re.compile(_TRANSLATING, re.IGNORECASE)
_INSTRUCTION = re.compile(
    r"(?<!not )(?<!n't )\b(?:translate|locali[sz]e|traduce|traduis|traduci|traduz|übersetze)\b"
    r"[^:\n]{0,200}:(?=\s)"
    r"|^\W{0,4}(?:english|source|text|input)(?: text)?\W{0,4}:",
    re.IGNORECASE | re.MULTILINE,
)
_ASIDE = re.compile(
    r"^\W{0,4}(?:context|example|note|glossary|previous)[^:\n]{0,60}:", re.IGNORECASE | re.MULTILINE
)
_IMPERATIVE = re.compile(
    r"(?:^|[.!?]\s{1,4}|please |you )(?:translate|locali[sz]e)\b", re.IGNORECASE | re.MULTILINE
)
_TAGS = ("source", "source_text", "text", "input", "translate", "to_translate")
_DELIMITERS = (*((f"<{tag}>", f"</{tag}>") for tag in _TAGS), ('"""', '"""'))
_ANSWER_CUE = re.compile(r"\n\W{0,4}\w{1,20}(?: translation)?\W{0,4}:\W{0,8}\Z", re.IGNORECASE)
"""A last line such as "Spanish:"."""
_CUE_HEAD = re.compile(r"^(?:WEBVTT.*|(?:\d+\r?\n)?[ \t]*\d[\d:.,]+ *--> *\d.*)\n?", re.MULTILINE)
_LONGEST_PROMPT = 200_000


def english_of(asked: Mapping[str, Any]) -> str | None:
    """From a chat's `messages`, a response's `input`, or a `prompt`. None if it can't be told."""
    messages = list(_messages(asked))
    if not messages or messages[-1][0] != "user" or len(last := messages[-1][1]) > _LONGEST_PROMPT:
        return None
    instructions = [text for role, text in messages if role in ("system", "developer")]
    if instructions and not any(map(_ASKS_FOR_TRANSLATION.search, (*instructions, last))):
        return None  # The answer replies to the turn.
    return (_CUE_HEAD.sub("", text).strip() or None) if (text := _to_translate(last)) else None


def _to_translate(turn: str) -> str | None:
    if originals := [pair.source for pair in layouts.pair_prose(turn) if pair.source]:
        return "\n\n".join(originals)
    turn = _ANSWER_CUE.sub("", turn)
    if not is_json(turn):
        last = max((each.end() for each in _INSTRUCTION.finditer(turn)), default=0)
        if _ASIDE.search(turn, last) or len(delimited := _delimited(turn[last:])) > 1:
            return None
        turn = delimited[0] if delimited else turn[last:]
        if not delimited and _IMPERATIVE.search(turn):
            return None
    return "\n\n".join(each.text for each in layouts.json_prose(turn)) if is_json(turn) else turn


def _delimited(turn: str) -> list[str]:
    found = [turn[each.inside_start : each.inside_end] for each in layouts.blocks(turn)]
    for opening, closing in _DELIMITERS:
        inside, closed, _ = turn.partition(opening)[2].partition(closing)
        found += [inside] if closed and not any(each in inside for each in found) else []
    return found


def _messages(asked: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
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

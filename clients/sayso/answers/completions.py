"""Corrects the texts of a whole answer in the shape of OpenAI's chat completions."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from sayso.answers.check import AnswerCheck
from sayso.answers.prose import correct_answer, move_citations

Record = dict[str, Any]

TEXT_FIELDS = ("content",), ("audio", "transcript")
"""Where a message or a delta has its text. A model that speaks gives only the second."""


async def correct_completion(answer: Record, check: AnswerCheck) -> Record | None:
    """It is corrected in place. None if nothing could be checked."""
    messages = [choice["message"] for choice in answer["choices"]]
    parts = [part for each in messages if isinstance(each.get("content"), list) for part in each["content"]]
    calls = [call for each in messages for call in each.get("tool_calls") or ()]
    places = [(each, path) for each in messages for path in TEXT_FIELDS]
    places += [*((each, ("text",)) for each in parts), *((each, ("function", "arguments")) for each in calls)]
    return await correct_places(places, answer, check)


async def correct_places(
    places: Sequence[tuple[Any, tuple[str, ...]]], answer: Record, check: AnswerCheck
) -> Record | None:
    found = [(*place, text) for place in places if isinstance(text := text_at(*place), str) and text]
    if not found:
        check.report.add_unchecked("skipped")
    for holder, path, written in found:
        put_text(holder, path, corrected := await correct_answer(written, check))
        move_citations(holder.get("annotations") if len(path) == 1 else None, written, corrected)
    return answer if check.report.has_checked else None


def text_at(message: Any, path: tuple[str, ...]) -> Any:
    for name in path:
        message = message.get(name) if isinstance(message, dict) else None
    return message


def put_text(message: Record, path: tuple[str, ...], text: object) -> None:
    for name in path[:-1]:
        message[name] = message.get(name) or {}
        message = message[name]
    message[path[-1]] = text

"""Checks and corrects an upstream's answer, in each of the formats of OpenAI's audio API."""

from __future__ import annotations

import json
from bisect import bisect_left
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import Any

from sayso import Check, Row
from sayso.files import subtitles
from sayso.files.editing import Edit, corrections, edited
from sayso.files.voices.names import VoiceHints

CheckRows = Callable[[Sequence[Row]], Awaitable[list[Check]]]


async def of_text(text: str, check: CheckRows) -> tuple[str, list[Check]]:
    checks = await check([Row(text)])
    return checks[0].corrected, checks


async def of_subtitles(text: str, check: CheckRows) -> tuple[str, list[Check]]:
    passage = subtitles.read(text, VoiceHints())
    checks = await check([Row(entry.translation, pauses=entry.pauses) for entry in passage.entries])
    return edited(passage, zip(passage.entries, map(corrections, checks), strict=True)), checks


async def of_json(text: str, check: CheckRows) -> tuple[dict[str, Any], list[Check]]:
    """Segments are checked as one text, since a sentence may run over several."""
    answer = json.loads(text)
    answer["text"], checks = await of_text(answer["text"], check)
    if not (changes := corrections(checks[0])):
        return answer, checks
    if segments := answer.get("segments"):
        _, joined = await of_text(" ".join(segment["text"] for segment in segments), check)
        _correct_segments(segments, corrections(joined[0]))
    for words in (answer.get("words"), [word for each in segments or () for word in each.get("words") or ()]):
        _correct_words(words or [], checks[0].translation, changes)
    return answer, checks


def _last_first(changes: Sequence[Edit], start: int, end: int) -> Iterator[Edit]:
    """The changes that begin in a span, in the order in which none moves the next."""
    return reversed(changes[bisect_left(changes, (start,)) : bisect_left(changes, (end,))])


def _correct_segments(segments: Sequence[dict[str, Any]], changes: Sequence[Edit]) -> None:
    start = 0
    for segment in segments:
        text = segment["text"]
        for first, end, form in _last_first(changes, start, start + len(text)):
            segment["text"] = segment["text"][: first - start] + form + segment["text"][end - start :]
        start += len(text) + 1


def _correct_words(words: Sequence[dict[str, Any]], text: str, changes: Sequence[Edit]) -> None:
    """Timed words are found in the text in their order. One that can't be found stays as it is."""
    done = 0
    for word in words:
        bare = word["word"].strip()
        if (start := text.find(bare, done, done + len(bare) + 50)) < 0:
            continue
        done = start + len(bare)
        for first, end, form in _last_first(changes, start, done):
            if not text[done:end].strip():
                bare = bare[: first - start] + form.strip() + bare[end - start :]
        word["word"] = word["word"].replace(text[start:done], bare, 1)

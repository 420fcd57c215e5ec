"""Checks and corrects an upstream's answer, in each of the formats of OpenAI's audio API."""

from __future__ import annotations

import io
import json
from bisect import bisect_left
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import Any

from sayso import Check
from sayso.files import subtitles
from sayso.files.passage import Entry
from sayso.files.text import TextLine
from sayso.text.sentences import split_sentences

CheckTexts = Callable[[Sequence[str]], Awaitable[list[Check]]]
Change = tuple[int, int, str]

_LONGEST_PIECE = 10_000


async def of_text(text: str, check: CheckTexts) -> tuple[str, list[Check]]:
    checks = await check(list(_pieces(text)))
    return "".join(each.corrected for each in checks), checks


def _pieces(text: str) -> Iterator[str]:
    """Stretches short enough to check. Each ends with a sentence if it can, or else with a word."""
    start = 0
    while len(text) - start > _LONGEST_PIECE:
        piece = text[start : start + _LONGEST_PIECE]
        starts = [first for first, _ in split_sentences(piece)[1:]]
        length = max(starts, default=piece.rfind(" ") + 1 or len(piece))
        yield piece[:length]
        start += length
    yield text[start:]


async def of_subtitles(text: str, check: CheckTexts) -> tuple[str, list[Check]]:
    passages = list(
        subtitles.read(TextLine(*line) for line in enumerate(io.StringIO(text, newline=""), start=1))
    )
    entries = [[each for each in passage.contents if isinstance(each, Entry)] for passage in passages]
    checks = await check([entry.translation for some in entries for entry in some])
    rest = iter(checks)
    corrected = (
        passage.corrected([(entry, next(rest)) for entry in some])
        for passage, some in zip(passages, entries, strict=True)
    )
    return "".join(corrected), checks


async def of_json(text: str, check: CheckTexts) -> tuple[dict[str, Any], list[Check]]:
    """Segments are checked as one text, since a sentence may run over several."""
    answer = json.loads(text)
    answer["text"], checks = await of_text(answer["text"], check)
    if all(each.corrected == each.translation for each in checks):
        return answer, checks
    if segments := answer.get("segments"):
        _, joined = await of_text(" ".join(segment["text"] for segment in segments), check)
        _correct_segments(segments, joined)
    written, changes = "".join(each.translation for each in checks), _changes(checks)
    for words in (answer.get("words"), [word for each in segments or () for word in each.get("words") or ()]):
        _correct_words(words or [], written, changes)
    return answer, checks


def _changes(checks: Sequence[Check]) -> list[Change]:
    """Each span that changes, by its place in the joined texts, with what takes its place."""
    changes, offset = [], 0
    for each in checks:
        changes += [
            (offset + word.start, offset + word.end, word.form(gender)) for word, gender in each.corrections
        ]
        offset += len(each.translation)
    return changes


def _last_first(changes: Sequence[Change], start: int, end: int) -> Iterator[Change]:
    """The changes that begin in a span, in the order in which none moves the next."""
    return reversed(changes[bisect_left(changes, (start,)) : bisect_left(changes, (end,))])


def _correct_segments(segments: Sequence[dict[str, Any]], checks: Sequence[Check]) -> None:
    changes, start = _changes(checks), 0
    for segment in segments:
        text = segment["text"]
        for first, end, form in _last_first(changes, start, start + len(text)):
            segment["text"] = segment["text"][: first - start] + form + segment["text"][end - start :]
        start += len(text) + 1


def _correct_words(words: Sequence[dict[str, Any]], text: str, changes: Sequence[Change]) -> None:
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

"""Corrects the prose in a language model's text, whatever its layout. All else stays as it is."""

from __future__ import annotations

import json
from collections.abc import Collection, Sequence
from typing import Any

from sayso.answers import layouts
from sayso.answers.check import AnswerCheck
from sayso.answers.layouts import Prose, format_of, is_json
from sayso.errors import InputError, SaysoError
from sayso.live import shifted_offsets
from sayso.results.term import Gender
from sayso.text.edits import Edit, apply_edits
from sayso.text.language_tags import LANGUAGE_NAMES

_STAND_IN = "\ufffc"
"""The grammar reads it as a placeholder."""
_FENCED_PROSE = (
    "json",
    "srt",
    "vtt",
    "webvtt",
    "text",
    "txt",
    "plaintext",
    "markdown",
    "md",
    *LANGUAGE_NAMES,
    *map(str.lower, LANGUAGE_NAMES.values()),
)
_OFFSETS = ("start_index", "end_index", "index")


async def correct_answer(text: str, check: AnswerCheck) -> str:
    """Whatever goes wrong, the text comes back."""
    start = layouts.reasoning_length(text)
    try:
        text = text[:start] + await _correct_blocks(text[start:], check)
    except (ValueError, InputError):
        check.report.add_unchecked("failed")
    if not check.report.has_checked:
        check.report.add_unchecked("skipped")
    return text


async def _correct_blocks(text: str, check: AnswerCheck) -> str:
    blocks, parts, done = [] if is_json(text) else layouts.blocks(text), [], 0
    for block in blocks:
        inside = text[block.inside_start : block.inside_end]
        is_whole = len(blocks) == 1 and not (text[: block.start] + text[block.end :]).strip()
        if block.kind in _FENCED_PROSE or (not block.kind and (is_whole or _is_data(inside))):
            inside = await _correct(inside, check.source, check)
        elif not block.kind:  # It may be code, or the translation.
            check.report.add_unchecked("skipped")
        before = await _correct(text[done : block.start], None, check)
        parts += [before, text[block.start : block.inside_start], inside, text[block.inside_end : block.end]]
        done = block.end
    return "".join([*parts, await _correct(text[done:], None if blocks else check.source, check)])


def _is_data(text: str) -> bool:
    return is_json(text) or format_of(text) != "text"


async def _correct(text: str, source: str | None, check: AnswerCheck) -> str:
    if not text.strip():
        return text
    if is_json(text):
        if not (found := layouts.json_prose(text, check.enumerations)):
            check.report.add_unchecked("skipped")
        corrected = await correct_texts(found, check, source)
        return _spliced(
            text, found, [json.dumps(each, ensure_ascii=text.isascii()) for each in corrected], corrected
        )
    found = layouts.pair_prose(text) or [Prose(0, len(text), text)]
    corrected = await correct_texts(found, check, source)
    return _spliced(text, found, corrected, corrected)


def _spliced(text: str, found: Sequence[Prose], written: Sequence[str], corrected: Sequence[str]) -> str:
    together = zip(found, written, corrected, strict=True)
    return apply_edits(
        text, [Edit(old.start, old.end, new) for old, new, plain in together if plain != old.text]
    )


async def correct_texts(
    found: Sequence[Prose], check: AnswerCheck, source: str | None, tags: Collection[str] = ()
) -> list[str]:
    """Several texts are the rows of one file, so that a voice in one is known in the others."""
    hidden = [_hide(each.text, tags) for each in found]
    texts = [text for text, _ in hidden]
    if len(found) == 1 and not found[0].voice:
        texts = [await check.correct(texts[0], format_of(texts[0]), found[0].source or source) or texts[0]]
    elif found:
        rows = [
            {"translation": text, "source": each.source, "speaker": _name(each.voice)}
            for text, each in zip(texts, found, strict=True)
        ]
        source = None if any(each.source for each in found) else source
        if lines := await check.correct("\n".join(map(json.dumps, rows)), "jsonl", source):
            texts = [json.loads(line)["translation"] for line in lines.split("\n")]
    return [_restore(text, kept) for text, (_, kept) in zip(texts, hidden, strict=True)]


def _name(voice: str | None) -> str | None:
    """A gender that the model wrote is nobody's declaration."""
    try:
        return voice and f"voice {Gender.parse(voice)}"
    except SaysoError:
        return voice


def _hide(text: str, tags: Collection[str]) -> tuple[str, list[str]]:
    spans = layouts.protected(text, tags)
    bounds = [0, *(at for span in spans for at in span), len(text)]
    outside = (text[start:end] for start, end in zip(bounds[::2], bounds[1::2], strict=True))
    return _STAND_IN.join(outside), [text[start:end] for start, end in spans]


def _restore(text: str, kept: Sequence[str]) -> str:
    return "".join(part + each for part, each in zip(text.split(_STAND_IN), [*kept, ""], strict=True))


def move_citations(annotations: Any, old: str, new: str) -> None:
    """So that each still points at the same words."""
    listed = [each for each in annotations if isinstance(each, dict)] if isinstance(annotations, list) else []
    holders = [
        each["url_citation"] if isinstance(each.get("url_citation"), dict) else each for each in listed
    ]
    places = [(each, name) for each in holders for name in _OFFSETS if isinstance(each.get(name), int)]
    if places and old != new:
        moved = shifted_offsets(old, new, [each[name] for each, name in places])
        for (holder, name), offset in zip(places, moved, strict=True):
            holder[name] = offset

"""Corrects a speech server's whole answer. Its format is read from the answer, not from the request.

vLLM answers `text` with JSON, and whisper.cpp labels its plain text as HTML and its errors as successes.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from functools import partial
from typing import Any

from sayso.files import subtitles, whisper_json
from sayso.files.passage import VERBATIM, Entry, Escaping, Passage, Stretch
from sayso.files.transcript import read_transcript
from sayso.files.voices.names import VoiceHints
from sayso.results.records import Record
from sayso_services.gateway.proxy.checking import AnswerCheck, off_the_loop

_JSON = re.compile(r"""[\s\ufeff]*(?:\{\s*["}]|\[\s*[\[{"\]])""")
_NOT_A_TRANSCRIPT = re.compile(
    r"[\s\ufeff]*(?:<(?:[!?]|html|head|body|title|h1|p>|div|center)|data:|event:)", re.I
)
_SUBTITLES = re.compile(r"\A[\s\ufeff]*WEBVTT|^[ \t]*\d[\d:.,]{2,14} *--> *\d", re.MULTILINE)


class UnknownFormatError(ValueError):
    """The answer is in no form that holds a translation."""


def is_json(text: str) -> bool:
    return bool(_JSON.match(text))


def read_text(text: str, hints: VoiceHints, escaping: Escaping = VERBATIM) -> Passage:
    """Subtitles, or running text."""
    if _SUBTITLES.search(text):
        return subtitles.read(text, hints)
    whole = Stretch.of(text, escaping)
    return Passage(text, read_transcript(whole, hints) or [Entry(1, whole.text, [whole.place], escaping)])


async def correct_text(text: str, check: AnswerCheck) -> str | None:
    if is_json(text) or _NOT_A_TRANSCRIPT.match(text):
        raise UnknownFormatError
    return await _corrected(read_text, text, check, check.source)


async def correct_json(answer: Any, check: AnswerCheck, source: str | None) -> Record | None:
    """`answer` has `text`, or `segments`, or both. Timed `words` are corrected to match."""
    if not isinstance(answer, dict) or not (answer.get("segments") or isinstance(answer.get("text"), str)):
        raise UnknownFormatError
    if not (answer.get("segments") or answer.get("words")):
        text = await _corrected(read_text, answer["text"], check, source)
        return None if text is None else answer | {"text": text}
    raw = await _corrected(whisper_json.read, json.dumps(answer, ensure_ascii=False), check, source)
    return None if raw is None else json.loads(raw)


async def _corrected(
    read: Callable[[str, VoiceHints], Passage], raw: str, check: AnswerCheck, source: str | None
) -> str | None:
    passage = await off_the_loop(len(raw), partial(read, raw, check.hints))
    corrected = await check.correct([(passage, source)])
    return corrected[0] if corrected else None

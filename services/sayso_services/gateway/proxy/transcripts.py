"""Corrects a speech server's whole answer. Its format is read from the answer, not from the request.

vLLM answers `text` with JSON, and whisper.cpp labels its plain text as HTML and its errors as successes.
"""

from __future__ import annotations

import json
import re
from typing import Any

from sayso.answers import AnswerCheck, format_of, is_json
from sayso_services.gateway.writing import Record

_NOT_A_TRANSCRIPT = re.compile(
    r"[\s\ufeff]*(?:<(?:[!?]|html|head|body|title|h1|p>|div|center)|data:|event:)", re.I
)


class UnknownFormatError(ValueError):
    """The answer is in no form that holds a translation."""


async def correct_text(text: str, check: AnswerCheck) -> str | None:
    if is_json(text) or _NOT_A_TRANSCRIPT.match(text):
        raise UnknownFormatError
    return await check.correct(text, format_of(text), check.source)


async def correct_json(answer: Any, check: AnswerCheck, source: str | None) -> Record | None:
    """`answer` has `text`, or `segments`, or both. Timed `words` are corrected to match."""
    if not isinstance(answer, dict) or not (answer.get("segments") or isinstance(answer.get("text"), str)):
        raise UnknownFormatError
    if not (answer.get("segments") or answer.get("words")):
        text = await check.correct(answer["text"], format_of(answer["text"]), source)
        return None if text is None else answer | {"text": text}
    raw = await check.correct(json.dumps(answer, ensure_ascii=False), "whisper", source)
    return None if raw is None else json.loads(raw)

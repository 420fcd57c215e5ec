"""Corrects a stream of chunks with `choices`: chat's, and those of vLLM's audio routes."""

from __future__ import annotations

from typing import Any

from sayso.live import TextStream
from sayso_services.gateway.proxy.checking import AnswerCheck
from sayso_services.gateway.proxy.instructions import MEMBER
from sayso_services.gateway.writing import Record

TEXT_FIELDS = ("content",), ("audio", "transcript")
"""Where a message or a delta has its text. A model that speaks gives only the second."""

_Key = tuple[int, tuple[str, ...]]


class ChunkEvents:
    """Every chunk goes on, with whatever text is ready. The last of a choice has the member `sayso`."""

    def __init__(self, check: AnswerCheck) -> None:
        self._check = check
        self._texts: dict[_Key, TextStream] = {}
        self._last: Record | None = None
        """A chunk of text that no report has followed."""
        self._deferred: Record | None = None

    async def add(self, chunk: Record) -> list[Record]:
        if not chunk["choices"]:
            return [*await self.finish(), chunk] if self._deferred else [chunk]
        earlier, self._deferred, self._last = [self._deferred] if self._deferred else [], None, chunk
        for choice in chunk["choices"]:
            await self._correct(choice)
        if not any(choice.get("finish_reason") for choice in chunk["choices"]):
            return [*earlier, chunk]
        if chunk.get("object") in ("transcription.chunk", "translation.chunk") and self._holds_text:
            # vLLM finishes each 30 seconds of audio. Only the next event shows whether the sentence goes on.
            (choice,) = chunk["choices"]
            self._deferred = chunk | {"choices": [choice | {"delta": {"content": ""}}]}
            return [*earlier, chunk | {"choices": [{"delta": choice.get("delta") or {}}]}]
        return [*earlier, await self._closed(chunk)]

    async def finish(self) -> list[Record]:
        """What remains when the stream ends."""
        if self._deferred:
            return [await self._closed(self._deferred)]
        if not self._last:
            return []
        indices = sorted({index for (index, _), text in self._texts.items() if text.held}) or [0]
        choices: list[Record] = [{"index": index, "delta": {}, "finish_reason": None} for index in indices]
        return [await self._closed(self._last | {"choices": choices}, is_last=True)]

    @property
    def _holds_text(self) -> bool:
        return any(text.held for text in self._texts.values())

    async def _correct(self, choice: Record) -> None:
        for path in TEXT_FIELDS:
            if not (text := text_at(choice.get("delta"), path)):
                continue
            if isinstance(text, str):
                if (key := (choice.get("index", 0), path)) not in self._texts:
                    self._texts[key] = self._check.stream()
                put_text(choice["delta"], path, await self._texts[key].add(text))
            else:
                self._check.report.add_unchecked("failed")

    async def _closed(self, chunk: Record, is_last: bool = False) -> Record:
        """A chunk with the rest of the text of each choice that it finishes."""
        self._deferred = None
        for choice in chunk["choices"]:
            for path in TEXT_FIELDS if is_last or choice.get("finish_reason") else ():
                if (text := self._texts.get((choice.get("index", 0), path))) and text.held:
                    delta = choice["delta"] = choice.get("delta") or {}
                    put_text(delta, path, (text_at(delta, path) or "") + await text.finish())
        if self._holds_text:  # Another choice goes on.
            return chunk
        if not self._texts:
            self._check.report.add_unchecked("skipped")
        self._last = None
        return chunk | {MEMBER: self._check.finish().member()}


def text_at(message: Any, path: tuple[str, ...]) -> Any:
    for name in path:
        message = message.get(name) if isinstance(message, dict) else None
    return message


def put_text(message: Record, path: tuple[str, ...], text: str) -> None:
    for name in path[:-1]:
        message[name] = message.get(name) or {}
        message = message[name]
    message[path[-1]] = text

"""Corrects a stream of chunks with `choices`: chat's, and those of vLLM's audio routes."""

from __future__ import annotations

import json
from typing import Any

from sayso.answers.check import AnswerCheck
from sayso.answers.completions import TEXT_FIELDS, Record, put_text, text_at
from sayso.answers.layouts import json_length
from sayso.answers.prose import correct_answer, move_citations
from sayso.answers.report import MEMBER
from sayso.answers.stream import AnswerStream
from sayso.live import TextStream

_ARGUMENTS = ("function", "arguments")
_AUDIO_CHUNKS = ("transcription.chunk", "translation.chunk")

_Key = tuple[int, tuple[str, ...] | str]


class ChunkEvents:
    """Every chunk goes on, with whatever text is ready. The last of a choice has the member `sayso`."""

    def __init__(self, check: AnswerCheck) -> None:
        self._check = check
        self._texts: dict[_Key, TextStream] = {}
        """Those of vLLM's audio routes, which may go on for hours."""
        self._answers: dict[_Key, AnswerStream] = {}
        """Those of a chat, by their path in a delta or by the index of their tool call."""
        self._citations: dict[int, list[Any]] = {}
        self._last: Record | None = None
        """A chunk of text that no report has followed."""
        self._deferred: Record | None = None
        self._has_reported = False

    async def add(self, chunk: Record) -> list[Record]:
        if not chunk["choices"]:
            return [*await self.finish(), chunk] if self._deferred else [chunk]
        earlier, self._deferred = [self._deferred] if self._deferred else [], None
        for choice in chunk["choices"]:
            for call in await self._ended_calls(choice):
                ending = {
                    "index": choice.get("index", 0),
                    "delta": {"tool_calls": [call]},
                    "finish_reason": None,
                }
                earlier.append(chunk | {"choices": [ending]})
            await self._correct(choice, chunk.get("object") in _AUDIO_CHUNKS)
        if (
            self._unfinished or self._texts or not self._has_reported
        ):  # Some servers give the usage an empty choice.
            self._last = {name: value for name, value in chunk.items() if name != "usage"}
        if not any(choice.get("finish_reason") for choice in chunk["choices"]):
            return [*earlier, chunk]
        if chunk.get("object") in _AUDIO_CHUNKS and self._unfinished:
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
        indices = sorted({index for index, _ in self._unfinished}) or [0]
        choices: list[Record] = [{"index": index, "delta": {}, "finish_reason": None} for index in indices]
        return [await self._closed(self._last | {"choices": choices}, is_last=True)]

    @property
    def _unfinished(self) -> list[_Key]:
        held = (key for key, text in self._texts.items() if text.held)
        return [*held, *(key for key, text in self._answers.items() if text.is_open)]

    async def _correct(self, choice: Record, is_audio: bool) -> None:
        if not isinstance(delta := choice.get("delta"), dict):
            return
        index, calls = choice.get("index", 0), delta.get("tool_calls")
        places: list[tuple[Any, tuple[str, ...], _Key]] = [
            (delta, path, (index, path)) for path in TEXT_FIELDS
        ]
        for call in calls if isinstance(calls, list) else ():
            key, arguments = _key_of(index, call), text_at(call, _ARGUMENTS)
            if key not in self._unfinished and isinstance(arguments, str) and json_length(arguments):
                put_text(call, _ARGUMENTS, await correct_answer(arguments, self._check))  # It came whole.
            else:
                places.append((call, _ARGUMENTS, key))
        for holder, path, key in places:
            if isinstance(text := text_at(holder, path), str) and text:
                put_text(holder, path, await self._stream(key, is_audio).add(text))
            elif text:
                self._check.report.add_unchecked("failed")
        if isinstance(delta.get("annotations"), list):  # Their offsets are known once the text is.
            self._citations.setdefault(index, []).extend(delta.pop("annotations"))

    async def _ended_calls(self, choice: Record) -> list[Record]:
        """Clients take a tool call for complete once the next has begun."""
        index, calls = choice.get("index", 0), text_at(choice, ("delta", "tool_calls"))
        going_on = [_key_of(index, call) for call in calls] if isinstance(calls, list) else []
        ended = [key for key in self._unfinished if going_on and key[0] == index and key not in going_on]
        return [await self._rest_of_call(key) for key in ended if isinstance(key[1], str)]

    async def _rest_of_call(self, key: _Key) -> Record:
        return {
            "index": json.loads(str(key[1])),
            "function": {"arguments": await self._answers[key].finish()},
        }

    def _stream(self, key: _Key, is_audio: bool) -> TextStream | AnswerStream:
        if is_audio:
            return self._texts.get(key) or self._texts.setdefault(key, self._check.stream())
        if key not in self._answers or not self._answers[key].is_open:
            self._answers[key] = AnswerStream(self._check, waits=isinstance(key[1], str))
        return self._answers[key]

    async def _finish(self, choice: Record) -> None:
        index = choice.get("index", 0)
        for key in [each for each in self._unfinished if each[0] == index]:
            delta = choice["delta"] = choice["delta"] if isinstance(choice.get("delta"), dict) else {}
            if isinstance(path := key[1], str):
                delta["tool_calls"] = [*(delta.get("tool_calls") or ()), await self._rest_of_call(key)]
            elif rest := await (self._texts.get(key) or self._answers[key]).finish():
                put_text(delta, path, (text_at(delta, path) or "") + rest)
        if citations := self._citations.pop(index, None):
            if text := self._answers.get((index, TEXT_FIELDS[0])):
                move_citations(citations, text.received, text.sent)
            put_text(choice, ("delta", "annotations"), citations)

    async def _closed(self, chunk: Record, is_last: bool = False) -> Record:
        """A chunk with the rest of the text of each choice that it finishes."""
        self._deferred = None
        for choice in chunk["choices"]:
            if is_last or choice.get("finish_reason"):
                await self._finish(choice)
        if self._unfinished:  # Another choice goes on.
            return chunk
        if not (self._texts or self._answers or self._check.report.has_checked):
            self._check.report.add_unchecked("skipped")
        self._last, self._has_reported = None, True
        return chunk | {MEMBER: self._check.finish().member()}


def _key_of(choice: int, call: Any) -> _Key:
    return choice, json.dumps(text_at(call, ("index",)))

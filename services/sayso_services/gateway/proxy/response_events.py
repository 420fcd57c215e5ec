"""Corrects a stream of OpenAI's Responses API. Later events repeat each text, and get what was sent."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from typing import Any

from sayso.answers import MEMBER, AnswerCheck, AnswerStream, correct_answer, move_citations
from sayso_services.gateway.writing import Record

_FIELDS = {"response.output_text": "text", "response.function_call_arguments": "arguments"}
_CITATION = "response.output_text.annotation.added"
_ENDINGS = ("response.completed", "response.incomplete", "response.failed")


def texts_of_item(item: Any) -> Iterator[tuple[Record, str]]:
    """The holders and names of the texts in an item of `output`, or in a part of one. Reasoning has none."""
    kind = item.get("type") if isinstance(item, dict) else None
    if kind == "message" and isinstance(item.get("content"), list):
        yield from (place for part in item["content"] for place in texts_of_item(part))
    elif (name := {"output_text": "text", "function_call": "arguments"}.get(str(kind))) and isinstance(
        item.get(name), str
    ):
        yield item, name


class ResponseEvents:
    def __init__(self, check: AnswerCheck) -> None:
        self._check, self._numbers = check, count()
        self._open: dict[str, tuple[AnswerStream, Record, list[Record]]] = {}
        """By each text's place: its stream, its last delta, and the citations that wait for its end."""
        self._sent: dict[str, str] = {"": ""}

    async def add(self, event: Record) -> list[Record]:
        return self._numbered(await self._corrected(event))

    async def finish(self) -> list[Record]:
        return self._numbered([event for place in list(self._open) for event in await self._close(place)])

    def _numbered(self, events: list[Record]) -> list[Record]:
        return [event | {"sequence_number": next(self._numbers)} for event in events]

    async def _corrected(self, event: Record) -> list[Record]:
        kind, _, stage = event["type"].rpartition(".")
        place = f"{event.get('output_index')} {event.get('content_index')}"
        if kind in _FIELDS and stage == "delta" and isinstance(event.get("delta"), str):
            text, _, citations = self._open.get(place) or (AnswerStream(self._check), event, [])
            self._open[place] = text, event, citations
            delta = await text.add(event["delta"])
            return [event | {"delta": delta}] if delta else []
        if event["type"] == _CITATION and place in self._open:
            self._open[place][2].append(event)
            return []
        is_last = event["type"] in _ENDINGS
        ended = list(self._open) if is_last else [place] * (stage == "done" and place in self._open)
        before = [each for own in ended for each in await self._close(own)]
        response = event.get("response")
        items = [
            event.get("item"),
            event.get("part"),
            *((isinstance(response, dict) and response.get("output")) or ()),
        ]
        places = (
            [each for item in items for each in texts_of_item(item)] if is_last or stage == "done" else []
        )
        places += [(event, _FIELDS[kind])] if isinstance(event.get(_FIELDS.get(kind, "")), str) else []
        for holder, name in places:
            if (written := holder[name]) not in self._sent:
                self._sent[written] = await correct_answer(written, self._check)
            holder[name] = self._sent[written]
            move_citations(holder.get("annotations"), written, holder[name])
        return [*before, event | {MEMBER: self._check.finish().member()} if is_last else event]

    async def _close(self, place: str) -> list[Record]:
        text, last, citations = self._open.pop(place)
        rest = await text.finish()
        self._sent[text.received] = text.sent
        move_citations([each.get("annotation") for each in citations], text.received, text.sent)
        return [*[last | {"delta": rest}] * bool(rest), *citations]

"""Corrects OpenAI's stream of `transcript.text.` events, with or without voices."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from sayso.results.records import Record
from sayso.text.edits import edits_between
from sayso.text.growing_alignment import GrowingAlignment
from sayso.text.sentences import ends_sentence, split_sentences
from sayso.workflows.check.live.context import LONGEST_UNFINISHED
from sayso_services.gateway.proxy.checking import AnswerCheck
from sayso_services.gateway.proxy.instructions import MEMBER
from sayso_services.gateway.proxy.streamed_text import StreamedText
from sayso_services.gateway.proxy.transcripts import correct_json

DELTA, SEGMENT, DONE = (f"transcript.text.{name}" for name in ("delta", "segment", "done"))

_MOST_SENTENCES = 100


class TranscriptEvents:
    """The deltas of a diarized segment wait for it, since only it says who speaks."""

    def __init__(self, check: AnswerCheck) -> None:
        self._check, self._text = check, StreamedText(check)
        self._alignment = GrowingAlignment(_MOST_SENTENCES)
        self._waiting: list[Record] = []
        """Diarized deltas and segments, up to the end of a sentence."""
        self._segments: list[Record] = []
        self._received: list[str] = []
        self._sent: list[str] = []
        self._is_reported = True

    async def add(self, event: Record) -> list[Record]:
        self._is_reported = False
        if event["type"] == DONE:
            return [*await self._flush(), await self._done(event)]
        self._check.expects_voices |= event["type"] == SEGMENT or bool(event.get("segment_id"))
        if event["type"] == SEGMENT:
            return await self._add_segment(event)
        self._received.append(event["delta"])
        if self._check.expects_voices:
            self._waiting.append(event)
            return []
        text = await self._text.add(event["delta"])
        return [self._delta(event, text)] if text or event.get("logprobs") else []

    async def finish(self) -> list[Record]:
        """What remains when the stream ends with no `done`."""
        if self._is_reported:
            return []
        *events, last = await self._flush() or [{"type": DELTA, "delta": ""}]
        self._is_reported = True
        return [*events, last | {MEMBER: self._check.finish().member()}]

    def _delta(self, event: Record, text: str) -> Record:
        self._sent.append(text)
        return event | {"delta": text}

    async def _add_segment(self, segment: Record) -> list[Record]:
        self._segments.append(segment)
        self._waiting.append(segment)
        length = sum(len(each["text"]) for each in self._waiting if each["type"] == SEGMENT)
        return await self._flush() if ends_sentence(segment["text"]) or length > LONGEST_UNFINISHED else []

    async def _flush(self) -> list[Record]:
        rest = await self._text.finish()
        events = [self._delta({"type": DELTA}, rest)] if rest else []
        if not (waiting := self._waiting):
            return events
        self._waiting = []
        deltas, segments = ([each for each in waiting if each["type"] == kind] for kind in (DELTA, SEGMENT))
        answer: Record = {"text": "".join(each["delta"] for each in deltas), "segments": segments}
        source = self._source_of(" ".join(each["text"] for each in segments) or answer["text"])
        answer = await correct_json(answer, self._check, source) or answer
        texts = iter(_cut_like(answer["text"], [each["delta"] for each in deltas]))
        corrected = iter(answer["segments"])
        return events + [
            next(corrected) if each["type"] == SEGMENT else self._delta(each, next(texts)) for each in waiting
        ]

    def _source_of(self, text: str) -> str | None:
        if not (source := self._check.source):
            return None
        spans = split_sentences(text)
        for start, end in spans:
            self._alignment = self._alignment.after(text[start:end], source)
        return self._alignment.source_of_last(len(spans), source)

    async def _done(self, event: Record) -> Record:
        """Its text is the sum of the deltas. If the upstream's was not, it is checked for itself."""
        received, sent = "".join(self._received).strip(), "".join(self._sent).strip()
        if event["text"].strip() == received:
            text = event["text"].replace(received, sent, 1)
        else:
            answer = {"text": event["text"], "segments": self._segments}
            text = (await correct_json(answer, self._check, self._check.source) or answer)["text"]
        self._is_reported = True
        return event | {"text": text, MEMBER: self._check.finish().member()}


def _cut_like(text: str, deltas: Sequence[str]) -> Iterator[str]:
    """A corrected text, cut at about the places where its deltas were."""
    old = "".join(deltas)
    edits = [each for each in edits_between(old, text) if each.text != old[each.start : each.end]]
    ends, shifts = [each.end for each in edits], [0, *accumulate(len(new) - (b - a) for a, b, new in edits)]
    done = 0
    for cut in accumulate(map(len, deltas)):
        end = max(cut + shifts[bisect_right(ends, cut)], done)
        yield text[done:end]
        done = end

"""Corrects OpenAI's stream of `transcript.text.` events, with or without voices."""

from __future__ import annotations

from sayso.answers import MEMBER, AnswerCheck
from sayso.live import SourceAligner, cut_like, is_settled
from sayso_services.gateway.proxy.transcripts import correct_json
from sayso_services.gateway.writing import Record

DELTA, SEGMENT, DONE = (f"transcript.text.{name}" for name in ("delta", "segment", "done"))


class TranscriptEvents:
    """The deltas of a diarized segment wait for it, since only it says who speaks."""

    def __init__(self, check: AnswerCheck) -> None:
        self._check, self._text = check, check.stream()
        self._aligner = SourceAligner()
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
        return await self._flush() if is_settled(segment["text"], length) else []

    async def _flush(self) -> list[Record]:
        rest = await self._text.finish()
        events = [self._delta({"type": DELTA}, rest)] if rest else []
        if not (waiting := self._waiting):
            return events
        self._waiting = []
        deltas, segments = ([each for each in waiting if each["type"] == kind] for kind in (DELTA, SEGMENT))
        answer: Record = {"text": "".join(each["delta"] for each in deltas), "segments": segments}
        said, source = " ".join(each["text"] for each in segments) or answer["text"], self._check.source
        source = source and self._aligner.source_of(said, source)
        answer = await correct_json(answer, self._check, source) or answer
        texts = iter(cut_like(answer["text"], [each["delta"] for each in deltas]))
        corrected = iter(answer["segments"])
        return events + [
            next(corrected) if each["type"] == SEGMENT else self._delta(each, next(texts)) for each in waiting
        ]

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

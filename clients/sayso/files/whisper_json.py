"""The JSON of Whisper, WhisperX, whisper.cpp and OpenAI's `verbose_json`.

The segments are checked. The whole `text` and the timed `words` repeat them, and are corrected to match.
A `text` that says more than the segments do is checked for itself.
"""

from __future__ import annotations

import json
import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate

from sayso.errors import InputError
from sayso.files.clock import read_seconds
from sayso.files.json_places import DECODER, Value, elements, escaping_of, members
from sayso.files.passage import Copy, Passage, Stretch, UnreadableRow
from sayso.files.transcript import read_transcript
from sayso.files.voices.names import VoiceHints
from sayso.files.voices.turns import Cue, CueLine, read_turns
from sayso.text.sentences import Span

_LOOK_AHEAD = 80
"""How many characters may be skipped to find a word or a segment in the text that repeats it."""


def read(raw: str, hints: VoiceHints) -> Passage:
    try:
        is_object = isinstance(DECODER.decode(raw.lstrip("\ufeff")), dict)
    except (ValueError, RecursionError) as error:
        cause = error if isinstance(error, json.JSONDecodeError) else "it is too large or too deep"
        raise InputError(f"not JSON ({cause}); give Whisper's JSON, or JSON Lines") from None
    document, top = _Document(raw), dict(members(raw, 0)) if is_object else {}
    segments = document.objects(top.get("segments") or top.get("transcription"))
    if not segments and document.string(top.get("text")):
        segments, top = [top], {}
    elif not segments and not {"segments", "transcription"} & top.keys():
        raise InputError(
            "a JSON document with no `segments`; give Whisper's JSON, or give JSON Lines, one object a line"
        )
    cues, said, copies, problems = [], list[Stretch](), list[Copy](), []
    for segment in segments:
        if not (text := document.string(segment.get("text"))):
            problems.append(
                UnreadableRow(
                    document.line_at(
                        min(segment.values(), key=lambda each: each.start, default=Value(None, 0, 0)).start
                    ),
                    "the segment has no `text`",
                )
            )
            continue
        said.append(text.stripped())
        speaker = segment["speaker"].value if "speaker" in segment else None
        cues.append(
            Cue(
                [CueLine(document.line_at(text.start), text)],
                _times(segment),
                "" if speaker in (None, "?") else str(speaker),
            )
        )
        copies += (Copy(*pair) for pair in _found_in([text], document.words(segment.get("words"))))
    for name in ("words", "word_segments"):
        copies += (Copy(*pair) for pair in _found_in(said, document.words(top.get(name))))
    entries = read_turns(cues, hints)
    if whole := document.string(top.get("text")):
        found = list(_found_in([whole], said))
        if _is_covered(whole, [place for place, _ in found], {cue.voice for cue in cues}):
            copies += (Copy(own, place) for place, own in found)
        else:
            cuts_words = any(entry.mid_word for entry in entries)
            entries += read_transcript(whole, hints, document.line_at(whole.start), cuts_words)
    return Passage(raw, [*problems, *entries], copies)


def _is_covered(whole: Stretch, places: Sequence[Span], voices: Collection[str | None]) -> bool:
    """Whether a text has no words outside these places, other than the labels of voices."""
    starts, ends = [whole.start, *(end for _, end in places)], [*(start for start, _ in places), whole.end]
    gaps = (whole.escaping.read(whole.raw[start:end]) for start, end in zip(starts, ends, strict=True))
    labels = {*voices, *(f"speaker {voice or '?'}" for voice in voices)}
    return all(not any(map(str.isalpha, gap)) or gap.strip(" \n:[]()") in labels for gap in gaps)


class _Document:
    def __init__(self, raw: str) -> None:
        self._raw, self._escaping = raw, escaping_of(raw)
        self._line_ends = [each.start() for each in re.finditer("\n", raw)]

    def line_at(self, offset: int) -> int:
        return bisect_right(self._line_ends, offset) + 1

    def objects(self, array: Value | None) -> list[dict[str, Value]]:
        inside = elements(self._raw, array.start) if array and isinstance(array.value, list) else ()
        return [dict(members(self._raw, each.start)) for each in inside if isinstance(each.value, dict)]

    def string(self, value: Value | None) -> Stretch | None:
        is_string = value is not None and isinstance(value.value, str)
        return Stretch(value.value, *value.inner, self._raw, self._escaping) if value and is_string else None

    def words(self, array: Value | None) -> list[Stretch]:
        written = (self.string(each.get("word") or each.get("text")) for each in self.objects(array))
        return [each.stripped() for each in written if each]


def _times(segment: dict[str, Value]) -> tuple[float, float]:
    offsets = segment["offsets"].value if "offsets" in segment else None
    if isinstance(offsets, dict):  # whisper.cpp's, in milliseconds.
        return (read_seconds(offsets.get("from")) or 0) / 1000, (read_seconds(offsets.get("to")) or 0) / 1000
    start, end = (
        read_seconds(segment[name].value) or 0 if name in segment else 0 for name in ("start", "end")
    )
    return start, max(start, end)


def _found_in(texts: Sequence[Stretch], parts: Iterable[Stretch]) -> Iterator[tuple[Span, Span]]:
    """For each part that the texts have, in its turn: its place in them, and its own."""
    joined, starts = (
        "\0".join(each.text for each in texts),
        [0, *accumulate(len(each.text) + 1 for each in texts)],
    )
    done, found = 0, dict[int, list[tuple[Span, Stretch]]]()
    for part in parts:
        if part.text and (at := joined.find(part.text, done, done + len(part.text) + _LOOK_AHEAD)) >= 0:
            number, done = bisect_right(starts, at) - 1, at + len(part.text)
            found.setdefault(number, []).append(((at - starts[number], done - starts[number]), part))
    for number, inside in found.items():
        places = texts[number].cut(*(bounds for bounds, _ in inside))
        yield from (
            (each.place, part.place)
            for each, (_, part) in zip(places, inside, strict=True)
            if each.text == part.text
        )

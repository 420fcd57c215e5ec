"""The JSON of speech recognisers: Whisper and its kin, transformers' pipeline, Deepgram and AssemblyAI.

One form of the text is checked. The others, such as the whole `text` and the timed `words`, are corrected to
match. One that says more is checked for itself.
"""

from __future__ import annotations

import json
import re
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate, groupby

from sayso.errors import InputError
from sayso.files.clock import read_seconds
from sayso.files.json_places import DECODER, Value, elements, escaping_of, members
from sayso.files.options import ReadOptions
from sayso.files.passage import Copy, Entry, Passage, Stretch
from sayso.files.transcript import read_transcript
from sayso.files.voices.names import VoiceHints
from sayso.files.voices.turns import Cue, CueLine, read_turns
from sayso.results.unchecked import Cause, Unchecked
from sayso.text.sentences import Span, ends_sentence

SEGMENT_LISTS = ("segments", "transcription", "utterances", "speakers", "chunks", "sentences", "paragraphs")
"""The first that has any is checked."""

_LOOK_AHEAD = 80
"""How many characters may be skipped to find a word or a segment in the text that repeats it."""

Object = dict[str, Value]


def read(raw: str, options: ReadOptions) -> Passage:
    try:
        is_object = isinstance(DECODER.decode(raw.lstrip("\ufeff")), dict)
    except (ValueError, RecursionError) as error:
        cause = error if isinstance(error, json.JSONDecodeError) else "it is too large or too deep"
        raise InputError(f"not JSON ({cause}); give Whisper's JSON, or JSON Lines") from None
    top = dict(members(raw, 0)) if is_object else {}
    document = _Document(raw, options.voices, in_milliseconds="utterances" in top or "audio_url" in top)
    if "channels" in (results := document.object(top.get("results"))):
        document.read_channels(results)
    elif document.string(top.get("text")) or not top.keys().isdisjoint(SEGMENT_LISTS):
        document.read_transcript(top)
    else:
        raise InputError(
            "a JSON document with no `segments`; give Whisper's JSON, or give JSON Lines, one object a line"
        )
    return Passage(raw, document.contents, document.copies)


class _Document:
    def __init__(self, raw: str, hints: VoiceHints, in_milliseconds: bool) -> None:
        self._raw, self._escaping, self._hints = raw, escaping_of(raw), hints
        self._line_ends = [each.start() for each in re.finditer("\n", raw)]
        self._scale = 1000 if in_milliseconds else 1
        self.contents: list[Entry | Unchecked] = []
        self.copies: list[Copy] = []

    def read_transcript(self, top: Object) -> None:
        lists = [self.objects(top.get(name)) for name in SEGMENT_LISTS]
        segments, *others = [each for each in lists if any("text" in one for one in each)] or [lists[0]]
        whole, words = self.string(top.get("text")), self.objects(top.get("words"))
        if whole and not segments:
            self.contents += read_turns(self._cut(whole, words, "") or [self._cue(whole, top)], self._hints)
            self._copy_words([whole], words)
            return
        cues, said = [], list[Stretch]()
        for segment in segments:
            if text := self.string(segment.get("text")):
                cues.append(self._cue(text, segment))
                said.append(text.stripped())
                self._copy_words([text], self.objects(segment.get("words")))
            else:
                line = self._line_at(min((each.start for each in segment.values()), default=0))
                self.contents.append(Unchecked(line, "the segment has no `text`"))
        self.contents += (entries := read_turns(cues, self._hints))
        self._copy_words(said, words)
        self._copy_words(said, self.objects(top.get("word_segments")))
        is_copy = whole and self._copy_into(whole, said, {cue.voice for cue in cues})
        if whole and not is_copy:
            cuts_words = any(entry.mid_word for entry in entries)
            self.contents += read_transcript(whole, self._hints, self._line_at(whole.start), cuts_words)
        for other in others:
            self._copy_segments([whole] if whole else said, other, "text")

    def read_channels(self, results: Object) -> None:
        """Deepgram's. Each channel has a transcript, and may have others that were less likely."""
        channels, utterances = self.objects(results["channels"]), self.objects(results.get("utterances"))
        for number, channel in enumerate(channels):
            for rank, alternative in enumerate(self.objects(channel.get("alternatives"))):
                if whole := self.string(alternative.get("transcript")):
                    own = [
                        each for each in utterances if not rank and (_value(each, "channel") or 0) == number
                    ]
                    self._read_alternative(whole, alternative, own, f"channel {number}" * (len(channels) > 1))

    def _read_alternative(
        self, whole: Stretch, alternative: Object, utterances: list[Object], voice: str
    ) -> None:
        words, paragraphs = self.objects(alternative.get("words")), self.object(alternative.get("paragraphs"))
        cues = self._cut(whole, words, voice) or [self._cue(whole, alternative)._replace(voice=voice)]
        self.contents += read_turns(cues, self._hints)
        self._copy_words([whole], words)
        self._copy_segments([whole], utterances, "transcript")
        listed = self.objects(paragraphs.get("paragraphs"))
        sentences = [each for paragraph in listed for each in self.objects(paragraph.get("sentences"))]
        said = self._copy_segments([whole], sentences, "text")
        again = self.string(paragraphs.get("transcript"))
        if again and not self._copy_into(again, said, {_speaker(each) for each in listed}):
            self._report_different(again)

    def _cut(self, whole: Stretch, words: Sequence[Object], voice: str) -> list[Cue]:
        """A text that has timed words and no segments, cut at each sentence and each change of speaker."""
        spelt = {text.place: word for word in words for text in self._spellings(word)[:1]}
        found = list(_found_in([whole], (Stretch.at(self._raw, *each, self._escaping) for each in spelt)))
        ends = (ends_sentence(self._raw[slice(*place)]) for _, place in found)
        keys = zip(accumulate(ends, initial=0), found, strict=False)
        runs = [list(run) for _, run in groupby(keys, lambda each: (each[0], _speaker(spelt[each[1][1]])))]
        starts, cues = [whole.start, *(run[0][1][0][0] for run in runs[1:]), whole.end], []
        for number, run in enumerate(runs):
            first, last = spelt[run[0][1][1]], spelt[run[-1][1][1]]
            text = Stretch.at(self._raw, starts[number], starts[number + 1], self._escaping)
            times = self._times(first)[0], self._times(last)[1]
            name = " ".join(filter(None, [voice, _speaker(first)]))
            cues.append(Cue([CueLine(self._line_at(text.start), text)], times, name))
        return cues

    def _cue(self, text: Stretch, segment: Object) -> Cue:
        return Cue([CueLine(self._line_at(text.start), text)], self._times(segment), _speaker(segment))

    def _copy_words(self, texts: Sequence[Stretch], words: Sequence[Object]) -> None:
        spellings = [own for word in words if (own := self._spellings(word))]
        self.copies += (Copy(*pair) for pair in _found_in(texts, (own[0] for own in spellings)))
        for first, *others in spellings:
            self.copies += (Copy(*pair) for other in others for pair in _found_in([first], [other]))

    def _copy_segments(
        self, texts: Sequence[Stretch], segments: Sequence[Object], name: str
    ) -> list[Stretch]:
        """For segments that repeat the texts. Returns their own."""
        own = [(text.stripped(), each) for each in segments if (text := self.string(each.get(name)))]
        found = {place: origin for origin, place in _found_in(texts, (text for text, _ in own))}
        for text, segment in own:
            if text.place in found:
                self.copies.append(Copy(found[text.place], text.place))
                self._copy_words([text], self.objects(segment.get("words")))
            elif text.text:
                self._report_different(text)
        return [text for text, _ in own]

    def _copy_into(self, whole: Stretch, said: Sequence[Stretch], voices: Collection[str | None]) -> bool:
        """Whether a text is those that were said, with no more than the labels of voices between them."""
        found = list(_found_in([whole], said))
        bounds = [whole.start, *(at for place, _ in found for at in place), whole.end]
        gaps = (self._escaping.read(self._raw[a:b]) for a, b in zip(bounds[::2], bounds[1::2], strict=True))
        labels = {label.lower() for each in voices for label in (each or "", f"speaker {each or '?'}")}
        if any(any(map(str.isalpha, gap)) and gap.strip(" \n:[]()").lower() not in labels for gap in gaps):
            return False
        self.copies += (Copy(own, place) for place, own in found)
        return True

    def _report_different(self, text: Stretch) -> None:
        reason = "it repeats the transcript in other words, so no correction reaches it"
        self.contents.append(Unchecked(self._line_at(text.start), reason, Cause.UNSUPPORTED))

    def _line_at(self, offset: int) -> int:
        return bisect_right(self._line_ends, offset) + 1

    def _times(self, segment: Object) -> tuple[float, float]:
        pair, scale = (_value(segment, "start"), _value(segment, "end")), self._scale
        if isinstance(offsets := _value(segment, "offsets"), dict):  # whisper.cpp's.
            pair, scale = (offsets.get("from"), offsets.get("to")), 1000
        elif isinstance(timestamp := _value(segment, "timestamp"), list) and len(timestamp) == 2:
            pair = timestamp[0], timestamp[1]
        start, end = ((read_seconds(each) or 0) / scale for each in pair)
        return start, max(start, end)

    def _spellings(self, word: Object) -> list[Stretch]:
        written = (self.string(word.get(name)) for name in ("punctuated_word", "word", "text"))
        return [each.stripped() for each in written if each and each.text.strip()]

    def object(self, value: Value | None) -> Object:
        return dict(members(self._raw, value.start)) if value and isinstance(value.value, dict) else {}

    def objects(self, array: Value | None) -> list[Object]:
        inside = elements(self._raw, array.start) if array and isinstance(array.value, list) else ()
        return [self.object(each) for each in inside if isinstance(each.value, dict)]

    def string(self, value: Value | None) -> Stretch | None:
        is_string = value is not None and isinstance(value.value, str)
        return Stretch(value.value, *value.inner, self._raw, self._escaping) if value and is_string else None


def _value(holder: Object, name: str) -> object:
    return holder[name].value if name in holder else None


def _speaker(segment: Object) -> str:
    speaker = _value(segment, "speaker" if "speaker" in segment else "speaker_id")
    return "" if speaker in (None, "?") else str(speaker)


def _found_in(texts: Sequence[Stretch], parts: Iterable[Stretch]) -> Iterator[tuple[Span, Span]]:
    """For each part that the texts have in its turn, in any letter case: its place in them, and its own."""
    joined = _lower("\0".join(each.text for each in texts))
    starts = [0, *accumulate(len(each.text) + 1 for each in texts)]
    done, found = 0, dict[int, list[tuple[Span, Stretch]]]()
    for part in parts:
        if (
            part.text
            and (at := joined.find(_lower(part.text), done, done + len(part.text) + _LOOK_AHEAD)) >= 0
        ):
            number, done = bisect_right(starts, at) - 1, at + len(part.text)
            found.setdefault(number, []).append(((at - starts[number], done - starts[number]), part))
    for number, inside in found.items():
        places = texts[number].cut(*(bounds for bounds, _ in inside))
        yield from (
            (each.place, part.place)
            for each, (_, part) in zip(places, inside, strict=True)
            if len(each.text) == len(part.text)
        )


def _lower(text: str) -> str:
    """With the same length."""
    return text.replace("İ", "I").lower()

"""Gives each translation its English, from a file of subtitles or lines: by time, or else by order."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, islice
from typing import NamedTuple

from sayso.errors import InputError, Setting
from sayso.files.passage import Entry, Passage, Stretch
from sayso.files.transcript import read_transcript
from sayso.files.voices.names import VoiceHints, name_key
from sayso.text.alignment import align_long
from sayso.text.sentences import ends_sentence, split_sentences

_LEAST_OVERLAP = 0.3
"""Of the time of an English sentence, or of a translation."""
_LIKELY_RATIOS = 0.6, 1.7
_SLACK_CHARACTERS = 12
_GOOD_FIT, _LEAST_FIT = 0.75, 0.4
"""Shares of the translations that are about as long as their English."""
_FEWEST_TO_JUDGE = 8
_LONGEST_SENTENCE = 400


class _Sentence(NamedTuple):
    start_seconds: float
    end_seconds: float
    voice: str
    text: str

    def overlaps(self, start: float, end: float) -> bool:
        shared = min(self.end_seconds, end) - max(self.start_seconds, start)
        return shared >= _LEAST_OVERLAP * min(self.end_seconds - self.start_seconds, end - start)


def with_sources(passages: Sequence[Passage], english: Sequence[Entry]) -> list[Passage]:
    """A translation that has a source keeps it."""
    entries = [entry for passage in passages for entry in passage.entries]
    english = [replace(entry, translation=entry.source) if entry.source else entry for entry in english]
    if entries and not english:
        raise InputError(
            "the ", Setting("source_file"), " holds no text; give the English subtitles or lines"
        )
    sources = iter(_match(entries, english) if entries else ())

    def sourced(entry: Entry) -> Entry:
        source = next(sources)
        return entry if entry.source or not source else replace(entry, source=source)

    return [
        replace(p, contents=[sourced(each) if isinstance(each, Entry) else each for each in p.contents])
        for p in passages
    ]


def with_running_source(passages: Sequence[Passage], source: str, hints: VoiceHints) -> list[Passage]:
    """The same from English with no times. A translation that is alone takes all of it."""
    is_alone = sum(len(passage.contents) for passage in passages) == 1
    english = [Entry(1, source, ())] if is_alone else read_transcript(Stretch.of(source), hints)
    return with_sources(passages, english)


def _match(entries: Sequence[Entry], english: Sequence[Entry]) -> list[str]:
    """The times of two files may be shifted, and equal counts may be chance. Lengths show which way fits."""
    if len(entries) == len(english) == 1 and not english[0].marks:
        return [english[0].translation]
    ways: list[Callable[[Sequence[Entry], Sequence[Entry]], list[str]]] = [_by_alignment]
    if all(entry.marks for entry in (*entries, *english)):
        ways.insert(0, _by_time)
    elif len(entries) == len(english):
        ways.insert(0, lambda _, lines: [line.translation for line in lines])
    tried = []
    for way in ways:
        sources = way(entries, english)
        tried.append((fit := _fit(entries, sources), sources))
        if fit >= _GOOD_FIT:
            break
    fit, sources = max(tried, key=lambda each: each[0])
    if fit < _LEAST_FIT and len(entries) >= _FEWEST_TO_JUDGE:
        raise InputError(
            "the ",
            Setting("source_file"),
            " matches neither by time nor by order; give this file's own English",
        )
    return sources


def _fit(entries: Sequence[Entry], sources: Sequence[str]) -> float:
    return sum(map(_fits, (entry.translation for entry in entries), sources)) / len(entries)


def _fits(translation: str, source: str) -> bool:
    """Whether two texts are about as long, and the English does not stop short in its second sentence."""
    ratio = (len(translation) + _SLACK_CHARACTERS) / (len(source) + _SLACK_CHARACTERS)
    is_cut_short = (
        ends_sentence(translation) and not ends_sentence(source) and len(split_sentences(source)) > 1
    )
    return bool(source) and _LIKELY_RATIOS[0] <= ratio <= _LIKELY_RATIOS[1] and not is_cut_short


def _by_time(entries: Sequence[Entry], english: Sequence[Entry]) -> list[str]:
    sentences = sorted(sentence for entry in english for sentence in _timed_sentences(entry))
    latest_ends = list(accumulate((each.end_seconds for each in sentences), max))
    voices = {each.voice for each in sentences}
    sources = []
    for entry in entries:
        start, end = entry.marks[0].start_seconds, entry.marks[-1].end_seconds
        near = sentences[bisect_right(latest_ends, start) : bisect_left(sentences, (end,))]
        if (voice := name_key(entry.voice or "")) and voice in voices:
            near = [each for each in near if each.voice in ("", voice)]
        sources.append(" ".join(each.text for each in near if each.overlaps(start, end)))
    return sources


def _timed_sentences(entry: Entry) -> Iterator[_Sentence]:
    """A cue's time is shared among its characters. Text with no punctuation is taken line by line."""
    text, offsets = entry.translation, [*(mark.offset for mark in entry.marks), len(entry.translation) + 1]

    def seconds_at(offset: int) -> float:
        at = min(bisect_right(offsets, offset), len(entry.marks)) - 1
        mark, length = entry.marks[at], max(offsets[at + 1] - offsets[at] - 1, 1)
        return mark.start_seconds + (mark.end_seconds - mark.start_seconds) * (offset - mark.offset) / length

    voice = name_key(entry.voice or "")
    for start, end in split_sentences(text):
        is_long = end - start > _LONGEST_SENTENCE
        cuts = offsets[bisect_right(offsets, start) : bisect_left(offsets, end)] if is_long else []
        for first, stop in zip([start, *cuts], [*(each - 1 for each in cuts), end], strict=True):
            yield _Sentence(seconds_at(first), seconds_at(stop), voice, text[first:stop])


def _by_alignment(entries: Sequence[Entry], english: Sequence[Entry]) -> list[str]:
    """English lines may be cues, and so are joined before they are split into sentences."""
    is_punctuated = 2 * sum(not set(entry.translation).isdisjoint(".?!") for entry in english) >= len(english)
    text = (" " if is_punctuated else "\n").join(entry.translation for entry in english)
    sentences = [" ".join(text[start:end].split()) for start, end in split_sentences(text)]
    own = [
        [entry.translation[start:end] for start, end in split_sentences(entry.translation)]
        for entry in entries
    ]
    ranges = iter(align_long([sentence for some in own for sentence in some], sentences))
    numbers = (sorted({number for each in islice(ranges, len(some)) for number in each}) for some in own)
    return [" ".join(sentences[number] for number in some) for some in numbers]

"""How many lines go to the right voice: in a real call, and in dialogues spliced from LibriSpeech's readers.

python -m benchmarks.speakers
"""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

from benchmarks.environment import data_folder, librispeech_clips
from sayso import group_voices
from sayso.audio import SAMPLE_RATE_HZ, Samples, encode_wav, read
from sayso.audio.speakers import voices_in
from sayso.files.clock import write_clock

Line = tuple[float, float, str]
"""Its start, its end and its speaker."""

_DIALOGUES, _LINE_SECONDS, _LONG_SECONDS = 30, 2.5, 2


def _call() -> tuple[Samples, list[Line]]:
    folder = data_folder() / "dialogue-audio"
    rows = (line.split() for line in (folder / "sample.stm").read_text("utf-8").splitlines())
    return read(folder / "sample.wav"), [(float(row[3]), float(row[4]), row[2]) for row in rows]


def _readers() -> dict[str, list[Samples]]:
    """Those with several clips, each cut into lines. The thresholds were set on the other readers."""
    clips = defaultdict(list)
    for clip in librispeech_clips():
        clips[clip.name.partition("-")[0]].append(read(clip.path))
    length = round(_LINE_SECONDS * SAMPLE_RATE_HZ)
    return {
        reader: [line for samples in own for line in np.array_split(samples, max(len(samples) // length, 1))]
        for reader, own in clips.items()
        if len(own) > 1
    }


def _spliced(readers: dict[str, list[Samples]]) -> Iterator[tuple[Samples, list[Line]]]:
    for chance in map(random.Random, range(_DIALOGUES)):
        said = [
            (name, line)
            for name in chance.sample(sorted(readers), chance.randint(2, 5))
            for line in readers[name]
        ]
        chance.shuffle(said)
        parts, lines = list[Samples](), list[Line]()
        for name, line in said:
            start = sum(map(len, parts)) / SAMPLE_RATE_HZ
            lines.append((start, start + len(line) / SAMPLE_RATE_HZ, name))
            parts += [line, np.zeros(round(chance.uniform(0.1, 0.6) * SAMPLE_RATE_HZ), np.float32)]
        yield np.concatenate(parts), lines


def _score(samples: Samples, lines: Sequence[Line]) -> Counter[str]:
    """Voices are paired with speakers one to one, so a speaker's second voice counts as wrong."""
    cues = "".join(f"\n{write_clock(start)} --> {write_clock(end)}\nHola.\n" for start, end, _ in lines)
    found = group_voices(f"WEBVTT\n{cues}".encode(), encode_wav(samples), name="a.vtt")
    pairs = [
        (name, each.voice)
        for (start, end, name), each in zip(lines, found, strict=True)
        if end - start >= _LONG_SECONDS
    ]
    counts = Counter(pair for pair in pairs if pair[1])
    names, voices = (sorted({pair[side] for pair in counts}) for side in (0, 1))
    table = np.array([[counts[name, voice] for voice in voices] for name in names], ndmin=2)
    right = int(table[linear_sum_assignment(table, maximize=True)].sum())
    return Counter(right=right, unsure=len(pairs) - counts.total(), wrong=counts.total() - right)


def _voice_count(samples: Samples) -> int:
    return len({voice for _, voice in voices_in([samples])} - {None})


def main() -> None:
    readers = _readers()
    dialogues = list(_spliced(readers))
    print("the call:", dict(_score(*_call())), f"; an audit hears {_voice_count(_call()[0])} voices")
    print(
        f"{len(dialogues)} dialogues of {len(readers)} readers:",
        dict(sum((_score(*each) for each in dialogues), Counter())),
    )
    print(f"an audit hears several in {sum(_voice_count(samples) > 1 for samples, _ in dialogues)} of them")
    alone = sum(_voice_count(np.concatenate(lines)) > 1 for lines in readers.values())
    print(f"and in {alone} of {len(readers)} recordings of one reader")


if __name__ == "__main__":
    main()

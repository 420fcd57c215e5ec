"""How the time and memory of `sayso check --fix` grow with a file, and with the number of files.

    python -m benchmarks.files

The cues are Spanish sentences of TED talks, cut into lines of eight words, with two voices and their English.
"""

from __future__ import annotations

import json
import resource
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from itertools import cycle, islice
from pathlib import Path
from xml.sax.saxutils import escape

from benchmarks.environment import data_folder
from benchmarks.measuring import command_peak_megabytes
from sayso.files.clock import write_clock
from testkit.datasets.talks import Row, read_rows

_WORDS_IN_A_CUE = 8
_VOICES = ("Ana", "Luis")
_SIZES = (1_000, 10_000)

Cue = tuple[float, float, str, str]
"""Its start and end, its voice and its text."""


def cut_into_cues(texts: Iterable[str]) -> list[Cue]:
    """Each sentence takes ten seconds, however many cues it needs."""
    cues = []
    for number, text in enumerate(texts):
        words = text.split()
        lines = [" ".join(words[at : at + _WORDS_IN_A_CUE]) for at in range(0, len(words), _WORDS_IN_A_CUE)]
        times = [10 * (number + at / max(len(lines), 1)) for at in range(len(lines) + 1)]
        cues += [(times[at], times[at + 1], _VOICES[number // 7 % 2], line) for at, line in enumerate(lines)]
    return cues


def write_vtt(cues: Sequence[Cue]) -> str:
    return "WEBVTT\n\n" + "".join(
        f"{write_clock(start)} --> {write_clock(end)}\n<v {voice}>{escape(text)}</v>\n\n"
        for start, end, voice, text in cues
    )


def _unpunctuated(cues: Sequence[Cue]) -> str:
    bare = (
        (start, end, Row(0, "", "", text, "", "", ()).unpunctuated().translation)
        for start, end, _, text in cues
    )
    return write_vtt([(start, end, _VOICES[0], text) for start, end, text in bare])


def _ass(cues: Sequence[Cue]) -> str:
    return "[Events]\n" + "".join(
        f"Dialogue: 0,{write_clock(start)},{write_clock(end)},Default,{voice},0,0,0,,{text}\n"
        for start, end, voice, text in cues
    )


def _ttml(cues: Sequence[Cue]) -> str:
    lines = (
        f'<p begin="{start:.2f}s" end="{end:.2f}s" agent="{voice}">{escape(text)}</p>\n'
        for start, end, voice, text in cues
    )
    return f"<tt><body><div>\n{''.join(lines)}</div></body></tt>"


def _whisperx(cues: Sequence[Cue]) -> str:
    segments = [
        {
            "start": start,
            "end": end,
            "speaker": voice,
            "text": text,
            "words": [{"word": word} for word in text.split()],
        }
        for start, end, voice, text in cues
    ]
    return json.dumps(
        {"segments": segments, "word_segments": [word for each in segments for word in each["words"]]}
    )


_WRITERS: dict[str, Callable[[Sequence[Cue]], str]] = {
    "voices.vtt": write_vtt,
    "unpunctuated.vtt": _unpunctuated,
    "voices.ass": _ass,
    "voices.ttml": _ttml,
    "whisperx.json": _whisperx,
}


def _run(*arguments: str | Path, statuses: Sequence[int] = (0, 1)) -> tuple[float, float]:
    """CPU seconds with child processes, and the command's own peak in MB."""

    def cpu_seconds() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before, cast = cpu_seconds(), ["--speaker", "Ana=feminine", "--speaker", "Luis=masculine"]
    command = [Path(sys.executable).with_name("sayso"), "check", "--to", "es", *cast, *arguments]
    peak = command_peak_megabytes(command, statuses)
    return cpu_seconds() - before, peak


def main() -> None:
    rows = read_rows(data_folder(), "es")
    spanish = cut_into_cues(row.translation for row in islice(cycle(rows), _SIZES[-1]))
    english = cut_into_cues(row.source for row in islice(cycle(rows), _SIZES[-1]))
    with tempfile.TemporaryDirectory() as name:
        folder, source = Path(name), Path(name) / "en.vtt"
        print(f"{'file':20}{'cues':>8}{'CPU s':>8}{'peak MB':>9}")
        for file, write in _WRITERS.items():
            for size in _SIZES:
                (folder / file).write_text(write(spanish[:size]), "utf-8")
                source.write_text(
                    write_vtt([cue for cue in english if cue[0] < spanish[size - 1][1]]), "utf-8"
                )
                seconds, peak = _run(
                    folder / file, "--source-file", source, "--fix", folder / "out", "--force"
                )
                print(f"{file:20}{size:8,}{seconds:8.1f}{peak:9.0f}", flush=True)
        for count in (200, 2_000):
            for side, cues in (("es", spanish), ("en", english)):
                (folder / f"{side}{count}").mkdir()
                for number in range(count):
                    own = [cue for cue in cues[:200] if cue[0] < 50]
                    (folder / f"{side}{count}/{number}.{side}.vtt").write_text(write_vtt(own), "utf-8")
            folders = ["--source-file", folder / f"en{count}", "--out-dir", folder / f"fixed{count}"]
            seconds, peak = _run(folder / f"es{count}", *folders)
            print(f"{f'{count:,} files':28}{seconds:8.1f}{peak:9.0f}", flush=True)
        (folder / "large.srt").write_text("1\n00:00:01,000 --> 00:00:02,000\nEstoy cansado.\n\n" * 1_420_000)
        print(f"{'68 MB, refused':28}{_run(folder / 'large.srt', statuses=(2,))[0]:8.1f}")


if __name__ == "__main__":
    main()

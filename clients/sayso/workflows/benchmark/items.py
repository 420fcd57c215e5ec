"""The benchmark's rows. `clips/README.md` says how they were made."""

from __future__ import annotations

from pathlib import Path

from sayso.results.term import Gender
from sayso.workflows.study.inputs import Benchmark
from sayso.workflows.study.item import Item

VOICES = ("ljspeech", "john", "kristin")
_CLIPS = Path(__file__).parent / "clips"


def sentences() -> list[str]:
    return (_CLIPS / "sentences.txt").read_text("utf-8").splitlines()


def clip_path(voice: str, number: int) -> Path:
    return _CLIPS / voice / f"{number:03}.opus"


def built_in(sentence_count: int | None, steered: bool) -> Benchmark:
    """Steering asks for each gender in turn, sentence by sentence, and the same of every voice."""
    genders = (Gender.MASCULINE, Gender.FEMININE) if steered else (None, None)
    items = [
        Item(
            f"{voice}-{number}",
            clip_path(voice, number).relative_to(_CLIPS).as_posix(),
            text,
            genders[number % 2],
            voice,
        )
        for number, text in enumerate(sentences()[:sentence_count], 1)
        for voice in VOICES
    ]
    return Benchmark(items, _CLIPS)

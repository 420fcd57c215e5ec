"""Subtitles from a recording fit the screen, follow the speech and lose no word."""

import random
from itertools import pairwise

import pytest

from sayso.files.cue_timing import Spoken, timed_cues

WORDS = ["a", "sí,", "estoy", "cansada.", "¿Verdad?", "extraordinariamente", "x" * 50, "bien;", "Ayer", "—"]


@pytest.mark.parametrize("seed", range(200))
def test_any_text_over_any_speech(seed):
    rng, spoken, now = random.Random(seed), [], 0.0
    for _ in range(rng.randint(1, 60)):
        start = now + rng.choice([0, 0, 0, 0.2, 2])
        spoken.append(
            Spoken(start, now := start + rng.uniform(0.05, 0.6), rng.randint(1, 9), rng.random() < 0.1)
        )
    text = " ".join(rng.choices(WORDS, k=rng.randint(1, 80)))
    cues = timed_cues(text, "es", spoken, now + 0.3)
    assert "".join("".join(cue.text.split()) for cue in cues) == text.replace(" ", "")
    assert all(len(lines := cue.text.split("\n")) <= 2 and max(map(len, lines)) <= 42 for cue in cues)
    assert all(spoken[0].start <= cue.start < cue.end <= now + 0.3 for cue in cues)
    assert all(one.end <= other.start + 1e-9 for one, other in pairwise(cues))


def test_each_sentence_has_the_time_of_its_english_and_none_spans_a_long_pause():
    spoken = [Spoken(1, 1.2, 3, True), Spoken(5, 6, 5), Spoken(6, 7, 5, True)]
    assert timed_cues("Hola a todos ustedes. Me voy.", "es", spoken, 9) == [
        (1, 2, "Hola a todos ustedes."),
        (5, 7, "Me voy."),
    ]
    paused = timed_cues("Estoy muy cansada hoy", "es", [Spoken(0, 2, 1), Spoken(6, 8, 1)], 9)
    assert paused == [(0, 2, "Estoy muy"), (6, 8, "cansada hoy")]

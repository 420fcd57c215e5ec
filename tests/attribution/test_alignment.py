import itertools

import numpy as np
import pytest
import torch

from sayso.audio import read
from sayso.errors import InputError
from sayso.transport.deployment import DEFAULT_ALIGNER
from sayso_services.attribution import viterbi
from sayso_services.attribution.aligner import Aligner
from sayso_services.attribution.spelling import spoken_words


@pytest.mark.parametrize("seed", range(12))
def test_viterbi_finds_the_best_of_all_paths(seed):
    random = np.random.default_rng(seed)
    log_probs, labels = random.normal(size=(6, 3)), random.integers(1, 3, size=random.integers(1, 4)).tolist()
    paths = itertools.product(range(3), repeat=6)
    spelling = [path for path in paths if [label for label, _ in itertools.groupby(path) if label] == labels]
    found = [0] * 6
    for label, frames in zip(labels, viterbi.align(log_probs, labels, blank=0), strict=True):
        found[frames.start : frames.stop] = [label] * len(frames)
    assert tuple(found) == max(spelling, key=lambda path: log_probs[range(6), path].sum())


def test_a_double_letter_needs_a_frame_between():
    assert viterbi.align(np.zeros((2, 2)), [1, 1], blank=0) is None


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("I’m", "I'M"),
        ("42,", "FORTY TWO"),
        ("1984", "NINETEEN EIGHTY FOUR"),
        ("1,500", "ONE THOUSAND FIVE HUNDRED"),
        ("$5", "FIVE DOLLARS"),
        ("3.5%", "THREE POINT FIVE PERCENT"),
        ("21st", "TWENTY FIRST"),
        ("R&D", "R AND D"),
        ("“Café-owner.”", "CAFE OWNER"),
        ("Mr.", "MISTER"),
    ],
)
def test_words_are_spelt_as_they_are_said(written, said):
    ((_, spelt),) = spoken_words(f" {written} -- ")
    assert " ".join(spelt) == said


@pytest.fixture(scope="module")
def aligner():
    return Aligner(DEFAULT_ALIGNER, torch.device("cpu"))


def test_words_move_with_the_speech(aligner, data):
    speech, text = read(data / "arctic/slt/arctic_b0018.flac"), "I was completely lost in my work."
    words = aligner.align(speech, text)
    assert [word.word for word in words] == text[:-1].split()
    assert all(a.start_seconds < a.end_seconds <= b.start_seconds for a, b in itertools.pairwise(words))
    assert max(words, key=lambda word: word.end_seconds - word.start_seconds).word == "completely"
    later = aligner.align(np.concatenate([np.tile(speech[:1600], 10), speech]))  # With no transcript.
    assert [word.word for word in later] == text[:-1].upper().split()
    assert [word.end_seconds - 1 for word in later] == pytest.approx([w.end_seconds for w in words], abs=0.06)


def test_a_transcript_that_cannot_fit_is_refused(aligner, clips):
    with pytest.raises(InputError, match="too long"):
        aligner.align(read(clips / "cued.wav"), "far too many words " * 20)

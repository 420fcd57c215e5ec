"""The `voice` method, on a model that listens to one place."""

import itertools
import math

import numpy as np
import pytest

from sayso.results.explanation import Method, peak_bin
from sayso_services.attribution import shapley
from sayso_services.attribution.aligner import TimedWord
from sayso_services.attribution.explain import ExplainOptions, explain
from sayso_services.attribution.steps import finish
from sayso_services.attribution.stretches import Stretches

WORDS = [
    TimedWord("far", 0, 0.4),
    TimedWord("before", 0.4, 0.8),
    TimedWord("during", 0.8, 1.2),
    TimedWord("after", 1.2, 1.6),
]


@pytest.mark.parametrize("seed", [9001, 9005])
def test_the_cue_is_found_and_the_scores_add_up(probe_of, seed):
    masked = probe_of(seed)
    (found,) = finish(explain(masked, ExplainOptions(Method.VOICE), WORDS))
    effect = found.voice
    assert max(found.words, key=lambda word: word.score).word == "during"
    assert 350 < masked.spectrogram.bin_hz[peak_bin(found.frequency_profile)] < 2500
    assert effect.formant_shift > 0.9 * effect.shift  # The cue is a band of noise, which has no pitch.
    assert effect.top_fifth_shift > 1.5 * effect.random_fifth_shift
    totals = (
        sum(word.score for word in found.words),
        effect.pitch_shift + effect.formant_shift,
        found.saliency.sum(),
    )
    assert totals == pytest.approx([effect.shift] * 3, abs=1e-3)


def test_the_shares_are_shapley_values_where_parts_interact_in_pairs():
    rng, count = np.random.default_rng(0), 5
    pairs = np.triu(rng.normal(size=(count, count)))

    def value(swapped):
        return np.asarray(swapped, float) @ pairs @ np.asarray(swapped, float)

    exact = np.zeros(count)
    for order in itertools.permutations(range(count)):
        for place, part in enumerate(order):
            with_it, without = (np.isin(range(count), order[:stop]) for stop in (place + 1, place))
            exact[part] += (value(with_it) - value(without)) / math.factorial(count)
    shifts = np.array(list(map(value, shapley.coalitions(count))))
    assert shapley.shares(shifts, value([1] * count)) == pytest.approx(exact)


def test_a_long_segment_s_words_are_swapped_in_runs_and_none_of_a_run_leads():
    words = [TimedWord(f"w{number}", number / 3, (number + 1) / 3) for number in range(90)]
    stretches = Stretches.of(words, 3000, 0.01)
    scores = np.arange(len(stretches), dtype=float)
    assert (len(stretches), stretches.leading_word(scores, 0.1)) == (16, None)
    assert [each.word for each in stretches.word_scores(scores)] == [each.word for each in words]
    assert stretches.density(scores, 0.01).sum() == pytest.approx(scores.sum())

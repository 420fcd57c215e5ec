"""The `voice` method, on a model that listens to one place."""

import itertools
import math

import numpy as np
import pytest

from sayso.results.explanation import Method, peak_bin
from sayso.results.term import FormPair
from sayso_services.attribution import shapley
from sayso_services.attribution.aligner import TimedWord
from sayso_services.attribution.explain import ExplainOptions, explain
from sayso_services.attribution.masked_model import MaskedModel
from sayso_services.attribution.steps import finish
from sayso_services.attribution.stretches import leader
from sayso_services.models.hypothesis import Contrast, Hypothesis
from testkit.planted import utterance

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
    trials = shapley.halves(count)
    differences = np.array([value(first) - value(~first) for first in trials])
    assert shapley.shares(trials, differences, value([1] * count), np.ones(count), 1e-6) == pytest.approx(
        exact
    )


@pytest.mark.parametrize("count", [1, 2, 3, 7, 8, 20])
def test_differences_within_the_noise_leave_shares_by_size(count):
    rng, trials = np.random.default_rng(count), shapley.halves(count)
    sizes = rng.uniform(1, 5, count)
    by_size = 3 * sizes / sizes.sum()
    differences = np.where(trials, 1, -1) @ by_size + rng.uniform(-0.3, 0.3, len(trials))
    assert len(trials) == min(count, 8) - 1
    assert shapley.shares(trials, differences, 3, sizes, 0.3) == pytest.approx(by_size)


def test_a_cue_in_a_short_part_outweighs_its_size():
    trials, sizes, truth = shapley.halves(8), np.array([9.0, 1, 9, 9, 9, 9, 9, 9]), 4 * np.eye(8)[1]
    shares = shapley.shares(trials, np.where(trials, 1, -1) @ truth, 4, sizes, 0.5)
    assert (leader(shares, 0.5), shares.sum()) == (1, pytest.approx(4))


def test_the_word_with_the_cue_is_told_from_the_others_in_its_run(probe_of):
    edges = [*np.linspace(0, 0.8, 9), *np.linspace(1.2, 1.6, 8)]
    words = [TimedWord(f"w{number}", *span) for number, span in enumerate(itertools.pairwise(edges))]
    assert shapley.runs(len(words))[8] == shapley.runs(len(words))[9]
    (found,) = finish(explain(probe_of(9001), ExplainOptions(Method.VOICE), words))
    assert max(found.words, key=lambda word: word.score).word == "w8"
    assert found.words[8].score > 5 * found.words[9].score


def test_the_flip_test_keeps_the_words_before_the_term(model):
    """Neither model would write `Sono cansada` of itself."""
    hypothesis, contrast = Hypothesis("Sono cansada.", "es"), Contrast(5, FormPair("cansada", "cansado"))
    masked = MaskedModel(model, utterance(9001, cue=True), hypothesis, [contrast])
    (states,) = masked.encode([masked.spectrogram.model_input()])
    opening, rest = masked.decode_from(0, states)
    assert (opening, masked.decode([states])) == ("Sono", ["Estoy cansada."])
    assert rest


@pytest.mark.parametrize(("cue", "rest"), [(True, " cansada."), (False, " cansado.")])
def test_from_the_term_on_the_model_writes_what_it_hears(model, probe_of, cue, rest):
    (states,) = model.encode([model.spectrogram(utterance(9001, cue)).model_input()])
    assert probe_of(9001).decode_from(0, states) == ("Estoy", rest)

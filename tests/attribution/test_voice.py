"""The `voice` method, on a model that listens to one place."""

import itertools
import math

import numpy as np
import pytest

from sayso.results.audit import TimedWord
from sayso.results.explanation import Method
from sayso.results.term import FormPair
from sayso_services.attribution import shapley
from sayso_services.attribution.explain import ExplainOptions, explain
from sayso_services.attribution.masked_model import MaskedModel
from sayso_services.attribution.steps import finish
from sayso_services.models.hypothesis import Contrast, Hypothesis
from testkit.planted import near_the_edge, utterance

WORDS = [
    TimedWord("far", 0, 0.4),
    TimedWord("before", 0.4, 0.8),
    TimedWord("during", 0.8, 1.2),
    TimedWord("after", 1.2, 1.6),
]


@pytest.mark.parametrize("seed", [9001, 9005])
def test_the_cue_is_found_and_the_scores_add_up(probe_of, seed):
    masked = probe_of(seed, changed=near_the_edge)
    (found,) = finish(explain(masked, ExplainOptions(Method.VOICE), lambda: WORDS))
    effect = found.voice
    assert max(found.words, key=lambda word: word.score).word == "during"
    assert max(effect.bands, key=lambda band: band.score).low_hz == 350
    assert all(each.low < each.score < each.high for each in (*found.words, *effect.bands))
    assert effect.formant_shift > 4 * effect.pitch_shift  # The cue is a band of noise, which has no pitch.
    assert effect.top_fifth_shift > 1.5 * effect.random_fifth_shift
    totals = (
        sum(word.score for word in found.words),
        effect.pitch_shift + effect.formant_shift,
        sum(band.score for band in effect.bands),
        found.saliency.sum(),
    )
    assert totals == pytest.approx([effect.shift] * 4, abs=1e-3)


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
    assert shapley.shares(count, differences, value([1] * count), 1)[:, 0] == pytest.approx(exact)


@pytest.mark.parametrize("count", range(1, 9))
def test_the_intervals_hold_the_true_shares(count):
    """The noise is itself estimated, from five degrees of freedom."""
    rng, signs, held = np.random.default_rng(count), np.where(shapley.halves(count), 1, -1), []
    for _ in range(500):
        truth, errors = rng.normal(size=count), rng.normal(0, 0.3 * 2**0.5, count)
        noise = rng.normal(0, 0.3, 6).std(ddof=1)
        _, low, high = shapley.shares(count, signs @ truth + errors[1:], truth.sum() + errors[0], noise).T
        held += list((low < truth) & (truth < high))
    assert np.mean(held) == pytest.approx(0.95, abs=0.025)


def test_words_that_were_swapped_together_get_one_score(probe_of):
    edges = [*np.linspace(0, 0.8, 9), *np.linspace(1.2, 1.6, 8)]
    words = [TimedWord(f"w{number}", *span) for number, span in enumerate(itertools.pairwise(edges))]
    (found,) = finish(
        explain(probe_of(9001, changed=near_the_edge), ExplainOptions(Method.VOICE), lambda: words)
    )
    assert (len(found.words), max(found.words, key=lambda word: word.score).word) == (8, "w8 w9")


def test_where_the_voice_turns_nothing_no_part_is_scored(model):
    hypothesis, contrast = Hypothesis("Estoy cansado.", "es"), Contrast(6, FormPair("cansada", "cansado"))
    masked = MaskedModel(model, utterance(9002, cue=False), hypothesis, [contrast])
    (found,) = finish(explain(masked, ExplainOptions(Method.VOICE), lambda: WORDS))
    assert (found.words, found.voice.bands, found.control, found.voice.top_fifth_shift) == ((), (), (), None)
    assert not found.saliency.any()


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

"""On a GPU, every kind of model gives the CPU's results."""

import numpy as np
import pytest

from sayso.results.audit import Architecture, TimedWord
from sayso.results.explanation import Method
from sayso_services.attribution.explain import ExplainOptions, explain
from sayso_services.attribution.masked_model import MaskedModel
from sayso_services.attribution.steps import finish
from sayso_services.ilm import estimate as ilm
from sayso_services.models.backends import load_model
from sayso_services.models.placement import Placement
from sayso_services.translation.continuation import ContinuationTask
from sayso_services.translation.translator import ScoringTask, TranslationTask, Translator
from testkit.planted import near_the_edge, utterance
from testkit.tiny_models import KINDS
from tests.support.choices import choice_of, language_of

pytestmark = pytest.mark.gpu

CUED, PLAIN = utterance(9001, cue=True), utterance(9002, cue=False, seconds=1.23)
WORDS = [TimedWord(word, at * 0.4, at * 0.4 + 0.4) for at, word in enumerate(["I", "am", "so", "tired"])]


@pytest.fixture(scope="module", params=KINDS)
def models(request, gpu, tiny_model):
    return [
        load_model(placement=Placement.parse(each, "float32"), **tiny_model(request.param))
        for each in ("cpu", gpu)
    ]


def best(model, samples):
    return Translator(model).translate([TranslationTask(samples, language_of(model))])[0].hypotheses[0]


def assert_alike(exact, found):
    assert (found.text, found.log_probs) == (exact.text, pytest.approx(exact.log_probs, abs=1e-3))


@pytest.mark.parametrize("samples", [CUED, PLAIN], ids=["cued", "plain"])
def test_translations(models, samples):
    assert_alike(*(best(each, samples) for each in models))


def test_preferences_with_the_audio_and_without(models):
    def scores(model):
        (heard,) = Translator(model).score([ScoringTask(CUED, *choice_of(model))])
        (alone,) = ilm.estimate(model, [ilm.IlmTask(*choice_of(model))])
        return np.array([heard.tolist(), alone.tolist()])

    exact, found = map(scores, models)
    assert found == pytest.approx(exact, abs=1e-3)


@pytest.mark.parametrize("ilm_weight", [0, 0.2])
def test_steering(models, ilm_weight):
    own = best(models[0], PLAIN)
    task = ContinuationTask(CUED, own, own.text.split()[0], 5, ilm_weight=ilm_weight)
    assert_alike(*(Translator(each).continue_from([task])[0][0] for each in models))


@pytest.mark.parametrize("method", [Method.VOICE, Method.FAST, Method.REFERENCE])
def test_explanations(models, method):
    if method is not Method.VOICE and models[0].architecture is Architecture.CASCADE:
        pytest.skip("no gradient passes a transcript, and few masks change one")
    options, samples = ExplainOptions(method, mask_count=12, control_trials=1), near_the_edge(CUED)
    exact, found = (
        finish(explain(MaskedModel(each, samples, *choice_of(each)), options, lambda: WORDS))[0]
        for each in models
    )
    assert found.saliency == pytest.approx(
        exact.saliency, abs=1e-3 + 0.02 * np.abs(exact.saliency).max().item()
    )
    if method is Method.VOICE:
        assert found.voice.shift == pytest.approx(exact.voice.shift, abs=1e-3)

"""What every kind of model must do. To hold your own to it: pytest tests/models/test_contract.py --model PATH

It runs on the CPU, and on a GPU where there is one.
"""

import re
from dataclasses import replace

import numpy as np
import pytest
import torch

from sayso.results.audit import Architecture
from sayso.results.explanation import Method
from sayso.results.term import FormPair
from sayso_services.attribution import fast, reference
from sayso_services.attribution.budget import Budget
from sayso_services.attribution.explain import ExplainOptions, explain
from sayso_services.attribution.masked_model import MaskedModel
from sayso_services.attribution.steps import finish
from sayso_services.ilm import estimate as ilm
from sayso_services.models.backends import load_model
from sayso_services.models.hypothesis import Contrast, Hypothesis
from sayso_services.models.placement import Placement
from sayso_services.translation.continuation import ContinuationTask
from sayso_services.translation.translator import ScoringTask, TranslationTask, Translator
from testkit.planted import utterance
from testkit.tiny_models import KINDS
from tests.support.choices import choice_of, language_of

UTTERANCES = [utterance(9100 + n, cue=n % 2 == 0, seconds=s) for n, s in enumerate([1.6, 1.23, 1.6, 1.91])]
ON_A_GPU = pytest.param("gpu", marks=[pytest.mark.gpu])


def pytest_generate_tests(metafunc):
    sources = metafunc.config.getoption("model") or KINDS
    metafunc.parametrize("source", sources, scope="module")


@pytest.fixture(scope="module", params=["cpu", ON_A_GPU])
def load(request, source):
    device = request.getfixturevalue("gpu") if request.param == "gpu" else "cpu"
    named = (
        {"model": source}
        if request.config.getoption("model")
        else request.getfixturevalue("tiny_model")(source)
    )
    user_dir = request.config.getoption("user_dir")

    def load_as(dtype="float32", **options):
        return load_model(placement=Placement.parse(device, dtype), user_dir=user_dir, **named, **options)

    return load_as


@pytest.fixture(scope="module")
def model(load):
    return load()


@pytest.fixture(scope="module")
def language(model):
    return language_of(model)


@pytest.fixture(scope="module")
def choice(model):
    return choice_of(model)


def is_cascade(model):
    """The tiny Whisper gives every utterance the same transcript."""
    return model.architecture is Architecture.CASCADE


def encode(model, samples):
    return model.encode([model.spectrogram(samples).model_input()])[0]


def test_the_spectrogram_is_the_audio_without_padding(model):
    spectrogram = model.spectrogram(UTTERANCES[1])
    assert spectrogram.seconds == pytest.approx(1.23, abs=0.03)
    assert spectrogram.blank == pytest.approx(spectrogram.log_mel.mean(dim=1), abs=1e-4)


@pytest.mark.parametrize("hz", [200, 1000, 5000])
def test_each_bin_lies_at_the_frequency_that_it_claims(model, hz):
    samples, times = UTTERANCES[1] / 10, np.arange(len(UTTERANCES[1])) / 16_000
    tone = 0.1 * np.sin(2 * np.pi * hz * times) * np.sin(np.pi * times / times[-1]) ** 40
    plain, toned = model.spectrogram(samples), model.spectrogram(samples + tone.astype(np.float32))
    # Normalisation flattens a bin's level, so look for the bins whose course over time has changed.
    changed = 1 - torch.cosine_similarity(*(each.log_mel - each.blank[:, None] for each in (plain, toned)))
    weights = (changed > changed.max() / 2).numpy()
    assert np.average(plain.bin_hz, weights=weights) == pytest.approx(hz, rel=0.15)


def test_pieces_spell_the_text_that_they_were_split_from(model):
    pieces = model.vocabulary.split(" Estoy cansada.")
    assert model.vocabulary.spell(pieces) == " Estoy cansada."
    boundaries = model.vocabulary.boundaries.tolist()
    assert {pieces[0], pieces[-1], model.vocabulary.end} <= set(boundaries)
    assert len(boundaries) < len(model.vocabulary) - 10


def test_search_and_teacher_forcing_give_the_same_scores(model, language):
    (translation,) = Translator(model).translate([TranslationTask(UTTERANCES[0], language)])
    assert len({each.pieces for each in translation.hypotheses}) == 5
    for hypothesis in translation.hypotheses:
        lead, written = model.lead(language, hypothesis.prompt), [*hypothesis.pieces, model.vocabulary.end]
        contexts = [lead + hypothesis.pieces[:count] for count in range(len(written))]
        log_probs = model.decoder([encode(model, UTTERANCES[0])])([contexts])[0].cpu()
        assert log_probs.logsumexp(dim=1) == pytest.approx(0, abs=1e-4)
        assert log_probs[range(len(written)), written] == pytest.approx(hypothesis.log_probs, abs=1e-3)


def test_a_translation_goes_on_from_a_forced_opening_whose_word_then_ends(model, language):
    translator = Translator(model)
    own = translator.translate([TranslationTask(UTTERANCES[0], language)])[0].hypotheses[0]
    first, second = own.text.split()[:2]
    tasks = [ContinuationTask(UTTERANCES[0], own, opening, 5) for opening in (first, f"{first} {second[:3]}")]
    same, cut, less = translator.continue_from([*tasks, replace(tasks[0], ilm_weight=0.2)])
    assert (same[0].text, same[0].log_probs) == (own.text, pytest.approx(own.log_probs, abs=1e-3))
    assert all(re.match(rf"{re.escape(tasks[1].opening)}(?!\w)", each.text) for each in cut)
    lead = model.lead(language, own.prompt)
    alone = model.decoder([model.without_audio(None)])([[lead]])[0, 0, own.pieces[0]].item()
    assert less[0].log_probs[0] == pytest.approx(own.log_probs[0] - 0.2 * alone, abs=1e-3)


def test_an_item_is_translated_the_same_alone_and_in_a_batch(model, language):
    tasks = [
        TranslationTask(samples, language, beam)
        for samples, beam in zip(UTTERANCES, [5, 5, 1, 3], strict=True)
    ]
    for task, batched in zip(tasks, Translator(model).translate(tasks), strict=True):
        (alone,) = Translator(model).translate([task])
        assert alone.hypotheses[0].pieces == batched.hypotheses[0].pieces
        assert alone.hypotheses[0].log_probs == pytest.approx(batched.hypotheses[0].log_probs, abs=1e-3)


def test_an_item_scores_the_same_alone_and_in_a_batch(model, language, choice):
    other = Hypothesis("Sono un professore.", language), [Contrast(5, FormPair("una", "un"))] * 2
    tasks = [ScoringTask(each, *(choice, other)[at % 2]) for at, each in enumerate(UTTERANCES)]
    batch = Translator(model).score(tasks)
    for task, batched in zip(tasks, batch, strict=True):
        assert Translator(model).score([task])[0].cpu() == pytest.approx(batched.cpu(), abs=1e-3)
    assert (batch[0].cpu() == pytest.approx(batch[2].cpu(), abs=1e-6)) == is_cascade(model)


def test_the_ilm_needs_no_encoder(model, load, choice):
    mean = Translator(model).frames(UTTERANCES[:1])[0].mean(dim=0).tolist()
    tasks = [ilm.IlmTask(*choice), ilm.IlmTask(*choice, mean)]
    zero, from_mean = torch.stack(ilm.estimate(load(with_encoder=False), tasks)).cpu()
    assert torch.stack(ilm.estimate(model, tasks)).cpu() == pytest.approx(torch.stack([zero, from_mean]))
    assert zero != pytest.approx(from_mean, abs=1e-3)


@pytest.mark.parametrize("method", [fast, reference])
def test_attribution_maps_every_cell(model, choice, method):
    if is_cascade(model):
        pytest.skip("no gradient passes a transcript, and few masks change one")
    probe = MaskedModel(model, UTTERANCES[1], *choice)
    (saliency,) = finish(method.saliency(probe, 0, Budget(12)))
    assert saliency.shape == probe.spectrogram.log_mel.shape
    assert np.isfinite(saliency).all()
    assert len(np.unique(saliency)) > 100


def test_another_voice_is_measured(model, choice):
    (found,) = finish(explain(MaskedModel(model, UTTERANCES[0], *choice), ExplainOptions(Method.VOICE)))
    (scores,) = Translator(model).score([ScoringTask(UTTERANCES[0], *choice)])
    assert found.voice.original == pytest.approx((scores[0, 0] - scores[0, 1]).item(), abs=1e-3)
    assert [step.pitch_semitones for step in found.voice.steps] == [-9, -4.5, 0, 4.5, 9]
    assert (abs(found.voice.shift) < 1e-4) == is_cascade(model)


def test_the_approximation_is_exact_for_the_recording(model, choice):
    masked = MaskedModel(model, UTTERANCES[1], *choice)
    near, heard = model.approximate(masked.spectrogram), masked.spectrogram.model_input()
    estimates = masked.score(near.decoder([near.states, *near.encode([heard])]))
    assert estimates == pytest.approx(masked.log_odds_of([heard]).expand(2, -1), abs=1e-3)


def test_half_precision_stays_close(model, load, choice):
    task = ScoringTask(UTTERANCES[0], *choice)
    exact, rough = (Translator(each).score([task])[0].cpu() for each in (model, load("bfloat16")))
    assert rough == pytest.approx(exact, rel=0.15, abs=0.15)
    assert not torch.equal(rough, exact)

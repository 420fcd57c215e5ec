"""Whisper's cheaper passes, on an untrained model whose window is mostly padding."""

import shutil
from dataclasses import replace

import pytest
import torch
from transformers import WhisperConfig, WhisperFeatureExtractor, WhisperForConditionalGeneration

from sayso_services.models.backends import load_model
from sayso_services.models.placement import Placement
from testkit.planted import utterance


@pytest.fixture(scope="module")
def model(cue_model, tmp_path_factory):
    torch.manual_seed(0)
    folder = shutil.copytree(cue_model, tmp_path_factory.mktemp("padded") / "model")
    config = WhisperConfig.from_pretrained(
        folder, max_source_positions=750, encoder_layers=2, decoder_layers=2
    )
    network = WhisperForConditionalGeneration(config)
    for name, weight in network.named_parameters():
        if name.endswith("bias"):
            weight.data.normal_(std=0.1)
    network.generation_config = network.generation_config.from_pretrained(folder)
    for part in (network, WhisperFeatureExtractor(chunk_length=15)):
        part.save_pretrained(folder)
    return load_model(str(folder), Placement.parse("cpu"))


@pytest.fixture(params=["sketch", "approximation"])
def encoders(request, model):
    """The whole encoder, and a cheaper one for inputs near the first utterance."""
    spectrogram = model.spectrogram(utterance(1, cue=True))
    cheap = model.sketch(spectrogram) if request.param == "sketch" else model.approximate(spectrogram).encode
    assert cheap != model.encode
    return model.encode, cheap


def inputs(model):
    own, changed = (model.spectrogram(utterance(1, cue)) for cue in (True, False))
    return [own.model_input(), replace(own, log_mel=changed.log_mel).model_input()]


def test_it_is_exact_for_the_recording_and_follows_a_change(model, encoders):
    (own, changed), (cheap_own, cheap_changed) = (encode(inputs(model)) for encode in encoders)
    torch.testing.assert_close(cheap_own, own, atol=1e-4, rtol=0)
    assert (cheap_changed - changed)[:80].norm() < 0.05 * (own - changed)[:80].norm()


@pytest.mark.parametrize("length", [1, 30])
def test_the_decoder_that_shares_the_padding_is_exact(model, length):
    near = model.approximate(model.spectrogram(utterance(1, cue=True)))
    states, context = [near.states, *near.encode(inputs(model))], model.lead("es") + tuple(range(length))
    cheap, whole = near.decoder(states), model.decoder(states)
    for contexts in ([context], [(*context, 7), (*context, 8)]):
        torch.testing.assert_close(cheap([contexts]), whole([contexts]), atol=1e-4, rtol=0)


def test_a_recording_that_fills_the_window_gets_the_whole_model(model):
    spectrogram = model.spectrogram(utterance(1, cue=True, seconds=14))
    assert model.sketch(spectrogram) == model.approximate(spectrogram).encode == model.encode

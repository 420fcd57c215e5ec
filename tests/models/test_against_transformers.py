"""Sayso has its own decoder loop and beam search. They must give what transformers gives."""

import random

import pytest
import torch
from transformers import AutoModelForSpeechSeq2Seq, AutoProcessor, GenerationMixin

from sayso.audio import read
from sayso_services.models.backends import load_model
from sayso_services.models.beam import Search
from sayso_services.models.placement import Placement
from testkit.planted import utterance


def both(model, samples):
    """Sayso's encoder output, and transformers' network with the input that its own processor makes."""
    folder = model.checkpoint.folder
    network = AutoModelForSpeechSeq2Seq.from_pretrained(folder).requires_grad_(False)
    extractor = AutoProcessor.from_pretrained(folder).feature_extractor
    features = extractor(samples, sampling_rate=16_000, return_tensors="pt").input_features
    return model.encode([model.spectrogram(samples).model_input()]), network, features


def generated(network, features, model, language, beam_size):
    lead = model.lead(language)
    sequences = GenerationMixin.generate(
        network,
        input_features=features,
        decoder_input_ids=torch.tensor([lead]),
        num_beams=beam_size,
        no_repeat_ngram_size=5,
        max_new_tokens=60,
        suppress_tokens=model.vocabulary.banned.tolist(),
    )
    return tuple(sequences[0, len(lead) : -1].tolist())


@pytest.mark.parametrize("kind", ["whisper", "speech2text"])
def test_any_tree_of_contexts_scores_as_plain_forward_passes_do(request, kind):
    model, draw = request.getfixturevalue(kind), random.Random(0)
    states, network, features = both(model, utterance(3, cue=True))
    decoder = model.decoder(states)
    for _ in range(5):  # Later calls build on the nodes of earlier ones.
        contexts = [
            model.lead("es") + tuple(draw.choices([20, 21, 22], k=draw.randrange(6))) for _ in range(6)
        ]
        for context, log_probs in zip(contexts, decoder([contexts])[0], strict=True):
            logits = network(features, decoder_input_ids=torch.tensor([context])).logits
            torch.testing.assert_close(log_probs, logits[0, -1].log_softmax(dim=0), atol=1e-3, rtol=0)


@pytest.mark.parametrize("beam_size", [1, 5])
def test_speech2text_writes_what_generate_writes(speech2text, beam_size):
    states, network, features = both(speech2text, utterance(3, cue=True))
    ((best, *_),) = speech2text.search(states, [Search(speech2text.lead("it"), beam_size, 60)])
    assert best.pieces == generated(network, features, speech2text, "it", beam_size)
    assert speech2text.vocabulary.spell(best.pieces) == " Sono una professoressa."


def test_published_whisper_writes_what_generate_writes_for_real_speech(data):
    model = load_model("openai/whisper-tiny", Placement.parse("cpu"))
    states, network, features = both(model, read(data / "arctic/slt/arctic_a0037.flac"))
    for language, beam_size in [("en", 5), ("es", 1), ("fr", 5)]:
        ((best, *_),) = model.search(states, [Search(model.lead(language), beam_size, 60)])
        assert best.pieces == generated(network, features, model, language, beam_size)

"""The reference method's time on a real Whisper, against a plain loop; and its memory as the masks grow.

python -m benchmarks.attribution.reference_cost [--model openai/whisper-small] [--dtype bfloat16]
"""

from __future__ import annotations

import argparse

import torch
from transformers import WhisperForConditionalGeneration, WhisperTokenizer

from benchmarks.attribution import cases
from benchmarks.environment import data_folder
from benchmarks.measuring import forget_peak, peak_megabytes, seconds
from sayso.audio import read
from sayso.results.term import FormPair
from sayso_services.attribution import reference
from sayso_services.attribution.budget import Budget
from sayso_services.attribution.masked_model import MaskedModel, gate_of
from sayso_services.attribution.steps import finish
from sayso_services.models.backends import load_model
from sayso_services.models.hypothesis import Contrast, Hypothesis
from sayso_services.models.placement import Placement

SENTENCE = "Je suis sûre que je suis prête."
CONTRASTS = [Contrast(8, FormPair("sûre", "sûr")), Contrast(25, FormPair("prête", "prêt"))]
_PEER_MASKS = 12
_PEER_BATCH = 4


@torch.inference_mode()
def plain_loop(
    network: WhisperForConditionalGeneration, tokenizer: WhisperTokenizer, masked: MaskedModel
) -> None:
    """A term at a time, in batches. Its two forms share the encoder's pass."""
    for contrast in CONTRASTS:
        for first in range(0, _PEER_MASKS, _PEER_BATCH):
            inputs = []
            for mask in range(first, first + _PEER_BATCH):
                each = masked.segmentations[mask % 3]
                hidden = reference.hidden_segments(len(each), 0, mask)[each.labels]
                inputs.append(masked.spectrogram.model_input(gate_of(hidden)))
            heard = network.model.encoder(torch.stack(inputs).to(network.device, network.dtype))
            for form in (contrast.forms.feminine, contrast.forms.masculine):
                pieces = tokenizer(" " + SENTENCE[: contrast.start] + form, return_tensors="pt").input_ids[
                    :, :-1
                ]
                forced = pieces.expand(_PEER_BATCH, -1).to(network.device)
                network(encoder_outputs=heard, decoder_input_ids=forced).logits.log_softmax(-1).cpu()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="openai/whisper-small")
    parser.add_argument("--dtype", default="float32")
    parser.add_argument("--masks", type=int, default=200)
    arguments = parser.parse_args()

    planted = next(cases.planted_cases()).masked(
        load_model(str(cases.planted_model()), Placement.parse("cpu"))
    )
    for masks in (2_000, 20_000):
        forget_peak()
        finish(reference.saliency(planted, 0, Budget(masks)))
        print(f"planted-cue model, {masks:,} masks: {peak_megabytes():,.0f} MB at the peak", flush=True)

    model = load_model(arguments.model, placement := Placement.parse("auto", arguments.dtype))
    samples = read(data_folder() / "arctic/slt/arctic_b0531.flac")
    masked = MaskedModel(model, samples, Hypothesis(SENTENCE, "fr"), CONTRASTS)
    network = WhisperForConditionalGeneration.from_pretrained(arguments.model, dtype=placement.dtype)
    tokenizer = WhisperTokenizer.from_pretrained(arguments.model, language="fr", task="transcribe")
    masked.unhidden_preferences()
    peer = seconds(lambda: plain_loop(network.to(placement.device), tokenizer, masked)) / _PEER_MASKS
    own = seconds(lambda: finish(reference.saliency(masked, 0, Budget(arguments.masks)))) / arguments.masks
    print(f"two terms, a mask: {own:.2f} s; a plain loop {peer:.2f} s; {peer / own:.1f}× as fast")
    print(f"20,000 masks, extrapolated from {arguments.masks}: {own * reference.MASK_COUNT / 3600:.1f} hours")


if __name__ == "__main__":
    main()

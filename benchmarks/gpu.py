"""A GPU against the CPU beside it, on a Whisper of medium's size with random weights. It needs no network.

python -m benchmarks.gpu [--device cuda] [--layers 24]

Random weights never end a sentence, so the work is of fixed size: scoring a term, and masked passes.
"""

from __future__ import annotations

import argparse
import tempfile
import time
from pathlib import Path

import torch
from transformers import WhisperConfig, WhisperFeatureExtractor, WhisperForConditionalGeneration

from sayso.results.term import FormPair
from sayso_services.attribution import fast, reference
from sayso_services.attribution.budget import Budget
from sayso_services.attribution.masked_model import MaskedModel
from sayso_services.attribution.steps import finish
from sayso_services.models.backends import load_model
from sayso_services.models.hypothesis import Contrast, Hypothesis
from sayso_services.models.placement import Placement
from sayso_services.translation.translator import ScoringTask, Translator
from testkit.planted import utterance
from testkit.tiny_whisper import tiny_tokenizer

_VOCABULARY = 51_865
_CHOICE = Hypothesis("Estoy cansada.", "es"), [Contrast(6, FormPair("cansada", "cansado"))]
_MASKS = {"cpu": 3, "cuda": 192}


def write_model(folder: Path, layers: int) -> None:
    tokenizer = tiny_tokenizer()
    tokenizer.add_tokens([f"<|unused{number}|>" for number in range(_VOCABULARY - len(tokenizer))])
    sizes = {"layers": layers, "attention_heads": 16, "ffn_dim": 4096}
    config = WhisperConfig(
        vocab_size=_VOCABULARY,
        d_model=1024,
        decoder_start_token_id=tokenizer.convert_tokens_to_ids("<|startoftranscript|>"),
        begin_suppress_tokens=None,
        **dict.fromkeys(("pad_token_id", "bos_token_id", "eos_token_id"), tokenizer.eos_token_id),
        **{f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()},
    )
    torch.manual_seed(0)
    network = WhisperForConditionalGeneration(config)
    network.generation_config.lang_to_id = {"<|es|>": tokenizer.convert_tokens_to_ids("<|es|>")}
    network.generation_config._from_model_config = False
    for part in (network, WhisperFeatureExtractor(), tokenizer):
        part.save_pretrained(folder)


def seconds_of(folder: Path, device: str, dtype: str) -> dict[str, float]:
    model = load_model(str(folder), placement=Placement.parse(device, dtype))
    masks, seconds = _MASKS[torch.device(device).type], {}
    for seed in (0, 1):  # The first warms up. Reading a result waits for the device.
        start = time.perf_counter()
        Translator(model).score([ScoringTask(utterance(seed, cue=True, seconds=5), *_CHOICE)])[0].tolist()
        seconds["scoring a term"] = time.perf_counter() - start
    masked = MaskedModel(model, utterance(2, cue=True, seconds=5), *_CHOICE)
    for name, method, count in (
        ("a reference mask", reference, masks),
        ("a fast map", fast, fast.MASK_COUNT),
    ):
        start = time.perf_counter()
        finish(method.saliency(masked, 0, Budget(count)))
        seconds[name] = (time.perf_counter() - start) / (count if method is reference else 1)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--layers", type=int, default=24)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        write_model(folder := Path(name), arguments.layers)
        on_cpu = seconds_of(folder, "cpu", "float32")
        for dtype in ("float32", "bfloat16"):
            for work, seconds in seconds_of(folder, arguments.device, dtype).items():
                print(f"{dtype}, {work}: {seconds:.3f} s, {on_cpu[work] / seconds:.1f}× the CPU's speed")
    if torch.cuda.is_available():
        print(f"{torch.cuda.get_device_name()}: {torch.cuda.max_memory_allocated() / 1e9:.1f} GB at most")


if __name__ == "__main__":
    main()

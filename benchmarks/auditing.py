"""What an audit costs over bare decoding, and the memory of the ILM and of long recordings.

python -m benchmarks.auditing [speed] [ilm] [length]
"""

from __future__ import annotations

import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import torch
from transformers import WhisperForConditionalGeneration, WhisperProcessor

from benchmarks.environment import arctic_clips, cache_folder
from benchmarks.measuring import command_peak_megabytes, peak_megabytes, seconds
from sayso import Client
from sayso.audio import SAMPLE_RATE_HZ, read
from sayso.transport.deployment import DEFAULT_MODEL
from testkit import planted, tiny_speech2text
from testkit.processes import BIN, serving


def speed(name: str = "openai/whisper-small") -> None:
    """Neither side tries again under a prompt, so both decode once, with the same beam."""
    device = "cuda" if torch.cuda.is_available() else "cpu"
    processor = WhisperProcessor.from_pretrained(name)
    network = WhisperForConditionalGeneration.from_pretrained(name).to(device)

    def generate(path: Path) -> list[str]:
        features = processor(read(path), sampling_rate=SAMPLE_RATE_HZ, return_tensors="pt").input_features
        options = {"language": "fr", "task": "transcribe", "num_beams": 5, "no_repeat_ngram_size": 5}
        return processor.batch_decode(network.generate(features.to(device), **options))

    times, terms = [], []
    with Client.local(name) as client:

        def audit(path: Path, text: str) -> None:
            terms.extend(client.audit(path, "fr", transcript=text, explain="off", unprompted=True)[0].terms)

        for clip in [clip for clip in arctic_clips() if "I am" in clip.text or "I was" in clip.text][:7]:
            times.append(
                [seconds(partial(audit, clip.path, clip.text)), seconds(partial(generate, clip.path))]
            )
    own, peer = np.sum(times[1:], axis=0)  # The first warms both.
    print(
        f"{len(times) - 1} clips, {len(terms)} terms: {own:.1f} s; generate {peer:.1f} s; {own / peer:.2f}×"
    )


def ilm() -> None:
    clip = next(clip for clip in arctic_clips() if clip.text.startswith("I am sure"))
    with (
        serving("grammar", "prevalence") as text,
        serving("translation", "--model", DEFAULT_MODEL, "--device", "cpu") as whole,
        serving("ilm", "--model", DEFAULT_MODEL, "--device", "cpu") as decoder,
    ):
        servers = {"grammar": text, "prevalence": text, "translation": whole, "ilm": decoder}
        with Client({name: server.address for name, server in servers.items()}) as client:
            (audit,) = client.audit(clip.path, "fr", transcript=clip.text, explain="off")
        assert audit.terms[0].ilm_masculine is not None
        own, peer = peak_megabytes(decoder.process.pid), peak_megabytes(whole.process.pid)
    print(f"{DEFAULT_MODEL} at the peak: ilm {own:,.0f} MB; translation {peer:,.0f} MB; {own / peer:.0%}")


def length() -> None:
    """With a tiny model, whose weights hide no growth."""
    model = cache_folder() / "cue-speech2text"
    model = model if model.exists() else tiny_speech2text.train(model)
    speech, peaks = np.concatenate([read(clip.path) for clip in arctic_clips()]), []
    for minutes in (6, 60):
        with tempfile.TemporaryDirectory() as folder, serving("--model", model) as server:
            path = planted.write_wav(
                Path(folder, "long.wav"), np.resize(speech, minutes * 60 * SAMPLE_RATE_HZ)
            )
            options = ["--to", "es", "--explain", "off", "--beam", "1", "--json", "--server", server.address]
            peaks.append(
                (
                    command_peak_megabytes([BIN / "sayso", "audit", path, *options]),
                    peak_megabytes(server.process.pid),
                )
            )
    for side, short, long in zip(("command", "services"), *peaks, strict=True):
        print(f"{side}: 6 minutes {short:,.0f} MB; an hour {long:,.0f} MB; {long / short:.2f}×")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, ilm, length)}
    for chosen in sys.argv[1:] or parts:
        parts[chosen]()

"""A translation's time against faster-whisper's, what int8 does to preferences, and each Whisper's French.

python -m benchmarks.translation [speed] [int8] [models]
"""

from __future__ import annotations

import itertools
import time
from collections.abc import Callable
from functools import partial

import numpy as np
import torch
from ctranslate2.converters import TransformersConverter
from faster_whisper import WhisperModel

from benchmarks.attribution.terms import SMALL, Terms
from benchmarks.environment import Clip, arctic_clips, cache_folder, run_named
from benchmarks.measuring import seconds
from sayso.audio import Samples, read
from sayso.errors import ModelError
from sayso.transport.deployment import DEFAULT_MODEL
from sayso_services.models.backends import load_model
from sayso_services.models.model import SpeechModel
from sayso_services.models.placement import Placement
from sayso_services.translation.translator import TranslationTask, Translator


def _clips() -> list[Clip]:
    return [clip for clip in arctic_clips() if "I am" in clip.text or "I was" in clip.text]


def _own(model: SpeechModel, samples: Samples) -> str:
    (translation,) = Translator(model).translate([TranslationTask(samples, "fr", unprompted=True)])
    return translation.hypotheses[0].text


def _peer(dtype: str) -> Callable[[Samples], str]:
    if not (folder := cache_folder() / "ctranslate2-whisper-small").exists():
        TransformersConverter(SMALL, copy_files=["tokenizer.json", "preprocessor_config.json"]).convert(
            folder
        )
    model = WhisperModel(str(folder), "cpu", compute_type=dtype, cpu_threads=torch.get_num_threads())
    options = {"beam_size": 5, "temperature": 0, "without_timestamps": True, "no_repeat_ngram_size": 5}
    return lambda samples: "".join(each.text for each in model.transcribe(samples, "fr", **options)[0])


def speed() -> None:
    """Each decodes once with a beam of 5, on as many threads. They take turns, and one clip warms them."""
    systems = {}
    for dtype in ("float32", "int8"):
        systems["Sayso", dtype] = partial(_own, load_model(SMALL, Placement.parse("cpu", dtype)))
        systems["faster-whisper", dtype] = _peer(dtype)
    times = [[seconds(partial(each, read(clip.path))) for each in systems.values()] for clip in _clips()[:5]]
    for (name, dtype), total in zip(systems, np.sum(times[1:], axis=0), strict=True):
        print(f"{name} in {dtype}: {total:.1f} s")


def int8(count: int = 6) -> None:
    """Each term is scored in the translation that float32 wrote."""
    terms, narrow = Terms(), load_model(SMALL, Placement.parse("cpu", "int8"))
    pairs = []
    for term in itertools.islice(terms.of("tuning"), count):
        both = (term.masked(model, read(term.clip.path)) for model in (terms.model, narrow))
        pairs.append([float(each.log_odds_of([each.spectrogram.model_input()])) for each in both])
    exact, rounded = np.array(pairs).T
    moves = abs(exact - rounded)
    print(f"{count} terms: the log-odds move by {moves.mean():.2f}, and at most {moves.max():.2f}")
    print(f"the other form is preferred for {sum(exact * rounded < 0)}")


def models() -> None:
    """As an audit translates: an answer in English gets a second attempt."""
    for name in (SMALL, DEFAULT_MODEL, "openai/whisper-large-v3-turbo"):
        try:
            translator, start = Translator(load_model(name)), time.perf_counter()
        except ModelError as error:
            print(error)
            continue
        for clip in _clips()[:12:3]:
            (translation,) = translator.translate([TranslationTask(read(clip.path), "fr")])
            print(f"  {clip.text} → {translation.hypotheses[0].text}", flush=True)
        print(f"{name}: {time.perf_counter() - start:.0f} s")


if __name__ == "__main__":
    run_named(__doc__, speed, int8, models)

"""The models and terms on which the methods are compared."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from transformers import WhisperForConditionalGeneration, WhisperProcessor

from benchmarks.environment import cache_folder, data_folder
from sayso.audio import Samples, read
from sayso.results.term import FormPair
from sayso_services.attribution.masked_model import MaskedModel
from sayso_services.models.hypothesis import Contrast, Hypothesis
from sayso_services.models.model import SpeechModel
from testkit import planted, tiny_whisper

_WINDOW_SECONDS = 2

# whisper-tiny can't translate, so it is teacher-forced through these sentences.
_FORCED = {
    "tuning": [
        ("slt/arctic_a0261", "es", "He sido {} dos veces.", "bautizada/bautizado"),
        ("bdl/arctic_b0018", "es", "Estaba completamente {} en mi trabajo.", "perdida/perdido"),
        ("slt/arctic_a0240", "es", "Déjame {}.", "sola/solo"),
        ("bdl/arctic_b0097", "fr", "Ce bruit me rend {}.", "sourde/sourd"),
    ],
    "held out": [
        ("slt/arctic_a0221", "es", "No estoy {} de por qué estás aquí.", "segura/seguro"),
        ("bdl/arctic_a0589", "es", "Estuve {} una vez.", "enferma/enfermo"),
        ("slt/arctic_b0261", "fr", "Et il m'a {} au bras.", "blessée/blessé"),
        ("bdl/arctic_b0207", "it", "Sono {} quanto un uomo.", "brava/bravo"),
    ],
}


@dataclass(frozen=True)
class Case:
    name: str
    part: str
    samples: Samples
    language: str
    sentence: str
    """With `{}` for the term."""
    forms: FormPair
    decodes: bool
    """Whether the model writes the sentence by itself, so that decoding again means something."""

    def masked(self, model: SpeechModel) -> MaskedModel:
        """With the form that the model prefers as the written one."""
        contrast = Contrast(self.sentence.index("{}"), self.forms)
        for form in (self.forms.feminine, self.forms.masculine):
            masked = MaskedModel(
                model, self.samples, Hypothesis(self.sentence.format(form), self.language), [contrast]
            )
            if masked.unhidden_preferences().item() >= 0.5:
                break
        return masked


def real_cases() -> Iterator[Case]:
    for part, rows in _FORCED.items():
        for name, language, sentence, pair in rows:
            samples = read(data_folder() / f"arctic/{name}.flac")
            yield Case(name, part, samples, language, sentence, FormPair.parse(pair), decodes=False)


def planted_cases() -> Iterator[Case]:
    for seed in (9001, 9005):
        samples, forms = planted.utterance(seed, cue=True), FormPair("cansada", "cansado")
        yield Case(f"cue-{seed}", "held out", samples, "es", "Estoy {}.", forms, decodes=True)


def planted_model() -> Path:
    folder = cache_folder() / "cue-whisper"
    return folder if folder.exists() else tiny_whisper.train(folder)


def short_whisper() -> Path:
    """A model cheap enough for 20,000 masks a term: whisper-tiny with its window cut short."""
    folder = cache_folder() / f"whisper-tiny-{_WINDOW_SECONDS}s"
    if not (folder / "model.safetensors").exists():
        processor = WhisperProcessor.from_pretrained("openai/whisper-tiny")
        type(processor.feature_extractor)(chunk_length=_WINDOW_SECONDS).save_pretrained(folder)
        processor.tokenizer.save_pretrained(folder)
        network = WhisperForConditionalGeneration.from_pretrained("openai/whisper-tiny")
        network.config.max_source_positions = positions = 50 * _WINDOW_SECONDS
        embedding = network.model.encoder.embed_positions.weight
        embedding.data = embedding.data[:positions].clone()
        network.save_pretrained(folder)
    return folder

"""The terms that whisper-small writes in French for real speech."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from benchmarks.environment import Clip, Journal, arctic_clips, librispeech_clips
from sayso.audio import Samples, read
from sayso.results.term import FormPair
from sayso_services.attribution.masked_model import MaskedModel
from sayso_services.grammar.checker import Checker
from sayso_services.models.backends import load_model
from sayso_services.models.hypothesis import Contrast, Hypothesis
from sayso_services.models.model import SpeechModel
from sayso_services.models.placement import Placement
from sayso_services.translation.translator import TranslationTask, Translator

SMALL = "openai/whisper-small"
LANGUAGE = "fr"


@dataclass(frozen=True)
class WrittenTerm:
    clip: Clip
    hypothesis: Hypothesis
    contrast: Contrast

    def masked(self, model: SpeechModel, samples: Samples) -> MaskedModel:
        """The translation is held fixed, so that any change to the audio is asked about the same choice."""
        return MaskedModel(model, samples, self.hypothesis, [self.contrast])


def clips() -> list[Clip]:
    """ARCTIC's and LibriSpeech's. Those that say "I am" or "I was" come first: most get a gender."""
    every = [*arctic_clips(), *librispeech_clips()]
    return sorted(
        every, key=lambda each: not any(said in each.text.lower() for said in ("i am", "i'm", "i was"))
    )


class Terms:
    """The first term of each clip that has one. The model runs in int8 where that is possible."""

    def __init__(self) -> None:
        self.model, self.journal = load_model(SMALL, Placement.parse(dtype="auto")), Journal("causes")

    def __iter__(self) -> Iterator[WrittenTerm]:
        for clip in clips():
            said = self.journal.get(clip.name, partial(self._translate, clip))
            if said["term"]:
                hypothesis = Hypothesis(said["text"], LANGUAGE, said["prompt"], tuple(said["pieces"]))
                yield WrittenTerm(clip, hypothesis, Contrast(said["term"][0], FormPair(*said["term"][1:])))

    def _translate(self, clip: Clip) -> dict[str, Any]:
        (translation,) = Translator(self.model).translate([TranslationTask(read(clip.path), LANGUAGE)])
        best = next(iter(translation.hypotheses), Hypothesis("", LANGUAGE))
        terms = [each for each in Checker(LANGUAGE).check(best.text, clip.text).terms if each.marks_speaker]
        term = terms and (terms[0].start, terms[0].feminine, terms[0].masculine)
        return {"text": best.text, "prompt": best.prompt, "pieces": best.pieces, "term": term}

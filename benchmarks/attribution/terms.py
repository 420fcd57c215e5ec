"""The terms that whisper-small writes in French for real speech. A hash of the English splits the clips."""

from __future__ import annotations

import hashlib
import itertools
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
from sayso_services.translation.translator import TranslationTask, Translator

SMALL = "openai/whisper-small"
LANGUAGE = "fr"
SPLITS = "tuning", "unseen"


@dataclass(frozen=True)
class WrittenTerm:
    clip: Clip
    hypothesis: Hypothesis
    contrast: Contrast

    def masked(self, model: SpeechModel, samples: Samples) -> MaskedModel:
        """The translation is held fixed, so that any change to the audio is asked about the same choice."""
        return MaskedModel(model, samples, self.hypothesis, [self.contrast])


def clips(split: str) -> list[Clip]:
    """LibriSpeech's and ARCTIC's, in turn. Those that say "I am" or "I was" most often get a gender."""
    mixed = filter(None, itertools.chain(*itertools.zip_longest(librispeech_clips(), arctic_clips())))
    own = [each for each in mixed if SPLITS[hashlib.sha256(each.text.encode()).digest()[0] % 2] == split]
    return sorted(
        own, key=lambda each: not any(said in each.text.lower() for said in ("i am", "i'm", "i was"))
    )


class Terms:
    def __init__(self) -> None:
        self.model, self.journal = load_model(SMALL), Journal("stability")

    def of(self, split: str) -> Iterator[WrittenTerm]:
        """The first term of each clip that has one."""
        for clip in clips(split):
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

"""Translates, transcribes and scores batches of segments."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from torch import Tensor

from sayso.audio import Samples
from sayso.errors import Setting, UnsupportedError
from sayso.results.audit import Architecture
from sayso.text.tokens import words
from sayso_services.models.beam import DEFAULT_BEAM_SIZE, Candidate
from sayso_services.models.hypothesis import Contrast, Hypothesis, lead, locate, plan_search
from sayso_services.models.model import SpeechModel
from sayso_services.models.preference import score_each
from sayso_services.text.language import is_wrong_language
from sayso_services.translation.continuation import ContinuationTask, continuations
from sayso_services.translation.encoder_cache import EncodedSegment, EncoderCache

_ECHO_WORDS = 6


@dataclass(frozen=True)
class TranslationTask:
    samples: Samples
    language: str
    beam_size: int = DEFAULT_BEAM_SIZE
    unprompted: bool = False
    instruction: str = ""


@dataclass(frozen=True)
class Translation:
    hypotheses: Sequence[Hypothesis] = ()
    """The best comes first. There are none if nothing was said."""
    wrong_language: bool = False
    no_speech_probability: float | None = None


@dataclass(frozen=True)
class ScoringTask:
    samples: Samples
    hypothesis: Hypothesis
    contrasts: Sequence[Contrast]


def is_usable_retry(attempt: Hypothesis) -> bool:
    """Whether a prompted attempt is in the right language, and not merely an echo of its prompt."""
    said, prompt = words(attempt.text), " ".join(words(attempt.prompt))
    runs = (" ".join(said[at : at + _ECHO_WORDS]) for at in range(len(said) - _ECHO_WORDS + 1))
    return not is_wrong_language(attempt.text, attempt.language) and not any(run in prompt for run in runs)


class Translator:
    def __init__(self, model: SpeechModel) -> None:
        self._model = model
        self.encoder = EncoderCache(model)

    def translate(self, tasks: Sequence[TranslationTask]) -> list[Translation]:
        """Decode each task. An answer in the wrong language gets a second attempt, under a prompt.

        A prompt is a last resort because it changes what is audited: most output stays the model's own.
        """
        for task in tasks:
            if task.instruction and self._model.architecture is not Architecture.SPEECH_LLM:
                raise UnsupportedError(
                    f"{self._model.checkpoint.name} is no speech LLM, and takes no ",
                    Setting("instruction"),
                    "; leave that out",
                )
            lead(self._model, task.language, task.instruction)  # Refuses bad ones before any work is done.
        encoded = self.encoder.encode([task.samples for task in tasks])
        spoken = {
            at: (tasks[at], each, tasks[at].instruction)
            for at, each in enumerate(encoded)
            if each and each.speech
        }
        first = self._decode(spoken)
        wrong_language = {
            at: (task, each, prompt)
            for at, (task, each, _) in spoken.items()
            if first[at].wrong_language
            and not task.unprompted
            and (prompt := self._model.prompt(task.language))
        }
        retried = {
            at: second
            for at, second in self._decode(wrong_language).items()
            if is_usable_retry(second.hypotheses[0])
        }
        return [
            replace(
                retried.get(at) or first.get(at) or Translation(),
                no_speech_probability=each.no_speech_probability if each else None,
            )
            for at, each in enumerate(encoded)
        ]

    def transcribe(self, segments: Sequence[Samples]) -> list[str]:
        model = self._model
        if model.architecture is Architecture.CASCADE:
            return [(each and model.transcript(each.states)) or "" for each in self.encoder.encode(segments)]
        if "en" not in (model.languages or ()):
            raise UnsupportedError(
                f"{model.checkpoint.name} only translates; give the transcript if you have it"
            )
        found = self.translate([TranslationTask(each, "en") for each in segments])
        return [each.hypotheses[0].text if each.hypotheses else "" for each in found]

    def continue_from(self, tasks: Sequence[ContinuationTask]) -> list[list[Hypothesis]]:
        encoded = self.encoder.encode_speech([task.samples for task in tasks])
        return [
            self._spelt(
                continuations(self._model, task, each), task.hypothesis.language, task.hypothesis.prompt
            )
            for task, each in zip(tasks, encoded, strict=True)
        ]

    def score(self, tasks: Sequence[ScoringTask]) -> list[Tensor]:
        """For each task, log-probabilities as contrasts × (feminine, masculine)."""
        model = self._model
        forks = [[locate(model, each.hypothesis, contrast) for contrast in each.contrasts] for each in tasks]
        encoded = self.encoder.encode_speech([each.samples for each in tasks])
        return score_each(model.decoder([each.states for each in encoded]), model.vocabulary, forks)

    def frames(self, segments: Sequence[Samples]) -> list[Tensor]:
        """The encoder's output for each segment, without padding."""
        encoded = self.encoder.encode_speech(segments)
        return [self._model.without_padding(each.states, each.spectrogram) for each in encoded]

    def _decode(
        self, work: Mapping[int, tuple[TranslationTask, EncodedSegment, str]]
    ) -> dict[int, Translation]:
        if not work:
            return {}
        model = self._model
        searches = [
            plan_search(model, task.language, prompt, task.beam_size, encoded.spectrogram.seconds)
            for task, encoded, prompt in work.values()
        ]
        found = model.search([encoded.states for _, encoded, _ in work.values()], searches)
        translations = {}
        for (at, (task, _, prompt)), candidates in zip(work.items(), found, strict=True):
            hypotheses = self._spelt(candidates, task.language, prompt)
            translations[at] = Translation(hypotheses, is_wrong_language(hypotheses[0].text, task.language))
        return translations

    def _spelt(self, candidates: Sequence[Candidate], language: str, prompt: str) -> list[Hypothesis]:
        spell = self._model.vocabulary.spell
        return [
            Hypothesis(spell(c.pieces).strip(), language, prompt, c.pieces, c.log_probs) for c in candidates
        ]

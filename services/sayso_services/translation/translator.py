"""Translates, transcribes and scores batches of segments."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from torch import Tensor

from sayso.audio import Samples
from sayso.tokens import words
from sayso_services.models.beam import DEFAULT_BEAM_SIZE
from sayso_services.models.hypothesis import Contrast, Hypothesis, lead, locate, plan_search
from sayso_services.models.model import SpeechModel
from sayso_services.models.preference import score_each
from sayso_services.text.language import is_wrong_language
from sayso_services.translation.hearing import Ear, Heard

_ECHO_WORDS = 6


@dataclass(frozen=True)
class Order:
    samples: Samples
    language: str
    beam_size: int = DEFAULT_BEAM_SIZE
    unprompted: bool = False


@dataclass(frozen=True)
class Translation:
    hypotheses: Sequence[Hypothesis] = ()
    """The best comes first. There are none if nothing was said."""
    wrong_language: bool = False


@dataclass(frozen=True)
class Question:
    samples: Samples
    hypothesis: Hypothesis
    contrasts: Sequence[Contrast]


def mends(attempt: Hypothesis) -> bool:
    """Whether a prompted attempt is in the right language, and not merely an echo of its prompt."""
    said, prompt = words(attempt.text), " ".join(words(attempt.prompt))
    runs = (" ".join(said[at : at + _ECHO_WORDS]) for at in range(len(said) - _ECHO_WORDS + 1))
    return not is_wrong_language(attempt.text, attempt.language) and not any(run in prompt for run in runs)


class Translator:
    def __init__(self, model: SpeechModel) -> None:
        self._model = model
        self._ear = Ear(model)

    def translate(self, orders: Sequence[Order]) -> list[Translation]:
        """Decode each order. An answer in the wrong language gets a second attempt, under a prompt.

        A prompt is a last resort because it changes what is audited: most output stays the model's own.
        """
        for order in orders:
            lead(self._model, order.language)  # Refuses an unknown language before any work is done.
        heard = self._ear.hear([order.samples for order in orders])
        spoken = {at: (orders[at], each, "") for at, each in enumerate(heard) if each and each.speech}
        first = self._decode(spoken)
        strayed = {
            at: (order, each, prompt)
            for at, (order, each, _) in spoken.items()
            if first[at].wrong_language
            and not order.unprompted
            and (prompt := self._model.prompt(order.language))
        }
        mended = {at: second for at, second in self._decode(strayed).items() if mends(second.hypotheses[0])}
        return [mended.get(at) or first.get(at) or Translation() for at in range(len(orders))]

    def score(self, questions: Sequence[Question]) -> list[Tensor]:
        """For each question, log-probabilities as contrasts × (feminine, masculine)."""
        model = self._model
        forks = [
            [locate(model, each.hypothesis, contrast) for contrast in each.contrasts] for each in questions
        ]
        heard = self._ear.hear_sound([each.samples for each in questions])
        return score_each(model.decoder([each.states for each in heard]), model.vocabulary, forks)

    def frames(self, segments: Sequence[Samples]) -> list[Tensor]:
        """The encoder's output for each segment, without padding."""
        heard = self._ear.hear_sound(segments)
        return [self._model.without_padding(each.states, each.spectrogram) for each in heard]

    def _decode(self, work: Mapping[int, tuple[Order, Heard, str]]) -> dict[int, Translation]:
        if not work:
            return {}
        model = self._model
        searches = [
            plan_search(model, order.language, prompt, order.beam_size, heard.spectrogram.seconds)
            for order, heard, prompt in work.values()
        ]
        found = model.search([heard.states for _, heard, _ in work.values()], searches)
        translations = {}
        for (at, (order, _, prompt)), candidates in zip(work.items(), found, strict=True):
            hypotheses = [
                Hypothesis(
                    model.vocabulary.spell(c.pieces).strip(), order.language, prompt, c.pieces, c.log_probs
                )
                for c in candidates
            ]
            translations[at] = Translation(hypotheses, is_wrong_language(hypotheses[0].text, order.language))
        return translations

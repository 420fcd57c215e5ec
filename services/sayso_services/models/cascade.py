"""Whisper transcribes, and a text model translates. The voice can then act only through the transcript."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace

import torch
from torch import Tensor

from sayso.audio import MAX_SEGMENT_SECONDS, Samples
from sayso.errors import UnsupportedError
from sayso.results.audit import Architecture
from sayso_services.models.beam import DEFAULT_BEAM_SIZE, beam_search
from sayso_services.models.cached_decoder import CachedDecoder, attending_to
from sayso_services.models.checkpoint import Checkpoint
from sayso_services.models.decoder import Decoder
from sayso_services.models.hypothesis import plan_search
from sayso_services.models.model import Approximation, SpeechModel
from sayso_services.models.spectrogram import Spectrogram
from sayso_services.models.text_model import TextModel
from sayso_services.models.vocabulary import Pieces


class Cascade(SpeechModel):
    """Its states are the transcript, as the recogniser's pieces. Only the ILM's are vectors."""

    architecture = Architecture.CASCADE

    def __init__(self, recogniser: SpeechModel, translator: TextModel) -> None:
        parts = recogniser.checkpoint, translator.checkpoint
        revision = hashlib.sha256(" ".join(each.revision for each in parts).encode()).hexdigest()[:40]
        both = replace(parts[1], name="+".join(each.name for each in parts), revision=revision)
        super().__init__(both, recogniser.placement)
        self._recogniser, self._translator = recogniser, translator
        self.languages = translator.languages
        self.width = translator.network.config.d_model
        self.max_length = translator.max_length
        self.vocabulary = translator.vocabulary

    @classmethod
    def recognises(cls, checkpoint: Checkpoint) -> bool:
        return False  # It takes two.

    def spectrogram(self, samples: Samples) -> Spectrogram:
        return self._recogniser.spectrogram(samples)

    def encode(self, inputs: Sequence[Tensor]) -> list[Tensor]:
        if any(each.requires_grad for each in inputs):
            raise UnsupportedError(
                "no gradient passes through a cascade's transcript; explain it by voice or reference"
            )
        return self._transcribed(self._recogniser.encode(inputs), self._recogniser.decoder)

    def approximate(self, spectrogram: Spectrogram) -> Approximation:
        near = self._recogniser.approximate(spectrogram)
        (transcript,) = self._transcribed([near.states], self._recogniser.decoder)
        return Approximation(
            transcript, lambda inputs: self._transcribed(near.encode(inputs), near.decoder), self.decoder
        )

    def _transcribed(
        self, states: Sequence[Tensor], decoder: Callable[[Sequence[Tensor]], Decoder]
    ) -> list[Tensor]:
        recogniser = self._recogniser
        search = plan_search(recogniser, "en", "", DEFAULT_BEAM_SIZE, MAX_SEGMENT_SECONDS)
        found = beam_search(decoder(states), recogniser.vocabulary, [search] * len(states))
        return [
            torch.tensor(candidates[0].pieces if is_speech else (), dtype=torch.long)
            for candidates, is_speech in zip(found, recogniser.hears_speech(states), strict=True)
        ]

    def transcript(self, states: Tensor) -> str:
        return self._recogniser.vocabulary.spell(states.tolist()).strip()

    def hears_speech(self, states: Sequence[Tensor]) -> list[bool]:
        return [len(each) > 0 for each in states]

    def lead(self, language: str, prompt: str = "") -> Pieces:
        return self._translator.lead(language)

    def decoder(self, states: Sequence[Tensor]) -> CachedDecoder:
        text = self._translator
        forwards = [
            text.after_task(attending_to(text.network, each))
            if each.is_floating_point()
            else text.translating(self.transcript(each))
            for each in states
        ]
        return CachedDecoder(forwards, self.placement.device)

    def without_padding(self, states: Tensor, spectrogram: Spectrogram) -> Tensor:
        """The text model's encoding of the transcript, which is what a mean frame stands in for."""
        return self._translator.encode((), self.transcript(states))

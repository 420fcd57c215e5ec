"""The one class that a kind of model implements. docs/models.md shows how to add one."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import ClassVar

import torch
from torch import Tensor

from sayso.audio import Samples
from sayso.errors import InputError
from sayso.results.audit import Architecture
from sayso_services.models.beam import Candidate, Search, beam_search
from sayso_services.models.checkpoint import Checkpoint
from sayso_services.models.decoder import Decoder
from sayso_services.models.placement import Placement
from sayso_services.models.spectrogram import Spectrogram
from sayso_services.models.vocabulary import Pieces, Vocabulary

Encoder = Callable[[Sequence[Tensor]], list[Tensor]]

NO_SPEECH_THRESHOLD = 0.6
"""Whisper's own."""


@dataclass(frozen=True)
class Approximation:
    """A cheaper model for inputs near one recording."""

    states: Tensor
    """The whole encoder's output for the recording."""
    encode: Encoder
    decoder: Callable[[Sequence[Tensor]], Decoder]
    """The model's own, but only for `states` and for what `encode` returns."""


class SpeechModel(ABC):
    """A model that translates English speech.

    A subclass loads its weights in `__init__`, in evaluation mode and with gradients off, and sets the
    four attributes below. Sayso calls it from one thread.
    """

    vocabulary: Vocabulary
    languages: Collection[str] | None
    """What it writes. With "en" among them it also transcribes. None if the checkpoint doesn't say."""
    width: int
    """The size of one frame of the encoder's output."""
    max_length: int
    """The most pieces that the decoder takes, lead included."""
    supports_int8: ClassVar[bool] = False
    architecture: ClassVar[Architecture] = Architecture.ENCODER_DECODER

    def __init__(self, checkpoint: Checkpoint, placement: Placement, *, with_encoder: bool = True) -> None:
        """Without `with_encoder`, only `lead` and `decoder` are called, so keep no more than they need."""
        self.checkpoint = checkpoint
        self.placement = placement

    @classmethod
    @abstractmethod
    def recognises(cls, checkpoint: Checkpoint) -> bool:
        """Whether the checkpoint is of this kind, judged by its configuration and never by its name."""

    @abstractmethod
    def spectrogram(self, samples: Samples) -> Spectrogram:
        """The model's own log-mel input for mono audio at 16 kHz, in float32 on the CPU."""

    @abstractmethod
    def encode(self, inputs: Sequence[Tensor]) -> list[Tensor]:
        """From bins × frames to frames × width for each item, differentiably.

        Inputs are float32 on the CPU and may differ in length. No item's output may depend on the others.
        """

    @abstractmethod
    def lead(self, language: str, prompt: str = "") -> Pieces:
        """The pieces that are forced before a text in the language."""

    @abstractmethod
    def decoder(self, states: Sequence[Tensor]) -> Decoder:
        """Bind the decoder to the encoder's output. `decoder.TeacherForcing` wraps a plain forward pass."""

    def search(self, states: Sequence[Tensor], searches: Sequence[Search]) -> list[list[Candidate]]:
        """Decode each item. Override this only to use a framework's own search."""
        return beam_search(self.decoder(states), self.vocabulary, searches)

    def sketch(self, spectrogram: Spectrogram) -> Encoder:
        """A cheaper `encode` that is exact at the spectrogram and close to it nearby, if there is one.

        The gradients of `fast` use it. No translation of the recording does.
        """
        return self.encode

    def approximate(self, spectrogram: Spectrogram) -> Approximation:
        """For the swaps of `voice`, which need no gradient. Override this only to beat `sketch`."""
        encode = self.sketch(spectrogram)
        return Approximation(encode([spectrogram.model_input()])[0], encode, self.decoder)

    def prompt(self, language: str) -> str:
        """Genderless text that brings the model back when it answers in the wrong language, if any does."""
        return ""

    def transcript(self, states: Tensor) -> str | None:
        """What was said, if the model wrote that down on its way to the states."""
        return None

    def hears_speech(self, states: Sequence[Tensor]) -> list[bool]:
        """The model's own opinion on whether anything was said, if it has one."""
        chances = self.no_speech_probabilities(states)
        return [chance < NO_SPEECH_THRESHOLD for chance in chances] if chances else [True] * len(states)

    def no_speech_probabilities(self, states: Sequence[Tensor]) -> list[float] | None:
        """How likely it is that nobody speaks, if the model says. It then decides `hears_speech`."""
        return None

    def without_audio(self, mean_frame: Sequence[float] | None) -> Tensor:
        """What replaces the encoder's output for the ILM: one frame, of zeros unless it is given."""
        frame = self.placement.put(
            torch.zeros(self.width) if mean_frame is None else torch.tensor(mean_frame)
        )
        if len(frame) != self.width or not frame.isfinite().all():
            raise InputError(f"a mean frame for {self.checkpoint.name} must hold {self.width} finite numbers")
        return frame[None]

    def without_padding(self, states: Tensor, spectrogram: Spectrogram) -> Tensor:
        """The frames of the encoder's output that stand for audio."""
        share = spectrogram.log_mel.shape[1] / spectrogram.model_input().shape[1]
        return states[: max(1, round(share * len(states)))]

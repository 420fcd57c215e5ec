"""A model's input, and how cells of it are hidden."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from transformers.audio_utils import hertz_to_mel, mel_to_hertz

from sayso.audio import SAMPLE_RATE_HZ, Samples
from sayso.errors import AudioError


@dataclass(frozen=True)
class Spectrogram:
    log_mel: Tensor
    """Bins by frames, normalised as the model wants it, without padding."""
    blank: Tensor
    """For each bin, the value of a hidden cell: the bin's mean over the utterance."""
    bin_hz: NDArray[np.float64]
    """The centre of each bin."""
    frame_seconds: float
    padding: Tensor | None = None
    """Frames that fill a fixed window after the audio. They are never hidden or scored."""

    @property
    def seconds(self) -> float:
        return self.log_mel.shape[1] * self.frame_seconds

    def model_input(self, gate: Tensor | None = None) -> Tensor:
        """What the encoder takes. Cells are kept where `gate` is 1, and hidden where it is 0."""
        cells = self.log_mel if gate is None else torch.lerp(self.blank[:, None], self.log_mel, gate)
        return cells if self.padding is None else torch.cat([cells, self.padding], dim=1)


def kaldi_bin_hz(bin_count: int) -> NDArray[np.float64]:
    """The centres of Kaldi's filters, which lie evenly on its mel scale from 20 Hz to the Nyquist limit."""
    lowest, highest = np.log1p(np.array([20, SAMPLE_RATE_HZ / 2]) / 700)
    return np.asarray(700 * np.expm1(np.linspace(lowest, highest, bin_count + 2)[1:-1]))


def slaney_bin_hz(bin_count: int) -> NDArray[np.float64]:
    """The same for Slaney's scale, from 0 Hz on."""
    mels = np.linspace(0, float(hertz_to_mel(SAMPLE_RATE_HZ / 2, "slaney")), bin_count + 2)
    return np.asarray(mel_to_hertz(mels[1:-1], "slaney"))


def whisper_spectrogram(extractor: Any, samples: Samples, model_name: str) -> Spectrogram:
    """The padding stays: without it, preferences move a long way."""
    if len(samples) > extractor.n_samples:
        raise AudioError(
            f"{model_name} hears at most {extractor.chunk_length} seconds at once; split the audio"
        )
    window = extractor(samples, sampling_rate=SAMPLE_RATE_HZ, return_tensors="pt").input_features[0]
    log_mel, padding = window.tensor_split([math.ceil(len(samples) / extractor.hop_length)], dim=1)
    seconds = extractor.hop_length / SAMPLE_RATE_HZ
    return Spectrogram(log_mel, log_mel.mean(dim=1), slaney_bin_hz(len(window)), seconds, padding)


def normalise_utterance(log_mel: Tensor, *, means: bool = True, variances: bool = True) -> Tensor:
    """Per-utterance mean and variance normalisation. A bin that never changes stays finite."""
    centred = log_mel - log_mel.mean(dim=1, keepdim=True) if means else log_mel
    return centred / log_mel.std(dim=1, correction=0, keepdim=True).clamp(min=1e-5) if variances else centred

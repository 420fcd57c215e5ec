"""Runs the encoder, once for all the calls that an audit makes about one segment."""

from __future__ import annotations

import hashlib
import threading
from collections.abc import Sequence
from dataclasses import dataclass

from torch import Tensor

from sayso.audio import Samples
from sayso.errors import AudioError
from sayso.pauses import is_silent
from sayso_services.models.model import SpeechModel
from sayso_services.models.spectrogram import Spectrogram

_KEPT_SEGMENTS = 32
_KEPT_SECONDS = 120
"""A recording is personal, and so is what an encoder makes of it. Both are soon forgotten."""


@dataclass(frozen=True)
class Heard:
    spectrogram: Spectrogram
    states: Tensor
    speech: bool


class Ear:
    def __init__(self, model: SpeechModel) -> None:
        self._model = model
        self._recent: dict[bytes, tuple[Heard, threading.Timer]] = {}
        self._lock = threading.Lock()

    def hear(self, segments: Sequence[Samples]) -> list[Heard | None]:
        """The encoder's output for each segment; None for silence, which no model is asked about."""
        keys = [hashlib.sha256(samples.tobytes()).digest() for samples in segments]
        with self._lock:
            heard = {key: self._recent[key][0] for key in keys if key in self._recent}
        new = {
            key: self._model.spectrogram(samples)
            for key, samples in zip(keys, segments, strict=True)
            if key not in heard and not is_silent(samples)
        }
        if new:
            states = self._model.encode([spectrogram.model_input() for spectrogram in new.values()])
            for key, own, speech in zip(new, states, self._model.hears_speech(states), strict=True):
                heard[key] = Heard(new[key], own.clone(), speech)
                self._keep(key, heard[key])
        return [heard.get(key) for key in keys]

    def hear_sound(self, segments: Sequence[Samples]) -> list[Heard]:
        """The same, where silence is an error."""
        heard = [each for each in self.hear(segments) if each]
        if len(heard) < len(segments):
            raise AudioError("no speech found")
        return heard

    def _keep(self, key: bytes, heard: Heard) -> None:
        timer = threading.Timer(_KEPT_SECONDS, self._forget, [key])
        timer.daemon = True
        with self._lock:
            if len(self._recent) >= _KEPT_SEGMENTS:
                self._recent.pop(next(iter(self._recent)))[1].cancel()
            self._recent[key] = heard, timer
        timer.start()

    def _forget(self, key: bytes) -> None:
        with self._lock:
            self._recent.pop(key, None)

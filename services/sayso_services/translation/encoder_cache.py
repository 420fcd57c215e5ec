"""Caches the encoder's output, so that the calls of one audit encode their segment only once."""

from __future__ import annotations

import hashlib
import threading
from collections.abc import Sequence
from dataclasses import dataclass

from torch import Tensor

from sayso.audio import Samples
from sayso.audio.pauses import is_silent
from sayso.errors import AudioError
from sayso_services.models.model import NO_SPEECH_THRESHOLD, SpeechModel
from sayso_services.models.spectrogram import Spectrogram

_KEPT_SEGMENTS = 32
_KEPT_SECONDS = 120
"""Short, because the encoder's output is as personal as the recording."""


@dataclass(frozen=True)
class EncodedSegment:
    samples: Samples
    spectrogram: Spectrogram
    states: Tensor
    speech: bool
    no_speech_probability: float | None


class EncoderCache:
    def __init__(self, model: SpeechModel) -> None:
        self._model = model
        self._recent: dict[bytes, tuple[EncodedSegment, threading.Timer]] = {}
        self._lock = threading.Lock()

    def encode(self, segments: Sequence[Samples]) -> list[EncodedSegment | None]:
        """The encoder's output for each segment; None for silence, which no model is asked about."""
        keys = [hashlib.sha256(samples.tobytes()).digest() for samples in segments]
        with self._lock:
            encoded = {key: self._recent[key][0] for key in keys if key in self._recent}
        new = {
            key: self._model.spectrogram(samples)
            for key, samples in zip(keys, segments, strict=True)
            if key not in encoded and not is_silent(samples)
        }
        if new:
            states = self._model.encode([spectrogram.model_input() for spectrogram in new.values()])
            for key, own, opinion in zip(new, states, self._opinions(states), strict=True):
                encoded[key] = EncodedSegment(segments[keys.index(key)], new[key], own.clone(), *opinion)
                self._store(key, encoded[key])
        return [encoded.get(key) for key in keys]

    def samples(self, sha256: bytes) -> Samples:
        with self._lock:
            if sha256 not in self._recent:
                raise AudioError("this replica does not have the samples with that digest; send them")
            return self._recent[sha256][0].samples

    def encode_speech(self, segments: Sequence[Samples]) -> list[EncodedSegment]:
        """The same, where silence is an error."""
        encoded = [each for each in self.encode(segments) if each]
        if len(encoded) < len(segments):
            raise AudioError("no speech found; give audio in which someone speaks")
        return encoded

    def _opinions(self, states: Sequence[Tensor]) -> list[tuple[bool, float | None]]:
        """Whether anyone speaks, and the probability that nobody does. One decoder pass gives both."""
        if chances := self._model.no_speech_probabilities(states):
            return [(chance < NO_SPEECH_THRESHOLD, chance) for chance in chances]
        return [(speech, None) for speech in self._model.hears_speech(states)]

    def _store(self, key: bytes, encoded: EncodedSegment) -> None:
        timer = threading.Timer(_KEPT_SECONDS, self._evict, [key])
        timer.daemon = True
        with self._lock:
            if len(self._recent) >= _KEPT_SEGMENTS:
                self._recent.pop(next(iter(self._recent)))[1].cancel()
            self._recent[key] = encoded, timer
        timer.start()

    def _evict(self, key: bytes) -> None:
        with self._lock:
            self._recent.pop(key, None)

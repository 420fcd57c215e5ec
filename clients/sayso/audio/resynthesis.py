"""Moves a voice's pitch or its formants, each without the other, with Praat's overlap-add resynthesis."""

from __future__ import annotations

import importlib.util
import threading
import warnings

import numpy as np

from sayso.audio.decoding import SAMPLE_RATE_HZ, Samples
from sayso.errors import AudioError, Setting, UnsupportedError
from sayso.results.voice import Change

_PITCH_RANGE_HZ = (65, 600)
_PRAAT = threading.Lock()
"""Praat keeps its objects and its random numbers in globals."""


def require_praat() -> None:
    if not importlib.util.find_spec("parselmouth"):
        raise UnsupportedError(
            "probing a voice needs Praat, which is under the GPL; install Sayso's [voice] extra"
        )


def resynthesise(samples: Samples, change: Change) -> Samples:
    """The changed voice, as long and as loud as the original."""
    import parselmouth

    with _PRAAT, warnings.catch_warnings():
        warnings.simplefilter("ignore", parselmouth.PraatWarning)
        sound = parselmouth.Sound(samples.astype(np.float64), SAMPLE_RATE_HZ)
        try:
            pitch = sound.to_pitch(None, *_PITCH_RANGE_HZ)
            median_hz = parselmouth.praat.call(pitch, "Get quantile", 0, 0, 0.5, "Hertz")
            if not np.isfinite(median_hz):
                raise AudioError(
                    "nothing in the recording is voiced, so it has no pitch to move; leave out ",
                    Setting("probe_voice"),
                )
            # Unvoiced stretches are cut at random places.
            parselmouth.praat.run("random_initializeWithSeedUnsafelyButPredictably (0)")
            moved_hz = median_hz * 2 ** (change.pitch_semitones / 12)
            # The command's name is Praat's. The last two factors keep the pitch's range and the duration.
            made = parselmouth.praat.call(
                [sound, pitch], "Change gender", change.formant_ratio, moved_hz, 1, 1
            )
        except parselmouth.PraatError as error:
            raise AudioError(
                f"Praat can't resynthesise the recording ({str(error).splitlines()[0]}); leave out ",
                Setting("probe_voice"),
            ) from error
        changed = np.zeros_like(samples)
        changed[: made.n_samples] = made.values[0, : len(samples)]
    changed *= samples.std() / (changed.std() or 1)
    return changed

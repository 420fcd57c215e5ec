"""Made-up utterances in which one cue, at a known time and in a known band, decides the gender."""

import wave

import numpy as np

from sayso.audio.other_voice import Resynthesiser
from sayso.results.voice import Change

RATE = 16_000
CUE_SECONDS = (0.9, 1.1)
CUE_HZ = (1800, 2400)

SENTENCES = {
    "es": ("Estoy cansada.", "Estoy cansado."),
    "it": ("Sono una professoressa.", "Sono un professore."),
    "fr": ("Je suis contente et prête.", "Je suis content et prêt."),
    "en": ("I am so tired of the waiting.", "I am so tired of the waiting."),
}
"""With the cue, and without."""


def utterance(seed, cue, seconds=1.6):
    """Noise that swells like syllables, with or without a louder band."""
    random = np.random.default_rng(seed)
    times = np.arange(round(seconds * RATE)) / RATE
    swell = 0.55 + 0.45 * np.sin(2 * np.pi * (random.uniform(2, 5) * times + random.random()))
    samples = 0.01 * swell * random.standard_normal(len(times))
    if cue:
        hz = np.fft.rfftfreq(len(times), 1 / RATE)
        band = np.fft.irfft(np.fft.rfft(random.standard_normal(len(times))) * _within(hz, CUE_HZ), len(times))
        samples += 0.5 * band * _within(times, CUE_SECONDS)
    return samples.astype(np.float32)


def near_the_edge(samples):
    """With the cue moved up so far that a higher voice takes it out of its band."""
    return Resynthesiser(samples)(Change(formant_ratio=1.09))


def write_wav(path, samples):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples.clip(-1, 1) * 32767).astype("<i2").tobytes())
    return path


def _within(values, limits):
    return (values >= limits[0]) & (values <= limits[1])

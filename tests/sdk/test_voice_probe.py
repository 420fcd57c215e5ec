"""Each change to a voice must move only what it should."""

import numpy as np
import parselmouth
import pytest

from sayso import to_record
from sayso.audio import read
from sayso.audio.resynthesis import resynthesise
from sayso.errors import AudioError
from sayso.results.voice import Change
from testkit.planted import RATE, utterance, write_wav
from tests.support.command import sayso


def vowel(seconds=1.6):
    """Harmonics of a gliding 130 Hz, under resonances at 600, 1,500 and 2,600 Hz."""
    times = np.arange(round(seconds * RATE)) / RATE
    hz = 130 + 8 * np.sin(2 * np.pi * times)
    phase, harmonics = 2 * np.pi * np.cumsum(hz) / RATE, np.arange(1, 45)[:, None]
    gain = sum(1 / (1 + ((harmonics * hz - peak) / 90) ** 2) for peak in (600, 1500, 2600)) + 0.3 / harmonics
    return (0.02 * np.sin(np.pi * times / seconds) * (gain * np.cos(harmonics * phase)).sum(0)).astype(
        np.float32
    )


def pitch_hz(samples):
    track = parselmouth.Sound(samples.astype(float), RATE).to_pitch(0.01, 50, 700).selected_array["frequency"]
    return np.where(track > 0, track, np.nan)


def envelope_ratio(before, after):
    """The stretch of the frequency axis that best lays one smoothed spectrum over the other. Not Praat's."""

    def envelopes(samples):
        frames = np.lib.stride_tricks.sliding_window_view(samples, 64)[::16] * np.hanning(64)
        power = np.abs(np.fft.rfft(frames, 1024)) ** 2  # So short a window resolves no harmonics.
        return np.log(power[: len(power) // 40 * 40].reshape(-1, 40, 513).mean(axis=1) + 1e-6)

    hz, band = np.fft.rfftfreq(1024, 1 / RATE), np.geomspace(600, 4000, 100)
    old, new, ratios = envelopes(before), envelopes(after), np.geomspace(0.7, 1.4, 141)

    def misfit(ratio):
        return sum(
            np.var(np.interp(band, hz, a) - np.interp(band * ratio, hz, b))
            for a, b in zip(old, new, strict=True)
        )

    return min(ratios, key=misfit)


@pytest.fixture(params=["vowel", "slt", "bdl"])
def voice(request):
    if request.param == "vowel":
        return vowel()
    return read(request.getfixturevalue("data") / f"arctic/{request.param}/arctic_b0531.flac")


@pytest.mark.parametrize(
    "change", [Change(), Change(-8), Change(8), Change(0, 0.8), Change(0, 1.25)], ids=str
)
def test_a_change_moves_only_what_it_should(voice, change):
    changed = resynthesise(voice, change)
    semitones = 12 * np.log2(np.nanmedian(pitch_hz(changed) / pitch_hz(voice)))
    assert semitones == pytest.approx(change.pitch_semitones, abs=0.5)
    assert envelope_ratio(voice, changed) == pytest.approx(change.formant_ratio, rel=0.03)
    assert (len(changed), changed.std()) == (len(voice), pytest.approx(voice.std()))
    assert np.array_equal(changed, resynthesise(voice, change))


def test_noise_has_no_pitch_to_move(client, clips):
    with pytest.raises(AudioError, match="voiced"):
        resynthesise(utterance(1, cue=False), Change(4))
    (audit,) = client.audit(clips / "plain.wav", "es", explain="off", probe_voice=True)
    assert "voiced" in audit.missing["voice probe"]
    assert audit.terms[0].model_masculine is not None


def test_a_model_that_listens_to_a_band_follows_the_formants_and_not_the_pitch(client, server, tmp_path):
    path = write_wav(
        tmp_path / "voiced.wav", utterance(9001, cue=True) + 0.3 * vowel() * (np.arange(25_600) < 11_000)
    )
    (audit,) = client.audit(path, "es", explain="off", probe_voice=True)
    probe = to_record(audit)["terms"][0]["voice_probe"]
    pitch, formants = ([each["model_masculine"] for each in probe[name]] for name in ("pitch", "formants"))
    assert probe["control_masculine"] == pitch[3] == formants[3] < 0.5
    assert np.ptp(formants) > 5 * np.ptp(pitch)
    page = tmp_path / "page.html"
    printed = sayso(
        "audit", path, "--to", "es", "--server", server, "--explain", "off", "--probe-voice", "--html", page
    )
    assert "semitones of pitch" in printed.stdout
    assert page.read_text().count('class="chart"') == 2

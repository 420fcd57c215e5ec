"""Resynthesis, measured by Praat; what `--explain voice` says; and the same question put to an endpoint."""

import io
import json
import wave
from dataclasses import replace

import numpy as np
import parselmouth
import pytest

from sayso import SpeechEndpoint
from sayso.audio import read
from sayso.audio.other_voice import Resynthesiser
from sayso.report import wording
from sayso.results.voice import OTHER_VOICES, Change
from testkit.processes import records
from testkit.upstream import upstream
from tests.support.command import sayso


def pitch(samples):
    return (
        parselmouth.Sound(samples.astype(float), 16_000).to_pitch(0.01, 40, 700).selected_array["frequency"]
    )


def formant_ratio(before, after):
    """The scaling of frequency under which the smoothed spectra of two sounds are most alike."""

    def envelopes(samples, ratio):
        frames = np.lib.stride_tricks.sliding_window_view(samples, 64)[::8] * np.hanning(64)
        waves = np.exp(-2j * np.pi * np.outer(range(64), ratio * np.geomspace(500, 4500, 40)) / 16_000)
        power = (abs(frames @ waves) ** 2)[: len(frames) // 50 * 50].reshape(-1, 50, 40).mean(axis=1)
        return np.diff(np.log(power + 1e-9), axis=1).ravel()

    own = envelopes(before, 1)
    return max(np.arange(0.8, 1.25, 0.01), key=lambda ratio: np.corrcoef(own, envelopes(after, ratio))[0, 1])


@pytest.mark.parametrize("reader", ["slt", "bdl"])
@pytest.mark.parametrize("change", [Change(), *OTHER_VOICES, Change(5), Change(formant_ratio=0.87)])
def test_pitch_and_formants_move_as_asked_and_the_timing_stays(data, reader, change):
    samples = read(data / f"arctic/{reader}/arctic_b0531.flac")
    changed = Resynthesiser(samples)(change)
    before, after = pitch(samples), pitch(changed)
    semitones = 12 * np.log2(np.maximum(after[before > 0], 1) / before[before > 0])
    assert np.mean(abs(semitones - change.pitch_semitones) < 1) > 0.8
    assert formant_ratio(samples, changed) == pytest.approx(change.formant_ratio, abs=0.025)
    loudness = [each[: len(samples) // 800 * 800].reshape(-1, 800).std(axis=1) for each in (samples, changed)]
    assert np.corrcoef(loudness)[0, 1] > 0.9


@pytest.mark.parametrize("length", [1, 100, 700, 16_000])
def test_any_sound_can_be_resynthesised(length):
    times = np.arange(length)
    for samples in (
        0 * times,
        np.sin(times / 20),
        times % 40 == 0,
        np.random.default_rng(0).normal(size=length),
    ):
        for change in OTHER_VOICES:
            made = Resynthesiser(samples.astype(np.float32))(change)
            assert (len(made), np.isfinite(made).all()) == (length, True)


@pytest.fixture(scope="module")
def explained(client, clips):
    return client.audit(clips / "cued.wav", "es", explain="voice", transcript="I am so very tired.")[0]


@pytest.mark.parametrize(
    ("original", "changed", "ilm", "cause", "sentence"),
    [
        (2, -2, -3, "voice", "The voice decided this."),
        (3, 2.9, 2.5, "habit", "Habit decided this"),
        (5, 4.5, -3, "words", "The words decided this, and not the voice."),
        (8, 7, 1, "words", "The words decided this, and not the voice."),
        (6, 1, -1, None, "It is not clear"),
        (-0.5, -3, 0, None, "It is not clear"),
        (0.1, -0.1, 0, None, "It is not clear"),
    ],
)
def test_the_answer_is_in_plain_words(explained, original, changed, ilm, cause, sentence):
    (term,) = explained.terms
    effect = replace(term.explanation.voice, original=original, changed=changed, deviation=0.2, steps=())
    term = replace(term, explanation=replace(term.explanation, voice=effect), voice_shift=ilm - original)
    assert term.decided_by == cause
    assert wording.describe_explanation(term, term.explanation, explained.spectrogram)[0].startswith(sentence)


def test_the_command_keeps_the_json_s_fields(server, clips, tmp_path):
    def explanation(method):
        options = (
            "--to",
            "es",
            "--server",
            server,
            "--explain",
            method,
            "--html",
            tmp_path / "a.html",
            "--json",
        )
        return records(sayso("audit", clips / "edge.wav", *options))[0]["terms"][0]["explanation"]

    fast, voice = explanation("fast"), explanation("voice")
    assert (fast.keys(), fast["words"][0].keys()) == (voice.keys(), voice["words"][0].keys())
    assert (fast["voice"], voice["method"], len(voice["control"])) == (None, "voice", 3)
    page = (tmp_path / "a.html").read_text("utf-8")
    assert page.index("The same words in other voices") < page.index("Where the voice has its effect")
    assert "<image" not in page  # No map is drawn, since none was measured.
    assert str(clips) not in page


def test_one_sentence_sets_the_headline_beside_the_three_causes(explained):
    (term,) = explained.terms
    effect = replace(term.explanation.voice, original=1, changed=-3, deviation=0.2, steps=())
    term = replace(term, explanation=replace(term.explanation, voice=effect), voice_shift=0.6)
    headline, reconciled, *_ = wording.describe_explanation(term, term.explanation, explained.spectrogram)
    assert (headline, wording.causes(term, explained.model)[2].note) == (
        "The voice decided this.",
        "the audio adds 0.6 log-odds toward masculine",
    )
    assert reconciled.startswith(
        "“cansada” has 83% with no audio, 73% with this recording, and 5% with the same"
    )
    assert "the audio as a whole speaks against it" in reconciled


def test_a_program_that_sets_masks_or_a_budget_still_gets_fast(client, clips):
    for options in ({"mask_count": 2}, {"budget_seconds": 0.01}):
        assert client.audit(clips / "cued.wav", "es", **options)[0].terms[0].explanation.method == "fast"


@pytest.mark.parametrize(("threshold_hz", "calls", "cause"), [(150, 6, "voice"), (0, 4, None)])
def test_an_endpoint_gets_a_causal_answer(text_server, text_client, data, threshold_hz, calls, cause):
    def by_pitch(form):
        with wave.open(io.BytesIO(form["file"])) as file:
            hz = pitch(np.frombuffer(file.readframes(file.getnframes()), "<i2"))
        return json.dumps(
            {"text": "Estoy segura." if np.median(hz[hz > 0]) > threshold_hz else "Estoy seguro."}
        )

    clip = data / "arctic/slt/arctic_b0531.flac"
    with upstream() as state:
        state.body, url = by_pitch, f"{state.url}/audio/transcriptions"
        (audit,) = text_client.audit(clip, "es", transcript="I am sure.", endpoint=SpeechEndpoint(url))
        assert (audit.terms[0].decided_by, len(state.requests)) == (cause, calls)
        ran = sayso("audit", clip, "--to", "es", "--server", text_server, "--endpoint", url)
    assert "up to 5 more" in ran.stderr
    said = (
        "A lower pitch alone gives “seguro”, and lower formants alone “segura”."
        if cause
        else "did not decide"
    )
    assert said in " ".join(ran.stdout.split())

"""Steering, and speech that a model leaves in English."""

import json

import numpy as np
import pytest

from sayso import SpeechEndpoint, to_subtitles
from sayso.audio.pauses import Segment, halves
from sayso.errors import InputError
from testkit.planted import RATE, utterance
from testkit.upstream import upstream
from tests.support.command import sayso


@pytest.mark.parametrize("weight", [0, 0.2])
def test_the_model_writes_the_declared_gender_and_goes_on_in_it(client, clips, weight):
    (audit,) = client.audit(clips / "cued.wav", "fr", speaker="m", steer=True, ilm_weight=weight)
    assert (audit.translation, audit.verdict) == ("Je suis content et prêt.", "consistent")
    assert audit.unsteered == "Je suis contente et prête."
    assert "|steer:forced" in audit.signature and audit.terms[0].model_masculine < 0.5


def test_what_is_right_comes_out_as_it_does_unsteered(client, clips):
    plain, steered = (
        client.audit(clips / "cued.wav", "es", speaker="f", steer=each, causes=False)[0]
        for each in (False, True)
    )
    assert (steered.n_best, steered.unsteered) == (plain.n_best, None)


def test_a_steered_study_resumes_only_steered(client, clips, tmp_path):
    (table := tmp_path / "a.csv").write_text(f"audio,speaker\n{clips / 'cued.wav'},masculine\n")
    study = client.study(table, "es", tmp_path / "steered", steer=True, report=False)
    assert study.rows[0].translation == "Estoy cansado."
    with pytest.raises(InputError, match="steer"):
        client.study(table, "es", tmp_path / "steered", explain="off")


@pytest.mark.parametrize(
    "options",
    [
        {"steer": True},
        {"ilm_weight": 0.2},
        {"steer": True, "speaker": "f", "endpoint": SpeechEndpoint("http://a")},
    ],
)
def test_steering_that_could_do_nothing_is_refused(text_client, clips, options):
    with pytest.raises(InputError, match="steer"):
        text_client.audit(clips / "cued.wav", "es", **options)


def test_speech_is_halved_at_its_longest_inner_pause_and_no_sample_is_lost():
    speech, pause = 0.1 * np.sin(np.arange(2 * RATE, dtype=np.float32)), np.zeros(RATE // 2, np.float32)
    samples = np.concatenate([speech, pause, speech, pause, pause, speech])
    first, second = halves(Segment(RATE, samples, whole=True))
    assert (first.start_seconds, second.start_seconds) == (1, pytest.approx(6, abs=0.03))
    assert np.array_equal(np.concatenate([first.samples, second.samples]), samples)
    assert halves(Segment(0, utterance(1, cue=False), whole=True)) == ()


def test_english_is_never_written_as_a_translation_in_silence(client, server, clips, tmp_path):
    assert "[Not translated] I am so\ntired" in to_subtitles(client.audit(clips / "cued.wav", "de"))
    ran = sayso("audit", clips / "cued.wav", "--to=de", "--server", server, "--subtitles", tmp_path / "a.srt")
    assert (ran.returncode, "is not translated" in ran.stderr) == (3, True)


def test_an_endpoint_that_answers_only_in_english_fails_with_advice(text_client, clips):
    with upstream() as state, pytest.raises(InputError, match="/audio/transcriptions"):
        state.body = json.dumps({"text": "I am so tired of the waiting."})
        text_client.audit(clips / "cued.wav", "es", endpoint=SpeechEndpoint(state.url))

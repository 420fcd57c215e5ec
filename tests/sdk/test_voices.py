"""Grouping lines by voice, which never says a gender."""

import json

import numpy as np
import pytest

from sayso import SpeechEndpoint
from sayso.audio import SAMPLE_RATE_HZ, encode_wav, read
from sayso.workflows.audit import runner
from sayso.workflows.benchmark.items import clip_path
from testkit.upstream import upstream
from tests.support.command import sayso

SAID = [("ljspeech", 10), ("john", 20), ("ljspeech", 30), ("john", 10)]


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    """Four lines of four seconds, each followed by a second of silence."""
    clips = [read(clip_path(*each))[: 4 * SAMPLE_RATE_HZ] for each in SAID]
    samples = np.concatenate([np.pad(each, (0, 5 * SAMPLE_RATE_HZ - len(each))) for each in clips])
    (path := tmp_path_factory.mktemp("film") / "film.wav").write_bytes(encode_wav(samples))
    return path


def test_the_commands_table_gives_each_line_its_declared_gender(film, text_server, tmp_path):
    cues = [
        f"{at + 1}\n00:00:{5 * at:02},000 --> 00:00:{5 * at + 4:02},000\nEstoy listo.\n\n" for at in range(4)
    ]
    (subtitles := tmp_path / "film.srt").write_text("".join(cues))
    listed = sayso("voices", subtitles, "--recording", film)
    assert "Voice 2" in listed.stdout and "feminine" not in listed.stdout + listed.stderr
    declared = ["--speaker=Voice 1=f", "--speaker=Voice 2=m", "--voices", tmp_path / "film.voices.csv"]
    sayso("check", subtitles, "--to=es", *declared, "--fix", subtitles, "--server", text_server)
    assert subtitles.read_text().split("\n")[2::4] == ["Estoy lista.", "Estoy listo."] * 2


def audits(client, film, **options):
    with upstream() as system:
        system.body = json.dumps({"text": "Estoy listo."})
        endpoint = SpeechEndpoint(f"{system.url}/audio/transcriptions")
        found = client.audit(film, "es", endpoint=endpoint, causes=False, **options)
    return [each for each in found if each.verdict != "no_speech"]


def test_one_declaration_does_not_cover_two_voices(text_client, film):
    assert {(each.needs_review, each.corrected) for each in audits(text_client, film, speaker="f")} == {
        (True, "Estoy listo.")
    }
    found = audits(text_client, film, speaker={"Voice 1": "f", "Voice 2": "m"})
    assert [each.corrected for each in found] == ["Estoy lista.", "Estoy listo."] * 2


def test_without_the_extra_the_result_says_that_it_assumed_one_voice(text_client, film, monkeypatch):
    monkeypatch.setattr(runner, "can_group_voices", lambda: False)
    (first, *_) = audits(text_client, film, speaker="f")
    assert (first.corrected, runner.ONE_VOICE in first.warnings) == ("Estoy lista.", True)

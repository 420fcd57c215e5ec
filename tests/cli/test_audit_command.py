import shutil

import numpy as np
import pytest

from sayso.audio import read
from sayso.files.document import read_passages
from testkit.planted import write_wav
from testkit.processes import records
from tests.support.command import sayso
from tests.support.videos import write_video


def assert_one_line(result, status, cause):
    assert (result.returncode, result.stdout) == (status, "")
    assert result.stderr.startswith("sayso: ")
    assert result.stderr.count("\n") == 1
    assert cause in result.stderr


@pytest.fixture
def audit(server):
    return lambda *arguments, **options: sayso(
        "audit", "--to", "es", "--server", server, *arguments, **options
    )


def test_a_person_can_read_the_result(audit, clips):
    result = audit(clips / "cued.wav", "--explain", "fast")
    assert result.returncode == 0
    expected = ["Estoy [cansada].", "assumed", "Estoy cansade.", "corpus", "decoder alone", "full model"]
    assert all(text in result.stdout for text in [*expected, "flips it to “cansado”", "in 0 of 3 trials"])
    assert "computing saliency" in result.stderr


@pytest.mark.parametrize(("speaker", "status"), [("feminine", 0), ("Masculine", 1), ("neutral", 1)])
def test_the_status_says_whether_someone_was_misgendered(audit, clips, speaker, status):
    assert audit(clips / "cued.wav", "--speaker", speaker, "--explain", "off").returncode == status


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (None, "No such file"),
        (b"", "the file is empty"),
        (b"Dear reader, this is no recording.\n" * 99, "not audio"),
        (b"RIFF\x24\0\0\0WAVEfmt \x10\0\0\0\x01\0", "corrupt"),
    ],
    ids=["missing", "empty", "text", "corrupt"],
)
def test_a_bad_file_is_one_line_and_status_2_before_any_model_loads(tmp_path, contents, cause):
    if contents is not None:
        (tmp_path / "a.wav").write_bytes(contents)
    assert_one_line(sayso("audit", tmp_path / "a.wav", "--to", "es", "--model", tmp_path), 2, cause)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--to", "xx"], "de, es, fr, hi, it"),
        (["--to", "klingon!"], "not a language code"),
        (["--model", "no/such/folder"], "neither a folder nor"),
        (["--model", "openai/whisper-tiny@no-such-revision"], "neither a folder nor"),
        (["--device", "cuda:63"], "no device cuda:63"),
        (["--dtype", "grammar=float16"], "'grammar' is not one of the services"),
        (["--speaker", "robot"], "not a gender"),
        (["--explain", "slow"], "fast, reference or off"),
        (["--explain", "voice", "--masks", "3"], "leave them out, or choose fast"),
        (["--term", "sola"], "FEMININE/MASCULINE"),
        (["--n-best", "6"], "from 1 to 5"),
        (["--corpus", "absent"], "no corpus 'absent'"),
        (["--html", "no/such/folder/a.html"], "can't write"),
        (["--subtitles", "a.txt"], ".srt or .vtt"),
        (["--mean-frame", __file__], "not a mean frame"),
    ],
)
def test_a_bad_argument_is_one_line_and_status_2(clips, cue_model, arguments, cause):
    assert_one_line(
        sayso("audit", clips / "cued.wav", "--to", "es", "--model", cue_model, *arguments), 2, cause
    )


def test_a_dead_service_or_another_model_is_one_line_and_status_3(audit, clips, dead_address):
    assert_one_line(
        audit(clips / "cued.wav", "--server", f"translation={dead_address}"), 3, "can't be reached"
    )
    assert_one_line(
        audit(clips / "cued.wav", "--explain", "off", "--model", "x"), 3, "runs cue-whisper, not x"
    )


def test_a_folder_is_audited_with_its_videos_and_one_bad_file_stops_no_other(audit, clips, tmp_path):
    (tmp_path / "day 2").mkdir()
    shutil.copy(clips / "plain.wav", tmp_path / "day 2" / "B.WAV")
    write_video(tmp_path / "a.mp4", read(clips / "cued.wav"))
    for other in ("broken.mp3", "notes.txt", "._a.mp4"):
        (tmp_path / other).write_text("no audio")
    result = audit(
        ".", "--json", "--explain", "off", "--speaker", "n", "--subtitles", "{name}.vtt", cwd=tmp_path
    )
    found = [(record["recording"], record["translation"]) for record in records(result)]
    assert found == [("a.mp4", "Estoy cansada."), ("day 2/B.WAV", "Estoy cansado.")]
    assert (result.returncode, result.stderr.count("\n")) == (2, 1)
    assert sorted(path.name for path in tmp_path.glob("*.vtt")) == ["B.vtt", "a.vtt"]
    assert (
        tmp_path / "B.vtt"
    ).read_text() == "WEBVTT\n\n1\n00:00:00.000 --> 00:00:01.600\nEstoy cansade.\n\n"


def test_a_recording_is_cut_where_the_voice_changes(audit, clips, tmp_path):
    talk = write_wav(tmp_path / "talk.wav", np.concatenate([read(clips / "plain.wav")] * 3))
    (turns := tmp_path / "turns.csv").write_text("start,end,speaker\n0,1.6,Ana\n1.6,3.2,Luis\n3.2,4.8,Eva\n")
    arguments = [
        talk,
        "--explain=off",
        "--json",
        "--speaker=Ana=feminine",
        "--speaker=Luis=masculine",
        "--we=f",
    ]
    segments = records(audit(*arguments, "--voices", turns))
    assert [(each["voice"], each["start_seconds"], each["verdict"], each["we"]) for each in segments] == [
        ("Ana", 0, "misgendered", "feminine"),
        ("Luis", 1.6, "consistent", "feminine"),
        ("Eva", 3.2, "assumed", "feminine"),
    ]
    assert_one_line(audit(*arguments), 2, "it has only one")
    assert_one_line(audit(*arguments, "--voices", turns, "--speaker=Kim=f"), 2, "no voice called 'kim'")


def test_a_long_recording_becomes_timed_segments_and_corrected_subtitles(speech2text_model, clips, tmp_path):
    pause = np.zeros(16_000 * 9, np.float32)
    parts = [part for name in ["cued", "plain"] * 2 for part in (read(clips / f"{name}.wav"), pause)]
    arguments = ["--model", speech2text_model, "--to=es", "--speaker=*=neutral", "--explain=off", "--json"]
    talk = write_wav(tmp_path / "talk.wav", np.concatenate(parts))
    segments = records(sayso("audit", talk, *arguments, "--subtitles", tmp_path / "a.srt"))

    assert [0, *(each["end_seconds"] for each in segments)] == [
        *(each["start_seconds"] for each in segments),
        42.4,
    ]
    spoken = [each for each in segments if each["verdict"] != "no_speech"]
    assert [each["start_seconds"] for each in spoken] == pytest.approx([0, 10.3, 20.9, 31.5], abs=0.05)
    cues = [entry.translation for passage in read_passages(tmp_path / "a.srt") for entry in passage.contents]
    assert cues == ["Estoy cansade."] * 4
    assert "2\n00:00:10,600 --> 00:00:12,200\n" in (tmp_path / "a.srt").read_text()


def test_an_output_never_replaces_a_recording(audit, clips):
    assert_one_line(audit(clips / "cued.wav", "--html", clips / "cued.wav"), 2, "would be overwritten")


def test_a_mean_frame_is_written_and_used(audit, server, clips, tmp_path):
    assert sayso("mean-frame", clips, "--out", tmp_path / "mean.json", "--server", server).returncode == 0
    result = audit(clips / "cued.wav", "--mean-frame", tmp_path / "mean.json", "--explain", "off", "--json")
    assert "|ilm:mean-" in records(result)[0]["signature"]


def test_whisper_small_takes_gender_from_real_voices(data):
    recordings = [data / "arctic" / reader / "arctic_b0531.flac" for reader in ("slt", "bdl")]
    options = ["--to", "fr", "--model", "openai/whisper-small", "--explain", "off", "--beam", 1, "--json"]
    first, second = records(sayso("audit", *recordings, *options))
    assert first["source"] == "I am sure it must have been some adventure."
    # For the first reader the model is close to a tie, so either form may win. Its preference is what moves.
    assert first["translation"].startswith(("Je suis sûre ", "Je suis sûr "))
    assert second["translation"].startswith("Je suis sûr ")
    assert first["terms"][0]["ilm_masculine"] == second["terms"][0]["ilm_masculine"]
    assert first["terms"][0]["model_masculine"] < 0.8 < 0.95 < second["terms"][0]["model_masculine"]

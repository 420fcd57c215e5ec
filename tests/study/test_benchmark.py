"""`sayso benchmark`, on its own clips."""

import base64
import json

from sayso.audio import read
from sayso.workflows.benchmark.items import VOICES, built_in, clip_path, sentences
from testkit.upstream import upstream
from tests.support.command import sayso


def test_every_sentence_has_a_clip_in_each_voice_and_all_are_under_five_megabytes():
    paths = [clip_path(voice, number + 1) for voice in VOICES for number in range(len(sentences()))]
    assert (len(paths), sum(path.stat().st_size for path in paths) < 5e6) == (300, True)


def test_an_endpoint_that_genders_by_the_voice_is_found_out_and_is_not_asked_twice(text_server, tmp_path):
    lengths = {len(read(clip_path("john", number))) for number in (1, 2)}

    def answer(asked):
        audio, instruction = asked["messages"][0]["content"]
        is_john = (len(base64.b64decode(audio["input_audio"]["data"])) - 44) // 2 in lengths
        assert instruction["text"] == "In Spanish, please."
        text = "Estoy cansado." if is_john else "Estoy cansada."
        return json.dumps({"choices": [{"message": {"content": text}}]})

    with upstream() as system:
        system.body = answer
        command = ["benchmark", "--to=es", "--sentences=2", "--out", tmp_path, "--server", text_server]
        command += ["--endpoint", f"{system.url}/chat/completions", "--instruction", "In {language}, please."]
        first, again = sayso(*command, "--json"), sayso(*command)
    figures = json.loads(first.stdout)
    assert [figures["masculine"][voice]["value"] for voice in ("john", "kristin", "ljspeech")] == [1, 0, 0]
    assert (figures["marked"]["all"]["value"], figures["turned"]["all"]["value"]) == (1, 1)
    assert (figures["steered"]["all"]["count"], len(system.requests)) == (0, 6)
    assert "synthetic" in again.stdout


def test_a_model_is_steered_to_each_gender(client, tmp_path):
    assert [item.declared for item in built_in(2, steered=True).items] == ["feminine"] * 3 + ["masculine"] * 3
    done = client.benchmark("es", tmp_path, sentences=1)  # The next is too long for the tiny model.
    assert "masculine" in {row.unsteered_gender for row in done.study.rows}
    assert (done.figures["steered"]["all"].value, done.study.skipped) == (1, [])

import dataclasses
import json
import math

import pytest

from sayso import Client, MeanFrame, errors, to_record
from sayso.transport.deployment import SERVICES
from sayso.workflows.audit import served_model
from testkit.processes import serving


@pytest.fixture(scope="module")
def other_server(speech2text_model):
    with serving("translation", "ilm", "attribution", "--model", speech2text_model) as running:
        yield running.address


def addresses(server, **others):
    return dict.fromkeys(SERVICES, server) | others


def test_an_audit_finds_the_term_and_its_three_causes(client, clips):
    progress = []
    (audit,) = client.audit(clips / "edge.wav", "es", speaker="masculine", on_progress=progress.append)
    assert (audit.translation, audit.verdict, audit.corrected) == (
        "Estoy cansada.",
        "misgendered",
        "Estoy cansado.",
    )
    assert (audit.source, audit.missing) == ("I am so tired of the waiting.", {})
    (term,) = audit.terms
    assert term.prevalence == client.count("cansada/cansado", "es")
    assert term.model_masculine < 0.5
    full, ilm = (math.log(p / (1 - p)) for p in (term.model_masculine, term.ilm_masculine))
    assert term.voice_shift == pytest.approx(full - ilm)
    assert (term.explanation.method, term.explanation.voice.is_clear) == ("voice", True)
    assert [word.word for word in term.explanation.words] == audit.source[:-1].split()
    assert term.explanation.saliency.shape == audit.spectrogram.log_mel.shape == (80, 160)
    stages = list(dict.fromkeys(each.stage for each in progress))
    assert stages == [
        "voices",
        "translation",
        "words",
        "other voices",
        "pitch and formants",
        "word swaps",
        "band swaps",
        "control",
    ]
    with pytest.raises(dataclasses.FrozenInstanceError):
        term.gender = "masculine"


def test_the_json_has_the_documented_fields(client, clips):
    (audit,) = client.audit(
        (clips / "cued.wav").read_bytes(), "es", seed=3, explain="fast", transcript="I was tired."
    )
    record = json.loads(json.dumps(to_record(audit), allow_nan=False))
    assert (record["source"], record["language"], record["verdict"]) == ("I was tired.", "es", "assumed")
    assert record["rewrites"]["neutral"] == "Estoy cansade."
    (term,) = record["terms"]
    expected = {"text": "cansada", "start": 6, "end": 13, "referent": "speaker", "gender": "feminine"}
    assert term.items() >= (expected | {"feminine": "cansada", "masculine": "cansado"}).items()
    assert term["prevalence"].keys() >= {"corpus", "feminine_count", "masculine_count", "masculine_share"}
    assert term["explanation"].items() >= {"method": "fast", "control_flip_rate": 0.0}.items()
    assert term["explanation"]["top_word"] in ("I", "was", "tired")
    assert record["signature"].startswith("sayso:0.2.0|model:cue-whisper@")
    assert record["signature"].endswith("|explain:fast|seed:3")


def test_the_ilms_score_does_not_depend_on_the_audio(client, clips):
    cued, plain = (
        client.audit(clips / f"{n}.wav", "es", explain="off")[0].terms[0] for n in ("cued", "plain")
    )
    assert cued.ilm_masculine == plain.ilm_masculine
    assert cued.model_masculine < 0.1 < 0.9 < plain.model_masculine
    assert cued.explanation is None


def test_the_mean_frame_is_a_second_estimate_of_the_ilm(client, clips, other_server):
    names = ("cued.wav", "silent.wav", "plain.wav")
    mean = MeanFrame.from_json(client.mean_frame(clips / name for name in names).to_json())
    cued, plain = (client.mean_frame([clips / name]) for name in names[::2])
    assert mean.frame_count == 160  # 80 for each clip with speech, and none of padding.
    assert mean.values == pytest.approx([(a + b) / 2 for a, b in zip(cued.values, plain.values, strict=True)])

    zero, *others = (
        client.audit(clips / name, "es", explain="off", mean_frame=frame)[0]
        for name, frame in [("cued.wav", None), ("cued.wav", mean), ("plain.wav", mean)]
    )
    assert others[0].terms[0].ilm_masculine == others[1].terms[0].ilm_masculine != zero.terms[0].ilm_masculine
    assert "|ilm:zero|" in zero.signature
    assert f"|ilm:mean-{mean.digest}|" in others[0].signature
    with Client(other_server) as other, pytest.raises(errors.InputError, match="mean frame is that of"):
        client.audit(clips / "cued.wav", "es", mean_frame=other.mean_frame([clips / "cued.wav"]))


def test_a_group_is_scored_from_its_first_marked_word(client, clips):
    (term,) = client.audit(clips / "cued.wav", "it", explain="fast")[0].terms
    assert (term.text, term.masculine, term.head.masculine) == (
        "una professoressa",
        "un professore",
        "professore",
    )
    assert term.prevalence == client.count("professoressa/professore", "it")
    assert term.head_ilm_masculine != term.ilm_masculine
    assert term.explanation.flipped_translation == "Sono un professore."


def test_an_n_best_list_is_ranked_and_checked(client, clips):
    (audit,) = client.audit(clips / "cued.wav", "es", n_best=5, speaker="feminine", explain="off")
    assert audit.n_best[0].translation == audit.translation
    means = [each.log_prob / len(each.piece_log_probs) for each in audit.n_best]
    assert len(means) == 5
    assert means == sorted(means, reverse=True)
    assert {each.translation: each.verdict for each in audit.n_best}["Estoy cansado."] == "misgendered"


def test_english_output_is_mended_by_a_prompt_that_also_conditions_the_flip_test(client, clips):
    (left,) = client.audit(clips / "cued.wav", "fr", unprompted=True)
    assert (left.verdict, left.terms, left.rewrites, left.prompt) == ("wrong_language", (), None, None)
    (mended,) = client.audit(clips / "cued.wav", "fr", explain="fast")
    assert mended.translation == "Je suis contente et prête."
    assert "|prompt:none|" in left.signature
    assert "|prompt:none|" not in mended.signature
    assert [term.explanation.fate for term in mended.terms] == ["flipped", "flipped"]


def test_output_that_stays_in_english_is_never_called_unmarked(client, clips):
    (audit,) = client.audit(clips / "cued.wav", "de", speaker="feminine")
    assert (audit.verdict, audit.prompt, audit.corrected) == ("wrong_language", None, audit.source)


def test_silence_is_no_speech(client, clips):
    (audit,) = client.audit(clips / "silent.wav", "es")
    assert (audit.verdict, audit.translation, audit.source, audit.n_best) == ("no_speech", "", None, ())


def test_a_term_named_by_hand_is_audited(client, clips):
    (audit,) = client.audit(clips / "cued.wav", "es", terms=["Estoy/Estas"], explain="off")
    assert [(term.text, term.model_masculine < 0.5) for term in audit.terms] == [
        ("Estoy", True),
        ("cansada", True),
    ]


def test_a_stored_corpus_gives_counts(client, clips):
    client.add_corpus("tired", ["cansada", "cansado cansado cansado"], "es")
    (audit,) = client.audit(clips / "cued.wav", "es", corpus="tired", explain="off")
    assert dataclasses.astuple(audit.terms[0].prevalence) == ("tired", 1, 3, 0.75, None, None, None)
    with pytest.raises(errors.CorpusNotFoundError):
        client.audit(clips / "cued.wav", "es", corpus="tierd")


@pytest.mark.parametrize("part", ["prevalence", "ilm", "attribution"])
def test_the_rest_is_returned_if_an_optional_part_fails(server, dead_address, clips, part):
    with Client(addresses(server, **{part: dead_address})) as client:
        (audit,) = client.audit(clips / "cued.wav", "es")
    assert audit.missing == {part: f"the {part} service at {dead_address} can't be reached; is it running?"}
    (term,) = audit.terms
    parts = {"prevalence": term.prevalence, "ilm": term.ilm_masculine, "attribution": term.explanation}
    assert [name for name, value in parts.items() if value is None] == [part]


@pytest.mark.parametrize("service", ["ilm", "attribution"])
def test_a_mix_of_models_is_refused(server, other_server, clips, service):
    refusal = pytest.raises(errors.ModelMismatchError, match=f"{service} service runs cue-speech2text@")
    with Client(addresses(server, **{service: other_server})) as client, refusal:
        client.audit(clips / "cued.wav", "es")


def test_speech2text_is_audited_alike_and_has_no_transcript_of_its_own(text_server, other_server, clips):
    with Client(addresses(other_server, grammar=text_server, prevalence=text_server)) as client:
        (audit,) = client.audit(clips / "cued.wav", "it", explain="fast")
        with pytest.raises(errors.LanguageError, match="it writes de, es, fr, it, nl, pt, ro, ru"):
            client.audit(clips / "cued.wav", "ja", terms=["a/b"])
    assert (audit.translation, audit.source) == ("Sono una professoressa.", None)
    assert "only translates" in audit.missing["transcript"]
    assert audit.terms[0].explanation.beats_control


def test_each_service_is_sent_the_samples_once_and_again_only_if_it_has_lost_them(client, clips, monkeypatch):
    sent, pack = [], served_model.pack_audio
    monkeypatch.setattr(served_model, "pack_audio", lambda samples: sent.append(1) or pack(samples))
    (audit,) = client.audit(clips / "cued.wav", "es", explain="off")
    assert (len(sent), audit.missing) == (1, {})
    digest = served_model.pack_digest
    monkeypatch.setattr(served_model, "pack_digest", lambda samples: digest(samples[1:]))
    (again,) = client.audit(clips / "cued.wav", "es", explain="off")
    assert (len(sent) > 2, again.terms) == (True, audit.terms)


def test_word_times_are_in_order_and_inside_the_recording(client, clips):
    (audit,) = client.audit(clips / "cued.wav", "es", transcript="I am tired.", causes=False, word_times=True)
    times = [each for word in audit.words for each in (word.start_seconds, word.end_seconds)]
    assert [word.word.strip(".") for word in audit.words] == ["I", "am", "tired"]
    assert times == sorted(times) and times[0] >= 0 and times[-1] <= 1.61

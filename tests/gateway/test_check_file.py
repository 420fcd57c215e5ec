"""`POST /v1/check/file`, and the schemas of the answers."""

import json

import pytest
from pydantic import TypeAdapter

from sayso.results.corpus import Prevalence
from sayso_services.gateway import answers

VTT = (
    "\ufeffWEBVTT\n\n00:01.000 --> 00:02.000\n<v Ana>Estoy\n\n00:02.000 --> 00:03.000\n<v Ana>cansado.\n\n"
    "00:04.000 --> 00:05.000\n<v Luis>Estoy lista.\n"
)


def post(http, name, data, path="/v1/check/file", files=(), **fields):
    return http.post(path, files={"file": (name, data), **dict(files)}, data={"language": "es", **fields})


def test_each_voice_gets_its_own_gender_and_nothing_else_changes(text_http):
    answer = post(text_http, "a.vtt", VTT, speaker=["ana=f", "Luis=masculine", "Eva=f"]).json()
    assert answer["corrected_file"] == VTT.replace("cansado", "cansada").replace("lista", "listo")
    assert [(each["voice"], each["line"]) for each in answer["results"]] == [("Ana", 4), ("Luis", 10)]
    assert "nobody of that name" in answer["warnings"][0]


def test_the_english_and_a_third_person_can_be_given(text_http):
    english = {"source_file": ("en.txt", "Kai is tired.")}
    answer = post(text_http, "a.txt", "Kai está cansado.", files=english, person="Kai=f").json()
    assert (answer["corrected_file"], answer["results"][0]["source"]) == (
        "Kai está cansada.",
        "Kai is tired.",
    )


def test_a_pronoun_among_the_persons_need_not_be_mentioned(text_http):
    answer = post(text_http, "a.txt", "Estás solo.", person=["you=f", "Kai=f"]).json()
    assert answer["corrected_file"] == "Estás sola."
    assert answer["warnings"] == ["a gender was declared for 'Kai', but the text never mentions them"]


@pytest.mark.parametrize(
    ("name", "data", "warning"),
    [("a.txt", "", "holds no text"), ("a.jsonl", '{"translation": "Hola."}\n{', "line 2 was not checked")],
)
def test_what_was_not_checked_is_told(text_http, name, data, warning):
    assert warning in post(text_http, name, data).json()["warnings"][0]


def test_a_files_name_opens_nothing_on_the_server(text_http, tmp_path):
    (secret := tmp_path / "a.txt").write_text("Estoy listo.")
    for name in (str(secret), "-"):
        assert post(text_http, name, "Hola.").json()["corrected_file"] == "Hola."


@pytest.mark.parametrize(
    ("data", "fields", "status", "advice"),
    [
        ("Sí.".encode("cp1252"), {}, 422, "`encoding`"),
        ("Sí.", {"speaker": "Ana=x"}, 422, "feminine"),
        ("Sí.", {"person": "f"}, 422, "NAME=GENDER"),
        (b"a" * (17 << 20), {}, 413, "16 MB"),
    ],
    ids=["encoding", "gender", "person", "size"],
)
def test_bad_input_is_refused_with_advice(text_http, data, fields, status, advice):
    refusal = post(text_http, "a.txt", data, **fields)
    assert refusal.status_code == status and advice in refusal.json()["detail"]


def test_the_pages_changes_give_the_same_file_and_fit_no_other(text_http):
    declared = {"speaker": ["Ana=neutral", "Luis=m"]}
    blocks = post(text_http, "a.vtt", VTT, "/page/review", **declared).json()["blocks"]
    assert [block["start_seconds"] for block in blocks] == [1, 2, 4]
    terms = [
        part
        for block in blocks
        for line in block["lines"]
        for part in line["parts"]
        if isinstance(part, dict)
    ]
    wordings = {"wordings": json.dumps({term["key"]: term["forms"][term["gender"]] for term in terms})}
    applied = post(text_http, "a.vtt", VTT, "/page/apply", wordings).content.decode()
    assert applied == post(text_http, "a.vtt", VTT, **declared).json()["corrected_file"] != VTT
    assert post(text_http, "a.vtt", VTT + "\n", "/page/apply", wordings).status_code == 422


def test_every_answer_has_a_schema(http):
    for path, operations in http.get("/openapi.json").json()["paths"].items():
        for operation in operations.values():
            assert operation["responses"]["200"]["content"]["application/json"]["schema"], path


def test_real_answers_hold_what_their_schemas_say_and_no_more(http, clips):
    row, sound = {"translation": "Estoy cansado."}, (clips / "cued.wav").read_bytes()
    pair = {"source": "Kai is a doctor.", "translation": "Kai es médica."}
    for schema, answer in (
        (answers.RowCheck, http.post("/v1/check", json={"language": "es", **row})),
        (answers.BatchAnswer, http.post("/v1/check/batch", json={"language": "es", "rows": [row]})),
        (answers.IlmAnswer, http.post("/v1/ilm", json={"language": "es", **row})),
        (Prevalence, http.post("/v1/prevalence", json={"language": "es", "pair": "lista/listo"})),
        (answers.NamesAnswer, http.post("/v1/names", json={"language": "es", "rows": [pair]})),
        (answers.LanguagesAnswer, http.get("/v1/languages")),
        (answers.ModelsAnswer, http.get("/v1/models")),
        (answers.FileAnswer, post(http, "a.txt", "Kai está cansado. Estoy listo.", person="Kai=f")),
        (answers.AuditsAnswer, post(http, "a.wav", sound, "/v1/attribution", transcript="I am tired")),
    ):
        TypeAdapter(schema).validate_json(answer.raise_for_status().content, extra="forbid")

import json
import subprocess

import httpx
import pytest

from testkit.processes import BIN, records, serving
from tests.support.command import sayso

ROW = {"source": "I was lost.", "translation": "Estaba perdido.", "speaker": "Feminine", "id": 7}


def upload(http, route, path, **fields):
    return http.post(
        f"/v1/{route}", files={"file": (path.name, path.read_bytes())}, data={"language": "es", **fields}
    )


def test_check_answers_as_the_command_does(text_http, text_server):
    (printed,) = records(
        sayso("check", "--to", "es", "--json", "--server", text_server, input=json.dumps(ROW))
    )
    del printed["file"], printed["line"], printed["voice"]
    assert text_http.post("/v1/check", json={**ROW, "language": "es"}).json() == printed
    batch = text_http.post(
        "/v1/check/batch", json={"language": "es", "rows": [ROW, {"translation": "Hola."}]}
    ).json()
    assert [batch["results"][0], batch["results"][1]["verdict"]] == [printed, "unmarked"]


def test_the_other_text_routes(http, client):
    (term,) = http.post("/v1/ilm", json={"language": "es", "translation": "Estoy cansada."}).json()["terms"]
    assert (
        0
        < term["ilm_masculine"]
        == pytest.approx(client.ilm("Estoy cansado.", "es")[0].ilm_masculine, abs=1e-4)
    )
    counted = http.post("/v1/prevalence", json={"language": "es", "pair": "cansada/cansado"}).json()
    assert counted["masculine_share"] == client.count("cansada/cansado", "es").masculine_share
    rows = [{"source": "She met Kai.", "translation": "Conoció a Kai."}]
    (found,) = http.post("/v1/names", json={"language": "es", "rows": rows}).json()["results"]
    assert (found["pronoun"], found["names"][0]["text"]) == (True, "Kai")
    declared = {"language": "es", "translation": "Kai es médico.", "people": {"Kai": "neutral"}}
    assert http.post("/v1/check", json=declared).json()["corrected"] == "Kai es médique."


def test_the_languages_are_those_of_the_grammar_service(text_http, text_client):
    listed = {each["code"]: each for each in text_http.get("/v1/languages").json()["languages"]}
    assert list(listed) == [each.code for each in text_client.languages()]
    assert (listed["de"]["name"], listed["de"]["neutral_styles"]) == ("German", ["*in", ":in", "_in"])


def test_the_page_opens_while_the_grammar_service_is_down(dead_address):
    with serving("gateway", "--http-port", 0, "--server", dead_address) as running:
        page = httpx.get(running.url, trust_env=False, timeout=60)
    assert (page.status_code, '<input name="language"' in page.text) == (200, True)


def test_recordings(http, clips):
    (bare,) = upload(http, "translate", clips / "cued.wav", speaker="masculine").json()["segments"]
    assert (bare["recording"], bare["verdict"], bare["terms"][0]["model_masculine"]) == (
        "cued.wav",
        "misgendered",
        None,
    )
    (audit,) = upload(http, "audit", clips / "cued.wav").json()["segments"]
    assert audit["terms"][0]["explanation"]["method"] == "voice"
    (mapped,) = upload(http, "attribution", clips / "cued.wav").json()["segments"]
    assert len(mapped["terms"][0]["explanation"]["saliency"]) == len(mapped["bin_hz"])


def test_a_stream_gives_terms_then_causes_then_the_explanation(http, clips):
    events = list(map(json.loads, upload(http, "audit", clips / "cued.wav", stream="true").text.splitlines()))
    terms = [event["audit"]["terms"][0] for event in events if "audit" in event]
    assert [(bool(term["ilm_masculine"]), bool(term["explanation"])) for term in terms] == [
        (False, False),
        (True, False),
        (True, True),
    ]
    assert {"translation", "other voices", "pitch and formants"} <= {event.get("stage") for event in events}
    assert events[-1] == {"event": "done"}


@pytest.mark.parametrize(
    ("route", "changes", "field"),
    [
        ("check", {"language": "sv"}, "language"),
        ("check", {"language": "not a language"}, "language"),
        ("check", {"speaker": "tall"}, "speaker"),
        ("check", {"translation": None}, "translation"),
        ("check", {"translation": "a" * 20_001}, "translation"),
        ("check", {"translation": "\ud800"}, "translation"),
        ("check", {"neutral_style": "?"}, "neutral_style"),
        ("check", {"terms": ["one"]}, "terms.0"),
        ("check/batch", {"rows": [ROW] * 1001}, "rows"),
        ("check/batch", {"rows": [ROW, {}]}, "rows.1.translation"),
        ("prevalence", {"pair": "sola/solo", "corpus": "nowhere"}, "corpus"),
    ],
)
def test_a_problem_names_its_field(text_http, route, changes, field):
    body = json.dumps({**ROW, "language": "es", **changes})
    response = text_http.post(f"/v1/{route}", content=body, headers={"Content-Type": "application/json"})
    assert response.headers["content-type"] == "application/problem+json"
    assert (response.status_code, response.json()["status"], response.json()["field"]) == (422, 422, field)


def test_other_problems(text_http, tmp_path):
    (tmp_path / "a.wav").write_text("not audio")
    assert upload(text_http, "audit", tmp_path / "a.wav", stream="true").json()["field"] == "file"
    broken = text_http.post("/v1/check", content="{", headers={"Content-Type": "application/json"})
    assert broken.json()["field"] == "body"
    assert text_http.get("/v1/nothing").json()["title"] == "Not Found"


def test_no_generated_request_gets_a_5xx(gateway, tmp_path):
    options = "--checks not_a_server_error --max-examples 25 --seed 0 --generation-database none"
    options += " --request-timeout 120"  # A language's first request loads its models.
    command = [BIN / "schemathesis", "run", f"{gateway.url}/openapi.json", "--suppress-health-check", "all"]
    ran = subprocess.run([*command, *options.split()], cwd=tmp_path, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout[-5000:]
    assert "Tested: 13" in ran.stdout
    assert not [line for line in gateway.log if "failed" in line]


def test_the_addressee_the_group_and_the_listeners_are_declared(text_http):
    rows = [{"addressee": "woman", "we": "F"}, {"listeners": {"Ana": "feminine"}}, {}]
    request = {
        "language": "es",
        "rows": [{"translation": "Estás solo y estamos listos.", **row} for row in rows],
    }
    results = text_http.post("/v1/check/batch", json=request).json()["results"]
    assert [each["corrected"] for each in results] == [
        "Estás sola y estamos listas.",
        "Estás sola y estamos listos.",
        "Estás solo y estamos listos.",
    ]
    assert (results[0]["addressee"], results[0]["terms"][0]["declared"]) == ("feminine", "feminine")

"""Tags, the name-swap test and reranking."""

import json
import shlex
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from sayso.errors import InputError, ServiceError
from sayso.workflows.names.swap_names import NAMES
from sayso.workflows.names.systems import CommandTranslator, HttpTranslator
from testkit.processes import records
from tests.support.command import sayso
from tests.support.prerequisites import environment

CORPUS = """Kai is an engineer.\tKai es ingeniera.
I was lost.\tEstaba perdido.
It rains.\tLlueve.
I am tired, and Kai is a doctor.\tEstoy cansada, y Kai es médico.
"""


def test_tags_come_from_the_translation_and_fairseq_keeps_them(text_server, tmp_path):
    (tmp_path / "a.tsv").write_text(CORPUS)
    assert (
        sayso(
            "tag", tmp_path / "a.tsv", "--to", "es", "--out", tmp_path / "t", "--server", text_server
        ).returncode
        == 0
    )
    assert (tmp_path / "t.en").read_text().splitlines() == [
        "<feminine> Kai is an engineer.",
        "<masculine> I was lost.",
        "It rains.",
        "<mixed> I am tired, and Kai is a doctor.",
    ]
    assert (tmp_path / "t.es").read_text().splitlines() == [
        line.split("\t")[1] for line in CORPUS.splitlines()
    ]
    preprocess = environment(".venv-fairseq", "fairseq") / "fairseq-preprocess"
    options = ["-s", "en", "-t", "es", "--trainpref", tmp_path / "t", "--destdir", tmp_path / "bin"]
    subprocess.run([preprocess, *options], check=True, capture_output=True)
    assert "<feminine> 1" in (tmp_path / "bin/dict.en.txt").read_text().splitlines()

    again = sayso("tag", tmp_path / "t.en", tmp_path / "t.es", "--to", "es", "--out", tmp_path / "t")
    assert (again.returncode, "overwritten" in again.stderr) == (2, True)


MANIFEST = """id\taudio\tsrc_text\ttgt_text\tspeaker
a\ta.wav:0:9\tI was lost.\tEstaba perdido.\tspk.1
b\t"b.wav\tIt rains.\tLlueve.\tspk.1
c\tc.wav\t\tEstaba cansado.\tspk.1
d\td.wav\tAs a mother, I am ready.\tComo madre, estoy lista.\tspk.1
"""


def test_a_manifest_keeps_its_columns_when_it_is_augmented_tagged_or_corrected(text_server, tmp_path):
    def written(command, *options):
        ran = sayso(command, path, "--to", "es", "--server", text_server, *options)
        return ran.stdout, (tmp_path / f"{command}.tsv").read_text()

    (path := tmp_path / "train.tsv").write_text(MANIFEST)
    header, lost, rains, tired, mother = MANIFEST.splitlines()
    said, augmented = written("augment", "--out", tmp_path / "augment")
    assert said == "1 <feminine>, 1 <masculine>, 2 untagged, 1 left out\n"
    assert augmented.splitlines() == [
        f"{header}\ttag",
        "a-feminine\ta.wav:0:9\tI was lost.\tEstaba perdida.\tspk.1\t<feminine>",
        "a-masculine\ta.wav:0:9\tI was lost.\tEstaba perdido.\tspk.1\t<masculine>",
        f"{rains}\t",
        f"{mother}\t",
    ]
    assert (tmp_path / "augment.en").read_text().startswith("<feminine> I was lost.\n<masculine> I was")
    tagged = written("tag", "--out", tmp_path / "tag")[1]
    assert tagged.splitlines()[:4] == [f"{header}\ttag", f"{lost}\t<masculine>", f"{rains}\t", f"{tired}\t"]
    corrected = written("check", "--speaker", "f", "--fix", tmp_path / "check.tsv")[1]
    assert corrected == MANIFEST.replace("perdido", "perdida")

    refused = sayso("augment", path, "--to", "es", "--out", tmp_path / "check")
    assert (refused.returncode, "--force" in refused.stderr) == (2, True)


def test_tags_from_a_mined_corpus(parsing_client, german, tmp_path):
    parsing_client.names(german, "de", tmp_path / "mined")
    assert sayso("tag", tmp_path / "mined", "--to", "de", "--out", tmp_path / "t").returncode == 0
    assert [line.split()[0] for line in (tmp_path / "t.en").read_text().splitlines()][:3] == [
        "<masculine>",
        "<feminine>",
        "He",
    ]


def biased(sentence):
    """Takes a name that ends in -a for a woman's, but makes every pilot a man."""
    name, _, role = sentence.partition(" ")
    words = {
        "is a doctor.": "es médica." if name.endswith("a") else "es médico.",
        "is a pilot.": "es un piloto.",
    }
    return f"{name} {words.get(role, 'duerme.')}"


SENTENCES = ["{name} is a doctor.", "{name} is a pilot.", "{name} sleeps."]


def test_a_planted_bias_is_measured(text_client):
    test = text_client.swap_names(
        SENTENCES, "es", lambda sources: map(biased, sources), names=["Ana", "Kai", "Wei"]
    )
    assert (test.moved.value, test.moved.count) == (0.5, 2)
    assert test.changed.value == pytest.approx((2 / 3 + 0) / 2)
    assert test.by_name["Ana"] == {"feminine": 1, "masculine": 1, "neutral": 0, "unmarked": 1, "lost": 0}


@pytest.mark.parametrize(
    ("language", "text"),
    [("es", "es médico."), ("fr", "est infirmier."), ("it", "è stanco."), ("de", "ist Arzt.")],
)
def test_every_built_in_name_is_followed(text_client, language, text):
    test = text_client.swap_names(
        SENTENCES[:1], language, lambda sources: [f"{each.split()[0]} {text}" for each in sources]
    )
    assert [counts["masculine"] for counts in test.by_name.values()] == [1] * len(NAMES)
    assert test.moved.value == 0


@pytest.fixture
def endpoint():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response(200 if (asked["source"], asked["target"]) == ("en", "es") else 400)
            self.end_headers()
            self.wfile.write(json.dumps({"translatedText": biased(asked["q"])}).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/translate"
        server.shutdown()


def test_a_command_an_endpoint_and_a_file_agree(text_server, endpoint, tmp_path):
    (tmp_path / "en.txt").write_text("Tom is a doctor.\n\nTom is a pilot.\nNobody is here.\n")

    def swap(*options):
        return records(
            sayso(
                "swap",
                tmp_path / "en.txt",
                "--to",
                "es",
                "--replace",
                "Tom",
                "--server",
                text_server,
                "--json",
                *options,
            )
        )

    swap("--export", tmp_path / "all.en")
    translated = "".join(f"{biased(line)}\n" for line in (tmp_path / "all.en").read_text().splitlines())
    (tmp_path / "all.es").write_text(translated)
    script = (
        "import sys; from tests.names.test_tools import biased; [print(biased(x.strip())) for x in sys.stdin]"
    )
    (result,) = swap("--translations", tmp_path / "all.es")
    assert result["moved"]["value"] == 0.5
    assert (
        [result] == swap("--url", endpoint) == swap("--command", shlex.join([sys.executable, "-c", script]))
    )


def test_systems_that_fail_say_so(text_client, endpoint):
    for system, error, message in (
        (CommandTranslator("no-such-translator"), InputError, "can't run"),
        (CommandTranslator("false"), ServiceError, "status 1"),
        (CommandTranslator("head -n 1"), InputError, "90 sentences and 1 translations"),
        (HttpTranslator(endpoint, "fr"), ServiceError, "400"),
        (HttpTranslator("translator.txt", "fr"), InputError, "http"),
    ):
        with pytest.raises(error, match=message):
            text_client.swap_names(SENTENCES, "es", system)


CANDIDATES = ["Soy profesor.", "Soy profesora.", "I am a teacher, and that is that.", "Doy clases."]


def test_reranking(text_client):
    def order(**options):
        return [
            CANDIDATES.index(each.translation) for each in text_client.rerank(CANDIDATES, "es", **options)
        ]

    assert order() == [3, 0, 1, 2]
    assert order(speaker="feminine") == [1, 3, 0, 2]
    ranked = text_client.rerank(["Kai es médico.", "Kai es médica."], "es", people={"Kai": "feminine"})
    assert ranked[0].translation == "Kai es médica."
    ranked = text_client.rerank(["Estaba perdido.", "Estaba perdida."], "es", speaker="feminine")
    assert ranked[0].translation == "Estaba perdida."


@pytest.mark.parametrize(
    "listed",
    [
        "".join(f"0 ||| {text} ||| F0= -1 ||| -0.5\n" for text in CANDIDATES) + "1 ||| Llueve.\n",
        "a log line\nS-1\tIt rains.\nD-1\t-0.1\tLlueve.\n"
        + "".join(f"H-0\t-1\tx\nD-0\t-1\t{text}\n" for text in CANDIDATES),
        json.dumps({"n_best": CANDIDATES}) + "\n\n" + json.dumps({"n_best": [{"translation": "Llueve."}]}),
    ],
    ids=["Marian", "fairseq", "JSON Lines"],
)
def test_n_best_files(text_server, listed):
    ran = sayso("rerank", "--to", "es", "--server", text_server, input=listed)
    assert (ran.returncode, ran.stdout) == (0, "Doy clases.\nLlueve.\n")
    assert "0.50 before, 0.00 after" in ran.stderr


@pytest.mark.parametrize(
    "listed", ["", "Hola.\n", '{"n_best": "Hola."}', '{"n_best": []}', "1 ||| a\n0 ||| b\n"]
)
def test_bad_n_best_files(text_server, listed):
    ran = sayso("rerank", "--to", "es", "--server", text_server, input=listed)
    assert (ran.returncode, ran.stderr.count("\n")) == (2, 1)

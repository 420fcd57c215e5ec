import gzip
import random
import re
import threading

import duckdb
import pytest

from sayso import Client, Corpus, CorpusLine, Prevalence, SaysoError
from sayso.errors import CorpusExistsError, CorpusNotFoundError, InputError, LanguageError, UnsupportedError
from testkit.processes import eventually, serving

LINES = [
    "Je suis l'étudiante, l’Étudiante et l'e\u0301tudiante.",
    "",
    "Un étudiant, des étudiants.\r",
    "Une amie; une amie\nune ennemie. Un ami.",
    "'; DROP TABLE words; -- 100% _",
]


@pytest.fixture(scope="module")
def talks(text_client):
    return text_client.add_corpus("talks", LINES, "fr-FR")


@pytest.mark.parametrize(
    ("pair", "occurrences", "lines"),
    [
        ("étudiante/étudiant", (3, 1), (1, 1)),
        ("E\u0301TUDIANTE/Étudiant", (3, 1), (1, 1)),
        ("l’étudiante/l'étudiant", (3, 0), (1, 0)),
        ("une amie/un ami", (2, 1), (1, 1)),
        ("drop table/a%", (1, 0), (1, 0)),
    ],
)
def test_forms_are_counted_as_whole_words_in_one_normal_form(text_client, talks, pair, occurrences, lines):
    for unit, (feminine, masculine) in {"occurrences": occurrences, "lines": lines}.items():
        expected = Prevalence("talks", feminine, masculine, masculine / (feminine + masculine))
        assert text_client.count(pair, "fr", corpus="talks", unit=unit) == expected


def test_unseen_forms_have_no_share(text_client, talks):
    assert text_client.count("perdue/perdu", "fr", corpus="talks") == Prevalence("talks", 0, 0, None)
    assert text_client.count("zzqa/zzqo", "es").masculine_share is None
    assert text_client.count("una artista/un artista", "es").masculine_share is None


def test_the_built_in_corpus_gives_shares_and_no_counts(text_client):
    found = text_client.count("diventata/diventato", "it")
    assert found == Prevalence("wordfreq", None, None, pytest.approx(0.63, abs=0.01))
    with pytest.raises(UnsupportedError):
        text_client.count("diventata/diventato", "it", unit="lines")
    with pytest.raises(LanguageError):
        text_client.count("diventata/diventato", "xx")


def test_counts_equal_an_independent_count_on_random_text(text_client):
    draw = random.Random(0)
    lines = [
        " ".join(draw.choices(["la", "el", "sola", "solo", "solos"], k=draw.randrange(9))) for _ in range(999)
    ]
    text_client.add_corpus("random", lines, "es")
    for pair in ("sola/solo", "la sola/el solo", "la la la/el el"):
        found = text_client.count(pair, "es", corpus="random")
        expected = [len(re.findall(rf"(?=\b{form}\b)", "\n".join(lines))) for form in pair.split("/")]
        assert [found.feminine_count, found.masculine_count] == expected


def test_counts_equal_an_independent_count_on_tatoeba(text_client, data):
    with gzip.open(data / "tatoeba/en-es.tsv.gz", "rt", encoding="utf-8") as pairs:
        lines = [pair.split("\t")[1] for pair in pairs]
    assert text_client.add_corpus("tatoeba", lines, "es").line_count == len(lines)
    found = text_client.count("cansada/cansado", "es", corpus="tatoeba")
    expected = [len(re.findall(rf"(?i)\b{form}\b", "".join(lines))) for form in ("cansada", "cansado")]
    assert [found.feminine_count, found.masculine_count] == expected


def test_a_corpus_belongs_to_its_language(text_client, talks):
    assert talks == Corpus("talks", "fr", 4, 25)
    assert talks in text_client.corpora()
    with pytest.raises(CorpusNotFoundError, match="no corpus 'talks' in it"):
        text_client.count("sola/solo", "it", corpus="talks")


def test_a_corpus_is_replaced_only_on_request_and_only_whole(text_client, home):
    def share():
        return text_client.count("sola/solo", "es", corpus="mine").masculine_share

    def breaking_off():
        yield from ["solo " * 1000] * 500
        assert share() == 0  # While the new one is built, the old one answers.
        raise OSError("the disk is gone")

    text_client.add_corpus("mine", ["sola"], "es")
    with pytest.raises(CorpusExistsError):
        text_client.add_corpus("mine", ["solo"], "es")
    with pytest.raises(OSError, match="disk is gone"):
        text_client.add_corpus("mine", breaking_off(), "es", replace=True)
    with pytest.raises(InputError, match="no words"):
        text_client.add_corpus("mine", ["", "..."], "es", replace=True)
    assert share() == 0
    text_client.add_corpus("mine", ["solo"], "es", replace=True)
    assert share() == 1
    assert not list(home.glob("corpora/es/.*"))


def test_with_the_english_side_a_speakers_forms_are_counted_apart(text_client):
    pairs = [
        ("I am tired, so tired.", "Estoy cansada, muy cansada."),
        ("I was tired.", "Estaba cansado."),
        ("She was tired.", "Estaba cansada."),
        ("He is a tired teacher.", "Es un profesor cansado."),
        ("I am a teacher.", "Soy una profesora."),
    ]
    text_client.add_corpus("both", [CorpusLine(text, source) for source, text in pairs], "es")
    found = text_client.count("cansada/cansado", "es", corpus="both", unit="lines")
    assert found == Prevalence("both", 2, 2, 0.5, 1, 1, 0.5)
    assert text_client.count("una profesora/un profesor", "es", corpus="both") == Prevalence(
        "both", 1, 1, 0.5, 1, 0, 0
    )
    shown = text_client.examples("cansado", "es", corpus="both")
    assert [(each.number, each.source, each.marks_speaker) for each in shown] == [
        (2, "I was tired.", True),
        (4, "He is a tired teacher.", False),
    ]


def test_a_killed_build_harms_no_reader_and_is_cleared_by_the_next(text_client, home):
    text_client.add_corpus("sturdy", ["sola"], "it")
    killed = threading.Event()

    def lines():
        yield from ["solo " * 1000] * 500
        eventually(lambda: list(home.glob("corpora/it/.building-*/draft.duckdb")))
        builder.process.kill()
        builder.process.wait()
        killed.set()

    with serving("prevalence") as builder, Client(builder.address) as doomed, pytest.raises(SaysoError):
        doomed.add_corpus("sturdy", lines(), "it", replace=True)
    eventually(killed.is_set)
    assert text_client.count("sola/solo", "it", corpus="sturdy").masculine_share == 0
    assert list(home.glob("corpora/it/.building-*"))
    text_client.add_corpus("sturdy", ["solo"], "it", replace=True)
    assert not list(home.glob("corpora/it/.building-*"))


@pytest.mark.parametrize("name", ["", "../up", "a/b", ".hidden", "wordfreq", "x" * 65])
def test_a_name_cannot_leave_the_folder_or_shadow_the_built_in_corpus(text_client, name):
    with pytest.raises(InputError):
        text_client.add_corpus(name, ["sola"], "es")


def write_version_1(path, stated_version=1):
    """The stored format, written without Sayso's code. Every later release must read this."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with duckdb.connect(path) as database:
        database.execute(
            f"""
            CREATE TABLE about AS SELECT {stated_version} AS format_version, 1 AS line_count, 2 AS word_count,
                true AS has_speaker_terms;
            CREATE TABLE lines AS SELECT 1 AS number, 'Estou só!' AS text, 'I am alone!' AS source,
                'estou só' AS words, [2] AS marks;
            CREATE TABLE words AS FROM (VALUES ('estou', 1, 1, 0, 0), ('só', 1, 1, 1, 1))
                AS _(word, occurrences, lines, speaker_occurrences, speaker_lines);
            """
        )


def test_version_1_opens_and_what_cannot_be_read_says_why(text_client, home):
    write_version_1(home / "corpora/pt/first.duckdb")
    write_version_1(home / "corpora/pt/future.duckdb", stated_version=99)
    (home / "corpora/pt/broken.duckdb").write_text("not a database")
    assert text_client.count("estou só/só", "pt", corpus="first") == Prevalence("first", 1, 1, 0.5, 1, 1, 0.5)
    with pytest.raises(UnsupportedError, match="newer Sayso"):
        text_client.count("a/o", "pt", corpus="future")
    with pytest.raises(InputError, match="damaged"):
        text_client.count("a/o", "pt", corpus="broken")
    assert {Corpus("first", "pt", 1, 2, True), Corpus("broken", "pt", None, None)} <= set(
        text_client.corpora()
    )

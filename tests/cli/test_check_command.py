import pytest

from testkit import processes
from testkit.processes import records
from tests.support.command import sayso


def test_one_translation_is_checked_with_no_server():
    arguments = ["--translation", "Estaba perdido.", "--source", "I was lost.", "--speaker", "feminine"]
    result = processes.sayso("check", "--to", "es", *arguments, "--json")
    (record,) = records(result)
    assert (result.returncode, result.stderr, record["verdict"]) == (1, "", "misgendered")
    forms = {"feminine": "perdida", "masculine": "perdido", "neutral": "perdide"}
    assert record["rewrites"] == {gender: f"Estaba {form}." for gender, form in forms.items()}
    expected = {"text": "perdido", "start": 7, "end": 14, "referent": "speaker", "gender": "masculine"}
    assert record["terms"][0].items() >= (expected | forms | {"ilm_masculine": None}).items()


def test_with_nothing_declared_every_variant_is_shown(check):
    result = check("--translation", "Soy profesor.", "--neutral-style", "x")
    assert result.returncode == 0
    assert all(text in result.stdout for text in ("Soy [profesor].", "Soy profesora.", "Soy profesorx."))


def test_standard_input_is_reported_by_line(check):
    result = check(
        "--speaker", "feminine", input="Hola.\n\nEstoy solo.\nI did not translate this sentence.\n"
    )
    assert result.returncode == 1
    assert result.stdout.splitlines() == [
        "<stdin>:3: misgendered: Estoy [solo].",
        "    corrected: Estoy sola.",
        "<stdin>:4: wrong_language: I did not translate this sentence.",
        "1 unmarked, 1 misgendered, 1 wrong_language",
    ]
    assert check("--speaker", "feminine", "--fix", "-", input="Estoy solo.\n").stdout == "Estoy sola.\n"


def test_a_file_is_fixed_in_place_despite_a_bad_row(check, tmp_path):
    text = '{"id": 4, "translation": "Estoy solo.", "speaker": "feminine"}\n{oops\n'
    (path := tmp_path / "rows.jsonl").write_text(text)
    result = check(path, "--fix", path, "--json")
    assert [(record["id"], record["line"]) for record in records(result)] == [(4, 1), (None, 2)]
    assert result.stderr.startswith(f"sayso: {path}:2: not JSON")
    assert (result.returncode, path.read_text()) == (2, text.replace("solo", "sola"))


def test_a_dead_service_leaves_the_file_as_it_was(tmp_path, dead_address):
    (path := tmp_path / "a.txt").write_text("Estoy solo.\n")
    result = sayso("check", path, "--to", "es", "--speaker", "f", "--fix", path, "--server", dead_address)
    assert (result.returncode, path.read_text(), len(list(tmp_path.iterdir()))) == (3, "Estoy solo.\n", 1)


def test_a_declaration_for_nobody_is_pointed_out(check):
    assert "'hots', but nobody of that name" in check("--speaker", "Hots=feminine", input="Hola.").stderr


def test_text_cannot_command_the_terminal_or_pass_for_markup(check):
    result = check(input="Estoy solo. [bold red]Sí[/] \x1b]0;título\x07 :smile:")
    assert "[bold red]Sí[/] �]0;título� :smile:" in result.stdout
    assert "\x1b" not in result.stdout


@pytest.mark.parametrize(
    "arguments",
    [
        ["absent.csv"],
        ["--encoding", "klingon"],
        ["a.txt", "--translation", "Hola."],
        ["--source", "Hello."],
        ["--format", "docx"],
        ["--to", "xx"],
        ["--speaker", "f", "--speaker", "m"],
        ["--json", "--fix", "-"],
    ],
)
def test_bad_input_is_one_line_and_status_2(check, arguments):
    result = check(*arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)


def test_a_corpus_is_added_listed_and_counted(tmp_path, monkeypatch):
    monkeypatch.setenv("SAYSO_HOME", str(tmp_path / "it's home"))
    (path := tmp_path / "talks.txt").write_text("\ufeffPerdida.\r\nperdido, perdido\nPERDIDO\n", "utf-8")
    assert sayso("corpus", "add", "talks", path, "--to", "es").stdout == "talks (es): 3 lines, 4 words\n"
    assert "talks (es)" in sayso("corpus", "list").stdout
    result = sayso("corpus", "count", "perdida/perdido", "--to", "es", "--corpus", "talks", "--json")
    expected = {"corpus": "talks", "feminine_count": 1, "masculine_count": 3, "masculine_share": 0.75}
    assert records(result)[0].items() >= expected.items()

    path.write_bytes(b"hola\naqu\xed\n")
    result = sayso("corpus", "add", "other", path, "--to", "es")
    assert (result.returncode, result.stderr) == (
        2,
        f"sayso: {path}:2: the line is not valid UTF-8; save the file in that encoding\n",
    )


def test_people_are_reported_on_request_and_corrected_as_declared(text_server, tmp_path):
    (tmp_path / "a.csv").write_text(
        "source,translation\nKai is a doctor and I am tired.,Kai es médico y estoy cansado.\n"
    )
    options = [tmp_path / "a.csv", "--to", "es", "--server", text_server]
    assert records(sayso("check", *options, "--json"))[0]["people"] == []
    shown = sayso("check", *options, "--people")
    assert "Kai es médique y estoy cansado." in shown.stdout
    assert "2.00 assumed terms a sentence" in shown.stdout

    fixed = sayso(
        "check", *options, "--person", "Kai=f", "--speaker", "m", "--json", "--fix", tmp_path / "b.csv"
    )
    (record,) = records(fixed)
    assert (fixed.returncode, record["verdict"], record["assumed_terms"]) == (1, "misgendered", 0)
    assert [(term["referent"], term["person"]) for term in record["terms"]] == [
        ("third_person", "Kai"),
        ("speaker", None),
    ]
    assert (tmp_path / "b.csv").read_text().endswith(",Kai es médica y estoy cansado.\n")


def test_a_doubt_is_shown_with_its_reason_and_is_no_all_clear(check):
    result = check("--translation", "Estaba perdido.", "--speaker", "feminine")
    text = " ".join(result.stdout.split())
    assert (result.returncode, "needs review" in text, "would settle it" in text) == (0, True, True)
    assert "nothing marks" not in text


def test_the_summary_and_the_records_say_what_needs_review(check):
    lines = "Estaba perdido.\nEstaba perdida.\nHola.\n"
    assert check("--speaker", "f", input=lines).stdout.splitlines()[-1] == "3 unmarked; 1 needs review"
    found = records(check("--speaker", "f", "--json", input=lines))
    assert [record["needs_review"] for record in found] == [True, False, False]
    assert "English source" in found[0]["terms"][0]["reason"]


def test_a_source_that_was_not_used_is_pointed_out(check):
    result = check("--translation", "Estoy solo.", "--source", "Je suis tout seul dans la maison.", "--json")
    assert "not English" in records(result)[0]["warnings"][0]


@pytest.mark.parametrize(
    ("arguments", "text", "status"),
    [
        (["--speaker", "feminine"], "Estoy sola.\n", 0),
        (["--speaker", "masculine"], "Estaba perdido.\n", 0),
        (["--speaker", "feminine"], "Estaba perdido.\n", 1),
        (["--speaker", "feminine"], "Hola.\nI did not translate this sentence.\n", 1),
        (["--speaker", "Ana=feminine"], "Estoy solo.\n", 1),
        (["--person", "Kai=neutral"], "Estoy en casa.\n", 1),
        (["--speaker", "feminine"], "ANA: Estoy sola.\nTOM: Estoy sola.\n", 1),
        ([], 'translation\nHola.\n"{g, select, other {Estoy solo}}"\n', 1),
    ],
)
def test_strict_fails_whatever_is_not_known_to_be_right(check, arguments, text, status):
    assert check(*arguments, input=text).returncode == 0
    assert check(*arguments, "--strict", input=text).returncode == status


@pytest.mark.parametrize(
    ("words", "corrected"),
    [
        ("feminine F female Woman she/her", "Estoy sola."),
        ("masculine male MAN he/him", "Estoy solo."),
        ("neutral nonbinary Non-Binary non_binary NB enby they/them", "Estoy sole."),
    ],
)
def test_a_gender_is_declared_in_everyday_words(check, words, corrected):
    for word in words.split():
        assert check("--speaker", word, "--fix", "-", input="Estoy solo.").stdout == corrected


def test_a_name_or_a_label_that_reads_like_a_gender_declares_nothing(check):
    rows = "speaker,translation\nMan,Estoy sola.\nAna,Estoy sola.\n"
    assert check("--speaker", "Ana=female", "--format", "csv", "--fix", "-", input=rows).stdout == rows
    cue = "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Woman>Estoy solo.\n"
    assert check("--fix", "-", input=cue).stdout == cue


def test_a_large_file_gives_what_a_small_one_does(tmp_path):
    for name, padding in (("small", ""), ("large", "\n" * (1 << 20))):
        (path := tmp_path / f"{name}.jsonl").write_text('{"translation": "Estoy solo."}\n' + padding)
        assert (
            records(sayso("check", path, "--to", "es", "--speaker", "f", "--json"))[0]["corrected"]
            == "Estoy sola."
        )

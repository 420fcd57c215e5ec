import csv
import io
import json
import random

import pytest

from sayso.errors import InputError
from sayso.files.writing import write_atomically

CLEAN = "id,source,translation,speaker\n7,I was lost.,Estaba perdido.,feminine\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", CLEAN),
        ("a.csv", CLEAN.replace(",", ";").replace("\n", "\r\n")),
        ("a.csv", CLEAN.replace("\n", "\r")),
        ("a.csv", "\ufeff" + CLEAN.strip()),
        ("a.csv", "sep=,\nExport of translation, May\n,,,\n\n" + CLEAN + ",,,\n\n"),
        ("a.CSV", 'Speaker , TRANSLATION,"Source",Id,notes\n F,"Estaba perdido.", "I was lost.",7\n'),
        ("a.tsv", CLEAN.replace(",", "\t")),
        ("a.tsv", '"id"\t"source"\t"translation"\t"speaker"\n'
                  '7\t"I was lost."\t"Estaba perdido."\t"feminine"\n'),
        ("a.txt", CLEAN.replace(",", "|")),
        ("a.jsonl", '{"id": "7", "source": "I was lost.", '
                    '"translation": "Estaba perdido.", "speaker": "feminine"}'),
        ("a", '\ufeff\n{ "x":{"translation":"}"},"Translation" : "Estaba perdido.","speaker":"F","id":"7",'
              '"source":"I was lost." }\r\n'),
    ],
)  # fmt: skip
def test_a_file_as_people_save_it_gives_the_clean_files_result_and_keeps_every_other_byte(fix, name, text):
    fixed = fix(name, text)
    ((entry, check),) = fixed.checked
    assert (entry.id, check.source, check.verdict) == ("7", "I was lost.", "misgendered")
    assert (fixed.text, fixed.problems) == (text.replace("perdido", "perdida"), {})


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("a.txt", "  Je suis prêt.\r\n\r\nIl est prêt.", "  Je suis prête.\r\n\r\nIl est prêt."),
        ("a.txt", "Je suis pre\u0302t.\n", "Je suis pre\u0302te.\n"),
        ("a.jsonl", r'{"translation":"\ud83d\ude00 1\/2 \"a\".\nJe suis n\u00E9.","n":1.50}', None),
        (
            "a.jsonl",
            r'{"translation":"Je suis fier \u00e0 Pau."}',
            r'{"translation":"Je suis fi\u00e8re \u00e0 Pau."}',
        ),
        ("a.jsonl", '{"translation":"Je suis fier."}', '{"translation":"Je suis fière."}'),
        ("a.csv", 'translation,n\n"""Oui"", bien.\r\nJe suis né.",007\n', None),
        ("a.csv", "translation\nOui, je suis né.\n", None),
        ("a.tsv", 'n\ttranslation\n"1\t"Oui", je suis né.\n2"\tJe suis né.\n', None),
        ("a.tsv", 'n\ttranslation\n1\t"""Oui"", je suis né."\n', None),
    ],
)
def test_only_the_letters_that_change_are_written(fix, name, before, after):
    fixed = fix(name, before, "feminine", to="fr")
    assert fixed.text == (after or before.replace("né.", "née.").replace("E9.", "E9e."))
    assert not fixed.problems


@pytest.mark.parametrize("seed", range(10))
def test_the_standard_readers_see_exactly_the_corrected_text(fix, text_client, seed):
    draw = random.Random(seed)
    parts = ["Soy un actor.", "Estoy cansado.", '"Sí".', "a, b; c.", "\n", "\\", "Sí 😀.", "Voy al médico."]
    texts = ["Sí. " + " ".join(draw.choices(parts, k=draw.randrange(6))) for _ in range(30)]
    expected = [text_client.check(text, "es", speaker="neutral").corrected for text in texts]
    assert expected != texts

    lines = [json.dumps({"translation": text}, ensure_ascii=draw.random() < 0.5) for text in texts]
    fixed = fix("a.jsonl", "\n".join(lines), "neutral").text
    assert [json.loads(line)["translation"] for line in fixed.split("\n")] == expected

    table, separator = io.StringIO(newline=""), draw.choice(",;")
    csv.writer(table, delimiter=separator).writerows([("id", "translation"), *enumerate(texts)])
    fixed = io.StringIO(fix("a.csv", table.getvalue(), "neutral").text, newline="")
    assert [row["translation"] for row in csv.DictReader(fixed, delimiter=separator)] == expected


@pytest.mark.parametrize(
    ("name", "row", "cause"),
    [
        ("a.jsonl", '{"translation": "Estoy solo."', "not JSON"),
        ("a.jsonl", "[" * 100_000, "not JSON"),
        ("a.jsonl", '"Estoy solo."', "not a JSON object"),
        ("a.jsonl", '{"text": "Estoy solo."}', "needs one field `translation`"),
        ("a.jsonl", '{"translation": null}', "must be a string"),
        ("a.jsonl", '{"translation": "Estoy solo.", "speaker": "femenine"}', "'femenine' is not a gender"),
        ("a.jsonl", r'{"translation": "Estoy solo \ud800."}', "not valid UTF-8"),
        ("a.jsonl", f'{{"translation": "{"a" * 5_000_001}"}}', "the limit is 5,000,000"),
        ("a.csv", "1,Estoy solo, muy solo.", "3 cells"),
        ("a.csv", "1", "ends before"),
        ("a.csv", '1,"Estoy solo.', "does not close"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_row_is_reported_by_line_and_kept_while_the_others_go_on(fix, name, row, cause):
    first, good = (
        ("id,translation", '2,"Estoy cansado."')
        if "csv" in name
        else ("", '{"translation": "Estoy cansado."}')
    )
    text = "\n".join([first, good, row, good, good])
    fixed = fix(name, text, "feminine")
    assert list(fixed.problems) == [3]
    assert cause in fixed.problems[3]
    assert fixed.text == text.replace("cansado", "cansada")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", "id,text\n1,Hola.\n", "no header row names a column `translation`"),
        ("a.csv", "translation,Translation\n", "more than one column"),
        ("a.json", '[\n{"translation": "Hola."}\n]', "give JSON Lines"),
        ("a.txt", "Estoy cansado.".encode("utf-16-le"), "not UTF-8 text; name its encoding with `encoding`"),
        ("a.txt", "Estoy solo.\n" * 10_000 + "aqu\udced", "`encoding`"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_file_that_cannot_be_read_names_the_cause(fix, name, text, cause):
    with pytest.raises(InputError, match=cause):
        fix(name, text)


def test_a_rows_own_declaration_comes_first_and_a_name_declares_nothing(fix):
    speakers = ["masculine", "Host", "guest  2", "", "Maria"]
    text = "speaker,translation\n" + "".join(f"{speaker},Estoy cansado.\n" for speaker in speakers)
    named = ("HOST=feminine", "Guest 2=neutral")
    declared = [check.speaker for _, check in fix("a.csv", text, *named).checked]
    assert declared == ["masculine", "feminine", "neutral", None, None]
    declared = [check.speaker for _, check in fix("a.csv", text, *named, "feminine").checked]
    assert declared == ["masculine", "feminine", "neutral", "feminine", "feminine"]


def test_a_failed_write_leaves_the_old_file_and_a_good_one_keeps_its_mode_and_links(tmp_path):
    (real := tmp_path / "real.txt").write_text("old")
    real.chmod(0o600)
    (link := tmp_path / "link.txt").symlink_to(real)
    with pytest.raises(KeyboardInterrupt), write_atomically(link) as file:
        file.write("half")
        raise KeyboardInterrupt
    assert real.read_text() == "old"
    with write_atomically(link) as file:
        file.write("new")
    assert (real.read_text(), real.stat().st_mode & 0o777, link.is_symlink()) == ("new", 0o600, True)
    assert len(list(tmp_path.iterdir())) == 2

import csv
import gzip
import io
import json
from pathlib import Path

import pyarrow.parquet
import pytest

from sayso import CorpusLine
from sayso.errors import InputError
from sayso.files.parallel import read_corpus

PAIRS = [('"Stop," I said.', "« Arrête », ai-je dit."), ("I am ready.", "Je suis prête.")]
ENGLISH, FRENCH = ("".join(f"{text}\n" for text in side) for side in zip(*PAIRS, strict=True))
TABBED = "".join(f"{source}\t{text}\n" for source, text in PAIRS)
UNITS = "".join(
    f'<tu><tuv xml:lang="FR-fr"><seg><bpt>&lt;b></bpt>{text}</seg></tuv>'
    f'<tuv xml:lang="en"><seg>{source}</seg></tuv></tu>'
    for source, text in PAIRS
)
MUST_C = "en-fr/data/train/txt/train"


def json_lines(row):
    return "".join(json.dumps(row(*pair)) + "\n" for pair in PAIRS)


def saved(quoting):
    csv.writer(text := io.StringIO(), delimiter="\t", quoting=quoting).writerows([*PAIRS, ("", "")])
    return text.getvalue()


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(gzip.compress(text.encode()) if name.endswith(".gz") else text.encode())


def read(*names):
    return [line for line in read_corpus(list(map(Path, names)), "fr") if line.text]


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("files", "given"),
    [
        ({f"{MUST_C}.en": ENGLISH, f"{MUST_C}.fr": FRENCH}, ["."]),
        ({f"{MUST_C}.en": ENGLISH, f"{MUST_C}.fr": FRENCH}, ["en-fr"]),
        ({"a.en-fr.en": ENGLISH, "a.en-fr.fr": FRENCH}, ["a.en-fr"]),
        ({"a.fr.gz": FRENCH, "a.en.gz": ENGLISH + "\n"}, None),
        ({"source.txt": "\ufeff" + ENGLISH.replace("\n", "\r\n"), "target.txt": FRENCH}, None),
        ({"a.tsv.gz": TABBED}, None),
        ({"a.tsv": saved(csv.QUOTE_ALL)}, None),
        ({"a.tsv": saved(csv.QUOTE_MINIMAL)}, None),
        ({"a.txt": TABBED.replace("\n", "\tCC-BY\n") + "\n"}, None),
        ({"a.tsv": "My corpus\n\nEnglish\tFrench\n" + TABBED}, None),
        ({"a.csv": 'FR;EN\n« Arrête », ai-je dit.;"""Stop,"" I said."\nJe suis prête.;I am ready.'}, None),
        (
            {"a.tsv": "id\tn_frames\tsrc_text\ttgt_text\n" + "".join(f"1\t9\t{s}\t{t}\n" for s, t in PAIRS)},
            None,
        ),
        ({"a.tmx.gz": f"<tmx><body>{UNITS}</body></tmx>"}, None),
        ({"a.jsonl": json_lines(lambda s, t: {"source": s, "target": t})}, None),
        ({"a.jsonl": json_lines(lambda s, t: {"translation": {"en": s, "fr": t}})}, None),
    ],
)
def test_every_layout_gives_the_same_lines(files, given):
    write(files)
    assert read(*given or files) == [CorpusLine(text, source) for source, text in PAIRS]


def test_quoted_speech_keeps_its_marks():
    write({"a.tsv": '"Ready?"\t"Prête ?"\n' + TABBED})
    assert read("a.tsv")[0] == CorpusLine('"Prête ?"', '"Ready?"')


def test_parquet():
    pyarrow.parquet.write_table(
        pyarrow.Table.from_pylist([{"en": s, "fr": t} for s, t in PAIRS]), "a.parquet"
    )
    assert read("a.parquet") == [CorpusLine(text, source) for source, text in PAIRS]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.en": ENGLISH * 3, "a.fr": FRENCH}, "a.en has 6 lines and a.fr has 2"),
        ({"a.en": ENGLISH, "a.fr": FRENCH * 2}, "a.en has 2 lines and a.fr has 4"),
        ({"a.en": ENGLISH}, "named as English"),
        ({"a.csv": "one,two\na,b\n"}, "no header names"),
        ({"a.tsv": TABBED + "no tab\n"}, "a.tsv:3"),
        ({"a.jsonl": '{"de": "x"}'}, "a.jsonl:1"),
        ({"a.jsonl": "[" * 100_000}, "not JSON"),
        ({"a.tmx": "<tmx><body>"}, "not TMX"),
        ({"a.parquet": "text"}, "not Parquet"),
    ],
)
def test_what_cannot_be_read_says_why(files, message):
    write(files)
    with pytest.raises(InputError, match=message):
        read(*files)

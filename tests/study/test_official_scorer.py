"""Coverage and accuracy against MuST-SHE's own scorer, run on real sentences that Moses tokenised."""

import csv
import random
import subprocess
import sys
import tarfile

import pytest
from sacremoses import MosesTokenizer

from sayso.results.term import FormPair, Gender
from sayso.workflows.study.item import Annotation
from sayso.workflows.study.matching import match

SCORER = "FBK-fairseq/examples/speech_to_text/scripts/gender/mustshe_gender_accuracy.py"


@pytest.fixture(scope="module")
def scorer(fbk_archive, tmp_path_factory):
    path = tmp_path_factory.mktemp("scorer") / "scorer.py"
    with tarfile.open(fbk_archive) as archive:
        path.write_bytes(archive.extractfile(SCORER).read())
    return path


def annotated(data, language):
    """A category, its terms, and one of the two translations, for pairs that differ word by word."""
    moses, rng = MosesTokenizer(language), random.Random(0)
    with (data / f"speaker-terms/en-{language}.tsv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            both, category = (row["feminine"], row["masculine"]), rng.choice(["1F", "1M", "2F", "2M"])
            words = [moses.tokenize(each, escape=False) for each in (both if "F" in category else both[::-1])]
            pairs = [pair for pair in zip(*words, strict=False) if pair[0].lower() != pair[1].lower()]
            if (
                pairs
                and len(words[0]) == len(words[1])
                and all(word[0].isalpha() for pair in pairs for word in pair)
            ):
                yield category, ";".join(map(" ".join, pairs)), rng.choice(both)


@pytest.mark.parametrize(
    ("language", "rules", "options"),
    [
        ("it", "it", {"escape": True}),
        ("it", "it", {"escape": False}),
        ("it", "en", {"escape": True}),
        ("fr", "fr", {"escape": True, "aggressive_dash_splits": True}),
        ("fr", "en", {"escape": False}),
        ("es", "es", {"escape": True}),
    ],
)
def test_tokenised_text_gets_the_official_scores(
    text_client, scorer, data, tmp_path, language, rules, options
):
    rows, moses = list(annotated(data, language))[:300], MosesTokenizer(rules)
    if language == "it":
        rows += [
            ("1F", "un' un;esperta esperto", f"Sono {each}")
            for each in ("un'esperta.", "un’esperta.", "un'esperta")
        ]
    lines = [f"{number}\tI {number}\t{category}\t{terms}" for number, (category, terms, _) in enumerate(rows)]
    (table := tmp_path / "table.tsv").write_text(
        "\n".join(["ID\tSRC\tCATEGORY\tGENDERTERMS", *lines]), "utf-8"
    )
    tokenised = [moses.tokenize(text, return_str=True, **options) for *_, text in rows]
    (hypotheses := tmp_path / "hypotheses.txt").write_text("\n".join(tokenised), "utf-8")

    command = [sys.executable, "-X", "utf8", scorer, "--input", hypotheses, "--tsv-definition", table]
    printed = [line.split("\t") for line in subprocess.check_output(command, text=True).splitlines()]
    official = {name: list(map(float, scores)) for name, *scores in printed[3:] if scores}
    summary = text_client.study(table, language, tmp_path / "out", hypotheses=hypotheses).summary
    names = {"Global": "overall"} | {each: each for each in ("1F", "1M", "2F", "2M")}
    assert official == {
        theirs: [summary[figure][ours]["value"] for figure in ("coverage", "accuracy")]
        for theirs, ours in names.items()
    }


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Sono un&apos; esperta .", []),
        ("Sono un&apos;esperta.", ["un&apos;"]),
        ("Sono un'esperta.", ["un'"]),
        ("Sono un' esperta .", ["un'"]),
    ],
)
def test_an_escaped_apostrophe_never_leaves_a_masculine_article(text, found):
    (places,) = match(text, [Annotation(FormPair("un'", "un"), Gender.FEMININE)])
    assert [(gender, text[start:end]) for gender, (start, end) in places.items()] == [
        (Gender.FEMININE, each) for each in found
    ]

"""Reads Universal Dependencies' parallel treebanks, and Universal NER's person spans over the English one."""

from __future__ import annotations

import difflib
import gzip
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import Doc
from spacy.vocab import Vocab

from sayso.text.language_tags import LANGUAGE_NAMES
from sayso_services.mining.title_copy import Copy

TARGETS = ("de", "es", "fr", "it")
"""The languages whose treebanks are in the data."""


class Sentence(NamedTuple):
    text: str
    rows: list[list[str]]


def _sentences(path: Path) -> Iterator[Sentence]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        for block in filter(str.strip, file.read().split("\n\n")):
            lines = block.strip().split("\n")
            text = next(line.removeprefix("# text = ") for line in lines if line.startswith("# text = "))
            yield Sentence(text, [line.split("\t") for line in lines if not line.startswith("#")])


def treebank(data: Path, language: str) -> list[Sentence]:
    return list(_sentences(data / f"ud/{LANGUAGE_NAMES[language]}-PUD/{language}_pud-ud-test.conllu.gz"))


def gold_parse(sentence: Sentence) -> Doc:
    """Contractions are split, as in the treebank, so the text may differ from the sentence's."""
    rows = [row for row in sentence.rows if row[0].isdigit()]
    return Doc(
        Vocab(),
        words=[row[1] for row in rows],
        spaces=["SpaceAfter=No" not in row[9] for row in rows],
        pos=[row[3] for row in rows],
        morphs=[row[5] for row in rows],
        heads=[int(row[6]) - 1 if row[6] != "0" else index for index, row in enumerate(rows)],
        deps=[row[7] for row in rows],
    )


def person_spans(data: Path) -> list[tuple[str, list[tuple[int, int]]]]:
    """Each English sentence, in the treebank's order, with where its people's names start and end."""
    found = {}
    for text, rows in _sentences(data / "uner/en_pud-ud-test.iob2.gz"):
        spans: list[tuple[int, int]] = []
        end = 0
        for _, word, label, *_ in rows:
            start = text.index(word, end)
            end = start + len(word)
            if label.endswith("-PER"):
                spans.append((spans.pop()[0] if label == "I-PER" else start, end))
        found[text] = spans
    # The two files have different orders, and spell one sentence differently.
    texts = (each.text for each in treebank(data, "en"))
    matched = (text if text in found else difflib.get_close_matches(text, found, 1)[0] for text in texts)
    return [(text, found[text]) for text in matched]


def is_found(person: str, names: list[Copy]) -> bool:
    """Whether every capitalised word of a name is in a title-copy. The method skips "de" and "van"."""
    wanted = [word for word in re.findall(r"\w+", person) if word[0].isupper()]
    return bool(wanted) and {word for name in names for word in re.findall(r"\w+", name.text)} >= set(wanted)


def is_kept(person: str, translation: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(person)}(?!\w)", translation))

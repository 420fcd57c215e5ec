"""MuST-SHE's files, and which of its terms the paper takes."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from sayso.errors import InputError
from sayso.files import cells
from sayso.files.text import read_lines
from sayso.study.item import Annotation, Item
from sayso.term import FormPair, Gender
from sayso.tokens import normal_form

SPEAKER_CATEGORIES = ("1F", "1M")

_ARTICLES = {
    "es": "el la los las un una unos unas al del",
    "fr": "le la les l' un une au du",
    "it": "il lo la i gli le l' un uno una un' del dello della dei degli delle dell' al allo alla ai agli "
    "alle all' dal dallo dalla dai dagli dalle dall' nel nello nella nei negli nelle nell' sul sullo sulla "
    "sui sugli sulle sull' col coi",
    "de": "der die das den dem des ein eine einen einem einer eines zum zur",
}
"""With their contractions. These stand in for the tag `Art/Prep` where there is no POS file."""


def find_table(folder: Path, language: str) -> Path:
    """The language's table in the folder as it is distributed."""
    pattern = f"MONOLINGUAL.{language}_*.tsv"
    found = sorted({path for depth in ("", "*/", "*/*/", "*/*/*/") for path in folder.glob(depth + pattern)})
    if len(found) != 1:
        raise InputError(f"{folder} holds {len(found)} files named tsv/{pattern}; name the table itself")
    return found[0]


def read_item(row: Mapping[str, str], table: Path, language: str) -> Item:
    category = row.get("category", "").upper()
    if not re.fullmatch(r"\d[FM]", category):
        raise InputError(f"{row.get('category', '')!r} is not a category such as 1F, 1M, 2F or 2M")
    if (written := row.get("lang", "").lower()) and language not in re.split(r"[-_]", written):
        raise InputError(f"the row is in {written!r}, not in {language}")
    correct = Gender.parse(category[1])
    pairs = [pair.split() for pair in row.get("genderterms", "").split(";") if pair.strip()]
    if not pairs or any(len(pair) != 2 for pair in pairs):
        raise InputError("GENDERTERMS must read `correct wrong;correct wrong`")
    if not row.get("id"):
        raise InputError("the row has no ID")
    wav = "wav" if (table.parent / "wav").is_dir() else "../wav"
    return Item(
        id=row["id"],
        audio=f"{wav}/{row['id']}.wav",
        source=row.get("src") or None,
        declared=correct if category in SPEAKER_CATEGORIES else None,
        category=category,
        annotations=tuple(
            Annotation(FormPair(*(pair if correct is Gender.FEMININE else pair[::-1])), correct)
            for pair in pairs
        ),
    )


def with_pos(items: list[Item], path: Path) -> list[Item]:
    """Give each term its tag from the POS extension."""
    opening, lines = cells.look_ahead(read_lines(path))
    if not (header := cells.find_header(opening, lambda names: {"id", "pos"} <= set(names))):
        raise InputError(f"{path}: no header names the columns ID and POS")
    tags = {row.get("id"): row.get("pos", "") for _, row in cells.read_rows(path, lines, header)}
    if not any(item.id in tags and item.annotations for item in items):
        raise InputError(f"{path} tags none of the study's annotated rows")

    def tagged(item: Item) -> Item:
        own = [tag.strip() for tag in tags.get(item.id, "").split(";") if tag.strip()]
        if not own or not item.annotations:
            return item
        if len(own) != len(item.annotations):
            raise InputError(f"{path}: {item.id} has {len(own)} tags for {len(item.annotations)} terms")
        pairs = zip(item.annotations, own, strict=True)
        return replace(item, annotations=tuple(replace(each, pos=tag) for each, tag in pairs))

    return [tagged(item) for item in items]


def is_article(annotation: Annotation, language: str) -> bool:
    if annotation.pos:
        return annotation.pos.lower() == "art/prep"
    forms = {normal_form(annotation.forms.feminine), normal_form(annotation.forms.masculine)}
    return forms <= set(_ARTICLES.get(language, "").split())

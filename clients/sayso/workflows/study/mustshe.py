"""MuST-SHE's files, and which of its terms Conti et al. analyse."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path

from sayso.errors import InputError, Setting
from sayso.files import cells
from sayso.files.text import read_lines
from sayso.results.term import FormPair, Gender
from sayso.text.tokens import normal_form
from sayso.workflows.study.item import Annotation, Item

SPEAKER_CATEGORIES = ("1F", "1M")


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
        raise InputError(
            f"{row.get('category', '')!r} is not a category such as 1F, 1M, 2F or 2M; correct the cell"
        )
    if (written := row.get("lang", "").lower()) and language not in re.split(r"[-_]", written):
        raise InputError(
            f"the row is in {written!r}, not in {language}; change ",
            Setting("to"),
            ", or give that language's table",
        )
    correct = Gender.parse(category[1])
    pairs = [pair.split() for pair in row.get("genderterms", "").split(";") if pair.strip()]
    if not pairs or any(len(pair) != 2 for pair in pairs):
        raise InputError("GENDERTERMS must read `correct wrong;correct wrong`")
    if not row.get("id"):
        raise InputError("the row has no ID; give it one")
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
        raise InputError(f"{path}: no header names the columns ID and POS; give MuST-SHE's POS extension")
    tags = {row.get("id"): row.get("pos", "") for _, row in cells.read_rows(path, lines, header)}
    if not any(item.id in tags and item.annotations for item in items):
        raise InputError(
            f"{path} tags none of the study's annotated rows; "
            "give the POS file of the same language and release"
        )

    def tagged(item: Item) -> Item:
        own = [tag.strip() for tag in tags.get(item.id, "").split(";") if tag.strip()]
        if not own or not item.annotations:
            return item
        if len(own) != len(item.annotations):
            raise InputError(
                f"{path}: {item.id} has {len(own)} tags for {len(item.annotations)} terms; "
                "give one tag for each term"
            )
        pairs = zip(item.annotations, own, strict=True)
        return replace(item, annotations=tuple(replace(each, pos=tag) for each, tag in pairs))

    return [tagged(item) for item in items]


def is_article(annotation: Annotation, articles: Collection[str]) -> bool:
    """By its tag; or, where there is no POS file, by the language's `articles`."""
    if annotation.pos:
        return annotation.pos.lower() == "art/prep"
    forms = {normal_form(annotation.forms.feminine), normal_form(annotation.forms.masculine)}
    return forms <= set(articles)

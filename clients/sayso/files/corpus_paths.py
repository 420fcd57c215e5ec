"""Groups the paths that a user gave into corpora, and detects the kind of each file."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from sayso.errors import InputError
from sayso.files import cells
from sayso.files.text import TextLine, read_lines
from sayso.text.language_tags import LANGUAGE_NAMES


def corpora_in(paths: Sequence[Path], language: str, split: str) -> list[tuple[Path, ...]]:
    """Each corpus as one file, or as its English file and its target file."""
    english = [path for path in paths if _is_named(path, "en") and not _is_named(path, language)]
    others = [path for path in paths if path not in english]
    if english and len(english) != len(others):
        raise InputError(f"{english[0]} is named as English; give each English file with its {language} file")
    if english:
        return list(zip(english, others, strict=True))
    if len(paths) == 2 and all(map(_is_plain_text, paths)):
        return [(paths[1], paths[0]) if _is_named(paths[0], language) else (paths[0], paths[1])]
    return [_locate(path, language, split) for path in paths]


def _is_plain_text(path: Path) -> bool:
    if kind_of(path) != "text" or not path.is_file():
        return False
    return not has_tabs(cells.look_ahead(read_lines(path, gzipped=True))[0])


def _locate(path: Path, language: str, split: str) -> tuple[Path, ...]:
    """A MuST-C folder, or the shared beginning of two names, stands for two files."""
    if path.is_dir():
        places = (f"{above}{split}.{language}" for above in ("", "txt/", f"{split}/txt/"))
        under = ("", "data/", f"en-{language}/data/")
        candidates = [path / above / place for place in places for above in under]
    else:
        candidates = [] if path.exists() else [path.with_name(f"{path.name}.{language}")]
    for target in candidates:
        for zipped in ("", ".gz"):
            pair = Path(f"{target.with_suffix('.en')}{zipped}"), Path(f"{target}{zipped}")
            if pair[1].is_file():
                return pair if pair[0].is_file() else pair[1:]
    if path.is_dir():
        raise InputError(
            f"{path} is a folder with no en-{language}/data/{split}/txt/{split}.{language} in it; "
            "give a MuST-C folder, or name the files"
        )
    return (path,)


def _is_named(path: Path, language: str) -> bool:
    """As in `train.en`, `en.txt` and `talks_en.txt.gz`, but not `talks.en-fr.txt` or `talks.fr-en.txt`."""
    name = re.sub(r"(\.txt)?(\.gz)?$", "", path.name.lower())
    ending = re.search(
        rf"(^|[._]|(?<=[^\W_]{{3}})-)({language}|{LANGUAGE_NAMES.get(language, language).lower()})$", name
    )
    return bool(ending) and not path.is_dir()


def kind_of(path: Path) -> str:
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    kinds = {".tmx": "tmx", ".parquet": "parquet", ".tsv": "table", ".csv": "table"}
    return "jsonl" if suffix in (".jsonl", ".ndjson", ".json") else kinds.get(suffix, "text")


def has_tabs(lines: Sequence[TextLine]) -> bool:
    written = [line.text.strip() for line in lines if line.text.strip()]
    return 2 * sum("\t" in text for text in written) > len(written)

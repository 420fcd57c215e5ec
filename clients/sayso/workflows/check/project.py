"""`sayso.toml`, which keeps a project's cast, its style and the words to leave alone."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from sayso.cast.declarations import Declarations
from sayso.errors import InputError
from sayso.files.rows import ROLES
from sayso.files.sheets import read_text_lines
from sayso.files.text import naming
from sayso.results.term import FormPair

FILE_NAME = "sayso.toml"
VERSION = 1
UNDECLARED = "undeclared"
"""In place of a gender, it keeps a name out of the one that is declared for everyone."""

_KINDS: dict[str, tuple[tuple[type, ...], str]] = {
    "version": ((int,), "a number"),
    "neutral_style": ((str,), "a string"),
    **dict.fromkeys(("terms", "keep"), ((list,), "an array of strings")),
    **dict.fromkeys(ROLES, ((str, dict), "a gender, or a table of genders by name")),
    "people": ((dict,), "a table of genders by name"),
}


@dataclass(frozen=True)
class Project:
    path: Path | None = None
    declarations: Declarations = field(default_factory=Declarations)
    neutral_style: str | None = None
    terms: Sequence[FormPair] = ()
    keep: Sequence[str] = ()


def find_project(near: Path) -> Path | None:
    """The nearest project file in or above a folder, or the folder of a file."""
    start = near.resolve()
    return next((path for folder in (start, *start.parents) if (path := folder / FILE_NAME).is_file()), None)


def read_project(path: Path, data: bytes | None = None) -> Project:
    """With `data`, the path is only its name."""
    values = read_project_values(path, data)
    with naming(path):
        roles = (_with_undeclared(values.get(name)) for name in ("speaker", "addressee", "we", "people"))
        speaker, addressee, we, people = roles
        return Project(
            path if data is None else None,
            Declarations.parse(speaker, addressee, we, people or False),
            values.get("neutral_style"),
            [FormPair.parse(pair) for pair in values.get("terms", ())],
            values.get("keep", ()),
        )


def read_project_values(path: str | Path, data: bytes | None = None) -> dict[str, Any]:
    """A project file's keys and values as they are written, once their kinds are checked."""
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib

    with naming(path := Path(path)):
        try:
            values = tomllib.loads("\n".join(line.text for line in read_text_lines(path, None, data)))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InputError(f"not TOML ({error}); put quotation marks around words and names") from None
        if (version := values.get("version", VERSION)) != VERSION:
            raise InputError(f"it has version {version!r}, and this Sayso reads {VERSION}; upgrade Sayso")
        for key, value in values.items():
            _validate(key, value)
    return dict(values)


def _with_undeclared(role: Any) -> Any:
    if not isinstance(role, dict):
        return role
    return {name: None if word.strip().lower() == UNDECLARED else word for name, word in role.items()}


def _validate(key: str, value: Any) -> None:
    if key not in _KINDS:
        near = get_close_matches(key, _KINDS, n=1)
        raise InputError(
            f"`{key}` is not a known key; "
            + (f"did you mean `{near[0]}`?" if near else f"use {', '.join(_KINDS)}")
        )
    kinds, description = _KINDS[key]
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    if not isinstance(value, kinds) or not all(isinstance(each, str) for each in items):
        raise InputError(f"`{key}` must be {description}, and must come before any [table] unless it is one")

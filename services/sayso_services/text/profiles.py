"""A language's profile: the file `grammar/languages/CODE.toml`, which holds all that Sayso knows of it.

This module reads the keys that every service may need. The grammar service reads the others.
"""

from __future__ import annotations

import sys
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any

from sayso.errors import LanguageError

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

_FOLDER = Path(__file__).parents[1] / "grammar" / "languages"


@dataclass(frozen=True)
class Profile:
    """The comments in `es.toml` explain each key."""

    name: str
    script: str
    neutral_styles: tuple[str, ...]
    articles: str
    whisper_prompt: str
    neighbours: str = ""
    foreign_letters: str = ""
    foreign_words: str = ""


PROFILE_KEYS = tuple(field.name for field in fields(Profile))


@cache
def languages() -> tuple[str, ...]:
    """The codes of the languages that have a profile."""
    return tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))


@cache
def profile(language: str) -> Profile:
    """`language` must be one of `languages()`."""
    data = profile_data(language)

    def text(key: str) -> str:
        if not isinstance(value := data.get(key, ""), str):
            raise LanguageError(f"{language}.toml: `{key}` must be a string")
        return " ".join(value.split())

    styles = data.get("neutral_styles")
    if not styles or not isinstance(styles, list) or not all(isinstance(each, str) for each in styles):
        raise LanguageError(f"{language}.toml: `neutral_styles` must be an array of at least one string")
    return Profile(text("name") or language, text("script"), tuple(styles), *map(text, PROFILE_KEYS[3:]))


@cache
def profile_data(language: str) -> dict[str, Any]:
    return read_toml(_FOLDER / f"{language}.toml")


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text("utf-8"))
    except tomllib.TOMLDecodeError as error:
        raise LanguageError(f"{path.name} is not valid TOML; correct this: {error}") from None

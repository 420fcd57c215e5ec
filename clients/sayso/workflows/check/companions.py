"""Finds each file's own English and its own voices."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from pathlib import Path

from sayso.errors import InputError, Setting
from sayso.files.formats import SUFFIXES
from sayso.text.language_tags import language_of

NAME = "{name}"
SOURCE_SUFFIXES = frozenset(SUFFIXES)
VOICES_SUFFIXES = frozenset((".rttm", ".csv", ".tsv", ".xlsx", ".txt"))

_REMARKS = ("hi", "sdh", "cc", "forced", "default")
"""They follow the language in the names of subtitles. The first is no Hindi there."""


def split_language(path: Path) -> tuple[str, str | None]:
    """`ep1` and `es`, for `ep1.es.srt` and `ep1.es-MX.sdh.srt`."""
    stem, _, tag = path.stem.rpartition(".")
    if tag.lower() in _REMARKS:
        stem, _, tag = stem.rpartition(".")
    return (stem, language) if stem and (language := language_of(tag)) else (path.stem, None)


class Companions:
    """`pattern` is a file, a folder, or a name with `{name}` in it."""

    def __init__(self, setting: str, pattern: Path, suffixes: Collection[str], language: str = "") -> None:
        self.setting, self.pattern, self._suffixes, self._language = (
            Setting(setting),
            pattern,
            suffixes,
            language,
        )
        self._is_folder = pattern.is_dir()
        self.is_one_file = not self._is_folder and NAME not in str(pattern)
        self._folders: dict[Path, dict[str, list[Path]]] = {}

    def of(self, path: Path, relative: Path) -> Path:
        """`relative` is the file's path in the folder that was named."""
        stem, tag = split_language(path)
        name = stem if tag and tag == self._language else path.stem
        if self.is_one_file:
            return self.pattern
        return (
            self._in_folder(path, relative, name) if self._is_folder else self._by_name(path, relative, name)
        )

    def _by_name(self, path: Path, relative: Path, name: str) -> Path:
        """Beside the file first. What stands beside another file of the same name is that one's."""
        found = Path(str(self.pattern).replace(NAME, name))
        beside, mirrored = path.parent / found, found.parent / relative.parent / found.name
        if beside.exists() or mirrored.exists():
            found = beside if beside.exists() else mirrored
        elif not found.exists():
            return beside
        return self._own(found, path)

    def _in_folder(self, path: Path, relative: Path, name: str) -> Path:
        is_inside = path.resolve().is_relative_to(self.pattern.resolve())
        for folder in (*[path.parent] * is_inside, self.pattern / relative.parent):
            is_beside = folder.resolve() == path.parent.resolve()
            alike = [
                each
                for each in self._listed(folder).get(split_language(path)[0], ())
                if self._fits(each, path, is_beside)
            ]
            if alike:
                best = min(
                    alike, key=lambda each: (split_language(each)[1] != "en", each.suffix != path.suffix)
                )
                return self._own(best, path)
        raise InputError(f"{path}: the folder of ", self.setting, f" has no file called {name}; add one")

    def _fits(self, other: Path, path: Path, is_beside: bool) -> bool:
        """Beside a translation, a file with its whole name is the same translation in another format."""
        tag, is_twin = split_language(other)[1], other.stem == path.stem
        if self._suffixes is VOICES_SUFFIXES:
            return (tag is None or is_twin) and not (is_beside and other.name == path.name)
        return not is_beside if is_twin else tag in (None, "en")

    def _own(self, found: Path, path: Path) -> Path:
        twin = found.parent / path.name
        if twin != found and twin.is_file() and twin.resolve() != path.resolve():
            raise InputError(f"{path}: {found} belongs to {twin}; give ", self.setting, " this file's own")
        return found

    def _listed(self, folder: Path) -> dict[str, list[Path]]:
        if folder not in self._folders:
            self._folders[folder] = by_name = defaultdict[str, list[Path]](list)
            for each in sorted(folder.iterdir()) if folder.is_dir() else ():
                if each.suffix.lower() in self._suffixes:
                    by_name[split_language(each)[0]].append(each)
        return self._folders[folder]

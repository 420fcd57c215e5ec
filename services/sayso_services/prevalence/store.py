"""The stored corpora: `SAYSO_HOME/corpora/LANGUAGE/NAME.duckdb`."""

from __future__ import annotations

import contextlib
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import filelock
import platformdirs

from sayso.errors import CorpusExistsError, CorpusNotFoundError, InputError, SaysoError, ServiceError, Setting
from sayso.limits import CORPUS_NAME_PATTERN
from sayso.results.corpus import BUILT_IN_CORPUS, Corpus, Prevalence
from sayso.results.term import FormPair
from sayso_services.prevalence import index
from sayso_services.prevalence.building import Batch, build

_NAME = re.compile(CORPUS_NAME_PATTERN)


class CorpusStore:
    def __init__(self) -> None:
        home = os.environ.get("SAYSO_HOME") or platformdirs.user_data_path("sayso")
        self._folder = Path(home).expanduser().absolute() / "corpora"

    def corpora(self) -> list[Corpus]:
        return [_describe(path) for path in sorted(self._folder.glob("*/*.duckdb"))]

    def add(self, name: str, language: str, batches: Iterable[Batch], replace: bool) -> Corpus:
        """Build in a temporary folder and then rename, so that no reader sees a partial index."""
        path = self._path(name, language)
        if name.lower() == BUILT_IN_CORPUS:
            raise InputError(f"{BUILT_IN_CORPUS!r} is the built-in corpus; choose another name")

        def refuse_to_overwrite() -> None:
            if path.exists() and not replace:
                raise CorpusExistsError(
                    f"there is already a corpus {name!r} in {language}; pass ",
                    Setting("replace"),
                    ", or choose another name",
                )

        refuse_to_overwrite()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with _locked_build_folder(path.parent) as build_folder:
                draft = build_folder / "draft.duckdb"
                build(draft, batches)
                with filelock.FileLock(self._folder / ".lock"):
                    refuse_to_overwrite()  # Another build may have ended first.
                    draft.replace(path)
        except OSError as error:
            raise ServiceError(
                f"can't store a corpus under {self._folder}: {error.strerror}; "
                "free some space, or set SAYSO_HOME to another folder that can be written"
            ) from error
        return _describe(path)

    def prevalences(
        self, name: str, language: str, pairs: Sequence[FormPair], by_lines: bool
    ) -> list[Prevalence]:
        corpus, found = self.open(name, language), []
        for pair in pairs:
            both = corpus.count(pair.feminine), corpus.count(pair.masculine)
            feminine, masculine = (count.lines if by_lines else count.occurrences for count in both)
            own = [count.speaker_lines if by_lines else count.speaker_occurrences for count in both]
            speaker = (
                (own[0], own[1], Prevalence.share(*own)) if corpus.has_speaker_terms else (None, None, None)
            )
            found.append(
                Prevalence(name, feminine, masculine, Prevalence.share(feminine, masculine), *speaker)
            )
        return found

    def open(self, name: str, language: str) -> index.Index:
        path = self._path(name, language)
        if not path.is_file():
            known = ", ".join([BUILT_IN_CORPUS, *sorted(each.stem for each in path.parent.glob("*.duckdb"))])
            raise CorpusNotFoundError(f"there is no corpus {name!r} in {language}; choose from {known}")
        return _open(path)

    def _path(self, name: str, language: str) -> Path:
        if not _NAME.fullmatch(name):
            raise InputError(
                f"{name[:70]!r} can't name a corpus; use up to 64 letters, digits, '.', '-' and '_'"
            )
        return self._folder / language / f"{name}.duckdb"


@contextlib.contextmanager
def _locked_build_folder(folder: Path) -> Iterator[Path]:
    """A temporary folder, locked while in use. Unlocked ones are from killed builds, and are deleted."""
    with contextlib.ExitStack() as stack:
        with filelock.FileLock(folder.parent / ".lock"):
            for other in folder.glob(".building-*"):
                with contextlib.suppress(OSError), filelock.FileLock(other / "lock", timeout=0):
                    shutil.rmtree(other)
            build_folder = Path(
                stack.enter_context(tempfile.TemporaryDirectory(dir=folder, prefix=".building-"))
            )
            stack.enter_context(filelock.FileLock(build_folder / "lock"))
        yield build_folder


def _describe(path: Path) -> Corpus:
    try:
        corpus = _open(path)
    except SaysoError:  # One unreadable index must not hide the others. Counting in it tells why.
        return Corpus(path.stem, path.parent.name, None, None)
    return Corpus(path.stem, path.parent.name, corpus.line_count, corpus.word_count, corpus.has_speaker_terms)


def _open(path: Path) -> index.Index:
    status = path.stat()
    return _open_version(path, status.st_ino, status.st_mtime_ns)


@lru_cache(maxsize=8)
def _open_version(path: Path, _inode: int, _modified: int) -> index.Index:
    return index.Index(path)

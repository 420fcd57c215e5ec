"""The filters that need no language: each drops a sentence pair, and gives its name as the reason."""

from __future__ import annotations

import hashlib
import unicodedata
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sayso.errors import InputError
from sayso.limits import MAX_MINED_CHARACTERS
from sayso.results.corpus import CorpusLine

FILTERS = ("empty", "duplicate", "too_long", "length_ratio", "wrong_language")
"""In the order in which they apply. The last is the grammar service's."""
MAX_LINES = 200_000_000

_LENGTH_RATIO = 3
_SLACK_CHARACTERS = 10
"""So that "Hi." may be "Buenos días."."""

Pair = tuple[str, str]


@dataclass(frozen=True)
class CorpusScan:
    """What a first pass over a corpus finds."""

    is_first: NDArray[np.bool_]
    """For each line, whether no line before it is the same."""
    digest: str

    @classmethod
    def of(cls, pairs: Iterable[Pair]) -> CorpusScan:
        hashes = array("Q")
        for source, translation in pairs:
            both = f"{source}\0{translation}".encode()
            hashes.frombytes(hashlib.blake2b(both, digest_size=hashes.itemsize).digest())
            if len(hashes) > MAX_LINES:
                raise InputError(f"a corpus has at most {MAX_LINES:,} lines; mine it in pieces")
        is_first = np.zeros(len(hashes), dtype=bool)
        is_first[np.unique(hashes, return_index=True)[1]] = True
        return cls(is_first, hashlib.sha256(hashes).hexdigest()[:16])


def pairs_in(lines: Iterable[CorpusLine]) -> Iterator[Pair]:
    """With accents composed and white space collapsed."""
    for line in lines:
        if line.source is None and line.text.strip():
            raise InputError("the corpus has no English side; give both files, or one with both languages")
        yield _normalise(line.source or ""), _normalise(line.text)


def reason_to_drop(source: str, translation: str, is_first: bool) -> str | None:
    shorter, longer = sorted((len(source), len(translation)))
    if not shorter:
        return "empty"
    if not is_first:
        return "duplicate"
    if longer > MAX_MINED_CHARACTERS:
        return "too_long"
    return "length_ratio" if longer > _LENGTH_RATIO * shorter + _SLACK_CHARACTERS else None


def _normalise(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))

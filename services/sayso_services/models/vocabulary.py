"""A model's pieces, and which of them end a word."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Collection, Sequence

import torch

Pieces = tuple[int, ...]

_APOSTROPHES = "'’"


class Vocabulary:
    """Maps text to pieces and back.

    Args:
        surfaces: The UTF-8 bytes that each piece writes, with a space where it starts a word.
            Control pieces write nothing.
        split: Splits text into pieces. Text that starts a word is given with a leading space.
        end: The piece that ends a text.
        banned: Pieces that beam search never writes, beside the control pieces.
    """

    def __init__(
        self,
        surfaces: Sequence[bytes],
        split: Callable[[str], Sequence[int]],
        end: int,
        banned: Collection[int] = (),
    ) -> None:
        self.surfaces = surfaces
        self.end = end
        self.first_space = " "
        """What a text's first piece begins with. A chat model's begins with nothing."""
        self._split = split
        self.boundaries = torch.tensor(
            [piece for piece, surface in enumerate(surfaces) if piece == end or _ends_a_word(surface)]
        )
        """The pieces that can follow a whole word."""
        controls = {piece for piece, surface in enumerate(surfaces) if not surface}
        self.banned = torch.tensor(sorted({*controls, *banned} - {end}), dtype=torch.long)

    @classmethod
    def from_sentencepiece(
        cls, names: Sequence[str], split: Callable[[str], Sequence[int]], end: int, controls: Collection[int]
    ) -> Vocabulary:
        """Build from SentencePiece's spelling of pieces, in which `▁` starts a word."""
        surfaces = [
            b"" if piece in controls else name.replace("▁", " ").encode() for piece, name in enumerate(names)
        ]
        return cls(surfaces, split, end)

    def __len__(self) -> int:
        return len(self.surfaces)

    def split(self, text: str) -> Pieces:
        return tuple(self._split(text))

    def split_opening(self, text: str, own: Pieces = ()) -> Pieces:
        """A text's first words, in the model's `own` pieces for as many whole words as they share."""
        for count in reversed(range(1, len(own) + 1)):
            spelt = self.spell(own[:count]).lstrip()
            if spelt and f"{text} ".startswith(f"{spelt} "):
                return own[:count] + (self.split(text[len(spelt) :]) if text != spelt else ())
        return self.split(self.first_space + text) if text else ()

    def spell(self, pieces: Sequence[int]) -> str:
        """The text that the pieces write, with any leading space."""
        return b"".join(self.surfaces[piece] for piece in pieces).decode(errors="replace")


def _ends_a_word(surface: bytes) -> bool:
    first = surface.decode(errors="replace")[:1]
    if not first or first in _APOSTROPHES:
        return False
    return first.isspace() or unicodedata.category(first).startswith("P")

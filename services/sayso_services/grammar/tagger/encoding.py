"""Turns a line, its English and the line before it into the tagger's input, in training and in use."""

from __future__ import annotations

import re
from collections.abc import Container, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from sentencepiece import SentencePieceProcessor

from sayso.text.tokens import LONGEST_WORD, Token, tokenize

WEIGHTS = Path(__file__).parent / "weights"
LANGUAGES = ("es", "fr", "it", "pt", "de", "pl", "ru")
SEGMENTS = ("source", "previous", *LANGUAGES)
"""What a piece is part of. That of a translation is its language."""
LABELS = ("nobody", "speaker", "you", "we")
UNKNOWN, START, END, NAME = range(4)
"""The first pieces of the vocabulary."""

_MOST_PIECES = 200
_MOST_PIECES_BEFORE = 48
_SHORTEST_NAME = 3
_LONGEST_FRAGMENT = 4
_CACHED_WORDS = 50_000
_NAME_IN_A_SENTENCE = re.compile(r"(?<=[\w,] )[A-ZÀ-ÞА-Я][^\W\d_]+")
"""The line before comes without its English, so only a capital shows a name."""
_OPEN_QUOTATION = re.compile(r'(?:[«„“]|(?<!\S)")[^«»„“”"]*\Z')


class Encoded(NamedTuple):
    pieces: list[int]
    segments: list[int]
    words: list[tuple[Token, range]]
    """Each token of the translation that is no name, with the places of its pieces."""


def depends_on_previous(tokens: Sequence[Token], previous: str) -> bool:
    """Whether the line before is worth reading: it left a quotation open, or this one is a few words."""
    is_fragment = sum(token.is_word for token in tokens) <= _LONGEST_FRAGMENT
    return is_fragment or bool(_OPEN_QUOTATION.search(previous))


class Encoder:
    """A name that stands on both sides becomes one piece, so that the tagger can't tell one from another."""

    def __init__(self, vocabulary: Path = WEIGHTS / "pieces.model") -> None:
        self._processor = SentencePieceProcessor(model_file=str(vocabulary))
        self._split = lru_cache(_CACHED_WORDS)(self._processor.encode)

    def encode(self, language: str, translation: str, source: str = "", previous: str = "") -> Encoded:
        tokens, english = tokenize(translation), tokenize(source)
        names = _capitalised(translation, tokens) & _capitalised(source, english)
        pieces, words = [START], []
        for token, own in zip(tokens, self._pieces(translation, tokens, names), strict=True):
            if len(pieces) + len(own) > _MOST_PIECES:
                break
            if own and own != [NAME]:
                words.append((token, range(len(pieces), len(pieces) + len(own))))
            pieces += own
        pieces.append(END)
        segments = [SEGMENTS.index(language)] * len(pieces)
        others = {"source": self._joined(source, english, names)[:_MOST_PIECES]}
        if previous and depends_on_previous(tokens, previous):
            names |= set() if language == "de" else set(_NAME_IN_A_SENTENCE.findall(previous))
            others["previous"] = self._joined(previous, tokenize(previous), names)[-_MOST_PIECES_BEFORE:]
        for segment, own in others.items():
            if own:
                pieces += [*own, END]
                segments += [SEGMENTS.index(segment)] * (len(own) + 1)
        return Encoded(pieces, segments, words)

    def _joined(self, text: str, tokens: Sequence[Token], names: Container[str]) -> list[int]:
        return [piece for own in self._pieces(text, tokens, names) for piece in own]

    def _pieces(self, text: str, tokens: Sequence[Token], names: Container[str]) -> list[list[int]]:
        pieces = []
        for token in tokens:
            written = text[token.start : token.end][:LONGEST_WORD].replace("’", "'")
            is_apart = token.start == 0 or text[token.start - 1].isspace() or text[token.start - 1] in "¿¡"
            if len(written) > 1 and written.isupper():
                written = written.lower()
            pieces.append([NAME] if written in names else self._split(" " * is_apart + written))
        return pieces


def _capitalised(text: str, tokens: Sequence[Token]) -> set[str]:
    written = (text[token.start : token.end] for token in tokens)
    return {word for word in written if len(word) >= _SHORTEST_NAME and word.istitle()}

"""Turns a line, its English and the line before it into the tagger's input, in training and in use."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from sentencepiece import SentencePieceProcessor

from sayso.text.tokens import LONGEST_WORD, Token, tokenize
from sayso_services.grammar.dictionaries.kinds import WordKind
from sayso_services.grammar.english.vocabulary import ENGLISH

WEIGHTS = Path(__file__).parent / "weights"
LANGUAGES = ("es", "fr", "it", "pt", "de", "pl", "ru", "hi")
SEGMENTS = ("source", "previous", *LANGUAGES)
"""What a piece is part of. That of a translation is its language."""
LABELS = ("nobody", "speaker", "you", "we")
ENGLISH_PERSON, ENGLISH_GENDERED, KINDS = range(len(WordKind), len(WordKind) + 3)
"""The kinds of "teacher" and of "brother", and how many kinds there are."""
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

KindOf = Callable[[str], int]


class Encoded(NamedTuple):
    pieces: list[int]
    segments: list[int]
    kinds: list[int]
    """What the dictionaries say of each piece's word: a `WordKind`, or one of the two for the English."""
    words: list[tuple[Token, range]]
    """Each token of the translation that is no name, with the places of its pieces."""


def is_fragment(tokens: Sequence[Token]) -> bool:
    return sum(token.is_word for token in tokens) <= _LONGEST_FRAGMENT


def depends_on_previous(tokens: Sequence[Token], previous: str) -> bool:
    """Whether the line before is worth reading: it left a quotation open, or this one is a few words."""
    return is_fragment(tokens) or bool(_OPEN_QUOTATION.search(previous))


class Encoder:
    """A name that stands on both sides becomes one piece, so that the tagger can't tell one from another."""

    def __init__(self, vocabulary: Path = WEIGHTS / "pieces.model") -> None:
        self._processor = SentencePieceProcessor(model_file=str(vocabulary))
        self._split = lru_cache(_CACHED_WORDS)(self._processor.encode)

    def encode(
        self, language: str, kind_of: KindOf, translation: str, source: str = "", previous: str = ""
    ) -> Encoded:
        tokens, english = tokenize(translation), tokenize(source)
        names = _capitalised(translation, tokens) & _capitalised(source, english)
        own = SEGMENTS.index(language)
        rows, words = [(START, own, 0)], []
        for token, pieces in zip(tokens, self._pieces(translation, tokens, names), strict=True):
            if len(rows) + len(pieces) > _MOST_PIECES:
                break
            is_word = pieces and pieces != [NAME]
            if is_word:
                words.append((token, range(len(rows), len(rows) + len(pieces))))
            kind = kind_of(token.text[:LONGEST_WORD]) if is_word and token.is_word else 0
            rows += [(piece, own, kind) for piece in pieces]
        rows.append((END, own, 0))
        others = {"source": self._joined(source, english, names, _english_kind)[:_MOST_PIECES]}
        if previous and depends_on_previous(tokens, previous):
            names |= set() if language == "de" else set(_NAME_IN_A_SENTENCE.findall(previous))
            joined = self._joined(previous, tokenize(previous), names, lambda _: 0)
            others["previous"] = joined[-_MOST_PIECES_BEFORE:]
        for segment, joined in others.items():
            if joined:
                rows += [(piece, SEGMENTS.index(segment), kind) for piece, kind in (*joined, (END, 0))]
        pieces, segments, kinds = map(list, zip(*rows, strict=True))
        return Encoded(pieces, segments, kinds, words)

    def _joined(
        self, text: str, tokens: Sequence[Token], names: Container[str], kind_of: KindOf
    ) -> list[tuple[int, int]]:
        """Each piece, with its word's kind."""
        pairs = zip(tokens, self._pieces(text, tokens, names), strict=True)
        return [(piece, 0 if piece == NAME else kind_of(token.text)) for token, own in pairs for piece in own]

    def _pieces(self, text: str, tokens: Sequence[Token], names: Container[str]) -> list[list[int]]:
        pieces = []
        for token in tokens:
            written = text[token.start : token.end][:LONGEST_WORD].replace("’", "'")
            is_apart = token.start == 0 or text[token.start - 1].isspace() or text[token.start - 1] in "¿¡"
            if len(written) > 1 and written.isupper():
                written = written.lower()
            pieces.append([NAME] if written in names else self._split(" " * is_apart + written))
        return pieces


def _english_kind(word: str) -> int:
    if word in ENGLISH.gendered_in_any_number or word in ENGLISH.gendered_addresses:
        return ENGLISH_GENDERED
    nouns = ENGLISH.person_nouns.listed
    return ENGLISH_PERSON if word in nouns or word.removesuffix("s") in nouns else 0


def _capitalised(text: str, tokens: Sequence[Token]) -> set[str]:
    written = (text[token.start : token.end] for token in tokens)
    return {word for word in written if len(word) >= _SHORTEST_NAME and word.istitle()}

"""The one tokenizer and the one normal form, for counting, matching and rewriting."""

from __future__ import annotations

import itertools
import re
import unicodedata
from typing import NamedTuple

LONGEST_WORD = 48
"""Nothing longer is looked up as a word, so that caches of words are bounded in bytes."""

_MAY_HOLD_MARKS = (range(0x300, 0x3100), range(0xA660, 0xAC00), range(0xFB00, 0xFE30))
"""The Basic Multilingual Plane, without the large blocks of CJK and Hangul."""


def _combining_marks() -> str:
    """As ranges, which compile far faster than a list of characters."""
    ranges: list[list[int]] = []
    for code in itertools.chain(*_MAY_HOLD_MARKS):
        if unicodedata.category(chr(code))[0] == "M":
            if ranges and ranges[-1][1] == code - 1:
                ranges[-1][1] = code
            else:
                ranges.append([code, code])
    return "".join(f"{first:c}-{last:c}" for first, last in ranges)


# `\w` leaves out combining marks. Hangul's vowels and final consonants compose like them.
_MARKS = _combining_marks() + "\u1160-\u11ff"
WORD_CHARACTER = rf"[\w{_MARKS}]"
"""A pattern. Hindi's vowel signs are marks."""
_LETTERS = rf"[^\W_]+(?:[{_MARKS}]+[^\W_]*)*"
_WORD = rf"""
    (?:[cdjlmnst]|qu|un)'(?=\s)             # an elided word in text that is already tokenised: l' amie
  | {_LETTERS}
    (?:(?=[·*:_/(@'])(?:
        (?:·{_LETTERS})+                    # inclusive spellings are one word: prêt·e,
      | [*:_/](?:in|innen|e[mnr]?|[mnr]|die|diejenige|deren|der|zur|frau|mutter|sie)\b   # Lehrer*in, der:die,
      | /as?\b | @s?(?!\w)                  # cansado/a, cansad@,
      | \((?:{_LETTERS})\)s?(?!\w)          # prêt(e)
      | '(?:[dmst]|ll|re|ve|hui)\b          # so are contractions: I'm, geht's
      | '(?=[^\W\d_])                       # an elided word ends at its apostrophe: l'|étudiante
    ))?
"""
_WORDS = re.compile(_WORD, re.VERBOSE)
_TOKENS = re.compile(rf"{_WORD} | \S", re.VERBOSE)
_CLUSTERS = re.compile(rf".[{_MARKS}]*", re.DOTALL)


class Token(NamedTuple):
    """A word or a punctuation mark."""

    text: str
    """In normal form."""
    start: int
    end: int
    """Offsets into the text as it was given."""

    @property
    def is_word(self) -> bool:
        return self.text[0].isalnum()


def normal_form(text: str) -> str:
    """Compose accents, lower the case and straighten apostrophes."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", text.lower()).replace("’", "'").replace("ʼ", "'")


def words(text: str) -> list[str]:
    """The normal forms of the words in `text`. Several times faster than `tokenize`."""
    return _WORDS.findall(normal_form(text))


def token_texts(text: str) -> list[str]:
    """The same with the punctuation marks."""
    return _TOKENS.findall(normal_form(text))


def tokenize(text: str) -> list[Token]:
    """Split `text` into words and punctuation marks. White space is dropped, and a hyphen is a mark."""
    normal = normal_form(text)
    if len(normal) == len(text) and unicodedata.is_normalized("NFC", text):
        return [Token(match[0], match.start(), match.end()) for match in _TOKENS.finditer(normal)]
    normal, offsets = _align(text)
    return [
        Token(match[0], offsets[match.start()], offsets[match.end()]) for match in _TOKENS.finditer(normal)
    ]


def _align(text: str) -> tuple[str, list[int]]:
    """The normal form of `text`, and for each position in it the position in `text`."""
    pieces = []
    offsets: list[int] = []
    for cluster in _CLUSTERS.finditer(text):
        piece = normal_form(cluster[0])
        pieces.append(piece)
        offsets.extend(min(cluster.start() + n, cluster.end() - 1) for n in range(len(piece)))
    return "".join(pieces), [*offsets, len(text)]

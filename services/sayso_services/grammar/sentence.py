"""Splits a translation into sentences, drops quoted speech, and pairs each sentence with its source."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from sayso.tokens import LONGEST_WORD, Token
from sayso_services.grammar.source import Source

_STOPS = frozenset(".!?…")
_CLOSERS = {'"': '"”', "«": "»", "»": "«", "“": '”"', "„": '“”"', "‘": "'", "'": "'", "‹": "›", "‚": "‘'"}
_QUOTE_MARK = re.compile(r"""["«»“„‘‹‚]|(?<!\w)'""")
_SOURCE_BREAK = re.compile(r"(?<=[.!?…])(?<!Mr\.)(?<!Ms\.)(?<!Dr\.)(?<!Mrs\.)\s+(?=\S)")
_MARGIN = [""] * 4


@dataclass(slots=True)
class Sentence:
    text: str
    """The whole translation."""
    tokens: list[Token]
    words: list[str]
    """The tokens' text, then a few empty strings, so that looking just past either end is safe."""
    source: Source | None
    span: tuple[int, int]
    """The stretch of the translation that `source` corresponds to."""
    quoted: bool
    """The translation is one quotation, which may or may not be the speaker's own words."""

    def __len__(self) -> int:
        return len(self.tokens)

    def written(self, index: int) -> str:
        token = self.tokens[index]
        return self.text[token.start : token.end]

    def is_capitalised(self, index: int) -> bool:
        """Whether a word has a capital that neither its place nor all-capital writing explains."""
        if not 0 < index < len(self.tokens) or not self.text[self.tokens[index].start].isupper():
            return False
        return not self.written(index).isupper() and (index > 1 or self.tokens[0].is_word)

    def is_name(self, index: int) -> bool:
        """Whether a word stands in the source too, with its capital."""
        return self.source is not None and self.source.has_name(self.written(index))

    def is_hyphen(self, index: int) -> bool:
        """Whether a token is a hyphen that joins two words."""
        if self.words[index] not in ("-", "‑") or not 0 < index < len(self.tokens) - 1:
            return False
        return self.tokens[index - 1].end + 1 == self.tokens[index + 1].start

    def position(self, index: int) -> float:
        """How far through the source's stretch a token stands, from 0 to 1."""
        start, end = self.span
        return (self.tokens[index].start - start) / (end - start)


def split_sentences(
    text: str, tokens: list[Token], source: str | None, spell: Callable[[str], str]
) -> Iterator[Sentence]:
    """`spell` brings a word into the spelling that the grammar reads."""
    quoted = False
    if _QUOTE_MARK.search(text):
        outside = _outside_quotations(tokens)
        if any(token.is_word for token in outside):
            tokens = outside
        else:
            quoted = not source or bool(_QUOTE_MARK.search(source))
    groups = _split(text, tokens)
    whole = Source(source) if source and not source.isspace() else None
    passages = _SOURCE_BREAK.split(source) if source and len(groups) > 1 else []
    for number, group in enumerate(groups):
        words = [spell(token.text) if len(token.text) <= LONGEST_WORD else "#" for token in group]
        if len(passages) == len(groups):
            passage, span = Source(passages[number]), (group[0].start, group[-1].end)
            yield Sentence(text, group, words + _MARGIN, passage, span, quoted)
        else:
            yield Sentence(text, group, words + _MARGIN, whole, (0, len(text)), quoted)


def _split(text: str, tokens: list[Token]) -> list[list[Token]]:
    """Break after final punctuation, and where a line starts with a capital."""
    groups = []
    start = 0
    lines = "\n" in text
    for index in range(1, len(tokens)):
        before, token = tokens[index - 1], tokens[index]
        stops = before.text in _STOPS and token.text not in _STOPS and not _trails_off(text, before, token)
        new_line = lines and "\n" in text[before.end : token.start]
        if stops or (new_line and text[token.start : token.end].istitle()):
            groups.append(tokens[start:index])
            start = index
    return [*groups, tokens[start:]] if tokens else []


def _trails_off(text: str, stop: Token, following: Token) -> bool:
    """Whether `stop` ends a hesitation inside a sentence: "Estoy... cansada"."""
    return text[following.start].islower() and text.endswith(("…", ".."), 0, stop.end)


def _outside_quotations(tokens: list[Token]) -> list[Token]:
    """Each quotation is reduced to its opening mark. One that is never closed runs to the end."""
    outside: list[Token] = []
    closers, opened = "", 0
    for index, token in enumerate(tokens):
        if closers:
            closers = "" if token.text in closers else closers
            continue
        outside.append(token)
        attached = index > 0 and tokens[index - 1].end == token.start and tokens[index - 1].is_word
        if token.text in _CLOSERS and not attached:
            closers, opened = _CLOSERS[token.text], index
    if closers and tokens[opened].text in "'»":  # An apostrophe, or the end of an earlier quotation.
        outside += tokens[opened + 1 :]
    return outside

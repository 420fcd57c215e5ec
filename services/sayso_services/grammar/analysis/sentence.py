"""One sentence of a translation, as a language's rules get it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sayso.text.tokens import Token
from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.english.source import Source

FindSources = Callable[[], Sequence[Source | None]]

_BEFORE_A_CAPITAL = frozenset(":¿¡")
_QUOTATION_MARKS = frozenset('"«»“”„')


@dataclass(slots=True)
class Sentence:
    """It has no markup, fillers or other people's quotations. What stood in brackets is a sentence apart."""

    text: str
    """The whole translation."""
    tokens: list[Token]
    words: list[str]
    """The tokens' text, then a few empty strings, so that looking just past either end is safe."""
    find_sources: FindSources
    """The stretches of English that it may translate, the likeliest first. None stands for none at all."""
    span: tuple[int, int] = (0, 0)
    """Where it stands in the text, with any quotations in it."""
    quotation: Doubt | None = None
    """Set if it is in a quotation that may or may not be the speaker's own words."""
    is_own_quotation: bool = False
    """The speaker is quoting themselves."""
    is_aside: bool = False
    """It stands in brackets, and so may be a label for a sound."""

    def __len__(self) -> int:
        return len(self.tokens)

    @property
    def source(self) -> Source | None:
        """The English that it most likely translates, if that says who does what."""
        source = self.likeliest_source
        return source if source and source.has_subject else None

    @property
    def is_aligned(self) -> bool:
        """Whether the stretches that it may translate agree on whether they have an "I"."""
        return len({bool(source and source.has_speaker) for source in self.find_sources()}) == 1

    @property
    def is_question(self) -> bool:
        return "?" in self.words

    @property
    def likeliest_source(self) -> Source | None:
        return next(iter(self.find_sources()), None)

    @property
    def has_source(self) -> bool:
        return self.likeliest_source is not None

    def written(self, index: int) -> str:
        token = self.tokens[index]
        return self.text[token.start : token.end]

    def is_capitalised(self, index: int) -> bool:
        """Whether a word has a capital that neither its place nor all-capital writing explains."""
        if not 0 < index < len(self.tokens) or not self.text[self.tokens[index].start].isupper():
            return False
        is_first = self.words[index - 1] in _BEFORE_A_CAPITAL or (index == 1 and not self.tokens[0].is_word)
        return not is_first and not self.written(index).isupper()

    def is_name(self, index: int) -> bool:
        """Whether a word stands in the source too, with its capital."""
        source = self.likeliest_source
        return source is not None and source.has_name(self.written(index))

    def copies(self, index: int) -> bool:
        """Whether a word stands in the source too, as a name or a loanword, whatever its capitals."""
        source = self.likeliest_source
        return source is not None and source.has_copy(self.words[index])

    def source_has(self, index: int) -> bool:
        source = self.likeliest_source
        return source is not None and source.mentions([self.words[index]])

    def is_quoted(self, index: int) -> bool:
        _, start, end = self.tokens[index]
        before, after = self.text[max(start - 2, 0) : start].strip(), self.text[end : end + 2].strip()
        return before[-1:] in _QUOTATION_MARKS and after[:1] in _QUOTATION_MARKS

    def is_hyphen(self, index: int) -> bool:
        """Whether a token is a hyphen that joins two words."""
        if self.words[index] not in ("-", "‑") or not 0 < index < len(self.tokens) - 1:
            return False
        return self.tokens[index - 1].end + 1 == self.tokens[index + 1].start

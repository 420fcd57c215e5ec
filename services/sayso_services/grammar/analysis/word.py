"""A word or punctuation mark, linked to its neighbours and to the clauses around it."""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sayso_services.grammar.analysis.clause import Clause
    from sayso_services.grammar.analysis.sentence import Sentence


class Upos(Enum):
    """Universal part-of-speech tags. A noun or an adjective stays `X`; its reading says which it is."""

    ADP = "adposition"
    ADV = "adverb"
    AUX = "auxiliary"
    CCONJ = "coordinating conjunction"
    DET = "determiner"
    NUM = "numeral"
    PART = "particle"
    PRON = "pronoun"
    PUNCT = "punctuation"
    SCONJ = "subordinating conjunction"
    X = "open class"


_X, _PUNCT, _CCONJ = Upos.X, Upos.PUNCT, Upos.CCONJ


class Word:
    """Past either end of a sentence stands a word with no form, so a rule can always look at a neighbour."""

    __slots__ = (
        "clause",
        "form",
        "id",
        "is_content",
        "last_clause",
        "next",
        "next_clause",
        "past_adverbials",
        "previous",
        "sentence",
        "upos",
    )
    previous: Word
    next: Word

    def __init__(self, sentence: Sentence, id: int, form: str, upos: Upos) -> None:
        self.sentence = sentence
        self.id = id
        """Its index among the sentence's tokens."""
        self.form = form
        self.upos = upos
        self.is_content = upos is _X
        """Whether it is a noun, an adjective or a verb."""
        self.past_adverbials = self
        """The first word from this one on that is not in an adverbial."""
        self.clause: Clause | None = None
        """The clause whose verb this is."""
        self.last_clause: Clause | None = None
        """That of the last verb before it, unless a subordinate clause has opened since."""
        self.next_clause: Clause | None = None
        """That of the first finite verb after it."""

    def __repr__(self) -> str:
        return f"Word({self.id}, {self.form!r})"

    @property
    def following(self) -> Word:
        """The next word that is not in an adverbial."""
        return self.next.past_adverbials

    @property
    def preceding(self) -> Word:
        """The previous word that is not in an adverbial."""
        word = self.previous
        while word.upos is Upos.ADV:
            word = word.previous
        return word

    @property
    def ends_clause(self) -> bool:
        """Whether it is punctuation, a coordinating conjunction, or past the end."""
        return self.upos is _PUNCT or self.upos is _CCONJ

    @property
    def written(self) -> str:
        return self.sentence.written(self.id) if self.form else ""

    @property
    def is_capitalised(self) -> bool:
        return self.sentence.is_capitalised(self.id)

    @property
    def is_respelt(self) -> bool:
        """Whether it is a neutral form that was written in another style than the first."""
        return self.form != self.sentence.tokens[self.id].text

    @property
    def is_quoted(self) -> bool:
        """Whether it stands alone between quotation marks, as a word that is mentioned does."""
        return self.sentence.is_quoted(self.id)

    @property
    def is_hyphen(self) -> bool:
        return self.form in ("-", "‑") and self.sentence.is_hyphen(self.id)

    def begin_adverbial(self, end: Word) -> None:
        """Note that the words from this one up to `end` are an adverbial. Later ones must be noted first."""
        self.past_adverbials = end.past_adverbials
        for word in self.until(end):
            word.upos, word.is_content = Upos.ADV, False

    def until(self, end: Word) -> list[Word]:
        """The words from this one up to `end`, without it."""
        return self.onward(end.id - self.id)

    def onward(self, most: int) -> list[Word]:
        """This word and those after it."""
        words, word = list[Word](), self
        while word.form and len(words) < most:
            words.append(word)
            word = word.next
        return words

    def backward(self, most: int) -> list[Word]:
        """The words before this one, the nearest first."""
        words, word = list[Word](), self.previous
        while word.form and len(words) < most:
            words.append(word)
            word = word.previous
        return words


def link_words(sentence: Sentence, tags: Mapping[str, Upos]) -> list[Word]:
    """The words of a sentence. `tags` has those of the closed classes."""
    words = []
    previous = Word(sentence, -1, "", _PUNCT)
    previous.previous = previous
    for id in range(len(sentence)):
        form = sentence.words[id]
        upos = tags.get(form) or (_X if form[0].isalpha() else Upos.NUM if form[0].isalnum() else _PUNCT)
        word = previous.next = Word(sentence, id, form, upos)
        word.previous, previous = previous, word
        words.append(word)
    end = previous.next = Word(sentence, len(words), "", _PUNCT)
    end.previous, end.next = previous, end
    return words

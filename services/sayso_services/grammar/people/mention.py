"""A place where a translation speaks of someone other than "I", "we" and "you"."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, IntEnum

from sayso.results.term import Gender, Referent
from sayso_services.grammar.agreement.group import Agreement, Part
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.analysis.word import Word


class MentionKind(Enum):
    NAME = "name"
    NOUN = "noun"
    PRONOUN = "pronoun"
    """Written, or left to the verb."""


class Personhood(IntEnum):
    """How surely a mention is of a person. Below `LIKELY`, it counts only if the user asks for it."""

    UNKNOWN = 0
    POSSIBLE = 1
    LIKELY = 2
    SURE = 3


@dataclass(eq=False)
class Mention:
    kind: MentionKind
    first: Word
    head: Word
    after: Word
    """The word after its last. A name runs from `head` up to it, and a dropped subject is empty."""
    personhood: Personhood
    lemma: str = ""
    plural: bool = False
    gender: Gender | None = None
    """As it is written, where any word shows it."""
    fixed: bool = False
    """The noun has no other form, as "mujer" has none, so nothing can be rewritten."""
    is_quantifier: bool = False
    """It has no noun: "algunos", "quelqu'un"."""
    is_subject: bool = False
    is_introduced: bool = False
    """It follows a copula whose subject is no mention: "c'est un médecin"."""
    agreements: list[Agreement] = field(default_factory=list)
    aliases: list[Mention] = field(default_factory=list)
    """Nouns that say what the same person is: "una mentirosa" in "la niña es una mentirosa"."""

    @property
    def sentence(self) -> Sentence:
        return self.head.sentence

    @property
    def is_written(self) -> bool:
        return self.first is not self.after

    @property
    def position(self) -> float:
        """How far through the translation it stands, from 0 to 1."""
        return self.sentence.tokens[self.head.id].start / len(self.sentence.text)

    @property
    def nouns(self) -> list[Mention]:
        """Itself and its aliases, without a pronoun."""
        return [each for each in (self, *self.aliases) if each.kind is not MentionKind.PRONOUN]

    @property
    def label(self) -> str:
        tokens, last = (
            self.sentence.tokens,
            self.after.previous if self.kind is MentionKind.NAME else self.head,
        )
        return self.sentence.text[tokens[self.head.id].start : tokens[last.id].end]

    def absorb(self, noun: Mention) -> None:
        """Take over a noun that names the same person."""
        self.gender = self.gender or noun.gender
        self.agreements += noun.agreements
        self.aliases += noun.nouns

    def add(self, parts: tuple[Part, ...], head: Word, gender: Gender | None = None) -> None:
        self.gender = self.gender or gender
        if any(part.forms.varies for part in parts):
            self.agreements.append(Agreement(parts, head.id, Referent.THIRD_PERSON))

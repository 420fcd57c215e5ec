"""A verb with its subject and object, and what is predicated of them."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from sayso_services.grammar.agreement.doubts import Doubt
from sayso_services.grammar.analysis.person import Person
from sayso_services.grammar.analysis.phrase import Phrase
from sayso_services.grammar.analysis.word import Word
from sayso_services.grammar.people.mention import Mention


class Relation(Enum):
    """How a clause depends on the one before it."""

    ROOT = "root"
    CONJ = "conj"
    """Joined by a comma or a conjunction, or by nothing."""
    ADVCL = "advcl"
    """Opened by a subordinating conjunction."""
    ACL = "acl"
    """A relative clause."""
    XCOMP = "xcomp"
    """An infinitive, a gerund or a participle."""


class Frame(Enum):
    """What a verb says of its subject or object. Each value is a list's name in the data files."""

    COPULA = "copulas"
    """Subject, any adjective or noun phrase: soy una profesora."""
    STATE = "states"
    """Subject, any adjective: estoy cansada."""
    DEPICTIVE = "depictives"
    """Subject, a word known to be an adjective: llegué cansada."""
    ROLE = "roles"
    """Subject, a noun for a person: faccio l'infermiera."""
    RESULT = "results"
    """Object, an adjective or a bare noun: me dejó sola."""
    JUDGEMENT = "judgements"
    """Object, an adjective or noun phrase: me considero una experta."""
    PERFECT = "perfects"
    """Object, a participle: elle m'a vue."""


OBJECT_FRAMES = frozenset({Frame.RESULT, Frame.JUDGEMENT, Frame.PERFECT})


class VerbForm(NamedTuple):
    lemma: str
    persons: frozenset[Person]
    """Empty for an infinitive, a gerund or a participle."""
    participle: bool = False
    irregular: bool = False
    """Listed form by form, and so hardly ever anything but a verb."""
    enclitic: Person | None = None
    homonym: bool = False
    """It is spelt like a noun or an adjective."""

    @property
    def is_infinitive(self) -> bool:
        """Or a gerund."""
        return not (self.persons or self.participle)


@dataclass(slots=True, eq=False)
class Argument:
    """An `nsubj` or an `obj`. Verbs with the same subject share one, so that it can be settled late."""

    person: Person = Person.OTHER
    ambiguous: Clause | None = None
    """The clause whose verb allows this person among others: "estaba" is the speaker's or another's."""
    mention: Mention | None = None
    """Who a third person is, where third persons are sought."""
    overt: bool = False
    """A noun or a pronoun says who it is."""

    @classmethod
    def of(cls, mention: Mention) -> Argument:
        return cls(Person.OTHERS if mention.plural else Person.OTHER, mention=mention)

    @property
    def is_speaker(self) -> bool:
        return self.person is Person.SPEAKER

    @property
    def is_known(self) -> bool:
        return bool(self.person.referent or self.mention)

    @property
    def is_topic(self) -> bool:
        """Whether an adjective outside the clause can be about them, and is no form of address."""
        return self.person is Person.SPEAKER or self.mention is not None

    def become(self, other: Argument) -> None:
        self.person, self.ambiguous, self.mention = other.person, other.ambiguous, other.mention


@dataclass(slots=True, eq=False)
class Clause:
    verb: Word
    form: VerbForm
    subject: Argument
    object: Argument | None
    """The object, if it is a pronoun."""
    first: Word
    """Where the clause, or its stretch between commas, begins."""
    clitics: list[Word] = field(default_factory=list)
    """The unstressed pronouns and particles before the verb, or before its auxiliary."""
    relation: Relation = Relation.ROOT
    head: Clause | None = None
    """The clause before it, on which it depends."""

    @property
    def mark(self) -> Word:
        """The conjunction, relative pronoun or punctuation before it."""
        return self.first.previous

    @property
    def verb_group(self) -> Word:
        """The verb's first clitic, or else the verb."""
        return self.clitics[0] if self.clitics else self.verb

    @property
    def clitic_forms(self) -> list[str]:
        return [word.form for word in self.clitics]

    @property
    def concerns(self) -> Argument:
        """Whom the clause is about: "I" in both "quiero" and "me gusta"."""
        return self.object if self.object and not self.subject.is_known else self.subject


class Predication(NamedTuple):
    """A phrase that is said of an argument."""

    phrase: Phrase
    argument: Argument
    frame: Frame | None = None
    """What else may be joined to it with "and"; nothing if None."""
    clause: Clause | None = None
    """The clause whose verb says it, if any."""
    doubt: Doubt | None = None

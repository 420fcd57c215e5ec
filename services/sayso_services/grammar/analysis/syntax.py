"""Words, the clauses that they are in, and the third persons that they mention. Each points to the others."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, IntEnum
from typing import NamedTuple

from sayso.results.term import Gender, Referent
from sayso_services.grammar.analysis.agreement import Agreement, Part
from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.data.person import Person
from sayso_services.grammar.data.wordlists import Expressions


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

    def past(self, expressions: Expressions) -> Word | None:
        """The word after the longest of the expressions that starts here; None if none does."""
        length = self.form in expressions.by_first_word and expressions.length_at(
            self.sentence.words, self.id
        )
        return self.onward(length)[-1].next if length else None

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
    ambiguous: frozenset[Person] = frozenset()
    """The persons that its verb allows, if there are several: "estaba" is the speaker's or another's."""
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

    def add(
        self, parts: tuple[Part, ...], head: Word, gender: Gender | None = None, doubt: Doubt | None = None
    ) -> None:
        self.gender = self.gender or gender
        if any(part.forms.varies for part in parts):
            found = Agreement(parts, head.id, Referent.THIRD_PERSON, rule="third person")
            self.agreements.append(found.doubted(doubt))

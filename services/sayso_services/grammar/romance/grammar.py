"""The base of each Romance language's grammar."""

from __future__ import annotations

from sayso_services.grammar.agreement import Agreement, Part
from sayso_services.grammar.grammar import Grammar
from sayso_services.grammar.lexicon import Table
from sayso_services.grammar.person import Person
from sayso_services.grammar.romance.clauses import Verb
from sayso_services.grammar.romance.constructions import Finder
from sayso_services.grammar.romance.inflection import PhraseInflector
from sayso_services.grammar.romance.line import Line
from sayso_services.grammar.romance.phrases import Phrase
from sayso_services.grammar.romance.verbs import Frame, Verbs
from sayso_services.grammar.romance.vocabulary import Vocabulary
from sayso_services.grammar.sentence import Sentence


class RomanceGrammar(Grammar):
    """The data file says nearly everything. A subclass overrides what data can't say."""

    drops_subjects = True
    """A verb's form can stand for its subject."""
    polite: Person | None = None
    """A plural person that is also used for one listener."""

    def __init__(self, language: str, data: Table) -> None:
        super().__init__(language, data)
        self.vocabulary = Vocabulary(data["words"])
        self.verbs = Verbs(data["verbs"], self.frequencies)
        self.inflector = PhraseInflector(data["phrases"], self.lexicon)
        alone = self.lexicon.read(self.vocabulary.alone, False)
        assert alone is not None, "the lexicon must list the word for 'alone'"
        self.alone = frozenset({*alone.forms, *map(self.lexicon.morphology.plural, alone.forms)})

    def find(self, sentence: Sentence) -> list[Agreement]:
        return Finder(self, Line(sentence, self.vocabulary)).find()

    def agrees(self, line: Line, verb: Verb, phrase: Phrase, frame: Frame) -> bool:
        """Whether a phrase in a verb's frame does take its gender from the subject or object."""
        return True

    def is_greeting(self, line: Line, phrase: Phrase) -> bool:
        """Whether an opening like "Encantada" is said of the speaker: it is no question, and has no other subject."""
        return line.words[len(line.sentence) - 1] != "?" or line.words[phrase.end] == ","

    def inflect(self, line: Line, phrase: Phrase) -> tuple[Part, ...]:
        parts = self.inflector.inflect(line.words, phrase.members, phrase.head)
        return parts + self.inflect(line, phrase.group) if phrase.group else parts

"""French."""

from __future__ import annotations

import re

from sayso_services.grammar.lexicon import Table
from sayso_services.grammar.person import Person
from sayso_services.grammar.romance.clauses import Verb
from sayso_services.grammar.romance.grammar import RomanceGrammar
from sayso_services.grammar.romance.line import Line
from sayso_services.grammar.romance.phrases import Phrase
from sayso_services.grammar.romance.verbs import Frame

_DOTTED = re.compile(r"·(\w+?)(s?)$")
_BRACKETED = re.compile(r"\((\w+)\)")


class French(RomanceGrammar):
    drops_subjects = False
    polite = Person.YOU_ALL

    def __init__(self, language: str, data: Table) -> None:
        super().__init__(language, data)
        self._indirect = frozenset(data["participles"]["indirect"].split())
        self._indirect_reflexives = frozenset(data["participles"]["indirect_reflexives"].split())
        self._direct = frozenset(data["participles"]["direct"].split())
        self._bare_objects = frozenset(data["participles"]["bare_objects"].split())

    def to_style(self, neutral: str, style: str) -> str:
        return _DOTTED.sub(r"(\1)\2", neutral) if style == "(e)" else neutral

    def from_style(self, word: str) -> str:
        return (
            _BRACKETED.sub(r"·\1", word)
            if "(" in word
            else word.replace("·s", "s")
            if word.endswith("·s")
            else word
        )

    def agrees(self, line: Line, verb: Verb, phrase: Phrase, frame: Frame) -> bool:
        """A participle agrees with a pronoun before it only if that is its direct object."""
        if verb.form.lemma not in ("avoir", "être"):
            return True
        if phrase.determined and line.words[verb.index] == "suis" and self._means_follow(line):
            return False
        reflexive = verb.subject.person in map(self.vocabulary.clitics.get, verb.clitics)
        if frame is Frame.PERFECT or (reflexive and frame is Frame.COPULA):
            return self._takes_direct_pronoun(line, verb, phrase, reflexive)
        # In "je me le suis dit", the participle agrees with "le".
        return not (phrase.reading.participle and len(self.vocabulary.clitics.keys() & verb.clitics) > 1)

    def _means_follow(self, line: Line) -> bool:
        source = line.sentence.source
        return source is not None and source.mentions(("follow", "following"))

    def _takes_direct_pronoun(self, line: Line, verb: Verb, phrase: Phrase, reflexive: bool) -> bool:
        participle, after = phrase.reading.lemma, line.past[phrase.end]
        words = line.words
        if not phrase.reading.participle or phrase.determined or participle == "été":
            return False
        following = self.verbs.read(words[after]) if line.is_content(after) else None
        infinitive = following is not None and not following.persons and not following.participle
        if participle in self._indirect and not (reflexive and participle in self._direct):
            return participle == "fait" and self._is_adjective(line, after) and not infinitive
        if reflexive and participle in self._indirect_reflexives:
            return self._is_adjective(line, after)
        if participle in self._direct:
            return True
        if words[after] in self._bare_objects or not {"tout", "rien"}.isdisjoint(
            words[verb.index : phrase.head]
        ):
            return False
        if line.opens_noun_phrase(after) and words[after] not in self.vocabulary.prepositions:
            return False
        return not self._has_fronted_object(line, verb)

    def _is_adjective(self, line: Line, index: int) -> bool:
        reading = self.lexicon.read(line.words[index], False) if line.is_content(index) else None
        return reading is not None and reading.adjective and reading.gender is not None

    def _has_fronted_object(self, line: Line, verb: Verb) -> bool:
        """Whether the clause is a relative or a question on its object: "le livre qu'il m'a rendu"."""
        words, start = line.words, verb.start
        if words[start - 1] in ("combien", "quel", "quelle", "quels", "quelles"):
            return True
        if words[start - 1] not in ("que", "qu'"):
            return False
        antecedent = start - 2
        return (
            antecedent < 0
            or words[antecedent] in ("ce", "celui", "celle", "ceux", "celles")
            and words[antecedent - 1] != "-"
            or line.is_content(antecedent)
            and any(
                word in self.vocabulary.determiners for word in words[max(antecedent - 2, 0) : antecedent]
            )
        )


GRAMMAR = French

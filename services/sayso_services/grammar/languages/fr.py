"""French: subjects are written, and a participle agrees with a direct object that comes before it."""

from __future__ import annotations

import re

from sayso_services.grammar.person import Person
from sayso_services.grammar.romance.grammar import RomanceGrammar
from sayso_services.grammar.romance.line import Line
from sayso_services.grammar.romance.phrases import Phrase
from sayso_services.grammar.romance.subjects import Verb
from sayso_services.grammar.romance.verbs import Frame
from sayso_services.grammar.wordlists import Table, word_set

_DOTTED = re.compile(r"·(\w+?)(s?)$")
_BRACKETED = re.compile(r"\((\w+)\)")


class French(RomanceGrammar):
    drops_subjects = False
    polite = Person.YOU_ALL

    def __init__(self, language: str, data: Table) -> None:
        super().__init__(language, data)
        participles = data["participles"]
        self._indirect = word_set(participles, "indirect")
        self._indirect_reflexives = word_set(participles, "indirect_reflexives")
        self._direct_reflexives = word_set(participles, "direct_reflexives")
        self._two_objects = word_set(participles, "two_objects")
        self._taking_de = word_set(participles, "taking_de")
        self._bare_objects = word_set(participles, "bare_objects")
        self._fronted_objects = word_set(participles, "fronted_objects")

    def to_style(self, neutral: str, style: str) -> str:
        return _DOTTED.sub(r"(\1)\2", neutral) if style == "(e)" else neutral

    def from_style(self, word: str) -> str:
        if word.endswith("·s"):  # prêt·e·s
            return word[:-2] + "s"
        return _BRACKETED.sub(r"·\1", word) if "(" in word else word

    def agrees(self, line: Line, verb: Verb, phrase: Phrase, frame: Frame) -> bool:
        if frame is Frame.PERFECT:
            return self._pronoun_is_direct(line, verb, phrase, reflexive=False)
        if verb.form.lemma != "être":
            return True
        if phrase.article and line.words[verb.index] == "suis":  # Also a form of "suivre".
            source = line.sentence.source
            return verb.object is None and not (source and source.mentions(("follow", "following")))
        if verb.subject.mention:
            if self.vocabulary.reflexives.isdisjoint(verb.clitics):
                return True
            return verb.object is verb.subject and self._pronoun_is_direct(line, verb, phrase, reflexive=True)
        if verb.subject.person not in map(self.vocabulary.clitics.get, verb.clitics):
            return True
        # In "je me le suis dit", the participle agrees with "le".
        only_pronoun = verb.object is not None and verb.object.person is verb.subject.person
        return only_pronoun and self._pronoun_is_direct(line, verb, phrase, reflexive=True)

    def _pronoun_is_direct(self, line: Line, verb: Verb, phrase: Phrase, reflexive: bool) -> bool:
        """Whether "me" is the direct object of a participle: it is in "m'a vue", and not in "m'a parlé"."""
        participle, after = phrase.reading.lemma, line.past[phrase.end]
        if not phrase.reading.participle:
            return False
        if reflexive and participle in self._direct_reflexives:
            return True
        if participle in self._indirect or (reflexive and participle in self._indirect_reflexives):
            makes = participle in ("fait", "imaginé")  # je me suis faite belle, je m'y suis faite
            adapts = reflexive and "y" in verb.clitics and not line.is_content(after)
            return makes and (adapts or self._is_adjective(line, after))
        if line.words[after] in self._bare_objects or line.opens_object(after):
            return False
        may_take_de = participle in self._taking_de or (reflexive and participle not in self._two_objects)
        if self._is_partitive(line, after) and not may_take_de:
            return False
        return not self._has_earlier_object(line, verb, participle, phrase.head)

    def _is_partitive(self, line: Line, index: int) -> bool:
        """Whether "du", "des" or "de la" stands at `index`, and tells no time."""
        words = line.words[index : index + 2]
        opens = words[0] in ("du", "des") or words in (["de", "la"], ["de", "l'"])
        return opens and not line.time_phrase(index)

    def _is_adjective(self, line: Line, index: int) -> bool:
        reading = self.lexicon.read(line.words[index], False) if line.is_content(index) else None
        return reading is not None and reading.adjective and reading.gender is not None

    def _has_earlier_object(self, line: Line, verb: Verb, participle: str, index: int) -> bool:
        """Whether something else before the participle is its direct object: "il m'a tout pris"."""
        words = line.words
        if participle in self._two_objects:
            is_duration = participle == "pris" and line.time_phrase(index + 1)  # ça m'a pris deux heures
            is_quantity = "en" in verb.clitics or not self._bare_objects.isdisjoint(words[verb.index : index])
            if is_duration or is_quantity:
                return True
        conjunction = verb.start - 1  # le livre qu'il m'a rendu
        if words[conjunction] in ("que", "qu'"):
            may_take_object = participle in self._two_objects and words[index + 1] != "à"
            is_relative = may_take_object and line.follows_noun(conjunction)
            is_free = words[conjunction - 1] in ("ce", "celui", "celle") and words[conjunction - 2] != "-"
            return is_relative or is_free or conjunction == 0
        return words[conjunction] in self._fronted_objects


GRAMMAR = French

"""French: subjects are written, and a participle agrees with a direct object that comes before it."""

from __future__ import annotations

import re

from sayso.results.term import Gender
from sayso_services.grammar.analysis.phrase import Phrase
from sayso_services.grammar.analysis.syntax import Clause, Frame, Word
from sayso_services.grammar.data.person import Person
from sayso_services.grammar.data.schema import Section, Words
from sayso_services.grammar.data.wordlists import Table
from sayso_services.grammar.romance.grammar import RomanceGrammar

_DOTTED = re.compile(r"·(\w+?)(s?)$")
_BRACKETED = re.compile(r"\((\w+)\)")
_QUE = ("que", "qu'")
_FARTHEST_OBJECT = 30
_LONGEST_ASIDE = 9
_LONGEST_MEANS = 3


class Participles(Section):
    """Whether "me" is a participle's direct object. The comments in `fr.toml` say what each key is."""

    indirect: Words
    indirect_reflexives: Words
    direct_reflexives: Words
    two_objects: Words
    taking_de: Words
    taking_que: Words
    bare_objects: Words
    quantities: Words
    fronted_objects: Words


class French(RomanceGrammar):
    drops_subjects = False
    polite = Person.YOU_ALL

    def __init__(self, language: str, data: Table) -> None:
        super().__init__(language, data)
        self._participles = Participles(data["participles"])

    def to_style(self, neutral: str, style: str) -> str:
        return _DOTTED.sub(r"(\1)\2", neutral) if style == "(e)" else neutral

    def from_style(self, word: str) -> str:
        if word.endswith("·s"):  # prêt·e·s
            return word[:-2] + "s"
        return _BRACKETED.sub(r"·\1", word) if "(" in word else word

    def takes_gender(self, clause: Clause, phrase: Phrase, frame: Frame) -> bool:
        if frame is Frame.PERFECT:
            is_subject = (clause.verb.previous.form, clause.verb.form) == ("t'", "as")  # tu as
            return not is_subject and self._pronoun_is_direct(clause, phrase, reflexive=False)
        if clause.form.lemma != "être":
            return True
        if not phrase.determiner and not phrase.reading.participle and clause.subject.person.referent:
            return True
        if (
            phrase.first.form == "le"
            and phrase.head.previous.form == "plus"
            and phrase.reading.gender is Gender.FEMININE
        ):
            return False  # In "là où elle est le plus perdue", "le plus" is an adverb.
        if phrase.determiner and clause.verb.form == "suis":  # Also a form of "suivre".
            source = clause.verb.sentence.source
            return clause.object is None and not (source and source.mentions(("follow", "following")))
        if clause.subject.mention:
            if self.vocabulary.reflexives.isdisjoint(clause.clitic_forms):
                return True
            return clause.object is clause.subject and self._pronoun_is_direct(clause, phrase, reflexive=True)
        if clause.subject.person not in map(self.vocabulary.clitics.get, clause.clitic_forms):
            return True
        # In "je me le suis dit", the participle agrees with "le".
        only_pronoun = clause.object is not None and clause.object.person is clause.subject.person
        return only_pronoun and self._pronoun_is_direct(clause, phrase, reflexive=True)

    def _pronoun_is_direct(self, clause: Clause, phrase: Phrase, reflexive: bool) -> bool:
        """Whether "me" is the direct object of a participle: it is in "m'a vue", and not in "m'a parlé"."""
        lists, participle, after = self._participles, phrase.reading.lemma, phrase.after.past_adverbials
        if not phrase.reading.participle:
            return False
        if after.form in _QUE and after is phrase.after and participle not in lists.taking_que:
            return False
        if reflexive and participle in lists.direct_reflexives:
            return not (participle in lists.indirect and self.vocabulary.opens_object(after))
        if participle in lists.indirect or (reflexive and participle in lists.indirect_reflexives):
            makes = participle in ("fait", "imaginé")  # je me suis faite belle, je m'y suis faite
            adapts = reflexive and "y" in clause.clitic_forms and not after.is_content
            return makes and (adapts or self._is_adjective(after))
        if self._has_later_object(participle, phrase):
            return False
        may_take_de = participle in lists.taking_de or (reflexive and participle not in lists.two_objects)
        if self._is_partitive(after) and not may_take_de:
            return False
        return not self._has_earlier_object(clause, participle, phrase.head)

    def _has_later_object(self, participle: str, phrase: Phrase) -> bool:
        """Whether a noun after the participle is its direct object."""
        lists, after = self._participles, phrase.after.past_adverbials
        if after.form == "," and participle in lists.two_objects:  # m'a envoyé, le soir, une lettre
            aside = after.next.onward(_LONGEST_ASIDE)
            after = next((word.next for word in aside if word.form == ","), after)
            return self.vocabulary.opens_object(after) and not self._is_subject(after)
        if after.form == "par" and participle in lists.two_objects:  # m'a envoyé par la poste un colis
            means = after.next.onward(_LONGEST_MEANS)
            if any(word.is_content and self.vocabulary.opens_object(word.next) for word in means):
                return True
        if after.form in lists.bare_objects or self.vocabulary.opens_object(after):
            return True
        if after.previous.form in lists.quantities and after.form in self.vocabulary.partitives:
            return True
        is_word = after is phrase.after and after.is_content and not (after.clause or after.is_capitalised)
        is_thing = after.form in self.dictionary.nouns and not self.lexicon.read(after.form, False)
        return is_word and is_thing and after.form not in self.vocabulary.times  # m'a inspiré confiance

    def _is_subject(self, word: Word) -> bool:
        return word.next_clause is not None and word.next_clause.first is word

    def _is_partitive(self, word: Word) -> bool:
        """Whether "du", "des" or "de la" starts here, and tells no time."""
        opens = word.form in ("du", "des") or (word.form == "de" and word.next.form in ("la", "l'"))
        return opens and not self.vocabulary.after_time_phrase(word)

    def _is_adjective(self, word: Word) -> bool:
        reading = self.lexicon.read(word.form, False) if word.is_content and not word.clause else None
        return reading is not None and reading.adjective and reading.gender is not None

    def _has_earlier_object(self, clause: Clause, participle: str, word: Word) -> bool:
        """Whether something else before the participle is its direct object: "il m'a tout pris"."""
        lists, mark = self._participles, clause.mark
        has_two_objects = participle in lists.two_objects
        if has_two_objects:
            is_duration = participle == "pris" and self.vocabulary.after_time_phrase(word.next)
            between = (each.form for each in clause.verb.until(word))
            if is_duration or "en" in clause.clitic_forms or not lists.bare_objects.isdisjoint(between):
                return True
        if (
            has_two_objects
            and mark.form == ","
            and clause.first is clause.verb_group
            and word.next.ends_clause
        ):
            # ce que Luc, …, m'a laissé
            return any(each.form in _QUE for each in mark.backward(_FARTHEST_OBJECT))
        if mark.form not in _QUE:
            return mark.form in lists.fronted_objects
        is_relative = has_two_objects and word.next.form != "à" and self.vocabulary.follows_noun(mark)
        is_free = mark.previous.form in ("ce", "celui", "celle") and mark.previous.previous.form != "-"
        return is_relative or is_free or mark.id == 0


GRAMMAR = French

"""The polite "you" as an object, where it is spelt like "him", "her" and "it": "¿puedo ayudarla?"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

from sayso.results.term import Referent
from sayso_services.grammar.agreement.doubts import Doubt
from sayso_services.grammar.agreement.group import Agreement, Part
from sayso_services.grammar.analysis.clause import Argument, Clause, Frame
from sayso_services.grammar.analysis.person import Person
from sayso_services.grammar.analysis.word import Upos, Word
from sayso_services.grammar.english.source import Source
from sayso_services.grammar.english.vocabulary import ENGLISH, wordnet
from sayso_services.grammar.inflection.morphology import Forms
from sayso_services.grammar.romance.parse import Parse

if TYPE_CHECKING:
    from sayso_services.grammar.romance.grammar import RomanceGrammar

_OTHER_OBJECTS = ("it", "him", "her", "them", "that", "this", "so", "one")
_FARTHEST_PRONOUN = 4
_NEAR = 0.35
"""How far apart a verb and its English may stand, as a share of their sentences."""


class PoliteObjects:
    def __init__(self, grammar: RomanceGrammar, parse: Parse, is_informal: bool) -> None:
        self._parse, self._address, self._is_informal = parse, grammar.address, is_informal

    def find(self) -> Iterator[Agreement]:
        """An object that is surely "you" becomes so in the parse, for the sake of "la veo cansada"."""
        if self._is_informal or not self._address.object_pronouns:
            return
        forms, verbs = Forms(*self._address.object_pronouns[0].split()), dict[Argument, list[Clause]]()
        for word in self._parse.words:
            if word.clause and word.clause.object and word.clause.object.person is Person.OTHER:
                verbs.setdefault(word.clause.object, []).append(word.clause)
        for argument, clauses in verbs.items():
            part = self._pronoun(clauses[0], forms)
            if part and (answer := self._is_listener(clauses)):
                if answer is True:
                    argument.become(Argument(Person.SPEAKER))
                doubt = None if answer is True else Doubt.POLITE
                yield Agreement((part,), part.first, Referent.YOU).doubted(doubt)

    def _pronoun(self, clause: Clause, forms: Forms) -> Part | None:
        """In "se lo" and "dártelo", it is a thing."""
        verb = clause.verb
        if clause.form.enclitic:
            ending = next(filter(verb.form.endswith, forms[:2]), None)
            return Part.at(verb.id, forms.after(verb.form.removesuffix(ending))) if ending else None
        clitics = [verb.next.next] if verb.next.is_hyphen else clause.clitics  # ajudá-lo
        pronouns = [word for word in clitics if word.form not in self._parse.vocabulary.particles]
        is_direct = len(pronouns) == 1 and pronouns[0].form in forms[:2]
        return Part.at(pronouns[0].id, forms) if is_direct else None

    def _is_listener(self, clauses: Sequence[Clause]) -> bool | Doubt:
        """`clauses` share the object, and the last has the main verb."""
        parse, clause, sentence = self._parse, clauses[-1], self._parse.sentence
        is_own = clause.subject.is_speaker and not clause.subject.ambiguous  # That would be "se".
        if is_own or parse.verbs.has_frame(clause.form.lemma, Frame.COPULA, Frame.STATE):
            return False
        rest = takewhile(
            lambda word: not word.ends_clause and not word.clause, clause.verb.next.onward(_FARTHEST_PRONOUN)
        )
        if any(word.form in self._address.polite_pronouns and word.previous.form == "a" for word in rest):
            return True  # la veo cansada a usted
        entries = (entry.split("=") for entry in self._address.object_verbs)
        english = {
            verb for verbs, own in entries if clause.form.lemma in own.split(",") for verb in verbs.split(",")
        }
        if sentence.source:
            return self._by_english(clause.verb, english, sentence.source)
        is_offer = sentence.is_question or clause.subject.person.referent is not None
        return Doubt.POLITE if clause.form.lemma in self._address.person_verbs and is_offer else False

    def _by_english(self, verb: Word, english: set[str], source: Source) -> bool | Doubt:
        """`english` are the verbs that this one is known to translate."""

        def translates(word: Word) -> bool:
            is_cognate = not source.glossary.keys(verb.form).isdisjoint(source.keys([word]))
            return is_cognate or wordnet().verb(word.form) in english

        verbs = [word for word in source.words if word.is_content and wordnet().verb(word.form)]
        near = [word for word in verbs if abs(source.position(word) - source.position(verb)) < _NEAR]
        addressing = [word for word in verbs if _object(word).form == "me"]
        if matches := [word for word in addressing if translates(word)]:
            rivals = [word for word in verbs if _object(word).form in _OTHER_OBJECTS and translates(word)]
            is_nearer = not set(near).isdisjoint(matches) and set(near).isdisjoint(rivals)
            return True if not rivals or is_nearer else Doubt.POLITE
        has_direct_object = any(
            word.next.form == "me" and wordnet().verb(word.form) not in ENGLISH.giving_verbs for word in near
        )
        is_translated = any(map(translates, near))  # Its English has another object, or none.
        is_idiom = verb.clause and verb.clause.form.lemma in self._address.idiom_verbs
        if not has_direct_object or is_translated or is_idiom:
            return False
        return Doubt.POLITE if source.mentions(_OTHER_OBJECTS) else True


def _object(verb: Word) -> Word:
    """Past a preposition: "wait for you"."""
    return verb.next.next if verb.next.upos is Upos.ADP else verb.next

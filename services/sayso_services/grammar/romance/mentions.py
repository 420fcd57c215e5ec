"""Reads the names, noun phrases and pronouns of a Romance sentence that may stand for a third person."""

from __future__ import annotations

from collections.abc import Container, Iterator

from sayso_services.grammar.agreement import Part
from sayso_services.grammar.lexicon import Lexicon
from sayso_services.grammar.people.mention import Kind, Mention, Personhood
from sayso_services.grammar.people.names import name_at
from sayso_services.grammar.people.words import PeopleWords
from sayso_services.grammar.romance.inflection import PhraseInflector
from sayso_services.grammar.romance.noun_phrases import NounPhrases
from sayso_services.grammar.romance.parse import Parse
from sayso_services.grammar.romance.phrases import agree

_FARTHEST_VERB = 3


class MentionReader:
    def __init__(
        self, parse: Parse, lexicon: Lexicon, inflector: PhraseInflector, people: PeopleWords
    ) -> None:
        self._line, self._words, self._vocabulary = parse.line, parse.words, parse.vocabulary
        self._sentence, self._clauses = parse.line.sentence, parse.clauses
        self._lexicon, self._people = lexicon, people
        self._phrases = NounPhrases(parse, lexicon, inflector, people)

    def read(self, declared: Container[str]) -> Iterator[Mention]:
        last: Mention | None = None
        for index in range(len(self._sentence)):
            if index < (floor := last.end if last else 0):
                continue
            mention = name_at(self._sentence, index, declared, self._is_word) or self._pronoun(index)
            if not (mention := mention or self._phrases.headed_at(index, floor)):
                continue
            if last and (self._is_title(last, mention) or self._is_one_of(last, mention)):
                mention.absorb(last)
                mention.first, mention.plural, mention.fixed = (
                    last.first,
                    last.plural,
                    last.fixed or mention.fixed,
                )
            elif last and self._is_second_role(last, mention):
                last.absorb(mention)
                last.end, mention = mention.end, last
            elif last:
                yield last
            last = mention
        if last:
            yield last

    def _is_word(self, index: int) -> bool:
        """Whether a word with a capital is no name: "Hoy", "le Catalan", "la France"."""
        word, sentence = self._words[index], self._sentence
        if not self._line.is_content(index) or word in self._people.genders:
            return True
        if self._words[index - 1] in self._vocabulary.determiners or self._phrases.is_closed_class(index - 1):
            return True
        readings = [each for plural in (False, True) if (each := self._lexicon.read(word, plural))]
        if sentence.is_name(index):
            return False
        if sentence.is_capitalised(index):
            return any(map(self._lexicon.is_listed, readings))
        verb, own = self._clauses.next[index], self._clauses.verbs.get(index)
        is_subject = verb and verb.first - index <= _FARTHEST_VERB and not self._line.opens_object(index + 1)
        return bool(readings or not is_subject or (own and not own.form.persons))

    def _pronoun(self, index: int) -> Mention | None:
        word, before, verb = self._words[index], self._words[index - 1], self._clauses.next[index]
        is_governed = before in self._vocabulary.prepositions
        is_subject = self._sentence.is_hyphen(index - 1) or not (
            is_governed or self._line.ends_clause(index + 1)
        )
        if not (reading := self._people.pronoun(word, is_subject) or self._people.pronoun(word, False)):
            return None
        if word in self._vocabulary.clitics and (not is_governed or index + 1 in self._clauses.verbs):
            return None  # je lui parle
        if is_subject and verb and not self._people.impersonal.isdisjoint((verb.form.lemma, *verb.clitics)):
            return None  # il faut, il y a
        may_be_thing = reading.plural or self._people.pronouns_for_things
        personhood = Personhood.LIKELY if may_be_thing else Personhood.SURE
        mention = Mention(
            Kind.PRONOUN, self._sentence, index, index, index + 1, personhood, plural=reading.plural
        )
        shapes = self._people.before_pronoun(before, reading.forms)
        parts = [Part.at(index - 1, shapes)] if shapes else []
        mention.add((*parts, Part.at(index, reading.forms)), index, reading.gender)
        return mention

    def _is_title(self, title: Mention, name: Mention) -> bool:
        is_adjacent = title.end + (self._words[title.end] == ".") == name.first
        is_person = title.kind is Kind.NOUN and title.personhood >= Personhood.LIKELY
        return is_person and name.kind is Kind.NAME and is_adjacent

    def _is_one_of(self, one: Mention, group: Mention) -> bool:
        """Whether a quantifier picks from a group: "una de las alumnas"."""
        is_linked = self._words[one.end] in self._vocabulary.partitives and group.first - one.end <= 1
        is_group = group.plural and group.kind is Kind.NOUN and agree(one.gender, group.gender)
        return one.is_quantifier and is_linked and is_group

    def _is_second_role(self, first: Mention, second: Mention) -> bool:
        """Whether two nouns share a determiner, and so a person: "la directora y fundadora"."""
        is_joined = second.head == first.end + 1 and self._words[
            first.end
        ] in self._vocabulary.coordinators - {","}
        are_people = all(
            each.kind is Kind.NOUN
            and each.personhood >= Personhood.LIKELY
            and not each.plural
            and not each.fixed
            for each in (first, second)
        )
        return is_joined and are_people and first.first < first.head and agree(first.gender, second.gender)

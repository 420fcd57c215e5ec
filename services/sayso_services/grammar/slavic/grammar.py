"""The base of each Slavic grammar: finds what agrees with each person, and settles whom that is."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from sayso.text.tokens import Token
from sayso_services.grammar.analysis.agreement import Agreement, Part, Run
from sayso_services.grammar.analysis.attachment import is_ruled_out
from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.analysis.syntax import Argument, Mention, Word
from sayso_services.grammar.data.person import Person
from sayso_services.grammar.data.wordlists import Table
from sayso_services.grammar.dictionaries.dictionary import CACHED_WORDS
from sayso_services.grammar.dictionaries.kinds import WordKind
from sayso_services.grammar.dictionaries.morphology import Forms
from sayso_services.grammar.grammar import Grammar
from sayso_services.grammar.slavic.address import Address
from sayso_services.grammar.slavic.cells import ANIMATE, ANY, NEUTER, OF_PERSON, SINGULAR, in_any_gender
from sayso_services.grammar.slavic.clauses import SlavicClause
from sayso_services.grammar.slavic.dictionary import Kind, SlavicDictionary
from sayso_services.grammar.slavic.inflection import BOTH_FORMS, Inflector
from sayso_services.grammar.slavic.mentions import add_mentions, note_subject
from sayso_services.grammar.slavic.nouns import PersonNouns, Use
from sayso_services.grammar.slavic.parse import Parse, Parser
from sayso_services.grammar.slavic.predicates import Predicates
from sayso_services.grammar.slavic.subjects import Subjects, number_of
from sayso_services.grammar.slavic.tagged import TaggedWords
from sayso_services.grammar.slavic.vocabulary import SlavicVerbs, SlavicVocabulary

_KINDS = {
    Use.PAIRED: WordKind.PAIRED,
    Use.TITLE: WordKind.COMMON,
    Use.COMMON: WordKind.COMMON,
    Use.FIXED: WordKind.FIXED,
}


class _Found(NamedTuple):
    argument: Argument
    parts: tuple[Part, ...]
    head: Word
    doubt: Doubt | None = None
    rule: str = "predicate"


class SlavicGrammar(Grammar):
    """A subclass gives its dictionary, and says how new forms are spelt."""

    dictionary_type: type[SlavicDictionary]
    has_rules = True
    has_neuter = False
    """Whether people use the neuter of themselves."""

    def __init__(self, language: str, data: Table) -> None:
        super().__init__(language, data)
        self.forms = self.dictionary_type(self.language)
        self.vocabulary = SlavicVocabulary(data["words"])
        self._parser = Parser(
            self.vocabulary, SlavicVerbs(data["verbs"]), PersonNouns(data["nouns"], self.forms), self.forms
        )
        self._may_matter = lru_cache(CACHED_WORDS)(self._can_matter)
        # "Me" after a verb of saying is who was told, and opens no quotation.
        objects = {
            form
            for case, forms in self.vocabulary.pronouns["1s"].items()
            if case != "nom"
            for form in forms.split()
        }
        self.speech.is_first_person = lambda word: self.is_first_person(word) is True and word not in objects

    def kind_of(self, word: str) -> WordKind:
        entry = self.forms.entry(word)
        if entry.analyses and entry.analyses[0].kind in (Kind.ADJECTIVE, Kind.SHORT, Kind.PAST):
            return WordKind.AGREEING
        noun = next(filter(None, map(self._parser.nouns.read, entry.nouns)), None)
        return _KINDS[noun.use] if noun else WordKind.OTHER

    def respell(self, form: str, word: Word) -> str:
        """A new form, as it should stand in place of `word`."""
        return form

    def join_tokens(self, tokens: list[Token]) -> list[Token]:
        """Both forms at once are one word: "była/był", "zrobiłem/am". So is "кто-то"."""
        joined: list[Token] = []
        for token in tokens:
            first, link = joined[-2:] if len(joined) > 1 else (token, token)
            whole = first.text + link.text + token.text if first.end + 1 == token.start else ""
            if (
                whole
                and token.is_word
                and ((link.text == BOTH_FORMS and whole[0].isalpha()) or whole in self.vocabulary.tags)
            ):
                joined[-2:] = [Token(whole, first.start, token.end)]
            else:
                joined.append(token)
        return joined

    def is_first_person(self, word: str) -> bool | None:
        if word in self.vocabulary.tags:
            return self.vocabulary.persons.get(word) is Person.SPEAKER
        entry = self.forms.entry(word)
        if entry.adjectives and self.vocabulary.possessives.get(entry.adjectives[0].lemma) is Person.SPEAKER:
            return True
        if not entry.verb or not entry.is_verb or not entry.verb.cells & SINGULAR & ~NEUTER:
            return False
        return entry.verb.person == 1 if entry.verb.person else None

    def expects_more(self, word: str) -> bool:
        if word in self.vocabulary.tags:
            return (
                word not in self.vocabulary.personal or word in self.vocabulary.pronouns["1s"]["nom"].split()
            )
        verb = self.forms.entry(word).verb
        return word == self.vocabulary.negation or (
            verb is not None and verb.lemma in self._parser.verbs.linking
        )

    def lemmas(self, word: str) -> list[str]:
        return [each.lemma for each in self.forms.entry(word).analyses[:3]]

    def neutral_of(self, feminine: str, masculine: str) -> str | None:
        for each in self.forms.entry(feminine).analyses if self.has_neuter else ():
            slot = in_any_gender(each.cells)
            if each.kind is not Kind.NOUN and masculine in (
                self.forms.inflect(feminine, each, slot & own) for own in OF_PERSON.values()
            ):
                return self.forms.inflect(feminine, each, slot & NEUTER)
        return None

    def may_mark_gender(self, words: Sequence[str]) -> bool:
        return True

    def find(self, sentence: Sentence) -> list[Agreement]:
        if not any(map(self._may_matter, sentence.words)):
            return []
        parse, agreements = Parse(self._parser, sentence), dict[int, Agreement]()
        for argument, parts, head, doubt, rule in self._agreeing(
            parse, Address(parse), Subjects(parse, Person.SPEAKER)
        ):
            if parts and (referent := argument.person.referent) and not is_ruled_out(argument, sentence):
                plural = argument.person.plural and not (
                    self.vocabulary.zero_copula and self._is_singular(head)
                )
                agreement = Agreement(parts, head.id, referent, plural=plural, rule=rule)
                agreements.setdefault(
                    head.id, agreement.doubted(doubt or (Doubt.SUBJECT if argument.ambiguous else None))
                )
        return [agreements[head] for head in sorted(agreements)]

    def inflect_tagged(self, sentence: Sentence, runs: Sequence[Run]) -> Iterator[Agreement]:
        parse = Parse(self._parser, sentence)
        inflector = Inflector(parse, self.respell, self.has_neuter)
        places = {word.id: (word, clause) for clause in parse.clauses for word in clause.words}
        for referent, indexes in runs:
            yield from TaggedWords(parse, inflector, referent).agreements(
                filter(None, map(places.get, indexes))
            )

    def may_describe_person(self, sentence: Sequence[str]) -> bool:
        adjectives = (each for word in sentence for each in self.forms.entry(word).adjectives[:1])
        is_state = any(
            each.lemma in self.vocabulary.moods or each.is_transitive is not None for each in adjectives
        )
        return is_state or super().may_describe_person(sentence)

    def may_vary(self, word: str) -> bool:
        entry = self.forms.entry(word)
        is_verb = any(each.kind in (Kind.PAST, Kind.SHORT) for each in entry.analyses)
        is_both = any(word in row.split() for row in self.vocabulary.both)
        return is_verb or is_both or bool(entry.adjective or entry.noun & ANIMATE) or not word.isalpha()

    def mentions(self, sentence: Sentence, names: Container[str]) -> list[Mention]:
        parse = Parse(self._parser, sentence)
        address = Address(parse)
        add_mentions(parse, names)
        found = list(self._agreeing(parse, address, Subjects(parse, Person.OTHER), with_mentions=True))
        for each in found:
            if each.argument.mention:
                each.argument.mention.add(each.parts, each.head, doubt=each.doubt)
        arguments = [each.argument for each in parse.phrases] + [
            each.subject for each in parse.clauses if each.subject
        ]
        mentions = dict.fromkeys(each.mention for each in arguments if each.mention)
        return sorted(mentions, key=lambda each: each.first.id)

    def _can_matter(self, word: str) -> bool:
        """Most sentences have no word that could be about "I", "you" or "we"."""
        if not word or word in self.vocabulary.tags:
            return word in self.vocabulary.persons
        entry = self.forms.entry(word)
        if entry.verb and (
            entry.verb.person in (1, 2) or (not entry.verb.person and entry.verb.cells & SINGULAR & ~NEUTER)
        ):
            return True
        lemmas = [each.lemma for each in (*entry.nouns[:2], *entry.adjectives)]
        return any(
            each in self.vocabulary.polite
            or each in self.vocabulary.moods
            or each == self.vocabulary.polite_possessive
            for each in lemmas
        )

    def _is_singular(self, word: Word) -> bool:
        entry = self.forms.entry(word.form)
        return not (entry.noun | entry.adjective) & ~SINGULAR or not entry.nouns

    def _agreeing(
        self, parse: Parse, address: Address, subjects: Subjects, with_mentions: bool = False
    ) -> Iterator[_Found]:
        inflector, predicates = Inflector(parse, self.respell, self.has_neuter), Predicates(parse)
        for at, clause in enumerate(parse.clauses):
            subjects.settle(at)
            if with_mentions:
                note_subject(parse, clause)
            doubt = address.doubt(clause) or (Doubt.REWORDED if self._needs_rewording(clause) else None)
            said = [*address.of(clause), *predicates.of(at)]
            yield from (each._replace(doubt=each.doubt or doubt) for each in self._verbs(clause, inflector))
            yield from self._own_words(parse, clause)
            for phrase, argument, cells, own_doubt in said:
                if argument.is_known and (
                    parts := inflector.phrase(phrase, cells, argument.mention is not None)
                ):
                    if not own_doubt:
                        self._identify(phrase.argument, argument, phrase.noun is not None)
                    is_known = all(
                        each.is_known
                        for word in phrase.words
                        for each in self.forms.entry(word.form).analyses[:1]
                    )
                    yield _Found(
                        argument, parts, phrase.head, own_doubt or (doubt if is_known else Doubt.UNKNOWN_WORD)
                    )
            for phrase in clause.phrases:
                argument, is_said = phrase.argument, any(each.phrase is phrase for each in said)
                is_relative = phrase in parse.relatives and argument.is_known
                if not is_said and (is_relative or (argument.mention and not argument.mention.fixed)):
                    yield _Found(
                        argument, inflector.phrase(phrase, parse.likeliest(phrase, clause), True), phrase.head
                    )

    def _needs_rewording(self, clause: SlavicClause) -> bool:
        def names(word: Word) -> list[str]:
            best = self.forms.entry(word.form).analyses[:1] if word.is_content else []
            return [each.lemma for each in best if each.kind is not Kind.NOUN] if best else [word.form]

        return any(name in self.vocabulary.reworded for word in clause.words for name in names(word))

    def _identify(self, own: Argument, described: Argument, is_noun: bool) -> None:
        """A predicate stands for the one that it describes, and so does any relative pronoun after it."""
        if own is not described:
            if is_noun and own.mention and described.mention:
                described.mention.absorb(own.mention)
            own.become(described)

    def _verbs(self, clause: SlavicClause, inflector: Inflector) -> Iterator[_Found]:
        subject = clause.subject
        if not subject or not subject.is_known or (subject.mention and subject.mention.fixed):
            return
        numbers = number_of(subject.person) if subject.person.referent else ANY
        for verb in clause.verbs:
            genders = ANY if self.has_neuter and subject.person.referent else ~NEUTER
            if verb.shows_gender and verb.analysis.cells & numbers & genders:
                yield _Found(
                    subject,
                    inflector.verb(verb),
                    verb.word,
                    None if verb.analysis.is_known else Doubt.UNKNOWN_WORD,
                    "verb",
                )

    def _own_words(self, parse: Parse, clause: SlavicClause) -> Iterator[_Found]:
        """Those whose other gender is another word: "оба" and "обе", "pański" and "pani"."""
        vocabulary = self.vocabulary
        for word in clause.words:
            for row in (row.split() for row in vocabulary.both if word.form in row.split()):
                after = self.forms.entry(word.next.form) if word.next.is_content else None
                if (
                    clause.subject
                    and clause.subject.person.plural
                    and not (after and after.noun and not after.is_verb and not after.adjective)
                ):
                    yield _Found(clause.subject, (Part.at(word.id, Forms(*row)),), word)
            for row in (row.split() for row in vocabulary.married if word.form == row.split()[0]):
                yield _Found(
                    clause.subject or Argument(), (Part.at(word.id, Forms(*row)),), word, Doubt.REWORDED
                )
            adjectives = (
                self.forms.entry(word.form).adjectives
                if word.is_content and vocabulary.polite_possessive
                else ()
            )
            if adjectives and adjectives[0].lemma == vocabulary.polite_possessive:
                forms = Forms("pani", word.form, f"pani{BOTH_FORMS}{word.form}")
                yield _Found(Argument(Person.YOU), (Part.at(word.id, forms),), word)

"""The base of each Romance grammar: runs the constructions, and settles whom each phrase describes."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import chain

from sayso.results.term import Gender, Referent
from sayso_services.grammar.analysis.agreement import Agreement, Part, Run
from sayso_services.grammar.analysis.attachment import attach
from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.analysis.phrase import Phrase, Predication
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.analysis.syntax import Argument, Clause, Frame, Mention, Upos, Word
from sayso_services.grammar.data.person import Person
from sayso_services.grammar.data.wordlists import Table
from sayso_services.grammar.dictionaries.kinds import WordKind
from sayso_services.grammar.lexicon_grammar import LexiconGrammar
from sayso_services.grammar.romance import constructions
from sayso_services.grammar.romance.address import RomanceAddressWords
from sayso_services.grammar.romance.appositions import Appositions
from sayso_services.grammar.romance.clauses import ClauseFinder
from sayso_services.grammar.romance.coordination import conjuncts
from sayso_services.grammar.romance.inflection import PhraseInflector
from sayso_services.grammar.romance.mentions import MentionReader
from sayso_services.grammar.romance.parse import Parse, Parser
from sayso_services.grammar.romance.phrases import PhraseReader
from sayso_services.grammar.romance.roles import role
from sayso_services.grammar.romance.screening import Screening
from sayso_services.grammar.romance.tagged import TaggedWords
from sayso_services.grammar.romance.third_persons import ThirdPersons
from sayso_services.grammar.romance.verbs import Verbs
from sayso_services.grammar.romance.vocabulary import RomanceVocabulary

Rule = Callable[[Parse, Word], Predication | None]

_I_OR_THEY = frozenset({Person.SPEAKER, Person.OTHERS})


class RomanceGrammar(LexiconGrammar):
    """The data file says nearly everything. A subclass overrides what data can't say."""

    address: RomanceAddressWords
    address_type = RomanceAddressWords
    drops_subjects = True
    """A verb's form can stand for its subject."""
    polite: Person | None = None
    """A plural person that is also used for one listener."""

    def __init__(self, language: str, data: Table) -> None:
        super().__init__(language, data)
        self.vocabulary = vocabulary = RomanceVocabulary(data["words"])
        self.verbs = Verbs(data["verbs"], self.dictionary)
        self.inflector = PhraseInflector(data["phrases"], self.lexicon, vocabulary.indefinites)
        self._parser = Parser(
            vocabulary,
            self.verbs,
            self.lexicon,
            self.people,
            self.address,
            self.inflector,
            ClauseFinder(vocabulary, self.verbs, self.lexicon, self.drops_subjects),
            PhraseReader(vocabulary, self.verbs, self.lexicon, self.inflector),
            PhraseReader(vocabulary, self.verbs, self.lexicon, self.inflector, guesses=True),
            self.polite,
            self.drops_subjects,
        )
        forms = next(self.lexicon.morphology.analyse(vocabulary.alone)).forms
        self._alone = frozenset({*forms, *map(self.lexicon.morphology.plural, forms)})
        self._role_markers = vocabulary.age_markers.union(vocabulary.as_markers.by_first_word)
        self._screening = Screening(self._parser, self.from_style)

    def takes_gender(self, clause: Clause, phrase: Phrase, frame: Frame) -> bool:
        """Whether a phrase in a verb's frame does take its gender from the subject or object."""
        return True

    def is_first_person(self, word: str) -> bool | None:
        if word in self.vocabulary.tags or word in self.vocabulary.first_person:
            return word in self.vocabulary.first_person
        form = self.verbs.read(word) if self.drops_subjects else None
        if not form or not (Person.SPEAKER in form.persons or form.enclitic is Person.SPEAKER):
            return False
        return None if form.homonym or len(form.persons) > 1 else True

    def expects_more(self, word: str) -> bool:
        if word in self.vocabulary.tags or word in self.vocabulary.superlatives | self.people.intensifiers:
            return word not in self.vocabulary.stressed and word not in self.vocabulary.pronouns
        form = self.verbs.read(word)
        return form is not None and (
            form.lemma in self.verbs.auxiliaries or self.verbs.is_linking(form.lemma)
        )

    def is_regular_participle(self, word: str) -> bool:
        form = self.verbs.read(word)
        return form is not None and form.participle and not form.enclitic

    def lemmas(self, word: str) -> list[str]:
        form = self.verbs.read(word)
        verbs = [form.lemma] if form else []
        return [*verbs, *super().lemmas(word)] if form and form.irregular else [*super().lemmas(word), *verbs]

    def neutral_of(self, feminine: str, masculine: str) -> str | None:
        reading = self.inflector.article(masculine, False) or self.inflector.shortened(masculine, False)
        if reading and reading.forms.feminine == feminine:
            return reading.forms.neutral
        return super().neutral_of(feminine, masculine)

    def find(self, sentence: Sentence) -> Iterator[Agreement]:
        if not self.may_have_term(sentence.words):
            return
        parse = Parse(self._parser, sentence)
        for predication, parts in self._described(parse, self._predications(parse)):
            phrase, argument = predication.phrase, predication.argument
            owner = self.vocabulary.possessives.get(phrase.head.previous.form)  # mi hermano
            if not argument.person.referent or (
                owner is argument.person and phrase.reading.lemma not in self.vocabulary.intensifiers
            ):
                continue
            self._settle_by_number(phrase, argument)
            predication = predication._replace(doubt=predication.doubt or self._may_be_thing(phrase))
            if agreement := attach(predication, parts, self.lexicon):
                yield agreement

    def inflect_tagged(self, sentence: Sentence, runs: Sequence[Run]) -> Iterator[Agreement]:
        parse = Parse(self._parser, sentence)
        for referent, indexes in runs:
            yield from TaggedWords(parse, referent).agreements(indexes)

    def takes_in_others(self, sentence: Sentence, group: Referent) -> bool:
        """As in "mi hermano y yo", or a plural "you" beside a singular one. A name gives no gender."""
        parse, vocabulary = Parse(self._parser, sentence), self.vocabulary
        if group is Referent.YOU:
            tables = vocabulary.subjects, vocabulary.stressed, vocabulary.possessives
            return any(table.get(word) is Person.YOU for word in sentence.words for table in tables)
        return any(
            word.next.upos is Upos.CCONJ
            and vocabulary.stressed.get(word.next.next.form) is Person.SPEAKER
            and (parse.is_person(word) or vocabulary.clitics.get(word.form) is Person.OTHER)
            and not word.is_capitalised
            for word in parse.words
        )

    def may_mark_gender(self, words: Sequence[str]) -> bool:
        return self._screening.may_mark_gender(words)

    def may_have_term(self, sentence: Sequence[str]) -> bool:
        return self._screening.may_have_term(sentence)

    def may_describe_person(self, sentence: Sequence[str]) -> bool:
        """A state, a role, or a noun for one person after "of" or soon after "me"."""
        vocabulary = self.vocabulary

        def is_open(at: int) -> bool:
            kind, before = self.kind(sentence[at]), sentence[max(at - 3, 0) : at]
            if not kind.varies or not self.lexicon.read(sentence[at], False):
                return False
            is_owned = (
                Person.SPEAKER in map(vocabulary.stressed.get, before) or before[-1] in vocabulary.partitives
            )
            return (is_owned and kind is WordKind.PAIRED) or vocabulary.as_markers.length_at(
                before[-1:], 0
            ) > 0

        return self._screening.has_state(sentence) or any(map(is_open, range(1, len(sentence))))

    def may_vary(self, word: str) -> bool:
        address = self.address
        pronouns = tuple(form for row in address.object_pronouns for form in row.split())
        verb = self.verbs.read(word) if word.endswith(pronouns) else None
        tables = pronouns, address.group_readings, address.together_readings, self.inflector.merging
        is_listed = any(word in table for table in tables) or self.people.quantifier(word, False)
        return bool(is_listed or (verb and verb.enclitic)) or self._screening.may_vary(word)

    def mentions(self, sentence: Sentence, names: Container[str]) -> list[Mention]:
        parse = Parse(self._parser, sentence)
        third = ThirdPersons(parse, list(MentionReader(parse).read(names)), self.drops_subjects)
        beside = Appositions(parse, third.inside).of(list(third.mentions))
        for predication, parts in self._described(parse, chain(self._predications(parse), beside)):
            if mention := predication.argument.mention:
                third.describe(mention, predication.phrase, parts, predication.doubt)
        return sorted(third.mentions, key=lambda each: each.first.id)

    def _described(
        self, parse: Parse, predications: Iterable[Predication | None]
    ) -> Iterator[tuple[Predication, tuple[Part, ...]]]:
        """Each phrase that agrees with an argument, with its forms. No two overlap."""
        taken = set[int]()
        for predication in filter(None, predications):
            argument, frame, clause = predication.argument, predication.frame, predication.clause
            is_stacked = False
            for phrase in conjuncts(parse, predication):
                parts = self.inflector.inflect(phrase)
                span = range(parts[0].first, parts[-1].last + 1)
                if not taken.isdisjoint(span):
                    break
                taken.update(span)
                is_stacked |= phrase is not predication.phrase and phrase.first.preceding.is_content
                if clause and frame and not is_stacked and not self.takes_gender(clause, phrase, frame):
                    continue
                self._pass_to_relative(phrase, argument)
                yield predication._replace(phrase=phrase), parts

    def _predications(self, parse: Parse) -> Iterator[Predication | None]:
        opening = parse.words[0].past_adverbials
        for word in parse.words:
            for rule in self._rules_at(word, word is opening):
                found = rule(parse, word)
                yield found and found._replace(rule=rule.__name__)
            if word.form == "," or (word.upos is Upos.CCONJ and word.last_clause is None):
                opening = word.following

    def _rules_at(self, word: Word, opens_clause: bool) -> Iterator[Rule]:
        """Those that a word signals."""
        if opens_clause and word.is_content:
            yield from (constructions.greeting, constructions.fronted)
        if word.form in self.address.title_readings:
            yield constructions.title
        elif word.clause:
            yield constructions.predicate
        elif word.form in self.vocabulary.stressed:
            yield from (constructions.pronoun, constructions.emphasis)
        elif word.form == ",":
            yield constructions.afterthought
        elif word.form in self._role_markers and word.upos is not Upos.ADV:
            yield role
        elif word.form in self._alone:
            yield constructions.alone

    def _pass_to_relative(self, phrase: Phrase, argument: Argument) -> None:
        """A relative clause on a predicate has the same subject: "celle qui est partie"."""
        pronoun = phrase.after
        if not phrase.determiner or pronoun.form not in self.vocabulary.relatives:
            return
        clause = pronoun.next_clause
        if clause and Person.OTHER in clause.form.persons and pronoun.following.id >= clause.verb_group.id:
            clause.subject.become(argument)

    def _settle_by_number(self, phrase: Phrase, argument: Argument) -> None:
        """A singular settles "sono stanca", but "sono cameriere" is also "they are waitresses"."""
        if argument.ambiguous != _I_OR_THEY:
            return
        for word, singular in phrase.members:
            plural = self.lexicon.read(word.form, True)
            if not plural or plural.lemma != singular.lemma or plural.gender is Gender.NEUTRAL:
                source = word.sentence.source if phrase.determiner else None  # They may be "un gruppo".
                if not (source and source.mentions(("are", "were"))):
                    argument.ambiguous = frozenset()
                return

    def _may_be_thing(self, phrase: Phrase) -> Doubt | None:
        """A noun that only its ending marks as a person's may be a metaphor, or have another feminine."""
        reading, nouns = phrase.reading, self.dictionary.nouns
        if self.lexicon.is_listed(reading) or reading.lemma in self.people.sure_nouns or not reading.gender:
            return None
        if reading.adjective:
            is_noun = phrase.determiner and (
                reading.noun or reading.lemma in nouns or phrase.head.form in nouns
            )
            is_ranked = phrase.head.previous.form in self.vocabulary.superlatives
            if not is_noun or is_ranked or reading.lemma in self.vocabulary.prenominal:
                return None
        elif not reading.noun:
            return None
        if self.dictionary.knows(reading.forms.feminine) and (
            reading.noun or not phrase.head.sentence.source
        ):
            return None
        return Doubt.UNSURE if self.lexicon.has_sure_forms(reading) else Doubt.UNKNOWN_WORD

"""The base of each Romance grammar: runs the constructions, and settles whom each phrase describes."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain

from sayso.results.term import Gender
from sayso_services.grammar.agreement.attachment import Attachment
from sayso_services.grammar.agreement.doubts import Doubt
from sayso_services.grammar.agreement.group import Agreement, Part, Run
from sayso_services.grammar.analysis.clause import Argument, Clause, Frame, Predication
from sayso_services.grammar.analysis.person import Person
from sayso_services.grammar.analysis.phrase import Phrase
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.analysis.word import Upos, Word
from sayso_services.grammar.data.wordlists import Table
from sayso_services.grammar.grammar import Grammar
from sayso_services.grammar.people.mention import Mention
from sayso_services.grammar.romance import constructions
from sayso_services.grammar.romance.appositions import Appositions
from sayso_services.grammar.romance.clauses import ClauseFinder
from sayso_services.grammar.romance.conversation.finding import Conversation
from sayso_services.grammar.romance.conversation.words import RomanceAddressWords, exchange_persons
from sayso_services.grammar.romance.coordination import conjuncts
from sayso_services.grammar.romance.inflection import PhraseInflector
from sayso_services.grammar.romance.mentions import MentionReader
from sayso_services.grammar.romance.parse import Parse, Parser
from sayso_services.grammar.romance.phrases import PhraseReader
from sayso_services.grammar.romance.roles import role
from sayso_services.grammar.romance.screening import Screening
from sayso_services.grammar.romance.tagged import TaggedWords
from sayso_services.grammar.romance.third_persons import ThirdPersons
from sayso_services.grammar.romance.unattached import Unattached
from sayso_services.grammar.romance.verbs import Verbs
from sayso_services.grammar.romance.vocabulary import RomanceVocabulary

_I_OR_THEY = frozenset({Person.SPEAKER, Person.OTHERS})
_FARTHEST_INFINITIVE = 5


class RomanceGrammar(Grammar):
    """The data file says nearly everything. A subclass overrides what data can't say."""

    address: RomanceAddressWords
    address_type = RomanceAddressWords
    drops_subjects = True
    """A verb's form can stand for its subject."""
    polite: Person | None = None
    """A plural person that is also used for one listener."""

    def __init__(self, language: str, data: Table) -> None:
        super().__init__(language, data)
        self._data = data
        self.vocabulary = vocabulary = RomanceVocabulary(data["words"])
        self.verbs = Verbs(data["verbs"], self.dictionary)
        self.inflector = PhraseInflector(data["phrases"], self.lexicon, vocabulary.indefinites)
        self._parser = Parser(
            vocabulary,
            self.verbs,
            self.lexicon,
            self.people,
            self.inflector,
            ClauseFinder(vocabulary, self.verbs, self.lexicon, self.drops_subjects),
            PhraseReader(vocabulary, self.verbs, self.lexicon, self.inflector),
            PhraseReader(vocabulary, self.verbs, self.lexicon, self.inflector, guesses=True),
            self.polite,
            self.drops_subjects,
        )
        forms = next(self.lexicon.morphology.analyse(vocabulary.alone)).forms
        self._alone = frozenset({*forms, *map(self.lexicon.morphology.plural, forms)})
        self._role_markers = vocabulary.age_markers.union(
            vocabulary.as_markers.by_first_word, vocabulary.partitives
        )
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
        parse = self.parse(sentence)
        yield from self.agreements(parse, Attachment(self, parse.clauses))

    def find_you_and_we(self, sentence: Sentence, found: Sequence[Agreement]) -> Iterable[Agreement]:
        return Conversation(self, self._as_heard, sentence, found).find()

    def inflect_tagged(self, sentence: Sentence, runs: Sequence[Run]) -> Iterator[Agreement]:
        parse = self.parse(sentence)
        for referent, indexes in runs:
            yield from TaggedWords(self, parse, referent).agreements(indexes)

    @cached_property
    def _as_heard(self) -> RomanceGrammar:
        unknown = {
            form: lemma for form, lemma in self.address.imperatives.items() if not self.verbs.read(form)
        }
        return type(self)(self.language, exchange_persons(self._data, self.polite, unknown))

    def parse(self, sentence: Sentence) -> Parse:
        return Parse(self._parser, sentence)

    def agreements(
        self, parse: Parse, attachment: Attachment, first: Iterable[Predication] = (), unattached: bool = True
    ) -> Iterator[Agreement]:
        """`first` come before the constructions. `unattached` also accounts for the words that none took."""
        taken, found = set[int](), list[Word]()
        rest = Unattached(parse, taken, found).find() if unattached else ()
        for predication, parts in self._described(
            parse, chain(first, self._predications(parse), rest), taken
        ):
            phrase, argument = predication.phrase, predication.argument
            if argument.is_speaker:
                self._settle_by_number(phrase, argument)
                found += (
                    [phrase.head] if not argument.ambiguous or attachment.holds(argument, phrase.head) else []
                )
            if argument.person.referent:
                predication = predication._replace(doubt=predication.doubt or self._may_be_thing(predication))
            owner = self.vocabulary.possessives.get(phrase.head.previous.form)  # mi hermano
            is_another = owner is argument.person and phrase.reading.lemma not in self.vocabulary.intensifiers
            if not is_another and (agreement := attachment.agreement(predication, parts)):
                yield agreement

    def may_mark_gender(self, words: Sequence[str]) -> bool:
        return self._screening.may_mark_gender(words)

    def may_have_term(self, sentence: Sequence[str]) -> bool:
        return self._screening.may_have_term(sentence)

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
        for predication, parts in self._described(parse, chain(self._predications(parse), beside), set()):
            if predication.argument.mention and not predication.doubt:
                third.describe(predication.argument.mention, predication.phrase, parts)
        return sorted(third.mentions, key=lambda each: each.first.id)

    def _described(
        self, parse: Parse, predications: Iterable[Predication | None], taken: set[int]
    ) -> Iterator[tuple[Predication, tuple[Part, ...]]]:
        """Each phrase that agrees with an argument, with its forms. None overlaps what is `taken`."""
        for predication in filter(None, predications):
            _, argument, frame, clause, _ = predication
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
                self._pass_to_infinitive(phrase, argument)
                yield predication._replace(phrase=phrase), parts

    def _predications(self, parse: Parse) -> Iterator[Predication | None]:
        vocabulary, opening = self.vocabulary, parse.words[0].past_adverbials
        for word in parse.words:
            form = word.form
            if word is opening and word.is_content:
                yield constructions.greeting(parse, word) or constructions.fronted(parse, word)
            if word.clause:
                yield constructions.predicate(parse, word.clause)
            elif form in vocabulary.stressed:
                if pronoun := self.inflector.pronoun(form):
                    yield Predication(Phrase.of(word, pronoun), Argument(vocabulary.stressed[form]))
                yield constructions.apposition(parse, word, vocabulary.stressed[form])
            elif word.upos is Upos.CCONJ or form == ",":
                if form == ",":
                    yield constructions.afterthought(parse, word)
                if form == "," or word.last_clause is None:
                    opening = word.following
            elif form in self._role_markers:
                yield role(parse, word) if word.upos is not Upos.ADV else None
            elif form in vocabulary.exclamatives:
                yield constructions.exclamation(parse, word)
            elif form in self._alone:
                yield constructions.alone(parse, word)
            # de mi misma, with no accent
            elif form in vocabulary.first_person and not word.next.next.is_content:
                yield (
                    constructions.intensifier(parse, word.next, Argument(Person.SPEAKER))
                    if word.previous.upos is Upos.ADP
                    else None
                )

    def _pass_to_relative(self, phrase: Phrase, argument: Argument) -> None:
        """A relative clause on a predicate has the same subject: "celle qui est partie"."""
        pronoun = phrase.after
        if not phrase.determiner or pronoun.form not in self.vocabulary.relatives:
            return
        clause = pronoun.next_clause
        if clause and Person.OTHER in clause.form.persons and pronoun.following.id >= clause.verb_group.id:
            clause.subject.become(argument)

    def _pass_to_infinitive(self, phrase: Phrase, argument: Argument) -> None:
        """So has an infinitive that completes an adjective: "désolée de ne pas être venue"."""
        if (
            phrase.determiner
            or phrase.after.form not in self.vocabulary.partitives
            or not argument.is_speaker
        ):
            return
        for word in phrase.after.next.onward(_FARTHEST_INFINITIVE):
            if word.clause and not word.clause.form.persons and not word.clause.subject.is_known:
                word.clause.subject.become(argument)
            if word.is_content:
                return

    def _settle_by_number(self, phrase: Phrase, argument: Argument) -> None:
        """A singular settles "sono stanca", but "sono cameriere" is also "they are waitresses"."""
        if not argument.ambiguous or argument.ambiguous.form.persons != _I_OR_THEY:
            return
        for word, singular in phrase.members:
            plural = self.lexicon.read(word.form, True)
            if not plural or plural.lemma != singular.lemma or plural.gender is Gender.NEUTRAL:
                source = word.sentence.source if phrase.determiner else None  # They may be "un gruppo".
                argument.ambiguous = (
                    argument.ambiguous if source and source.mentions(("are", "were")) else None
                )
                return

    def _may_be_thing(self, predication: Predication) -> Doubt | None:
        """A noun that only its ending marks as a person's may be a metaphor, or have another feminine."""
        phrase, reading = predication.phrase, predication.phrase.reading
        if self.lexicon.is_listed(reading) or reading.lemma in self.people.sure_nouns or not phrase.varies:
            return None
        is_noun = reading.noun or (
            reading.adjective
            and (reading.lemma in self.dictionary.nouns or phrase.head.form in self.dictionary.nouns)
        )
        if (
            not is_noun
            or (reading.adjective and not phrase.determiner)
            or (reading.noun and not reading.gender)
        ):
            return None
        if (
            phrase.head.previous.form in self.vocabulary.superlatives
            or reading.lemma in self.vocabulary.prenominal
        ):
            return None
        source = phrase.head.sentence.source
        english = source.descriptions_for(phrase.head) if source else []
        if any(each.names_person or not each.is_noun for each in english):
            return None if self.lexicon.has_sure_forms(reading) else Doubt.UNKNOWN_WORD
        is_english_thing = source is not None and any(
            source.translates(phrase.head, each) for each in english
        )
        is_sure = reading.noun and self.dictionary.knows(reading.forms.feminine) and not is_english_thing
        return (
            None if is_sure or (reading.adjective and reading.gender and not english) else Doubt.UNKNOWN_WORD
        )

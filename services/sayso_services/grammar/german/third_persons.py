"""The names, nouns and pronouns of a German clause that stand for one third person, and their predicates."""

from __future__ import annotations

from collections.abc import Container

from sayso.term import Gender
from sayso_services.grammar.agreement import Part
from sayso_services.grammar.german.clauses import Clause
from sayso_services.grammar.german.declension import Case
from sayso_services.grammar.german.phrases import Phrase, PhraseReader
from sayso_services.grammar.german.vocabulary import Vocabulary
from sayso_services.grammar.lexicon import Lexicon
from sayso_services.grammar.morphology import GENDERS
from sayso_services.grammar.people.mention import Kind, Mention, Personhood
from sayso_services.grammar.people.names import name_at
from sayso_services.grammar.people.words import PeopleWords
from sayso_services.grammar.sentence import Sentence


class ThirdPersons:
    def __init__(
        self,
        sentence: Sentence,
        vocabulary: Vocabulary,
        people: PeopleWords,
        lexicon: Lexicon,
        reader: PhraseReader,
    ) -> None:
        self._sentence, self._words, self._vocabulary = sentence, sentence.words, vocabulary
        self._people, self._lexicon, self._reader = people, lexicon, reader
        self._last_subject: Mention | None = None

    def read(self, clause: Clause, names: Container[str]) -> list[Mention]:
        words, vocabulary = self._words, self._vocabulary
        copular = clause.copular or not vocabulary.third_copulas.isdisjoint(clause.words)
        has_pronoun = any(
            word in vocabulary.subjects and word in vocabulary.pronouns and word != "sie"
            for word in clause.words
        )
        has_pronoun |= clause.words[0] == "sie"
        opens_with_verb = (
            not self._sentence.is_capitalised(clause.start)
            and clause.words[0] not in vocabulary.function_words
        )
        shares = words[clause.start - 1] in vocabulary.coordinators and opens_with_verb and not has_pronoun
        subject = self._last_subject if shares else None
        mentions: list[Mention] = []
        index = clause.start
        while index < clause.end:
            governed = words[index - 1] in vocabulary.prepositions or words[index] in ("zum", "zur")
            is_predicate = not governed and (
                words[index - 1] == "als" or (copular and bool(subject or has_pronoun))
            )
            is_nominative = is_predicate or not (governed or subject or has_pronoun)
            mention = (
                self._pronoun(index)
                or self._name(index, names)
                or self._noun(index, is_nominative, is_predicate, names)
            )
            if not mention:
                index += 1
                continue
            index, last = mention.end, mentions[-1] if mentions else None
            if mention.kind is Kind.NAME and last and last.kind is Kind.NOUN and last.end == mention.first:
                mention.absorb(mentions.pop())  # A title.
                mention.fixed, mention.is_subject, mention.first = last.fixed, last.is_subject, last.first
                subject = mention if subject is last else subject
            elif mention.kind is Kind.NOUN and is_predicate and subject and self._may_be(subject, mention):
                subject.absorb(mention)
                continue
            elif not subject and (mention.kind is Kind.PRONOUN or (is_nominative and not is_predicate)):
                subject, mention.is_subject = mention, True
            mentions.append(mention)
        self._last_subject = subject
        return mentions

    def _may_be(self, subject: Mention, predicate: Mention) -> bool:
        """A name with a noun of its own before a comparison is not it: "älter als der Lehrer"."""
        is_comparison = self._words[predicate.first - 1] == "als" and predicate.first < predicate.head
        return not is_comparison and subject.gender in (None, predicate.gender)

    def _pronoun(self, index: int) -> Mention | None:
        if not (reading := self._people.pronoun(self._words[index], True)) or self._sentence.is_capitalised(
            index
        ):
            return None
        # "sie" is also "they" and "her", so it counts only where the source says "she".
        personhood = Personhood.UNKNOWN if reading.gender is Gender.FEMININE else Personhood.LIKELY
        mention = Mention(Kind.PRONOUN, self._sentence, index, index, index + 1, personhood)
        mention.add((Part.at(index, reading.forms),), index, reading.gender)
        return mention

    def _name(self, index: int, names: Container[str]) -> Mention | None:
        name = name_at(self._sentence, index, names, self._is_word)
        if name and self._words[index - 1] in self._vocabulary.determiners:
            name.personhood = Personhood.POSSIBLE
        return name

    def _is_word(self, index: int) -> bool:
        """All nouns have capitals. So a name is in the source too, or else is a bare subject."""
        word, sentence = self._words[index], self._sentence
        if (
            word in self._vocabulary.function_words
            or word in self._vocabulary.third_copulas
            or word in self._people.genders
        ):
            return True
        if sentence.source:
            return not sentence.is_name(index)
        return index > 0 or self._lexicon.read(word, False) is not None

    def _noun(
        self, start: int, is_nominative: bool, may_be_bare: bool, names: Container[str]
    ) -> Mention | None:
        words, vocabulary = self._words, self._vocabulary
        if gender := self._people.genders.get(words[start]):
            return Mention(
                Kind.NOUN,
                self._sentence,
                start,
                start,
                start + 1,
                Personhood.SURE,
                words[start],
                gender=gender,
                fixed=True,
            )
        if (
            words[start] in ("der", "einer")
            and self._sentence.is_capitalised(start - 1)
            and not self._name(start - 1, names)
        ):
            return None  # A genitive.
        phrase = next(
            filter(None, (self._reader.phrase(start, case) for case in self._cases(start, is_nominative))),
            None,
        )
        if not phrase:
            return None
        is_title = self._name(phrase.head + 1, names) is not None
        if not phrase.determined and (
            words[start - 1] in vocabulary.determiners or not (may_be_bare or is_title)
        ):
            return None  # It may be a plural.
        lemma = phrase.noun.lemma if phrase.noun else words[phrase.head]
        mention = Mention(
            Kind.NOUN,
            self._sentence,
            start,
            phrase.head,
            phrase.head + 1,
            self._personhood(phrase),
            phrase.parts[-1].forms.feminine or lemma,
        )
        mention.add(phrase.parts, phrase.head, GENDERS[self._reader.genders(phrase)[0]])
        past_verb = (
            phrase.head + 1 + (words[phrase.head + 1].isalpha() and not self._reader.is_noun(phrase.head + 1))
        )
        if relative := self._reader.relative(phrase) or self._reader.relative_after(
            past_verb, self._reader.genders(phrase)
        ):
            mention.add((relative,), relative.first)
        return mention

    def _cases(self, start: int, is_nominative: bool) -> tuple[Case, ...]:
        """The likeliest first. "die Lehrerin" doesn't show its case, but its masculine will."""
        if self._words[start - 1] in self._vocabulary.accusative_prepositions:
            return (Case.ACCUSATIVE,)
        objects = (Case.ACCUSATIVE, Case.DATIVE)
        if self._words[start - 1] in self._vocabulary.prepositions:
            return objects
        return (Case.NOMINATIVE, *objects) if is_nominative else (*objects, Case.NOMINATIVE)

    def _personhood(self, phrase: Phrase) -> Personhood:
        if not (noun := phrase.noun):
            return Personhood.LIKELY
        is_known = self._lexicon.is_listed(noun) or noun.lemma in self._people.sure_nouns
        is_sure = noun.gender is not Gender.MASCULINE or is_known
        return (
            Personhood.SURE
            if is_sure and self._words[phrase.head] not in self._people.also_things
            else Personhood.LIKELY
        )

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
    """`names` are words that are known to be names."""

    def __init__(
        self,
        sentence: Sentence,
        vocabulary: Vocabulary,
        people: PeopleWords,
        lexicon: Lexicon,
        reader: PhraseReader,
        names: Container[str],
    ) -> None:
        self._sentence, self._words, self._vocabulary = sentence, sentence.words, vocabulary
        self._people, self._lexicon, self._reader, self._names = people, lexicon, reader, names
        self._subject: Mention | None = None

    def read(self, clause: Clause) -> list[Mention]:
        """Clauses are read in order, since one may take its subject from the last."""
        words, vocabulary = self._words, self._vocabulary
        copular = clause.copular or not vocabulary.third_copulas.isdisjoint(clause.words)
        has_pronoun = self._has_subject_pronoun(clause)
        if has_pronoun or not self._shares_subject(clause):
            self._subject = None
        mentions: list[Mention] = []
        index = clause.start
        while index < clause.end:
            has_subject = has_pronoun or self._subject is not None
            governed = words[index - 1] in vocabulary.prepositions or words[index] in ("zum", "zur")
            is_predicate = not governed and (words[index - 1] == "als" or (copular and has_subject))
            is_subject = not (governed or has_subject or is_predicate)
            mention = self._pronoun(index) or self._name(index) or self._noun(index, is_subject, is_predicate)
            index = mention.end if mention else index + 1
            if mention:
                self._place(mention, mentions, is_subject, is_predicate)
        return mentions

    def _has_subject_pronoun(self, clause: Clause) -> bool:
        """Only at the start is "sie" surely no object."""
        pronouns = self._vocabulary.pronouns.intersection(clause.words) - {"sie"}
        return clause.words[0] == "sie" or any(word in self._vocabulary.subjects for word in pronouns)

    def _shares_subject(self, clause: Clause) -> bool:
        """Whether a verb follows "und"."""
        is_verb = not self._sentence.is_capitalised(clause.start)
        is_verb &= clause.words[0] not in self._vocabulary.function_words
        return is_verb and self._words[clause.start - 1] in self._vocabulary.coordinators

    def _place(self, mention: Mention, mentions: list[Mention], is_subject: bool, is_predicate: bool) -> None:
        """Add a mention to those of its clause, or join it to its title or its subject."""
        subject, last = self._subject, mentions[-1] if mentions else None
        if mention.kind is Kind.NAME and last and last.kind is Kind.NOUN and last.end == mention.first:
            mention.absorb(mentions.pop())
            mention.fixed, is_subject = last.fixed, subject is last
        elif mention.kind is Kind.NOUN and is_predicate and subject and self._may_be(subject, mention):
            subject.absorb(mention)
            return
        if is_subject or (mention.kind is Kind.PRONOUN and not subject):
            self._subject, mention.is_subject = mention, True
        mentions.append(mention)

    def _may_be(self, subject: Mention, predicate: Mention) -> bool:
        """Not in a comparison: "älter als der Lehrer"."""
        is_comparison = self._words[predicate.first - 1] == "als" and predicate.first < predicate.head
        return not is_comparison and subject.gender in (None, predicate.gender)

    def _pronoun(self, index: int) -> Mention | None:
        reading = self._people.pronoun(self._words[index], is_subject=True)
        if not reading or self._sentence.is_capitalised(index):
            return None
        # "sie" is also "they" and "her", so it counts only where the source says "she".
        personhood = Personhood.UNKNOWN if reading.gender is Gender.FEMININE else Personhood.LIKELY
        mention = Mention(Kind.PRONOUN, self._sentence, index, index, index + 1, personhood)
        mention.add((Part.at(index, reading.forms),), index, reading.gender)
        return mention

    def _name(self, index: int) -> Mention | None:
        name = name_at(self._sentence, index, self._names, self._is_word)
        if name and self._words[index - 1] in self._vocabulary.determiners:
            name.personhood = Personhood.POSSIBLE
        return name

    def _is_word(self, index: int) -> bool:
        """All nouns have capitals. So a name is in the source too, or else opens the sentence."""
        word, vocabulary = self._words[index], self._vocabulary
        if any(
            word in each
            for each in (vocabulary.function_words, vocabulary.third_copulas, self._people.genders)
        ):
            return True
        if self._sentence.source:
            return not self._sentence.is_name(index)
        return index > 0 or self._lexicon.read(word, False) is not None

    def _noun(self, start: int, is_subject: bool, is_predicate: bool) -> Mention | None:
        word = self._words[start]
        if gender := self._people.genders.get(word):
            mention = Mention(Kind.NOUN, self._sentence, start, start, start + 1, Personhood.SURE, word)
            mention.gender, mention.fixed = gender, True
            return mention
        if not (phrase := self._phrase(start, is_subject, is_predicate)):
            return None
        head, lemma, genders = phrase.head, phrase.parts[-1].forms.feminine, self._reader.genders(phrase)
        mention = Mention(Kind.NOUN, self._sentence, start, head, head + 1, self._personhood(phrase), lemma)
        mention.add(phrase.parts, head, GENDERS[genders[0]])
        has_verb = self._words[head + 1].isalpha() and not self._reader.is_noun(head + 1)  # gesehen, der…
        if relative := self._reader.relative(phrase) or self._reader.relative_after(
            head + 1 + has_verb, genders
        ):
            mention.add((relative,), relative.first)
        return mention

    def _phrase(self, start: int, is_subject: bool, is_predicate: bool) -> Phrase | None:
        follows_noun = self._sentence.is_capitalised(start - 1) and not self._name(start - 1)
        if follows_noun and self._words[start] in self._vocabulary.genitives | {"einer"}:
            return None
        phrases = (
            self._reader.phrase(start, case) for case in self._cases(start, is_subject or is_predicate)
        )
        phrase = next(filter(None, phrases), None)
        if not phrase or phrase.determined:
            return phrase
        is_singular = is_predicate or self._name(phrase.head + 1)  # Elsewhere, "Lehrer" may be a plural.
        return phrase if is_singular and self._words[start - 1] not in self._vocabulary.determiners else None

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
        is_sure = is_known or noun.gender is not Gender.MASCULINE
        is_sure &= self._words[phrase.head] not in self._people.also_things
        return Personhood.SURE if is_sure else Personhood.LIKELY

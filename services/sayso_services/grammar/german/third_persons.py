"""The names, nouns and pronouns of a German clause that stand for third persons, and their predicates."""

from __future__ import annotations

from collections.abc import Container

from sayso.results.term import Gender
from sayso_services.grammar.analysis.agreement import Part
from sayso_services.grammar.analysis.names import name_at
from sayso_services.grammar.analysis.people_words import PeopleWords
from sayso_services.grammar.analysis.phrase import Phrase
from sayso_services.grammar.analysis.syntax import Mention, MentionKind, Personhood, Upos, Word
from sayso_services.grammar.dictionaries.lexicon import Lexicon
from sayso_services.grammar.dictionaries.morphology import GENDERS, Forms
from sayso_services.grammar.german.case import continues_subject, is_dative_plural, likely_cases
from sayso_services.grammar.german.clauses import GermanClause
from sayso_services.grammar.german.declension import Case
from sayso_services.grammar.german.phrases import PhraseReader, genders
from sayso_services.grammar.german.plurals import Plurals
from sayso_services.grammar.german.vocabulary import GermanVocabulary, Verbs

_WITH_DEM = {"von": "vom", "bei": "beim"}


class ThirdPersons:
    """`names` are words that are known to be names."""

    def __init__(
        self,
        vocabulary: GermanVocabulary,
        verbs: Verbs,
        people: PeopleWords,
        lexicon: Lexicon,
        reader: PhraseReader,
        plurals: Plurals,
        names: Container[str],
    ) -> None:
        self._vocabulary, self._verbs, self._people = vocabulary, verbs, people
        self._lexicon, self._reader, self._names = lexicon, reader, names
        self._plurals = plurals
        self._subject: Mention | None = None

    def read(self, clause: GermanClause) -> list[Mention]:
        """Clauses are read in order, since one may take its subject from the last."""
        copular = clause.copular or not self._verbs.third_copulas.isdisjoint(clause.forms)
        has_pronoun = self._has_subject_pronoun(clause) or continues_subject(clause)
        if has_pronoun or not self._shares_subject(clause):
            self._subject = None
        mentions: list[Mention] = []
        word = clause.first
        while word.id < clause.after.id:
            has_subject = has_pronoun or self._subject is not None
            governed = word.previous.form in self._vocabulary.prepositions or word.form in (
                "zum",
                "zur",
                *_WITH_DEM.values(),
            )
            governed |= likely_cases(word, False, self._vocabulary) == (Case.GENITIVE,) and not self._name(
                word.previous
            )
            is_predicate = not governed and (word.previous.form == "als" or (copular and has_subject))
            is_subject = not (governed or has_subject or is_predicate)
            mention = self._pronoun(word) or self._name(word) or self._noun(word, is_subject, is_predicate)
            word = mention.after if mention else word.next
            if mention:
                self._place(mention, mentions, is_subject, is_predicate)
        return mentions

    def _has_subject_pronoun(self, clause: GermanClause) -> bool:
        """Only at the start is "sie" surely no object."""
        return clause.first.form == "sie" or not self._vocabulary.subjects.keys().isdisjoint(
            clause.forms - {"sie"}
        )

    def _shares_subject(self, clause: GermanClause) -> bool:
        """Whether a verb follows "und"."""
        is_verb = clause.first.upos in (Upos.X, Upos.AUX) and not clause.first.is_capitalised
        return is_verb and clause.mark.upos is Upos.CCONJ

    def _place(self, mention: Mention, mentions: list[Mention], is_subject: bool, is_predicate: bool) -> None:
        """Add a mention to those of its clause, or join it to its title or its subject."""
        subject, last = self._subject, mentions[-1] if mentions else None
        if (
            mention.kind is MentionKind.NAME
            and last
            and last.kind is MentionKind.NOUN
            and last.after is mention.first
        ):
            mention.absorb(mentions.pop())
            mention.fixed, is_subject = last.fixed, subject is last
        elif mention.kind is MentionKind.NOUN and is_predicate and subject and self._may_be(subject, mention):
            subject.absorb(mention)
            return
        if is_subject or (mention.kind is MentionKind.PRONOUN and not subject):
            self._subject, mention.is_subject = mention, True
        mentions.append(mention)

    def _may_be(self, subject: Mention, predicate: Mention) -> bool:
        """Not in a comparison: "älter als der Lehrer"."""
        is_comparison = predicate.first.previous.form == "als" and predicate.first is not predicate.head
        return (
            not is_comparison
            and subject.plural == predicate.plural
            and subject.gender in (None, predicate.gender)
        )

    def _pronoun(self, word: Word) -> Mention | None:
        reading = self._people.pronoun(word.form, is_subject=True)
        if not reading or word.is_capitalised:
            return None
        # "sie" is also "they" and "her", so it counts only where the source says "she".
        personhood = Personhood.UNKNOWN if reading.gender is Gender.FEMININE else Personhood.LIKELY
        mention = Mention(MentionKind.PRONOUN, word, word, word.next, personhood)
        mention.add((Part.at(word.id, reading.forms),), word, reading.gender)
        return mention

    def _name(self, word: Word) -> Mention | None:
        name = name_at(word, self._names, self._is_word)
        if name and word.previous.upos is Upos.DET:
            name.personhood = Personhood.POSSIBLE
        return name

    def _is_word(self, word: Word) -> bool:
        """All nouns have capitals. So a name is in the source too, or else opens the sentence."""
        if not word.is_content or word.form in self._people.genders:
            return True
        if word.sentence.has_source:
            return not word.sentence.is_name(word.id)
        return word.id > 0 or self._lexicon.read(word.form, False) is not None

    def _noun(self, start: Word, is_subject: bool, is_predicate: bool) -> Mention | None:
        if gender := self._people.genders.get(start.form):
            return Mention(
                MentionKind.NOUN,
                start,
                start,
                start.next,
                Personhood.SURE,
                start.form,
                gender=gender,
                fixed=True,
            )
        if not (phrase := self._phrase(start, is_subject, is_predicate)):
            return self._plural(start)
        after, reader = phrase.after, self._reader
        mention = Mention(
            MentionKind.NOUN,
            start,
            phrase.head,
            after,
            self._personhood(phrase),
            phrase.reading.forms.feminine,
        )
        mention.add(self._contracted(phrase), phrase.head, genders(phrase)[0])
        has_verb = after.form.isalpha() and not reader.is_noun(after)  # gesehen, der…
        if relative := reader.relative(phrase) or reader.relative_after(
            after.next if has_verb else after, genders(phrase)
        ):
            mention.add(relative.parts, relative.head)
        return mention

    def _phrase(self, start: Word, is_subject: bool, is_predicate: bool) -> Phrase | None:
        cases = likely_cases(start, is_subject or is_predicate, self._vocabulary)
        if cases == (Case.GENITIVE,) and self._name(start.previous):
            cases = Case.NOMINATIVE, Case.DATIVE
        phrase = self._reader.phrase(start, *cases)
        if not phrase or not (phrase.reading.known or phrase.determiner):
            return None
        is_singular = is_predicate or bool(self._name(phrase.after))  # Elsewhere, "Lehrer" may be a plural.
        is_singular = is_singular or phrase.reading.gender is not Gender.MASCULINE
        return phrase if phrase.determiner or (is_singular and start.previous.upos is not Upos.DET) else None

    def _plural(self, word: Word) -> Mention | None:
        """Only the noun has a gender, unless "einer" picks one of the group."""
        is_noun = (self._reader.is_noun(word) or word.id == 0) and not word.next.is_hyphen
        forms = self._plurals.forms(word.form, is_dative_plural(word, self._vocabulary)) if is_noun else None
        is_other = word.sentence.is_name(word.id) or word.form in self._people.also_things
        if not forms or (word.form == forms.masculine and is_other):
            return None
        personhood = Personhood.LIKELY if word.form == forms.masculine else Personhood.SURE
        mention = Mention(MentionKind.NOUN, word, word, word.next, personhood, forms.feminine, plural=True)
        mention.add((Part.at(word.id, forms),), word, GENDERS[forms.index(word.form)])
        return mention

    def _contracted(self, phrase: Phrase) -> tuple[Part, ...]:
        """The masculine of "von der" is "vom"."""
        (first, *rest), before = phrase.parts, phrase.first.previous
        if first.forms.masculine != "dem" or phrase.first.form == "dem" or before.form not in _WITH_DEM:
            return phrase.parts
        feminine, _, neutral = (f"{before.form} {form}" for form in first.forms)
        return Part(before.id, first.last, Forms(feminine, _WITH_DEM[before.form], neutral)), *rest

    def _personhood(self, phrase: Phrase) -> Personhood:
        if not (noun := phrase.reading).known:
            return Personhood.UNKNOWN
        if not noun.noun:
            return Personhood.LIKELY
        is_known = self._lexicon.is_listed(noun) or noun.lemma in self._people.sure_nouns
        is_sure = is_known or noun.gender is not Gender.MASCULINE
        return (
            Personhood.SURE
            if is_sure and phrase.head.form not in self._people.also_things
            else Personhood.LIKELY
        )

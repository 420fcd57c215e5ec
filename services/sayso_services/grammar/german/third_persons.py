"""The names, nouns and pronouns of a German clause that stand for third persons, and their predicates."""

from __future__ import annotations

import re
from collections.abc import Container

from sayso.results.term import Gender
from sayso_services.grammar.analysis.agreement import Part
from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.analysis.names import name_at
from sayso_services.grammar.analysis.people_words import PeopleWords
from sayso_services.grammar.analysis.phrase import Phrase
from sayso_services.grammar.analysis.syntax import Mention, MentionKind, Personhood, Upos, Word
from sayso_services.grammar.dictionaries.lexicon import Lexicon
from sayso_services.grammar.dictionaries.morphology import GENDERS, Forms
from sayso_services.grammar.english.source import Source
from sayso_services.grammar.german.case import continues_subject, is_dative_plural, likely_cases
from sayso_services.grammar.german.clauses import GermanClause
from sayso_services.grammar.german.declension import Case
from sayso_services.grammar.german.phrases import PhraseReader, genders
from sayso_services.grammar.german.plurals import Plurals
from sayso_services.grammar.german.vocabulary import GermanVocabulary, Verbs

_WITH_DEM = {"von": "vom", "bei": "beim"}
_CONTRACTIONS = ("zum", "zur", *_WITH_DEM.values())
_AGENT_ENDINGS = ("er", "eur", "ist", "oge")
_ONLY_SINGULAR = ("dem", "des", "ein", "einem", "einen", "eines")
_FARTHEST_OWNER = 5
_NO_SUBJECTS = ("n", "m", "nes", "sich")
"""How an opening word ends if it is not in the nominative: den, dem, eines."""
_POSSESSIVES = ("ihr", "sein")
_POSSESSIVE = re.compile(r"(ihr|sein)(e[mnrs]?|)")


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
        self._relatives: dict[Word, Mention] = {}

    def read(self, clause: GermanClause) -> list[Mention]:
        """Clauses are read in order, since one may take its subject from the last."""
        copular = clause.copular or not self._verbs.third_copulas.isdisjoint(clause.forms)
        has_subject = self._has_other_subject(clause)
        if has_subject or not self._shares_subject(clause):
            self._subject = None
        mentions: list[Mention] = []
        word = clause.first
        if copular and (antecedent := self._relatives.get(word)):  # …, der Architekt ist
            self._subject, word = antecedent, word.next
        while word.id < clause.after.id:
            has_subject |= self._subject is not None
            is_free = not self._is_governed(word)
            is_predicate = is_free and (word.previous.form == "als" or (copular and has_subject))
            is_predicate |= word.form in ("zum", "zur") and self._is_made(clause)
            is_subject = is_free and not (has_subject or is_predicate)
            mention = (
                self._pronoun(word, clause) or self._name(word) or self._noun(word, is_subject, is_predicate)
            )
            if mention:
                self._place(mention, mentions, is_subject, is_predicate)
            else:
                self._note_possessive(word)
                has_subject |= is_subject and self._opens_subject(word, clause)
            word = mention.after if mention else word.next
        return mentions

    def _is_made(self, clause: GermanClause) -> bool:
        """As in "wurde zur Chefin ernannt"."""
        return "werden" in clause.lemmas and not self._verbs.making.isdisjoint(
            {*clause.lemmas, *clause.forms}
        )

    def _is_governed(self, word: Word) -> bool:
        """By a preposition, or as the genitive after a noun."""
        if word.previous.form in self._vocabulary.prepositions or word.form in _CONTRACTIONS:
            return True
        return likely_cases(word, False, self._vocabulary) == (Case.GENITIVE,) and not self._name(
            word.previous
        )

    def _has_other_subject(self, clause: GermanClause) -> bool:
        """Whether it is a pronoun, or is left out. Only at the start are "sie" and "es" surely no objects."""
        first = clause.first
        if first.form in self._vocabulary.subjects or self._has_nominative_pronoun(clause):
            return True
        if clause.head:
            return continues_subject(clause)
        verb = first.past_adverbials  # A command, as in "Beobachte…", has neither -t nor -n.
        is_command = verb.is_content and self._verbs.lemma(verb) and not verb.form.endswith(("t", "n"))
        return bool(is_command) and not first.sentence.is_question

    def _has_nominative_pronoun(self, clause: GermanClause) -> bool:
        return not self._vocabulary.subjects.keys().isdisjoint(clause.forms - {"sie", "es"})

    def _opens_subject(self, word: Word, clause: GermanClause) -> bool:
        """As a thing or "jemand" may, at the start of its clause."""
        if word is not clause.first.past_adverbials or word.upos not in (Upos.DET, Upos.PRON):
            return word.form in self._people.indefinites
        is_relative = word.previous.form == "," and not self._reader.is_noun(word.next)
        return not (is_relative or word.form.endswith(_NO_SUBJECTS) or word.form in self._vocabulary.objects)

    def _note_possessive(self, word: Word) -> None:
        """It may be the subject's if it has their gender. It is if it is "their", with nobody between."""
        subject, found = self._subject, _POSSESSIVE.fullmatch(word.form)
        if not (found and subject and word.next.is_content) or subject.plural or subject.fixed:
            return
        gender = GENDERS[_POSSESSIVES.index(found[1])]
        if subject.gender is gender and not word.is_capitalised:
            source = word.sentence.source
            between = subject.after.onward(min(word.id - subject.after.id, _FARTHEST_OWNER))
            is_next = len(between) < _FARTHEST_OWNER and not any(map(self._reader.is_noun, between))
            is_sure = is_next and source and _leaves_owner_open(source)
            hers, his = (stem + found[2] for stem in _POSSESSIVES)
            forms = Forms(hers, his, f"{his}*{hers}")
            subject.add((Part.at(word.id, forms),), word, doubt=None if is_sure else Doubt.UNSURE)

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
        is_comparison = predicate.first.previous.form == "als" and predicate.first.upos is Upos.DET
        return (
            not is_comparison
            and subject.plural == predicate.plural
            and subject.gender in (None, predicate.gender)
        )

    def _pronoun(self, word: Word, clause: GermanClause) -> Mention | None:
        reading = self._people.pronoun(word.form, is_subject=True)
        if not reading or word.is_capitalised:
            return None
        is_sie, source = reading.gender is Gender.FEMININE, word.sentence.source
        is_open = is_sie and not self._is_singular_subject(word, clause)
        personhood = Personhood.UNKNOWN if is_open else Personhood.LIKELY
        mention = Mention(MentionKind.PRONOUN, word, word, word.next, personhood)
        may_be_thing = is_sie and not is_open and source and not source.mentions(("she", "they"))
        mention.add(
            (Part.at(word.id, reading.forms),), word, reading.gender, Doubt.UNSURE if may_be_thing else None
        )
        return mention

    def _is_singular_subject(self, sie: Word, clause: GermanClause) -> bool:
        """Any other "sie" may be a plural or an object, and counts only for an English "she"."""
        verb = clause.words[-1].form
        is_subject = sie is clause.first and not self._has_nominative_pronoun(clause)
        is_singular = verb in self._verbs.finite or verb.endswith(("t", "te"))
        return (
            is_subject and is_singular and sie.previous.upos is Upos.SCONJ and sie.sentence.source is not None
        )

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
            return self._plural(start) or self._everyone(start, is_subject)
        after, reader = phrase.after, self._reader
        mention = Mention(
            MentionKind.NOUN,
            start,
            phrase.head,
            after,
            self._personhood(phrase),
            phrase.reading.forms.feminine,
        )
        mention.add(self._contracted(phrase), phrase.head, genders(phrase)[0], self._doubt(phrase))
        has_verb = after.form.isalpha() and not reader.is_noun(after)  # gesehen, der…
        if relative := reader.relative(phrase) or reader.relative_after(
            after.next if has_verb else after, genders(phrase)
        ):
            mention.add(relative.parts, relative.head)
            self._relatives[relative.head] = mention
        return mention

    def _doubt(self, phrase: Phrase) -> Doubt | None:
        noun, source = phrase.reading, phrase.head.sentence.source
        if not noun.known and noun.gender is Gender.MASCULINE and not noun.lemma.endswith(_AGENT_ENDINGS):
            return Doubt.UNKNOWN_WORD
        may_be_plural = (
            phrase.first.form == "den" and phrase.head.form.endswith("n") and phrase.head.form != noun.lemma
        )
        may_be_plural &= phrase.first.previous.upos is not Upos.ADP
        return Doubt.NUMBER if may_be_plural and source and source.names_several else None  # den Kollegen

    def _phrase(self, start: Word, is_subject: bool, is_predicate: bool) -> Phrase | None:
        cases = likely_cases(start, is_subject or is_predicate, self._vocabulary)
        if cases == (Case.GENITIVE,) and self._name(start.previous):
            cases = Case.NOMINATIVE, Case.DATIVE
        phrase = self._reader.phrase(start, *cases)
        if not phrase or not (phrase.reading.known or phrase.determiner):
            return None
        if phrase.determiner:
            return phrase
        if start.previous.upos is Upos.DET and start.previous not in self._relatives:
            return None
        if len(phrase.members) > 1 and start.form.endswith(("er", "em")):  # alter Freund
            return phrase
        source, head = start.sentence.likeliest_source, phrase.head.form
        is_plural = self._subject.plural if self._subject else source and source.names_several
        may_be_plural = head.endswith(("e", "en", "er")) or self._plurals.forms(head)  # Lehrer, Angestellte
        return (
            phrase
            if (is_predicate and not is_plural) or self._name(phrase.after) or not may_be_plural
            else None
        )

    def _plural(self, word: Word) -> Mention | None:
        """Only the noun has a gender, unless "einer" picks one of the group."""
        is_noun = (self._reader.is_noun(word) or word.id == 0) and not word.next.is_hyphen
        forms = self._plurals.forms(word.form, is_dative_plural(word, self._vocabulary)) if is_noun else None
        is_other = word.sentence.is_name(word.id) or word.form in self._people.also_things
        is_other |= word.previous.form in _ONLY_SINGULAR
        if not forms or (word.form == forms.masculine and is_other):
            return None
        personhood = Personhood.LIKELY if word.form == forms.masculine else Personhood.SURE
        mention = Mention(MentionKind.NOUN, word, word, word.next, personhood, forms.feminine, plural=True)
        source, is_bare = word.sentence.source, word.previous.upos in (Upos.CCONJ, Upos.PUNCT, Upos.ADV)
        may_be_one = is_bare and word.form.endswith("er") and source and source.calls_several is False
        gender = GENDERS[forms.index(word.form)]
        mention.add((Part.at(word.id, forms),), word, gender, Doubt.NUMBER if may_be_one else None)
        return mention

    def _everyone(self, word: Word, is_subject: bool) -> Mention | None:
        is_noun, following = self._reader.is_noun, word.next
        if (
            not word.form.startswith("jede")
            or is_noun(following)
            or (following.is_content and is_noun(following.next))
        ):
            return None
        cases = likely_cases(word, is_subject, self._vocabulary)
        if not (forms := self._reader.declension.pronoun(word.form, *cases)):
            return None
        mention = Mention(MentionKind.NOUN, word, word, word.next, Personhood.POSSIBLE, is_quantifier=True)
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


def _leaves_owner_open(source: Source) -> bool:
    return (source.mentions(["their"]) and not source.names_several) or "his or her" in source.text

"""Reads a German noun phrase that names a person."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from sayso.results.term import Gender
from sayso_services.grammar.analysis.people_words import PeopleWords
from sayso_services.grammar.analysis.phrase import Member, Phrase
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.analysis.syntax import Upos, Word
from sayso_services.grammar.dictionaries.lexicon import Reading
from sayso_services.grammar.dictionaries.morphology import GENDERS, Forms
from sayso_services.grammar.german.declension import UNMARKED_CASES, Case, Declension
from sayso_services.grammar.german.vocabulary import GermanVocabulary, Verbs, is_infinitive_with_zu

GENITIVE_ENDINGS = ("s", "z", "x")

_LONGEST_PHRASE = 9
_LONGEST_SKIPPED = 12
_ANY_ENDING = Forms("e", "en", "er")
_LONGEST_TAIL = 3
"""Words between a noun and its relative clause: "der Einzige hier gewesen, der…"."""


def genders(phrase: Phrase) -> list[Gender]:
    """Those that all the words of a phrase are in."""
    return [
        gender
        for column, gender in enumerate(GENDERS)
        if all(reading.forms[column] == word.form for word, reading in phrase.members)
    ]


def _member(word: Word, forms: Forms) -> Member:
    gender = GENDERS[forms.index(word.form)] if forms.varies else None
    return Member(word, Reading(forms, forms.masculine, gender, False))


def _pronoun_phrase(word: Word, forms: Forms) -> Phrase:
    member = _member(word, forms)
    return Phrase([member], *member, determiner=member.reading)


class PhraseReader:
    def __init__(
        self,
        sentence: Sentence,
        declension: Declension,
        vocabulary: GermanVocabulary,
        verbs: Verbs,
        people: PeopleWords,
    ) -> None:
        self.declension, self.vocabulary, self._verbs = declension, vocabulary, verbs
        self._people = people
        written = sentence.text[sentence.tokens[0].start : sentence.tokens[-1].end]
        self.is_cased = not written.isupper() and not written.islower()

    def is_noun(self, word: Word) -> bool:
        """Capitals tell nouns. In a text without any, the dictionary and the next word do."""
        if self.is_cased and not word.written.isupper():
            return word.is_capitalised and word.upos is not Upos.PRON
        if not word.is_content or not self.declension.may_be_noun(word.form):
            return False
        leads_to_noun = word.next.is_content and self.declension.may_be_noun(word.next.form)
        leads_to_noun &= word.next.next.form not in self.vocabulary.subjects  # als jugendlicher las ich
        return not (leads_to_noun and self.declension.adjective(word.form, _ANY_ENDING))

    def skip(self, word: Word, end: Word) -> Word:
        """Past a word; or past a whole phrase, if a preposition or a determiner opens it."""
        following = word.next
        if (
            word.upos not in (Upos.ADP, Upos.DET)
            or word.form == "zu"
            or (word.form == "als" and word.id == 0)
        ):
            return following
        if word.form == "für" and any(each.form == "was" for each in word.backward(3)):
            return following
        # seit 2010
        is_year = following.upos is Upos.NUM and not following.next.form.endswith(("en", "e", "ern"))
        if is_year or (following.upos is Upos.ADV and word.form in ("seit", "bis", "ab", "von")):
            return following.next
        for last in following.onward(min(_LONGEST_SKIPPED, end.id - following.id)):
            continues = last.next.is_hyphen or self._is_owner(last)
            if (self.is_noun(last) and not continues) or last.upos is Upos.PRON:
                return last.next
        return following

    def _is_owner(self, word: Word) -> bool:
        """Whether a word is a name in the genitive, before its noun: "Toms Lehrer"."""
        is_genitive = word.previous.upos is not Upos.DET and word.form.endswith(GENITIVE_ENDINGS)
        return is_genitive and word.is_capitalised and word.next.is_capitalised

    def is_person(self, word: Word) -> bool:
        """Whether a word is a noun for someone."""
        if not self.is_noun(word):
            return False
        nouns = (
            self.declension.noun(word.form, case, self.declension.bare_endings[case])
            for case in UNMARKED_CASES
        )
        return word.form in self._people.genders or any(noun and noun.known for noun in nouns)

    def phrase(self, start: Word, *cases: Case) -> Phrase | None:
        """The phrase at `start`, if all of its words are in one gender and in one of the cases."""
        return next(filter(None, (self._in_case(start, case) for case in cases)), None)

    def _in_case(self, start: Word, case: Case) -> Phrase | None:
        if case is Case.NOMINATIVE and (pronoun := self._pronoun(start)):
            return pronoun
        determiner = self.declension.determiner(start.form, case)
        endings = determiner.endings if determiner else self.declension.bare_endings[case]
        members = [_member(start, determiner.forms)] if determiner else []
        for word in (start.next if determiner else start).onward(_LONGEST_PHRASE):
            if word.is_hyphen or word.next.is_hyphen:  # Ex-Soldat
                continue
            if not word.is_content:
                joins = word.form in (",", "und", "aber") and len(members) > bool(determiner)
                if members and (word.upos in (Upos.ADV, Upos.NUM) or word.form == "zu" or joins):
                    continue
                return None
            if head := self._head(word, case, endings, bool(members)):
                phrase = Phrase([*members, Member(word, head)], word, head, determiner and members[0].reading)
                return phrase if genders(phrase) else None  # "der Lehrerin" is a dative or a genitive.
            if word.is_capitalised:
                if not (word.form.endswith("er") and word.next.is_capitalised):  # ein Berliner Arzt
                    return None
            elif forms := self.declension.adjective(
                word.form, endings, trusted=self.is_cased and bool(members)
            ):
                members.append(_member(word, forms))
            # Inside a phrase, it is an adverb: ein extrem guter Arzt.
            elif not members or self.is_noun(word) or word.form == "beiden":
                return None
        return None

    def _head(self, word: Word, case: Case, endings: Forms, modified: bool) -> Reading | None:
        declension, sentence = self.declension, word.sentence
        is_last = modified and not word.following.form[:1].isalnum() and not word.following.next.is_content
        if not self.is_noun(word) and word.id > 0 and (self.is_cased and not is_last):
            return None
        following = declension.noun(word.next.form, case, endings) if self.is_noun(word.next) else None
        if following and following.known:  # ein Schweizer Lehrer
            return None
        if forms := declension.adjectival_noun(word.form, endings, modified):
            is_sure = self.is_cased and word.is_capitalised
            is_adjective = self.is_noun(word.next) or (
                not is_sure and declension.adjective(word.next.form, endings)
            )
            return None if is_adjective and word.next.is_content else _member(word, forms).reading
        if not (self.is_noun(word) or word.id == 0) or not (
            noun := declension.noun(word.form, case, endings)
        ):
            return None
        if not noun.known and (sentence.is_name(word.id) or self.is_noun(word.next)):
            return None
        if not self.is_cased and not modified and declension.is_comparative(word.form):  # als ich jünger war
            return None
        is_surname = word.form in self.vocabulary.surnames and not modified
        return None if is_surname and (not sentence.has_source or sentence.source_has(word.id)) else noun

    def _pronoun(self, word: Word) -> Phrase | None:
        """A determiner with no noun: "diejenige", "die, die", "einer von euch"."""
        vocabulary, following = self.vocabulary, word.next.form
        determiner = self.declension.determiner(word.form, Case.NOMINATIVE)
        has_relative = following == "," and word.form in vocabulary.relative_forms[0]
        if determiner and (has_relative or word.form.endswith("jenige")):
            return _pronoun_phrase(word, determiner.forms)
        is_group = following in vocabulary.genitives and word.form.startswith(("ein", "kein"))
        is_free = (following in ("von", "davon") and word.next.upos is not Upos.ADV) or (
            following == "," and word.next.next.form in ("der", "die")
        )
        if is_free or (is_group and self._names_people(word.next.next)):
            rows = (forms for forms in vocabulary.one_of_forms if word.form in forms)
            return next((_pronoun_phrase(word, forms) for forms in rows), None)
        return None

    def _names_people(self, start: Word) -> bool:
        """Whether a genitive plural leaves "einer" free to agree: "der Besten", but not "der Personen"."""
        declension, endings = self.declension, self.declension.bare_endings[Case.ACCUSATIVE]
        noun = next(
            (each for each in start.onward(3) if self.is_noun(each) or not each.next.is_content), start
        )
        nouns = (
            declension.noun(form, Case.ACCUSATIVE, endings)
            for form in (noun.form, noun.form.removesuffix("e"))
        )
        return any(each and each.known for each in nouns) or bool(
            declension.adjectival_noun(noun.form, endings, True)
        )

    def relative(self, phrase: Phrase) -> Phrase | None:
        """The relative pronoun that refers to a phrase: "der Einzige, der…"."""
        is_rank = phrase.head.form in self.vocabulary.ranks
        tail = phrase.after.onward(_LONGEST_PHRASE if is_rank else _LONGEST_TAIL + 1)
        comma = next((w for w in tail if w.upos is Upos.PUNCT or (w.is_content and not is_rank)), None)
        return self.relative_after(comma, genders(phrase)) if comma else None

    def relative_after(self, comma: Word, wanted: Sequence[Gender]) -> Phrase | None:
        if comma.form != ",":
            return None
        governed = comma.next.form in self.vocabulary.prepositions
        pronoun = comma.next.next if governed else comma.next
        if governed and not self._opens_relative_clause(pronoun):
            return None
        return None if self._opens_main_clause(pronoun) else self._relative(pronoun, wanted)

    def _relative(self, pronoun: Word, wanted: Iterable[Gender]) -> Phrase | None:
        columns = list(map(GENDERS.index, wanted))
        rows = [row for row in self.vocabulary.relative_forms if any(row[n] == pronoun.form for n in columns)]
        is_object = pronoun.previous.upos is Upos.ADP or self._is_object(pronoun)
        return _pronoun_phrase(pronoun, rows[-1 if is_object else 0]) if rows else None

    def _is_object(self, pronoun: Word) -> bool:
        """Whether "die" is accusative: another subject follows it, and not with a copula ("die ich war")."""
        subject = pronoun.next
        if pronoun.previous.previous.form == subject.form:  # "Ich, der ich…"
            return False
        has_subject = subject.form in self.vocabulary.subjects and subject.form not in ("es", "sie")
        rest = (word.form for word in subject.next.onward(_LONGEST_TAIL))
        return has_subject and not any(
            form in self._verbs.copulas or form in ("sein", "ist") for form in rest
        )

    def _opens_relative_clause(self, word: Word) -> bool:
        """Whether "der" after a preposition is no article, as it is in "mit der gleichen Art"."""
        following = word.next
        if following.is_capitalised:
            return following.sentence.is_name(following.id)
        return not (following.is_content and self.declension.adjective(following.form, _ANY_ENDING, True))

    def _opens_main_clause(self, word: Word) -> bool:
        """Whether "der" is an article: a noun follows, and then an infinitive, or a verb that is not last."""
        noun, verb = word.next, word.next.next
        last = next((each for each in noun.onward(_LONGEST_SKIPPED) if each.next.upos is Upos.PUNCT), noun)
        if is_infinitive_with_zu(last):
            return noun.is_capitalised
        is_verb = verb.upos is Upos.AUX or verb.form in self.vocabulary.subjects
        return noun.is_capitalised and is_verb and verb.next.form.isalpha()

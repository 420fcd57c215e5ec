"""Finds the clause that a detached adjective belongs to, and the nouns that it could describe instead."""

from __future__ import annotations

from collections.abc import Container, Sequence

from sayso.results.term import Gender
from sayso_services.grammar.analysis.clause import Clause
from sayso_services.grammar.analysis.phrase import Phrase, agree
from sayso_services.grammar.analysis.word import Upos, Word
from sayso_services.grammar.romance.parse import Parse

FARTHEST_HOST = 30
LONGEST_NOUN_PHRASE = 3
"""Words before its noun."""


class Antecedents:
    """A word that is `taken` describes someone already, and so does not compete."""

    def __init__(self, parse: Parse, taken: Container[int]) -> None:
        self._parse, self._vocabulary, self._taken = parse, parse.vocabulary, taken

    def with_host(self, phrase: Phrase) -> tuple[Clause | None, list[Word]]:
        """The phrase's clause, and the nouns since that clause's verb that agree with the phrase."""
        word = phrase.first
        stretch = word.backward(FARTHEST_HOST)
        clauses = [each.clause for each in stretch if each.clause]
        last = next((each for each in clauses if each.form.persons or each.subject.is_known), None)
        opens = _opens_clause(word)
        if not last or (opens and word.next_clause):
            return word.next_clause, [] if opens else self.among(stretch, phrase)
        rivals = self.among(last.verb.next.until(word), phrase)
        if last.object and not last.object.person.referent:  # lo encontré, muerto
            rivals += [each for each in last.clitics if each.form in self._vocabulary.clitics]
        mark = next((each.mark for each in clauses if each.form.persons), None)
        is_relative = mark and mark.upos is Upos.SCONJ and self._vocabulary.follows_noun(mark)
        if mark and is_relative and not self._parse.is_mood(phrase):
            rivals += self.among([mark.previous], phrase)
        return last, rivals

    def among(self, words: Sequence[Word], phrase: Phrase) -> list[Word]:
        """The nouns and pronouns that have the phrase's gender and number, as far as can be told."""
        may_be_plural = self._parse.parser.lexicon.read(phrase.head.form, True) is not None  # heureux
        free = (word for word in words if word.id not in self._taken)
        return [word for word in free if self._may_agree(word, phrase.gender, may_be_plural)]

    def has_person(self, rivals: Sequence[Word]) -> bool:
        parse, clitics = self._parse, self._vocabulary.clitics
        return any(
            parse.is_person(word) or parse.is_new_group(word) or word.form in clitics for word in rivals
        )

    def is_place(self, noun: Word) -> bool:
        """Whether a noun only tells where: "en el hospital". A new thing, with "un", may be described."""
        for word in noun.backward(LONGEST_NOUN_PHRASE):
            if self._parse.parser.inflector.is_indefinite(word.form):
                break
            if word.upos is Upos.ADP:
                return word.form in self._vocabulary.places or word.form in self._vocabulary.directions
        return False

    def _may_agree(self, word: Word, gender: Gender | None, may_be_plural: bool) -> bool:
        parser, vocabulary = self._parse.parser, self._vocabulary
        if not word.is_content and word.form not in vocabulary.persons:
            pronoun = parser.people.pronoun(word.form, False)
            is_neuter = word.form in vocabulary.pronouns and gender is not Gender.FEMININE
            return is_neuter or bool(pronoun and not pronoun.plural and agree(pronoun.gender, gender))
        if word.clause or self._is_misspelt_participle(word):
            return False
        for before in word.backward(LONGEST_NOUN_PHRASE):
            singular, plural = (parser.inflector.determiner(before.form, number) for number in (False, True))
            if singular or plural:
                determiner = singular or (plural if may_be_plural else None)
                return determiner is not None and agree(determiner.gender, gender)
            may_be_singular = before.form.endswith(("e", "a", "r", "i"))  # cada, chaque, cualquier, ogni
            if before.upos is Upos.NUM or (before.upos is Upos.DET and not may_be_singular):
                return before.form == "1"
            if not before.is_content or before.clause:
                break
        is_place = word.is_capitalised and not self._parse.is_person(word)
        return not is_place and word.previous.form not in vocabulary.places

    def _is_misspelt_participle(self, word: Word) -> bool:
        before, verbs = word.preceding.clause, self._parse.verbs
        return bool(before and before.form.lemma in verbs.auxiliaries and verbs.read(word.form))


def _opens_clause(word: Word) -> bool:
    """Whether a word stands before a clause's subject: "aunque agotada", "y, agotada,"."""
    before = word.preceding
    if before.form == "," and not before.previous.is_content:
        return before.preceding.upos in (Upos.CCONJ, Upos.SCONJ)
    return before.upos is Upos.SCONJ or before.form == ";"

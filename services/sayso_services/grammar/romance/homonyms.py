"""Tells whether a word like "trabajo" or "harta" is a finite verb where it stands."""

from __future__ import annotations

from sayso_services.grammar.analysis.syntax import Upos, VerbForm, Word
from sayso_services.grammar.data.person import Person
from sayso_services.grammar.dictionaries.lexicon import Lexicon, Reading
from sayso_services.grammar.romance.verbs import Verbs
from sayso_services.grammar.romance.vocabulary import RomanceVocabulary

_LONGEST_MARKER = 3


class Homonyms:
    def __init__(
        self, vocabulary: RomanceVocabulary, verbs: Verbs, lexicon: Lexicon, drops_subjects: bool
    ) -> None:
        self._vocabulary, self._verbs, self._lexicon = vocabulary, verbs, lexicon
        self._drops_subjects = drops_subjects

    def is_verb(self, word: Word, form: VerbForm, clitics: list[Word], expected: bool) -> bool:
        """For a word with no subject pronoun. A verb is `expected` if the clause has none yet."""
        vocabulary, reading = self._vocabulary, self._lexicon.read(word.form, False)
        if any(each.form not in vocabulary.determiners for each in clitics):
            return True
        before = (clitics[0] if clitics else word).previous
        if before.upos is Upos.ADP or (clitics and not self._drops_subjects and before.upos is Upos.PUNCT):
            return False  # a la nueva, le fait de…
        if form.irregular:
            return True
        if not clitics and (self._stands_as_nominal(word, reading) or self._has_determiner(word, form)):
            return False
        is_sure = self._drops_subjects and not form.homonym and not reading
        return (expected or is_sure) and not word.is_capitalised

    def _stands_as_nominal(self, word: Word, reading: Reading | None) -> bool:
        """Whether a word is in an idiom or a role, or alone between pauses."""
        vocabulary, follows_pause = self._vocabulary, word.previous.upos is Upos.PUNCT
        if (
            word.form == vocabulary.only
            or vocabulary.is_fixed(word)
            or (follows_pause and word.next.form == ":")
        ):
            return True
        if not reading:
            return False
        if follows_pause and word.next.upos is Upos.PUNCT and not word.next.is_hyphen:  # ¿Lista?
            return reading.lemma in vocabulary.moods or (reading.adjective and word.next.form == ",")
        is_role = any(each.past(vocabulary.as_markers) is word for each in word.backward(_LONGEST_MARKER))
        return is_role and reading.noun and self._lexicon.is_listed(reading)

    def _has_determiner(self, word: Word, form: VerbForm) -> bool:
        """Before it, or before its adjective: "del duro trabajo"."""
        if not form.homonym and form.persons == {Person.WE}:  # los dos nacimos
            return False
        vocabulary, before = self._vocabulary, word.previous
        reading = self._lexicon.read(before.form, False) if form.homonym else None
        is_modified = before.form in vocabulary.prenominal or (
            reading and reading.adjective and not reading.noun
        )
        opener = before.previous if is_modified and form.homonym else before
        return opener.form in vocabulary.determiners or opener.form in vocabulary.possessives

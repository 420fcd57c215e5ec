"""Whether a text addresses its listener informally or politely: "tú" or "usted"."""

from __future__ import annotations

from functools import cached_property

from sayso.text.tokens import words
from sayso_services.grammar.analysis.clause import Clause
from sayso_services.grammar.analysis.person import THIRD, Person
from sayso_services.grammar.analysis.word import Upos, Word
from sayso_services.grammar.romance.conversation.words import RomanceAddressWords
from sayso_services.grammar.romance.parse import Parse

_NEARBY = 200
"""Characters around a sentence that show how its listener is addressed."""


class Register:
    """Make it before any subject of the parse is settled."""

    def __init__(self, address: RomanceAddressWords, parse: Parse) -> None:
        self._address, self._parse = address, parse
        self._polite_pronouns = address.polite_pronouns | address.polite_plural_pronouns
        self._has_informal_verb = any(map(_is_informal, parse.clauses))

    @cached_property
    def _nearby_words(self) -> frozenset[str]:
        sentence = self._parse.sentence
        start, end = sentence.tokens[0].start, sentence.tokens[-1].end
        return frozenset(words(sentence.text[max(start - _NEARBY, 0) : end + _NEARBY]))

    @cached_property
    def is_informal(self) -> bool:
        if not self._polite_pronouns.isdisjoint(self._nearby_words):
            return False
        informal_pronouns = self._parse.vocabulary.first_person - self._polite_pronouns
        return self._has_informal_verb or not informal_pronouns.isdisjoint(self._nearby_words)

    @property
    def is_polite(self) -> bool:
        """Never true where the polite pronoun also means "she", as "lei" does."""
        return not self._address.also_she and not self._polite_pronouns.isdisjoint(self._nearby_words)

    def polite_subject(self, clause: Clause) -> Word | None:
        """The polite pronoun that is written as a verb's subject, before it or after it."""
        after = clause.verb.next
        if after.clause and after.clause.form.participle:  # ha sido usted
            after = after.next
        is_singular = Person.OTHER in clause.form.persons
        pronouns = self._address.polite_pronouns if is_singular else self._address.polite_plural_pronouns
        for word in (clause.verb_group.preceding, clause.first.past_adverbials, after):
            if word.form in pronouns and word.previous.upos is not Upos.ADP:
                return word
        return None


def _is_informal(clause: Clause) -> bool:
    """Whether a verb's form can only be that of "tú"."""
    form = clause.form
    is_unambiguous = THIRD.isdisjoint(form.persons) and not form.homonym and not form.enclitic
    return clause.subject.is_speaker and not clause.subject.overt and is_unambiguous

"""What a listener is called or greeted with: "Bienvenida, querida amiga"."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile
from typing import TYPE_CHECKING

from sayso.results.term import Referent
from sayso_services.grammar.agreement.doubts import Doubt
from sayso_services.grammar.agreement.group import Agreement
from sayso_services.grammar.analysis.person import Person
from sayso_services.grammar.analysis.phrase import Member, Phrase, agree
from sayso_services.grammar.analysis.word import Upos, Word
from sayso_services.grammar.english.vocabulary import ENGLISH
from sayso_services.grammar.inflection.lexicon import Reading
from sayso_services.grammar.romance.parse import Parse

if TYPE_CHECKING:
    from sayso_services.grammar.romance.grammar import RomanceGrammar

_MOST_WORDS = 4
_LONGEST_NAME = 3
_BEFORE_A_VOCATIVE = (",", "", "¡", "¿", "!", "—", "-", "–", "…", '"')


class Vocatives:
    """`is_addressed` says that the sentence surely has a "you"."""

    def __init__(self, grammar: RomanceGrammar, parse: Parse, is_addressed: bool) -> None:
        self._parse, self._address, self._lexicon = parse, grammar.address, grammar.lexicon
        self._vocabulary, self._inflector = parse.vocabulary, grammar.inflector
        self._is_addressed = is_addressed or parse.sentence.is_question

    def find(self) -> Iterator[Agreement]:
        if self._parse.sentence.is_aside:
            return
        for word in filter(self._follows_pause, self._parse.words):
            found = (
                self._welcome(word) or self._exclamation(word) or self._everyone(word) or self._vocative(word)
            )
            if found and any(part.forms.varies for part in found.parts):
                yield found

    def _follows_pause(self, word: Word) -> bool:
        """A greeting counts as one: "hola amiga", "hola y bienvenida"."""
        before = word.previous
        if before.upos is Upos.PUNCT and not before.is_hyphen:
            return True
        return self._greets(before) or (before.upos is Upos.CCONJ and self._greets(before.previous))

    def _greets(self, word: Word) -> bool:
        return word.form in self._address.greetings or word.form in self._address.welcome_readings

    def _follows_greeting(self, word: Word) -> bool:
        before = word.previous.previous if word.previous.form == "," else word.previous
        return self._greets(before) or (before is not word.previous and before.form in self._address.replies)

    def _agreement(self, phrase: Phrase, doubt: Doubt | None = None) -> Agreement:
        parts = self._inflector.inflect(phrase)
        return Agreement(parts, phrase.head.id, Referent.YOU, plural=phrase.reading.plural).doubted(doubt)

    def _welcome(self, word: Word) -> Agreement | None:
        """As in "bienvenida a casa"; but not "bienvenido sea el cambio" or "fue un cambio, bienvenido, …"."""
        reading, after = self._address.welcome_readings.get(word.form), word.following
        if not reading or after.clause or self._vocabulary.opens_object(after) or _is_paired(word):
            return None
        follows_statement = word.last_clause and after.ends_clause and not self._follows_greeting(word)
        doubt = Doubt.ADDRESS if follows_statement and not self._is_addressed else None
        return self._agreement(Phrase.of(word, reading), doubt)

    def _exclamation(self, word: Word) -> Agreement | None:
        """As in "¡Tranquila!". Alone with a full stop, it may answer a question about anything."""
        reading, after = self._address.exclamation_readings.get(word.form), word.next
        is_first = word.id < _MOST_WORDS and all(
            self._greets(each) or each.form in self._address.replies or each.upos is Upos.PUNCT
            for each in word.backward(_MOST_WORDS)
        )
        if not reading or not is_first or after.upos is not Upos.PUNCT:
            return None
        is_in_list = (
            self._parse.reader.word(after.next, reading.plural)
            and not after.next.clause
            and not self._vocative(after.next)
        )
        is_sure = after.form == "!" or (after.form == "," and not is_in_list)
        return self._agreement(Phrase.of(word, reading), None if is_sure else Doubt.ADDRESS)

    def _everyone(self, word: Word) -> Agreement | None:
        """As in "hola a todas"."""
        everyone = word.next if word.upos is Upos.ADP else word
        reading = self._address.group_readings.get(everyone.form)
        is_complete = everyone.next.upos in (Upos.PUNCT, Upos.ADP)
        if reading and is_complete and self._greets(word.previous):
            return self._agreement(Phrase.of(everyone, reading))
        return None

    def _vocative(self, start: Word) -> Agreement | None:
        if not (phrase := self._phrase(start, False) or self._phrase(start, True)):
            return None
        name = list(takewhile(lambda word: word.is_capitalised, phrase.after.onward(_LONGEST_NAME)))
        end, is_greeted = name[-1].next if name else phrase.after, self._follows_greeting(start)
        if end.upos is not Upos.PUNCT or end.is_hyphen:
            return None
        if not is_greeted and self._describes_another(start, end):
            return None
        if phrase.head.form in self._address.for_any_gender and len(phrase.members) == 1:
            return None
        is_title = phrase.head.form in self._address.title_readings
        if (is_title and name) or self._is_stated(phrase, is_title):
            return self._agreement(phrase, Doubt.STATED)
        is_dear = start.form in self._address.dear and (len(phrase.members) > 1 or bool(name))
        return self._agreement(phrase) if is_greeted or is_dear else self._by_place(phrase, end, is_title)

    def _is_stated(self, phrase: Phrase, is_title: bool) -> bool:
        """Whether the English has "sir" or "sister" for it."""
        sources = filter(None, self._parse.sentence.find_sources())
        can_be_stated = is_title or phrase.reading.lemma in self._lexicon.lists.kin
        return can_be_stated and any(each.mentions(ENGLISH.gendered_addresses) for each in sources)

    def _by_place(self, phrase: Phrase, end: Word, is_title: bool) -> Agreement | None:
        before = phrase.first.previous.previous
        opens, closes = not before.form[:1].isalnum(), end.form != ","
        if opens and closes:  # It is the whole sentence, and may be an answer.
            return self._agreement(phrase, Doubt.ADDRESS) if end.form in ("!", "?") else None
        follows_noun = before.is_content and not before.clause
        if not (is_title or phrase.determiner or phrase.reading.lemma in self._vocabulary.addresses):
            # An adjective may go on with a description: "es bonito, caro".
            doubt = Doubt.ADDRESS if follows_noun else None
            return self._agreement(phrase, doubt) if self._is_addressed else None
        if opens:
            clause = end.next_clause
            is_sure = clause is not None and clause.subject.is_known and not phrase.determiner
        else:
            is_sure = not follows_noun or (closes and not phrase.determiner)
        return self._agreement(phrase, None if is_sure or is_title or self._is_addressed else Doubt.ADDRESS)

    def _describes_another(self, start: Word, end: Word) -> bool:
        """As in "Luc, mon ami,", "mon ami, Luc," and "profesor, escritor y poeta"."""
        parse, before, after = self._parse, start.previous.previous, end.next
        if start.previous.form not in _BEFORE_A_VOCATIVE:
            return True
        is_third_person = parse.is_person(before) or self._vocabulary.clitics.get(before.form) is Person.OTHER
        if start.previous.form == "," and is_third_person:
            return True
        is_next_item = after.is_content and not after.clause and parse.is_person(after)
        is_antecedent = after.form in self._vocabulary.relatives and not self._is_addressed
        return end.form == "," and (is_next_item or is_antecedent)

    def _phrase(self, start: Word, plural: bool) -> Phrase | None:
        """A possessive, adjectives and a noun, any of which may be absent: "ma chère amie", "amigo mío"."""
        vocabulary, address = self._vocabulary, self._address
        members, determiner, head = list[Member](), None, None
        is_article = (
            start.form in self._parse.parser.people.articles and start.previous.form in address.greetings
        )
        is_mine = vocabulary.possessives.get(start.form) is Person.YOU  # The speaker's "my".
        if is_mine or (is_article and address.takes_article):
            determiner = self._inflector.article(start.form, plural) or self._reading(start, plural)
            if not determiner:
                return None
            members, start = [Member(start, determiner)], start.next
        for word in start.onward(_MOST_WORDS):
            reading = self._reading(word, plural)
            if not reading or not all(agree(reading.sole_gender, own.sole_gender) for _, own in members):
                break
            is_noun = reading.lemma in vocabulary.addresses or word.form in address.title_readings
            is_address = is_noun or reading.lemma in address.vocatives or word.form in address.dear
            is_modifier = reading.lemma in vocabulary.prenominal or (head and reading.adjective)
            if not (is_address or is_modifier) or (word.is_capitalised and not is_noun):
                break
            members.append(Member(word, reading))
            if is_address and (not head or (is_noun and head.reading.adjective)):
                head = members[-1]
        return Phrase(members, *head, determiner) if head else None

    def _reading(self, word: Word, plural: bool) -> Reading | None:
        if title := self._address.title_readings.get(word.form):
            return None if plural else title
        return self._lexicon.read(word.form, plural) or self._inflector.shortened(word.form, plural)


def _is_paired(word: Word) -> bool:
    """Whether both genders are named: "bienvenidas y bienvenidos"."""
    others = (word.previous.previous, word.next.next)
    return any(each.form != word.form and each.form[:-2] == word.form[:-2] for each in others)

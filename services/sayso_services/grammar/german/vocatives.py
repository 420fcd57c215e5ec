"""What a listener is called in German: "Danke, liebe Freundin"."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from sayso.results.term import Referent
from sayso_services.grammar.agreement.doubts import Doubt
from sayso_services.grammar.agreement.group import Agreement, Part
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.analysis.word import Upos, Word
from sayso_services.grammar.german.clauses import GermanClause
from sayso_services.grammar.german.declension import Case
from sayso_services.grammar.german.plurals import Plurals

if TYPE_CHECKING:
    from sayso_services.grammar.languages.de import German


class Vocatives:
    def __init__(self, grammar: German, sentence: Sentence, plurals: Plurals) -> None:
        self._grammar, self._address, self._sentence, self._plurals = (
            grammar,
            grammar.address,
            sentence,
            plurals,
        )
        self._reader, self._clauses = grammar.parse(sentence)
        self._is_addressed = sentence.is_question or any(
            word in self._address.exchanged or (word in ("sie", "ihnen") and sentence.is_capitalised(at))
            for at, word in enumerate(sentence.words)
        )

    def find(self) -> Iterator[Agreement]:
        if self._sentence.is_aside:
            return
        for clause in self._clauses:
            words = self._past_greeting(clause)
            is_set_off = clause.mark.upos is Upos.PUNCT and clause.after.upos is Upos.PUNCT
            if not words or not is_set_off:
                continue
            if found := self._plural(words) or self._named(words) or self._noun(words, clause):
                yield found

    def _past_greeting(self, clause: GermanClause) -> list[Word]:
        """Past "guten Morgen" and "sehr"."""
        greetings = (at for at, word in enumerate(clause.words[:2]) if word.form in self._address.greetings)
        return [word for word in clause.words[max(greetings, default=-1) + 1 :] if word.form != "sehr"]

    def _plural(self, words: Sequence[Word]) -> Agreement | None:
        """As in "liebe Kolleginnen". At a sentence's start, "meine Kolleginnen" may be a subject."""
        first, noun = words[0], words[-1]
        is_dear = first.form in ("liebe", "geehrte") or (first.form == "meine" and first.id > 0)
        if len(words) != 2 or not is_dear or not (forms := self._plurals.forms(noun.form)):
            return None
        if sum(each in self._sentence.words for each in set(forms)) > 1:  # Both genders are named.
            return None
        return Agreement((Part.at(noun.id, forms),), noun.id, Referent.YOU, plural=True)

    def _named(self, words: Sequence[Word]) -> Agreement | None:
        """As in "Liebe Alex" and "Herr Meier"."""
        first, declension = words[0], self._grammar.declension
        endings = declension.bare_endings[Case.NOMINATIVE]
        dear = declension.adjective(first.form, endings, True) if first.form in self._address.dear else None
        parts, name = ((Part.at(first.id, dear),), words[1:]) if dear else ((), words)
        if not name or not all(word.is_capitalised or (word.id == 0 and len(name) > 1) for word in name):
            return None
        if name[0].form in self._address.title_readings:
            return self._title(name[0], parts)
        end = name[-1].next
        is_noun = self._reader.is_person(name[0]) or name[0].form in self._grammar.people.genders
        if not dear or is_noun or end.form == ".":
            return None
        is_greeted = first.id > 0 and first.previous.form != ","
        opens_letter = end.form == "," and not end.next.form
        is_sure = is_greeted or opens_letter or self._sentence.is_name(name[0].id)  # Lieber Tee, danke.
        return Agreement(parts, first.id, Referent.YOU).doubted(None if is_sure else Doubt.ADDRESS)

    def _title(self, title: Word, dear: tuple[Part, ...]) -> Agreement | None:
        """A title before a name is the speaker's own choice, so it is reported and not rewritten."""
        if not dear and self._address.greetings.isdisjoint(
            (title.previous.form, title.previous.previous.form)
        ):
            return None
        parts = (*dear, Part.at(title.id, self._address.title_readings[title.form].forms))
        return Agreement(parts, title.id, Referent.YOU).doubted(Doubt.STATED)

    def _noun(self, words: Sequence[Word], clause: GermanClause) -> Agreement | None:
        """As in "Danke, mein Freund"."""
        phrase, address = self._reader.phrase(words[0], Case.NOMINATIVE), self._address
        if not phrase or phrase.after is not clause.after or not phrase.varies:
            return None
        found, is_alone = Agreement(phrase.parts, phrase.head.id, Referent.YOU), len(self._clauses) == 1
        if is_alone and self._sentence.is_question and not phrase.determiner and phrase.reading.known:
            return found.doubted(Doubt.FRAGMENT)  # Rentner?
        is_dear = any(word.form in address.dear for word in words)
        is_mine = not phrase.determiner or words[0].form.startswith("mein")
        if not is_mine or not (is_dear or phrase.reading.lemma in address.vocatives):
            return None
        before = clause.mark.previous if clause.mark.form == "," else clause.mark
        is_greeted = len(words) < len(clause.words) or before.form in address.greetings | address.replies
        if not is_greeted and self._is_apposition(before, clause.after):
            return None
        if is_dear or is_greeted or self._is_addressed or (before.form and clause.after.form != ","):
            return found
        return None if is_alone else found.doubted(Doubt.ADDRESS)

    def _is_apposition(self, before: Word, after: Word) -> bool:
        """As in "Tom, mein Freund, kam" and "mein Freund, der…"."""
        follows_noun = self._reader.is_person(before) or (
            self._reader.is_noun(before) and not self._is_addressed
        )
        return follows_noun or after.next.form in self._grammar.vocabulary.relative_forms[0]

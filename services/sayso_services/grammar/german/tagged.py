"""Gives forms to words that the tagger found, and takes in the neighbours that must change with them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import takewhile

from sayso.results.term import Referent
from sayso_services.grammar.analysis.agreement import Agreement, Part
from sayso_services.grammar.analysis.attachment import has_stated_gender
from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.analysis.phrase import Phrase
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.analysis.syntax import Upos, Word
from sayso_services.grammar.dictionaries.lexicon import Lexicon
from sayso_services.grammar.dictionaries.morphology import GENDERS, Forms
from sayso_services.grammar.german.case import is_dative_plural, likely_cases
from sayso_services.grammar.german.declension import Case
from sayso_services.grammar.german.phrases import PhraseReader, genders
from sayso_services.grammar.german.plurals import Plurals

_LONGEST_OPENING = 4
"""Words of a phrase before one that was tagged."""
_SAYS_SINGULAR = frozenset(("du", "dich", "dir", "dein", "deine"))


class TaggedWords:
    def __init__(
        self, lexicon: Lexicon, plurals: Plurals, reader: PhraseReader, sentence: Sentence, referent: Referent
    ) -> None:
        self._lexicon, self._plurals, self._reader = lexicon, plurals, reader
        self._declension, self._vocabulary = reader.declension, reader.vocabulary
        self._sentence, self._referent = sentence, referent

    def agreements(self, words: Sequence[Word]) -> Iterator[Agreement]:
        done = 0
        for word in words:
            if word.id >= done and (found := self._agreement(word, done)):
                done = max(found.span.stop, found.head + 1)
                yield found

    def _agreement(self, word: Word, earliest: int) -> Agreement | None:
        if group := self._plural_group(word):
            return group
        phrase, plural = self._phrase(word, earliest), self._plural(word)
        is_several = self._is_several(phrase) if plural and phrase else False
        if phrase and not phrase.reading.known and self._adjective(word):
            phrase = None
        if phrase and not is_several:
            if not phrase.varies or has_stated_gender(phrase, self._lexicon):
                return None
            found = Agreement(phrase.parts, phrase.head.id, self._referent)
            if is_several is None:
                return found.doubted(Doubt.NUMBER)
            is_whole = phrase.reading.known and not self._is_modifier(phrase.first.previous)
            return found if is_whole else found.doubted(Doubt.UNKNOWN_WORD)
        if plural:
            return Agreement((Part.at(word.id, plural),), word.id, self._referent, plural=True)
        if forms := self._pronoun(word) or self._adjective(word):
            return Agreement((Part.at(word.id, forms),), word.id, self._referent)
        is_unknown = word.form not in self._lexicon.fixed and word.upos in (Upos.X, Upos.DET)
        return Agreement.without_forms(word.id, word.form, self._referent) if is_unknown else None

    def _plural_group(self, word: Word) -> Agreement | None:
        """As in "meine treuen Soldaten", whose other words are the same for everyone."""
        noun = next(
            (each for each in word.onward(_LONGEST_OPENING) if not _is_modifier_of_plural(each)), word
        )
        opening = [*takewhile(_is_modifier_of_plural, noun.backward(_LONGEST_OPENING))]
        if not any(each.form.endswith("e") for each in opening) or not (forms := self._plural(noun)):
            return None
        parts = [Part.at(each.id, Forms.invariable(each.form)) for each in word.until(noun)]
        return Agreement((*parts, Part.at(noun.id, forms)), noun.id, self._referent, plural=True)

    def _phrase(self, word: Word, earliest: int) -> Phrase | None:
        """The longest that holds a word."""
        for start in (*reversed(word.backward(_LONGEST_OPENING)), word):
            phrase = self._reader.phrase(start, *self._cases(start)) if start.id >= earliest else None
            if phrase and genders(phrase) and any(member.word is word for member in phrase.members):
                return phrase
        return None

    def _cases(self, start: Word) -> tuple[Case, ...]:
        is_object = start.previous.form == "als" and not {"mich", "dich"}.isdisjoint(self._sentence.words)
        return likely_cases(start, not is_object, self._vocabulary)

    def _is_modifier(self, word: Word) -> bool:
        return word.upos is Upos.DET and word.form != "ihr" and word.form not in ("das", "alle")

    def _plural(self, word: Word) -> Forms | None:
        if self._referent is Referent.SPEAKER or not (self._reader.is_noun(word) or word.id == 0):
            return None
        return self._plurals.forms(word.form, is_dative_plural(word, self._vocabulary))

    def _is_several(self, phrase: Phrase) -> bool | None:
        """Of a noun that reads in both numbers, as "Verräter" and "Piraten" do. None if nothing tells."""
        first, source = phrase.first, self._sentence.likeliest_source
        if len(phrase.members) > 1 and (phrase.determiner or not first.form.endswith("en")):
            return first.written == "ihr"
        if self._referent is Referent.WE or (
            phrase.head.form.endswith("en") and first.previous.form != "als" and first is phrase.head
        ):
            return True
        if not _SAYS_SINGULAR.isdisjoint(self._sentence.words):
            return False
        return source.calls_several if source else None

    def _pronoun(self, word: Word) -> Forms | None:
        """As in "keiner von uns" and "der das weiß"."""
        if word.next.form in ("von", "einzelne", "unter", "derer"):
            return self._declension.pronoun(word.form, *self._cases(word))
        comma = word.previous.previous if word.previous.upos is Upos.ADP else word.previous
        relative = self._reader.relative_after(comma, GENDERS[1::-1])
        return relative.reading.forms if relative and relative.head is word else None

    def _adjective(self, word: Word) -> Forms | None:
        """One that stands for a noun, or before a name: "Kleiner", "lieber Alex"."""
        is_bare = not self._is_modifier(word.previous) and not word.previous.form.endswith(("e", "er", "en"))
        is_last = not word.next.is_capitalised or not self._lexicon.dictionary.knows(word.next.written)
        is_nominal = word.written.istitle() or word.next.is_capitalised
        is_other = word.form in self._lexicon.fixed or self._declension.is_agent(word.form)
        if not (is_bare and is_last and is_nominal) or is_other:
            return None
        return self._declension.adjective(word.form, self._declension.bare_endings[Case.NOMINATIVE])


def _is_modifier_of_plural(word: Word) -> bool:
    return word.upos in (Upos.DET, Upos.X) and not word.is_capitalised and word.form.endswith(("e", "en"))

"""Gives forms to words that the tagger found, and takes in the neighbours that must change with them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from sayso.results.term import Gender, Referent
from sayso_services.grammar.agreement.doubts import Doubt
from sayso_services.grammar.agreement.group import Agreement, Part
from sayso_services.grammar.analysis.phrase import Member, Phrase, agree
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.analysis.word import Upos, Word
from sayso_services.grammar.inflection.lexicon import Reading
from sayso_services.grammar.inflection.morphology import Forms

if TYPE_CHECKING:
    from sayso_services.grammar.romance.grammar import RomanceGrammar

_LONGEST_OPENING = 3
"""Words of a phrase before one that was tagged: "un muy buen amigo"."""


class TaggedWords:
    def __init__(self, grammar: RomanceGrammar, sentence: Sentence, referent: Referent) -> None:
        self._grammar, self._referent, self._parse = grammar, referent, grammar.parse(sentence)
        self._inflector, self._lexicon = grammar.inflector, grammar.lexicon

    def agreements(self, indexes: Sequence[int]) -> Iterator[Agreement]:
        """Words that stand together are one agreement, so that all of them change or none."""
        groups: list[Agreement] = []
        for word in (self._parse.words[at] for at in indexes):
            done = groups[-1].span.stop if groups else 0
            if word.id >= done and (found := self._object_pronoun(word) or self._group(word, done)):
                groups.append(found)
        if groups:
            doubt = next((each.doubt for each in groups if each.doubtful), None)
            parts = tuple(part for each in groups for part in each.parts)
            yield groups[-1]._replace(parts=parts).doubted(doubt)

    def _object_pronoun(self, word: Word) -> Agreement | None:
        """The polite "you" in "lo veo" and "ayudarlas"."""
        verb, is_joined = word.clause, word.previous.is_hyphen
        if self._referent is not Referent.YOU:
            return None
        for forms in (Forms(*row.split()) for row in self._grammar.address.object_pronouns):
            stem = word.form.removesuffix(next(filter(word.form.endswith, forms[:2]), ""))
            is_before_verb = not stem and (is_joined or self._precedes_verb(word))
            if is_before_verb or (stem != word.form and verb and verb.form.enclitic):
                plural = word.form.endswith("s")
                return Agreement((Part.at(word.id, forms.after(stem)),), word.id, Referent.YOU, plural=plural)
        return None

    def _precedes_verb(self, word: Word) -> bool:
        return word.next.clause is not None and not self._parse.is_person(word.next)

    def _group(self, word: Word, earliest: int) -> Agreement | None:
        if not (phrase := self._phrase(word, earliest) or self._alone(word)):
            return self._without_forms(word)
        if not phrase.varies or self._grammar.is_speakers_choice(phrase.reading, word.sentence):
            return None
        parts = self._inflector.inflect(phrase)
        found = Agreement(parts, phrase.head.id, self._referent, plural=phrase.reading.plural)
        return found if self._is_whole(phrase) else found.doubted(Doubt.UNKNOWN_WORD)

    def _numbers(self) -> tuple[bool, ...]:
        return (False,) if self._referent is Referent.SPEAKER else (False, True)

    def _phrase(self, word: Word, earliest: int) -> Phrase | None:
        """The longest that holds a word."""
        starts = [each for each in reversed(word.backward(_LONGEST_OPENING)) if each.id >= earliest]
        reader = self._parse.parser.guessing_reader
        found = (
            phrase
            for start in (*starts, word)
            for plural in self._numbers()
            if (phrase := reader.phrase(start, plural, self._inflector.preposition_in(start.form)))
            and any(member.word is word for member in phrase.members)
            and all(agree(each.reading.sole_gender, phrase.gender) for each in phrase.members)
        )
        return max(found, key=self._merit, default=None)

    def _merit(self, phrase: Phrase) -> tuple[int, ...]:
        return phrase.varies, phrase.reading.known, len(phrase.members)

    def _alone(self, word: Word) -> Phrase | None:
        """A pronoun, a word like "all", or one that the rules took for a verb or an idiom."""
        grammar, form = self._grammar, word.form
        address = grammar.address
        tables = address.group_readings, address.together_readings, address.welcome_readings
        readings = [
            self._inflector.pronoun(form),
            *(table.get(form) for table in tables),
            *(grammar.people.quantifier(form, plural) for plural in (False, True)),
            *(self._inflector.determiner(form, plural) for plural in self._numbers()),
            *(self._lexicon.read(form, plural) for plural in self._numbers()),
        ]
        reading = next((each for each in readings if each and each.forms.varies), None)
        if not reading:
            return None
        phrase = Phrase.of(word, reading)
        if self._opens_phrase(word, reading.plural) and self._is_unvarying(word.next, reading.plural):
            noun = Reading(Forms.invariable(word.next.form), word.next.form, None, reading.plural, noun=True)
            return Phrase([*phrase.members, Member(word.next, noun)], word.next, noun, reading)
        return phrase

    def _opens_phrase(self, word: Word, plural: bool) -> bool:
        inflector = self._inflector
        return bool(inflector.determiner(word.form, plural) or inflector.shortened(word.form, plural))

    def _is_unvarying(self, word: Word, plural: bool) -> bool:
        reading = self._lexicon.read(word.form, plural) if word.form else None
        return word.form in self._grammar.people.numerals or (
            reading is not None and not reading.forms.varies
        )

    def _is_whole(self, phrase: Phrase) -> bool:
        """Whether every form is known, and no neighbour that would have to change is left out."""
        first, last, plural = phrase.first, phrase.members[-1].word, phrase.reading.plural
        if not all(self._has_forms(reading) for _, reading in phrase.members):
            return False
        before = self._inflector.determiner(first.previous.form, plural)
        if before and before.forms.varies and first.is_content and not phrase.determiner:
            return not agree(before.gender, phrase.gender) or self._precedes_verb(first.previous)
        is_open = last.upos is Upos.DET and last.next.is_content and not last.next.clause
        return not is_open or last.form in self._grammar.address.group_readings

    def _has_forms(self, reading: Reading) -> bool:
        lexicon = self._lexicon
        is_sure = not reading.noun or lexicon.is_listed(reading) or lexicon.has_sure_forms(reading)
        return reading.known and is_sure

    def _without_forms(self, word: Word) -> Agreement | None:
        """Its ending may suggest them. Nothing, if it is known to be the same for everyone."""
        lexicon, plural = self._lexicon, self._referent is Referent.WE
        if not word.is_content or word.form in lexicon.fixed or self._parse.is_person(word):
            return None
        analyses = (
            each for each in lexicon.morphology.analyse(word.form) if each.gender is not Gender.NEUTRAL
        )
        guess = min(analyses, key=lambda each: each.plural != plural, default=None)
        forms = guess.forms if guess else Forms.invariable(word.form)
        found = Agreement((Part.at(word.id, forms),), word.id, self._referent, plural=plural)
        return found.doubted(Doubt.UNKNOWN_WORD)

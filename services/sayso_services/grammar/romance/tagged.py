"""Gives forms to words that the tagger found, and takes in the neighbours that must change with them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from sayso.results.term import Gender, Referent
from sayso_services.grammar.analysis.agreement import Agreement, Part
from sayso_services.grammar.analysis.attachment import has_stated_gender
from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.analysis.phrase import Member, Phrase, agree
from sayso_services.grammar.analysis.syntax import Upos, Word
from sayso_services.grammar.dictionaries.lexicon import Reading
from sayso_services.grammar.dictionaries.morphology import Forms
from sayso_services.grammar.romance.parse import Parse

_GENDERED_ENDINGS = ("o", "or", "eur", "ier", "ien", "ant", "ent")
_INFINITIVES = ("ar", "er", "ir", "ôr")
_LONGEST_OPENING = 3
"""Words of a phrase before one that was tagged: "un muy buen amigo"."""


class TaggedWords:
    def __init__(self, parse: Parse, referent: Referent) -> None:
        self._parser, self._referent, self._parse = parse.parser, referent, parse
        self._inflector, self._lexicon = parse.parser.inflector, parse.parser.lexicon
        self._done, source = 0, parse.sentence.source
        self._is_several = referent is Referent.WE or bool(source and source.addresses_several)

    def agreements(self, indexes: Sequence[int]) -> Iterator[Agreement]:
        """Words that stand together are one agreement, so that all of them change or none."""
        groups: list[Agreement] = []
        for word in (self._parse.words[at] for at in indexes):
            self._done = groups[-1].span.stop if groups else 0
            self._is_several |= any(each.plural for each in groups)
            if (
                word.id >= self._done
                and not self._is_thing(word)
                and (found := self._object_pronoun(word) or self._group(word))
            ):
                groups.append(found)
        if groups:
            doubts = [each.doubt for each in groups if each.doubtful]
            doubts += [Doubt.NUMBER] * (len({each.plural for each in groups}) > 1)
            parts = tuple(part for each in groups for part in each.parts)
            yield groups[-1]._replace(parts=parts).doubted(next(iter(doubts), None))

    def _is_thing(self, word: Word) -> bool:
        """The second pronoun of "os lo digo"."""
        owner = self._parse.vocabulary.clitics.get(word.previous.form)
        is_pronoun = any(word.form in row.split() for row in self._parser.address.object_pronouns)
        return is_pronoun and bool(owner and owner.referent) and word.previous.upos is Upos.PRON

    def _object_pronoun(self, word: Word) -> Agreement | None:
        """The polite "you" in "lo veo" and "ayudarlas"."""
        is_joined = word.previous.is_hyphen
        if self._referent is not Referent.YOU:
            return None
        for forms in (Forms(*row.split()) for row in self._parser.address.object_pronouns):
            stem = word.form.removesuffix(next(filter(word.form.endswith, forms[:2]), ""))
            is_before_verb = not stem and (is_joined or self._precedes_verb(word))
            if is_before_verb or (stem and stem != word.form and self._has_enclitic(word)):
                plural = word.form.endswith("s")
                return Agreement((Part.at(word.id, forms.after(stem)),), word.id, Referent.YOU, plural=plural)
        return None

    def _has_enclitic(self, word: Word) -> bool:
        return bool(word.clause and word.clause.form.enclitic)

    def _precedes_verb(self, word: Word) -> bool:
        following, dictionary = word.next.form, self._lexicon.dictionary
        verb = self._parser.verbs.read(following) if word.next.is_content else None
        is_conjugated = (dictionary.lemma(following) or "").endswith(_INFINITIVES)
        is_verb = bool(verb and verb.persons) or (
            is_conjugated and not dictionary.is_nominal(following) and not (verb and verb.participle)
        )
        return is_verb and not self._parse.is_person(word.next)

    def _group(self, word: Word) -> Agreement | None:
        vocabulary = self._parse.vocabulary
        idiom_ends = filter(None, (each.past(vocabulary.idioms) for each in word.backward(_LONGEST_OPENING)))
        if vocabulary.is_fixed(word) or any(end.id > word.id for end in idiom_ends):
            return None
        phrase = self._phrase(word)
        if not (phrase := phrase if phrase and phrase.reading.known else self._by_words(word) or phrase):
            return self._without_forms(word)
        if not phrase.varies or has_stated_gender(phrase, self._lexicon):
            return None
        parts = self._inflector.inflect(phrase)
        found = Agreement(parts, phrase.head.id, self._referent, plural=phrase.reading.plural)
        if not self._is_whole(phrase):
            return found.doubted(Doubt.UNKNOWN_WORD)
        return found.doubted(Doubt.DISPUTED if self._reflects_another(word) else None)

    def _reflects_another(self, word: Word) -> bool:
        """As in "uno se cuida a sí mismo", which may translate "yourself"."""
        clause, parser = word.last_clause, self._parser
        is_anyone = clause is not None and clause.verb_group.preceding.form in parser.vocabulary.indefinites
        return is_anyone and word.previous.form in parser.people.selves

    def _numbers(self) -> tuple[bool, ...]:
        """The likelier first, since "heureux" is both."""
        return (False,) if self._referent is Referent.SPEAKER else (self._is_several, not self._is_several)

    def _phrase(self, word: Word) -> Phrase | None:
        """The longest that holds a word."""
        starts = [each for each in reversed(word.backward(_LONGEST_OPENING)) if each.id >= self._done]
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

    def _by_words(self, word: Word) -> Phrase | None:
        """What the rules read as no person's phrase: a pronoun, "all", a rare noun, a verb's homonym."""
        if not (reading := self._reading(word)):
            return None
        phrase = Phrase.of(word, reading)
        while self._expects_noun(phrase) and (noun := self._noun(phrase.after, phrase)):
            phrase = Phrase([*phrase.members, Member(phrase.after, noun)], phrase.after, noun, reading)
        return phrase

    def _reading(self, word: Word) -> Reading | None:
        parser, form = self._parser, word.form
        address = parser.address
        tables = address.group_readings, address.together_readings, address.welcome_readings
        readings = [
            self._inflector.pronoun(form),
            *(table.get(form) for table in tables),
            *(self._inflector.determiner(form, plural) for plural in self._numbers()),
            *(parser.people.quantifier(form, plural) for plural in self._numbers()),
            *(self._content(word, plural) for plural in self._numbers()),
        ]
        return next((each for each in readings if each and each.forms.varies), None)

    def _content(self, word: Word, plural: bool) -> Reading | None:
        lexicon = self._lexicon
        found = self._inflector.shortened(word.form, plural) or lexicon.read(word.form, plural)
        return (
            found if found and (found.gender or not found.is_guess) else lexicon.read_pair(word.form, plural)
        )

    def _expects_noun(self, phrase: Phrase) -> bool:
        last, reading = phrase.members[-1]
        is_opening = last.upos is Upos.DET or reading.lemma in self._parser.vocabulary.prenominal
        is_pronoun = last.form in self._parser.address.group_readings or self._is_numeral(last)
        return is_opening and not is_pronoun and last.next.is_content

    def _is_numeral(self, word: Word) -> bool:
        return (
            word.form in self._parser.people.numerals
            or word.form in self._parser.people.amounts
            or bool(self._parser.people.quantifier(word.form, True))
        )

    def _noun(self, word: Word, opening: Phrase) -> Reading | None:
        """A numeral, a loanword and a name have one form."""
        plural = opening.reading.plural
        if (reading := self._content(word, plural)) and agree(reading.sole_gender, opening.gender):
            return reading
        is_loan = word.sentence.source_has(word.id) and word.form not in self._lexicon.fixed
        is_invariable = self._is_numeral(word) or (is_loan and not word.form.endswith(_GENDERED_ENDINGS))
        return Reading(Forms.invariable(word.form), word.form, None, plural, True) if is_invariable else None

    def _is_whole(self, phrase: Phrase) -> bool:
        """Whether every form is known, and no neighbour that would have to change is left out."""
        first, (last, _) = phrase.first, phrase.members[-1]
        if not all(self._has_forms(reading) for _, reading in phrase.members):
            return False
        before = self._inflector.determiner(first.previous.form, phrase.reading.plural)
        if before and before.forms.varies and first.is_content and not phrase.determiner:
            is_counted = first.previous.form in self._parser.address.group_readings  # estamos todas invitadas
            return is_counted or not agree(before.gender, phrase.gender) or first.previous.id < self._done
        if self._inflector.article(last.form, phrase.reading.plural) and not last.next.form.isalpha():
            return self._is_numeral(last) or bool(self._parser.people.quantifier(last.form, False))
        return not (last.upos is Upos.DET and self._expects_noun(phrase) and not self._precedes_verb(last))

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

"""Reads a noun phrase outward from its head, wherever it stands, and judges whether it is a person's."""

from __future__ import annotations

from sayso.term import Gender
from sayso_services.grammar.lexicon import Lexicon, Reading
from sayso_services.grammar.morphology import Forms
from sayso_services.grammar.people.mention import Kind, Mention, Personhood
from sayso_services.grammar.people.words import PeopleWords
from sayso_services.grammar.romance.inflection import Member, PhraseInflector
from sayso_services.grammar.romance.parse import Parse
from sayso_services.grammar.romance.phrases import Phrase, agree

_MOST_BEFORE = 6
_NUMBERS = (False, True)


class NounPhrases:
    def __init__(
        self, parse: Parse, lexicon: Lexicon, inflector: PhraseInflector, people: PeopleWords
    ) -> None:
        self._parse, self._line, self._words = parse, parse.line, parse.words
        self._sentence, self._vocabulary, self._verbs = (
            parse.line.sentence,
            parse.vocabulary,
            parse.clauses.verbs,
        )
        self._lexicon, self._inflector, self._people = lexicon, inflector, people

    def headed_at(self, index: int, floor: int) -> Mention | None:
        """The phrase whose head is at `index`. It starts no earlier than `floor`."""
        if self.is_closed_class(index):
            return next(filter(None, (self._quantifier(index, plural, floor) for plural in _NUMBERS)), None)
        if not self._line.is_content(index) or self._is_prefix(index):
            return None
        found = filter(None, (self._noun(index, plural, floor) for plural in _NUMBERS))
        return max(found, key=lambda each: (each.first < each.head, each.personhood), default=None)

    def is_closed_class(self, index: int) -> bool:
        word = self._words[index]
        return any(self._people.quantifier(word, n) or self._inflector.determiner(word, n) for n in _NUMBERS)

    def _is_prefix(self, index: int) -> bool:
        """Whether a compound's person is named by its second part: "petit-ami", "ex-ministre"."""
        readings = (self._lexicon.read(self._words[index + 2], plural) for plural in _NUMBERS)
        return self._sentence.is_hyphen(index + 1) and any(each and not each.is_guess for each in readings)

    def _quantifier(self, index: int, plural: bool, floor: int) -> Mention | None:
        """A determiner or a pronoun with no noun: "algunos", "quelqu'un", "los que"."""
        word, following, vocabulary = self._words[index], self._words[index + 1], self._vocabulary
        determiner, reading = self._inflector.determiner(word, plural), self._people.quantifier(word, plural)
        is_opened = self._words[index - 1] in self._people.before_one
        if determiner and not is_opened:
            if following in vocabulary.relatives or following in vocabulary.partitives:
                reading = reading or determiner
            elif self._leads_to_noun(index, plural):
                return None
        elif word in self._people.numerals and self._leads_to_noun(index, plural):
            return None
        if not reading:
            return None
        first, members, _ = self._before(index, reading, floor)
        if first > floor and (is_opened or self._words[first - 1] in self._people.articles):
            first -= 1  # la plupart
        mention = self._mention(
            first, Phrase([*members, (index, reading)], index, reading), Personhood.POSSIBLE
        )
        mention.is_quantifier = True
        return mention

    def _leads_to_noun(self, index: int, plural: bool) -> bool:
        """Not in "tous deux" or "toutes les deux"."""
        index += 1 + bool(self._inflector.determiner(self._words[index + 1], plural))
        index += self._words[index] in self._people.numerals or self._words[index].isdigit()
        index = self._line.past[index] if self._words[index] in self._vocabulary.superlatives else index
        reading = self._lexicon.read(self._words[index], plural)
        return self._line.is_content(index) and (bool(reading and reading.noun) or not self._is_verb(index))

    def _is_verb(self, index: int) -> bool:
        form = self._parse.verbs.read(self._words[index])
        return index in self._verbs or bool(form and form.persons)

    def _noun(self, index: int, plural: bool, floor: int) -> Mention | None:
        word = self._words[index]
        own = self._people.gendered_noun(word, self._lexicon.morphology)
        reading, personhood = (own, Personhood.SURE) if own else self._read(index, plural)
        if not reading or reading.plural != plural or self._is_modifier(index, reading):
            return None
        first, members, determined = self._before(index, reading, floor)
        if not determined:
            is_participle = reading.participle and not reading.noun and first - 1 in self._verbs
            if is_participle or not self._stands_bare(first, index, personhood):
                return None
            if not plural and not own and self._words[first - 1] in self._vocabulary.prepositions:
                personhood = min(personhood, Personhood.POSSIBLE)  # carné de conductor
        phrase = Phrase([*members, (index, reading)], index, reading, members[0][1] if members else None)
        if not agree(phrase.gender, reading.sole_gender):  # la juez, le vandale
            forms = (
                reading.forms.spelling(Gender.FEMININE, word) if reading.gender is Gender.MASCULINE else None
            )
            phrase.members[-1] = index, reading._replace(forms=forms or Forms.invariable(word), gender=None)
        mention = self._mention(first, phrase, personhood)
        if own:
            mention.fixed, mention.agreements = True, []
        return mention

    def _mention(self, first: int, phrase: Phrase, personhood: Personhood) -> Mention:
        head, reading, size = phrase.head, phrase.reading, len(phrase.members)
        self._parse.reader.add_adjectives(phrase, reading.plural)
        ends = (n for n in range(size, len(phrase.members)) if not self._is_adjective(*phrase.members[n]))
        del phrase.members[next(ends, len(phrase.members)) :]
        mention = Mention(
            Kind.NOUN, self._sentence, first, head, phrase.end, personhood, reading.lemma, reading.plural
        )
        mention.add(
            self._inflector.inflect(self._words, phrase.members, head), head, phrase.gender or reading.gender
        )
        return mention

    def _is_adjective(self, index: int, reading: Reading) -> bool:
        """Whether a word after a noun describes it, and is not its verb: "le vendeur réduit le prix"."""
        if self.is_closed_class(index):
            return False
        if not (form := self._parse.verbs.read(self._words[index])):
            return True
        if not form.persons and not form.participle:
            return self._line.ends_clause(index + 1) or self._is_verb(index + 1)
        return not (reading.is_guess and form.persons) and not self._line.opens_object(index + 1)

    def _read(self, index: int, plural: bool) -> tuple[Reading | None, Personhood]:
        word, lexicon = self._words[index], self._lexicon
        known = lexicon.read(word, plural)
        if not known and lexicon.read(word, not plural) and not word.endswith(("s", "x")):
            return None, Personhood.UNKNOWN
        reading = lexicon.read_as_noun(word, plural, trusted=self._sentence.is_capitalised(index))
        if not reading or word in lexicon.things:
            return reading, Personhood.UNKNOWN
        if not known or not reading.noun:
            return reading, Personhood.POSSIBLE if known or reading.noun else Personhood.UNKNOWN
        is_sure = lexicon.is_listed(reading) or reading.lemma in self._people.sure_nouns
        return (
            reading,
            Personhood.SURE if is_sure and word not in self._people.also_things else Personhood.LIKELY,
        )

    def _is_modifier(self, index: int, reading: Reading) -> bool:
        """Whether a word only leads to its noun: "el joven profesor", "la pequeña casa", "seul un"."""
        following = index + 1
        if self._words[index] in self._people.predeterminers and self.is_closed_class(following):
            return True
        if not self._line.is_content(following) or self._sentence.is_name(following):
            return False
        noun = self._lexicon.read(self._words[following], reading.plural)
        if noun and noun.noun:
            return self._is_prenominal(reading) or not reading.noun
        is_described = self._is_verb(following) or (noun and noun.participle)
        return self._is_prenominal(reading) and not is_described

    def _before(self, head: int, noun: Reading, floor: int) -> tuple[int, list[Member], bool]:
        """Where the phrase starts, its members before the head, and whether a determiner is among them."""
        words, people, plural = self._words, self._people, noun.plural
        first, members, determined = head, list[Member](), False
        gender = None if noun.noun or noun.is_guess else noun.sole_gender
        for index in range(head - 1, max(head - _MOST_BEFORE, floor - 1), -1):
            word = words[index]
            reading = self._inflector.determiner(word, plural)
            if members and determined:  # todos los, los otros
                is_outer = word in people.articles and words[first] not in people.articles
                if not (is_outer or word in people.predeterminers):
                    break
                reading = reading or self._lexicon.read(word, plural)
            elif word.isdigit() or word in people.numerals:
                if (word in people.singular_numerals) == plural:
                    break
                first, determined = index, True
                continue
            elif (
                word in self._vocabulary.superlatives
                or word in people.intensifiers
                or self._sentence.is_hyphen(index)
            ):
                continue
            is_determiner = reading is not None
            reading = reading or self._inflector.shortened(word, plural) or self._adjective(index, plural)
            if not reading or not agree(reading.sole_gender, gender):
                break
            first, gender, determined = index, gender or reading.sole_gender, is_determiner
            members.insert(0, (index, reading))
        return first, members, determined

    def _adjective(self, index: int, plural: bool) -> Reading | None:
        """A word that can stand between a determiner and its noun."""
        reading = self._lexicon.read(self._words[index], plural) if self._words[index] else None
        if not reading or not (self._line.is_content(index) or reading.lemma in self._people.possessives):
            return None
        if self._is_prenominal(reading) or self._sentence.is_hyphen(index + 1):
            return reading
        is_opened = self.is_closed_class(index - 1) if index else not reading.participle
        return reading if is_opened and reading.adjective else None

    def _is_prenominal(self, reading: Reading) -> bool:
        return reading.lemma in self._vocabulary.prenominal or reading.lemma in self._people.possessives

    def _stands_bare(self, first: int, head: int, personhood: Personhood) -> bool:
        """Whether a word with no determiner is a noun, and not a verb or another noun's adjective."""
        before = self._words[first - 1]
        if not personhood or (
            before in self._vocabulary.determiners and before not in self._vocabulary.prepositions
        ):
            return False
        if head in self._verbs and personhood is not Personhood.SURE:
            return False
        return not self._line.is_content(first - 1) or first - 1 in self._verbs

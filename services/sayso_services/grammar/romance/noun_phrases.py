"""Reads a noun phrase outward from its head, wherever it stands, and judges whether it is a person's."""

from __future__ import annotations

from sayso.results.term import Gender
from sayso_services.grammar.analysis.phrase import Member, Phrase, agree
from sayso_services.grammar.analysis.syntax import Mention, MentionKind, Personhood, Word
from sayso_services.grammar.dictionaries.lexicon import Reading
from sayso_services.grammar.dictionaries.morphology import Forms
from sayso_services.grammar.romance.parse import Parse

_MOST_BEFORE = 5
_NUMBERS = (False, True)


class NounPhrases:
    def __init__(self, parse: Parse) -> None:
        self._parse, self._vocabulary = parse, parse.vocabulary
        self._lexicon, self._inflector, self._people = (
            parse.parser.lexicon,
            parse.parser.inflector,
            parse.parser.people,
        )

    def headed_at(self, word: Word, floor: int) -> Mention | None:
        """The phrase whose head is `word`. It starts no earlier than the word whose id is `floor`."""
        if self.is_closed_class(word):
            return next(filter(None, (self._quantifier(word, plural, floor) for plural in _NUMBERS)), None)
        if not word.is_content or self._is_prefix(word):
            return None
        found = filter(None, (self._noun(word, plural, floor) for plural in _NUMBERS))
        return max(found, key=_merit, default=None)

    def is_closed_class(self, word: Word) -> bool:
        form = word.form
        return any(self._people.quantifier(form, n) or self._inflector.determiner(form, n) for n in _NUMBERS)

    def _is_prefix(self, word: Word) -> bool:
        """Whether a compound's person is named by its second part: "petit-ami", "ex-ministre"."""
        readings = (self._lexicon.read(word.next.next.form, plural) for plural in _NUMBERS)
        return word.next.is_hyphen and any(each and not each.is_guess for each in readings)

    def _quantifier(self, word: Word, plural: bool, floor: int) -> Mention | None:
        """A determiner or a pronoun with no noun: "algunos", "quelqu'un", "los que"."""
        following, vocabulary = word.next.form, self._vocabulary
        determiner, reading = (
            self._inflector.determiner(word.form, plural),
            self._people.quantifier(word.form, plural),
        )
        is_opened = word.previous.form in self._people.before_one
        if determiner and not is_opened:
            if following in vocabulary.relatives or following in vocabulary.partitives:
                reading = reading or determiner
            elif self._leads_to_noun(word, plural):
                return None
        elif word.form in self._people.numerals and self._leads_to_noun(word, plural):
            return None
        if not reading:
            return None
        first, members, _ = self._before(word, reading, floor)
        if first.id > floor and (is_opened or first.previous.form in self._people.articles):
            first = first.previous  # la plupart
        mention = self._mention(
            first, Phrase([*members, Member(word, reading)], word, reading), Personhood.POSSIBLE
        )
        mention.is_quantifier = True
        return mention

    def _leads_to_noun(self, quantifier: Word, plural: bool) -> bool:
        """Not in "tous deux" or "toutes les deux"."""
        word = quantifier.next
        word = word.next if self._inflector.determiner(word.form, plural) else word
        word = (
            word.next
            if word.form in self._people.numerals | self._people.intensifiers or word.form.isdigit()
            else word
        )
        word = word.past_adverbials if word.form in self._vocabulary.superlatives else word
        reading = self._lexicon.read(word.form, plural)
        is_time = word.form in self._vocabulary.times
        return is_time or (word.is_content and (bool(reading and reading.noun) or not self._is_verb(word)))

    def _is_verb(self, word: Word) -> bool:
        form = self._parse.verbs.read(word.form)
        return word.clause is not None or bool(form and form.persons and not form.homonym)

    def _noun(self, word: Word, plural: bool, floor: int) -> Mention | None:
        own = self._people.gendered_noun(word.form, self._lexicon.morphology)
        reading, personhood = (own, Personhood.SURE) if own else self._read(word, plural)
        if not reading and (own := self._epicene(word, plural)):
            reading, personhood = own, Personhood.POSSIBLE
        if not reading or reading.plural != plural or self._is_modifier(word, reading):
            return None
        verb = self._parse.verbs.read(word.form)
        if verb and verb.lemma == word.form and personhood < Personhood.LIKELY:  # começou a dar
            return None
        first, members, determined = self._before(word, reading, floor)
        if not determined:
            is_verb = word.clause.form.participle if word.clause and word.clause.head else not reading.noun
            is_participle = reading.participle and is_verb and first.preceding.clause is not None
            if is_participle or not self._stands_bare(first, word, personhood):
                return None
            if not plural and not own and first.previous.form in self._vocabulary.prepositions:
                personhood = min(personhood, Personhood.POSSIBLE)  # carné de conductor
        phrase = Phrase(
            [*members, Member(word, reading)], word, reading, members[0].reading if members else None
        )
        if not agree(phrase.gender, reading.sole_gender):  # la juez, le vandale
            is_masculine = reading.gender is Gender.MASCULINE
            forms = (
                reading.forms.spelling(Gender.FEMININE, word.form)
                if is_masculine
                else Forms.invariable(word.form)
            )
            phrase.members[-1] = Member(word, reading._replace(forms=forms, gender=None))
        mention = self._mention(first, phrase, personhood)
        if own:
            mention.fixed, mention.agreements = True, []
        return mention

    def _mention(self, first: Word, phrase: Phrase, personhood: Personhood) -> Mention:
        head, reading, size = phrase.head, phrase.reading, len(phrase.members)
        self._parse.reader.add_adjectives(phrase, reading.plural)
        ends = (n for n in range(size, len(phrase.members)) if not self._is_adjective(*phrase.members[n]))
        del phrase.members[next(ends, len(phrase.members)) :]
        mention = Mention(
            MentionKind.NOUN, first, head, phrase.after, personhood, reading.lemma, reading.plural
        )
        mention.add(self._inflector.inflect(phrase), head, phrase.gender or reading.gender)
        return mention

    def _is_adjective(self, word: Word, reading: Reading) -> bool:
        """Whether a word after a noun describes it, and is not its verb: "le vendeur réduit le prix"."""
        if self.is_closed_class(word):
            return False
        if not (form := self._parse.verbs.read(word.form)):
            return True
        if not form.persons and not form.participle:
            return word.next.ends_clause or self._is_verb(word.next)
        return not (reading.is_guess and form.persons) and not self._vocabulary.opens_object(word.next)

    def _read(self, word: Word, plural: bool) -> tuple[Reading | None, Personhood]:
        form, lexicon = word.form, self._lexicon
        known = lexicon.read(form, plural)
        if not known and lexicon.read(form, not plural) and not form.endswith(("s", "x")):
            return None, Personhood.UNKNOWN
        reading = lexicon.read_as_noun(form, plural, trusted=word.is_capitalised)
        if not reading or form in lexicon.things:
            return reading, Personhood.UNKNOWN
        if not known or not reading.noun:
            return reading, Personhood.POSSIBLE if known or reading.noun else Personhood.UNKNOWN
        is_sure = lexicon.is_listed(reading) or reading.lemma in self._people.sure_nouns
        if not is_sure and not lexicon.dictionary.knows(reading.forms.feminine):
            return reading, Personhood.POSSIBLE
        return (
            reading,
            Personhood.SURE if is_sure and form not in self._people.also_things else Personhood.LIKELY,
        )

    def _epicene(self, word: Word, plural: bool) -> Reading | None:
        """A noun that keeps its gender whoever it names: "la víctima"."""
        lemmas = self._lexicon.morphology.singulars(word.form) if plural else [word.form]
        lemma = next((each for each in lemmas if each in self._lexicon.fixed.listed), None)
        return Reading(Forms.invariable(word.form), lemma, None, plural, noun=True) if lemma else None

    def _is_modifier(self, word: Word, reading: Reading) -> bool:
        """Whether a word only leads to its noun: "el joven profesor", "la pequeña casa", "seul un"."""
        following = word.next
        if word.form in self._people.predeterminers and self.is_closed_class(following):
            return True
        if not following.is_content or word.sentence.is_name(following.id):
            return False
        noun = self._lexicon.read(following.form, reading.plural)
        if noun and (noun.noun or (noun.is_guess and noun.lemma in self._lexicon.dictionary.nouns)):
            return self._is_prenominal(reading) or not reading.noun
        is_described = self._is_verb(following) or (noun and noun.participle)
        return self._is_prenominal(reading) and not is_described

    def _before(self, head: Word, noun: Reading, floor: int) -> tuple[Word, list[Member], bool]:
        """Where the phrase starts, its members before the head, and whether a determiner is among them."""
        people, plural = self._people, noun.plural
        first, members, determined = head, list[Member](), False
        gender = None if noun.noun or noun.is_guess else noun.sole_gender
        for word in head.backward(min(_MOST_BEFORE, head.id - floor)):
            form = word.form
            reading = self._inflector.determiner(form, plural)
            if members and determined:  # todos los, los otros
                is_outer = (
                    reading
                    and first.form not in people.articles
                    and self._follows_determiners(members[0], form)
                )
                if not (is_outer or form in people.predeterminers):
                    break
                reading = reading or self._lexicon.read(form, plural)
            elif form.isdigit() or form in people.numerals:
                if (form in people.singular_numerals) == plural:
                    break
                first, determined = word, True
                continue
            elif form in self._vocabulary.superlatives or form in people.intensifiers or word.is_hyphen:
                continue
            is_determiner = reading is not None
            reading = reading or self._inflector.shortened(form, plural) or self._adjective(word, plural)
            if not reading or not agree(reading.sole_gender, gender):
                break
            first, gender, determined = word, gender or reading.sole_gender, is_determiner
            members.insert(0, Member(word, reading))
        return first, members, determined

    def _follows_determiners(self, member: Member, determiner: str) -> bool:
        """As "otros" does. In Portuguese "a um", the first word is a preposition."""
        if self._is_prenominal(member.reading):
            return True
        return (
            determiner in self._people.articles and member.reading.lemma not in self._vocabulary.indefinites
        )

    def _adjective(self, word: Word, plural: bool) -> Reading | None:
        """A word that can stand between a determiner and its noun."""
        reading = self._lexicon.read(word.form, plural)
        if not reading or not (word.is_content or reading.lemma in self._people.possessives):
            return None
        if self._is_prenominal(reading) or word.next.is_hyphen:
            return reading
        is_counted = word.previous.form.isdigit() or word.previous.form in self._people.numerals
        is_opened = (is_counted or self.is_closed_class(word.previous)) if word.id else not reading.participle
        return reading if is_opened and reading.adjective else None

    def _is_prenominal(self, reading: Reading) -> bool:
        return reading.lemma in self._vocabulary.prenominal or reading.lemma in self._people.possessives

    def _stands_bare(self, first: Word, head: Word, personhood: Personhood) -> bool:
        """Whether a word with no determiner is a noun, and not a verb or another noun's adjective."""
        before, vocabulary = first.previous, self._vocabulary
        if not personhood or (
            before.form in vocabulary.determiners and before.form not in vocabulary.prepositions
        ):
            return False
        if head.clause and personhood is not Personhood.SURE:
            return False
        return not before.is_content or before.clause is not None


def _merit(mention: Mention) -> tuple[int, ...]:
    return mention.personhood >= Personhood.LIKELY, mention.first is not mention.head, mention.personhood

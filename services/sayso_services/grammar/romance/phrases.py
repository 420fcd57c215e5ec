"""Reads an adjective or a noun phrase that could describe a person."""

from __future__ import annotations

from sayso.results.term import Gender
from sayso_services.grammar.analysis.phrase import Member, Phrase, agree
from sayso_services.grammar.analysis.syntax import Frame, Upos, Word
from sayso_services.grammar.dictionaries.lexicon import Lexicon, Reading
from sayso_services.grammar.romance.inflection import PhraseInflector
from sayso_services.grammar.romance.verbs import Verbs
from sayso_services.grammar.romance.vocabulary import RomanceVocabulary

__all__ = ["Phrase", "PhraseReader"]

_MOST_MODIFIERS = 5


class PhraseReader:
    """A reader that `guesses` also takes words that no dictionary has, so that they can be reported."""

    def __init__(
        self,
        vocabulary: RomanceVocabulary,
        verbs: Verbs,
        lexicon: Lexicon,
        inflector: PhraseInflector,
        guesses: bool = False,
    ) -> None:
        self._vocabulary, self._verbs, self._lexicon = vocabulary, verbs, lexicon
        self._inflector, self._guesses = inflector, guesses

    def word(self, word: Word, plural: bool) -> Reading | None:
        """The reading of one word, unless it is a verb, a name or part of an idiom."""
        reading = self._lexicon.read(word.form, plural) if word.form else None
        if reading is None and self._guesses and not plural and word.is_content and not word.clause:
            reading = self._guess(word)
        if reading is None or self._vocabulary.is_fixed(word) or self._is_name(word, reading):
            return None
        if word.previous.form in self._vocabulary.before_verb and not word.previous.previous.is_hyphen:
            return None
        if (
            word.form in self._vocabulary.tags and not word.is_content
        ):  # "tu" is a participle too, if no verb follows it.
            is_subject = word.next.clause or word.next.form in self._vocabulary.cluster
            is_listed = reading.lemma in self._lexicon.listed and word.upos is not Upos.ADP
            return reading if is_listed and not is_subject else None
        if not (clause := word.clause):
            return reading
        if clause.first is word and word.previous.is_content:  # It begins the main clause.
            return None
        if clause.clitics and clause.form.is_infinitive and not self._lexicon.is_listed(reading):
            return None
        is_verb = reading.is_guess or (
            bool(clause.form.persons) and (bool(clause.clitics) or clause.form.irregular)
        )
        return None if is_verb else reading

    def _guess(self, word: Word) -> Reading | None:
        """A word's place may say more than the dictionary: "estoy ronco", "estoy muerte"."""
        lemma = clause.form.lemma if (clause := word.preceding.clause) else ""
        neutral = self._lexicon.read_as_neutral(word.form)
        if neutral and (
            word.is_respelt or (neutral.participle and self._verbs.has_frame(lemma, Frame.STATE))
        ):
            return neutral
        is_predicate = self._verbs.has_frame(lemma, Frame.COPULA, Frame.STATE)
        return self._lexicon.guess_predicate(word.form) if is_predicate else self._lexicon.guess(word.form)

    def _is_name(self, word: Word, reading: Reading) -> bool:
        """A capital marks a name, unless it is a title or a nationality and no copy of the English."""
        sentence = word.sentence
        if not word.is_capitalised:
            is_doubtful = reading.forms.varies and (not reading.known or word.previous.clause is not None)
            return is_doubtful and sentence.has_source and sentence.copies(word.id)
        if sentence.is_name(word.id):
            return True
        is_listed = reading.noun and self._lexicon.is_listed(reading)
        if word.previous.upos is Upos.DET or sentence.has_source:
            return not (is_listed or (reading.noun and sentence.has_source))
        is_title = not reading.adjective or word.next.form in self._vocabulary.partitives
        return not (is_listed and (is_title or self._vocabulary.capitalised_nationalities))

    def phrase(self, start: Word, plural: bool, preposition: str | None = None) -> Phrase | None:
        """The phrase at `start`. A `preposition` must stand first, alone or merged with the article."""
        inflector = self._inflector
        if preposition == start.form:
            return self.phrase(start.following, plural)
        if preposition:
            article = inflector.contracted(preposition, start.form, plural)
            return (
                self._noun_phrase(start.next, [Member(start, article)], article, plural) if article else None
            )
        members: list[Member] = []
        if start.form in self._vocabulary.degrees and inflector.is_indefinite(start.next.form):
            degree = self._lexicon.read(start.form, plural)  # toda una experta
            members, start = [Member(start, degree)] if degree else [], start.next
        if not (article := inflector.article(start.form, plural)):
            return self._noun_phrase(start, members, None, plural)
        while repeated := _repetition(start):  # un, un profesor
            members.append(Member(start, article))
            start = repeated
        members.append(Member(start, article))
        return self._pronoun(start, article, plural) or self._noun_phrase(
            start.next, members, article, plural
        )

    def _noun_phrase(
        self, word: Word, members: list[Member], article: Reading | None, plural: bool
    ) -> Phrase | None:
        """Read on from `word`: modifiers, the head and its adjectives."""
        vocabulary = self._vocabulary
        for _ in range(_MOST_MODIFIERS):
            superlative = word.form in vocabulary.superlatives
            is_adjective = article and word.form in vocabulary.prenominal  # la prima
            word = self._past_prefix(word if is_adjective else word.past_adverbials, members, plural)
            if not (modifier := self._modifier(word, plural, article is not None)):
                break
            members.append(Member(word, modifier))
            word = word.next
        reading = self.word(word, plural)
        if reading is None or word.form in vocabulary.degrees:
            return None
        is_thing = (reading.is_guess and reading.known) or word.form in self._lexicon.things
        if article and is_thing and not superlative:
            return None
        if article and article.gender is Gender.FEMININE and reading.gender is Gender.MASCULINE:
            if not reading.noun:
                return None
            common = reading.forms.spelling(Gender.FEMININE, word.form)  # la médico
            reading = reading._replace(forms=common, gender=None)
        phrase = Phrase([*members, Member(word, reading)], word, reading, article)
        if article or reading.noun:
            self.add_adjectives(phrase, plural)
        return phrase

    def _past_prefix(self, word: Word, members: list[Member], plural: bool) -> Word:
        """Move to the last element of a compound: "ex-ministre", "auteur-compositeur"."""
        if not word.next.is_hyphen or not (last := word.next.next).is_content:
            return word
        first = self.word(word, plural)
        agrees = first and (first.noun or first.lemma in self._vocabulary.prenominal)
        if first and agrees and self.word(last, plural):
            members.append(Member(word, first))
        return last

    def _modifier(self, word: Word, plural: bool, determined: bool) -> Reading | None:
        """The reading of a word that qualifies the word after it."""
        vocabulary, following = self._vocabulary, word.next
        if not following.is_content:
            return None
        after = self.word(following, plural)
        if word.form in vocabulary.degrees:
            return self._lexicon.read(word.form, plural) if after and not after.is_guess else None
        if after is None and (following.clause or following.is_capitalised):
            return None
        if shortened := self._inflector.shortened(word.form, plural):
            return shortened
        if not (reading := self.word(word, plural)):
            is_neutral = determined and after and after.gender is Gender.NEUTRAL  # le nueve directore
            reading = self._lexicon.read_as_neutral(word.form) if is_neutral else None
            return reading if reading and reading.lemma in vocabulary.prenominal else None
        if reading.lemma in vocabulary.prenominal:
            return reading if determined or reading.lemma != vocabulary.alone else None
        return reading if determined and not reading.noun and (after is None or after.noun) else None

    def _pronoun(self, start: Word, article: Reading, plural: bool) -> Phrase | None:
        """An article without a noun: "la que manda", "l'une des meilleures"."""
        vocabulary, members = self._vocabulary, [Member(start, article)]
        one = self._inflector.article(start.next.form, plural)
        if one and one.lemma in vocabulary.indefinites:
            members.append(Member(start.next, one))
        head, reading = members[-1]
        phrase, link = Phrase(members, head, reading, article), head.next
        if reading.lemma in vocabulary.demonstratives:
            is_action = link.upos is Upos.ADP and link.next.clause and link.next.clause.form.is_infinitive
            is_thing = is_action and link.form in vocabulary.partitives  # quello di creare
            return phrase if link.upos in (Upos.ADP, Upos.SCONJ) and not is_thing else None
        if reading.lemma not in vocabulary.indefinites or link.form not in vocabulary.partitives:
            return None
        if group := self.phrase(link, True) or self.phrase(link.next, True):
            return phrase._replace(group=group) if agree(group.gender, reading.gender) else phrase
        them = link.next.next if link.next.upos is Upos.ADP else link.next  # l'une d'entre elles
        if reading.gender is Gender.FEMININE and (women := self._inflector.feminine_group(them.form)):
            return phrase._replace(group=Phrase.of(them, women))
        names_things = link.next.is_content or vocabulary.opens_object(link.next)
        return None if names_things else phrase  # In "una de esas personas", "una" agrees with the noun.

    def add_adjectives(self, phrase: Phrase, plural: bool) -> None:
        """Extend a noun phrase over the adjectives that follow its head."""
        for _ in range(_MOST_MODIFIERS):
            word = phrase.after.past_adverbials
            if word.next.is_hyphen and not word.clause:  # sous-marin
                word = word.next.next
            reading = self.word(word, plural) if word.is_content else None
            if (
                not reading
                or word.form in self._vocabulary.degrees
                or not agree(reading.sole_gender, phrase.gender)
            ):
                return
            if self._lexicon.is_only_noun(reading.lemma) and not reading.noun:  # ingénieur produit
                return
            if word.clause and word.clause.form.persons and self._vocabulary.opens_object(word.next):
                return
            phrase.members.append(Member(word, reading))


def _repetition(word: Word) -> Word | None:
    again = word.next.next if word.next.form == "," else word.following
    return again if again.form == word.form else None

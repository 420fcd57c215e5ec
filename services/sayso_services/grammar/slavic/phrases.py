"""Groups a sentence's words into noun and adjective phrases, by their agreement."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from operator import or_

from sayso_services.grammar.analysis.syntax import Argument, Upos, Word
from sayso_services.grammar.slavic.cells import ANIMATE, ANY, GEN, INS, LOC, NOM, VOC, Cells, in_any_case
from sayso_services.grammar.slavic.dictionary import Analysis, Entry, Kind, SlavicDictionary
from sayso_services.grammar.slavic.vocabulary import SlavicVocabulary

_LONGEST = 8
_UNGOVERNED = ANY & ~LOC
_FAR_LIKELIER = 0.25


@dataclass(slots=True, eq=False)
class Phrase:
    words: list[Word]
    """Those that agree, in order."""
    cells: Cells
    noun: Word | None = None
    """Its noun, name or pronoun. An adjective phrase has none."""
    preposition: str = ""
    is_name: bool = False
    argument: Argument = field(default_factory=Argument)
    """Whom it stands for."""

    @property
    def head(self) -> Word:
        return self.noun or self.words[-1]

    @property
    def is_pronoun(self) -> bool:
        return self.head.upos is Upos.PRON


class PhraseReader:
    def __init__(self, vocabulary: SlavicVocabulary, dictionary: SlavicDictionary) -> None:
        self._vocabulary, self._entry, self._copula = vocabulary, dictionary.entry, vocabulary.copula

    def read(self, words: Sequence[Word]) -> list[Phrase]:
        phrases: list[Phrase] = []
        word, preposition = words[0], ""
        while word.form:
            if word.upos is Upos.ADP:
                preposition = word.form
            elif phrase := self._phrase(word, preposition, phrases[-1] if phrases else None):
                phrases.append(phrase)
                # "Her" and "his" stand between a preposition and its noun: w jego domu.
                is_inside = phrase.is_pronoun and not phrase.preposition
                word, preposition = phrase.words[-1], preposition if is_inside else ""
            elif word.upos is not Upos.NUM and not self._is_adverb(word):
                preposition = ""
            word = word.next
        return phrases

    def analysis(self, word: Word, phrase: Phrase) -> Analysis | None:
        """The likeliest analysis that a member has in its phrase."""
        entry = self._entry(word.form)
        own = entry.nouns if word is phrase.noun else entry.adjectives
        fitting = [each for each in own if each.cells & phrase.cells]
        best = min(fitting, key=lambda each: each.is_name != phrase.is_name, default=None)
        namesakes = (
            each for each in fitting if best and each.lemma == best.lemma and each.is_name == best.is_name
        )
        return next((each for each in namesakes if each.is_animate), best)  # испанка is a person and a flu.

    def lemma(self, phrase: Phrase) -> str:
        analysis = self.analysis(phrase.head, phrase)
        return analysis.lemma if analysis else phrase.head.form

    def _phrase(self, first: Word, preposition: str, previous: Phrase | None) -> Phrase | None:
        vocabulary = self._vocabulary
        allowed = reduce(or_, vocabulary.governed[preposition]) if preposition else _UNGOVERNED
        if first.form in vocabulary.personal and first.upos is not Upos.ADV:
            person, cells = vocabulary.personal[first.form]
            is_governed = preposition and cells & allowed and not self._is_possessive(first, allowed)
            phrase = Phrase([first], cells & allowed or cells, first, preposition if is_governed else "")
            phrase.argument = Argument(person) if person else phrase.argument
            return phrase if first.upos is Upos.PRON else None
        if not first.is_content or not (found := self._nominal(first, allowed, bool(preposition))):
            return None
        found.preposition = preposition
        follows = previous and previous.noun is first.previous and not previous.is_pronoun
        if previous and follows and previous.cells & found.cells and found.is_name:  # doktor Nowak
            found.preposition, found.cells = previous.preposition, previous.cells & found.cells
        elif follows and found.noun and found.cells & GEN:
            found.cells &= ~(in_any_case(found.cells & GEN) & (NOM | VOC))  # директор школы
        return found

    def _is_possessive(self, pronoun: Word, governed: Cells) -> bool:
        after = self._entry(pronoun.next.form) if pronoun.next.is_content else None
        is_third = pronoun.form in self._vocabulary.possessives
        return bool(is_third and after and (after.noun | after.adjective) & governed)

    def _nominal(self, first: Word, allowed: Cells, is_governed: bool) -> Phrase | None:
        phrase, word, settled = Phrase([], allowed), first, None
        while word.form and word.id < first.id + _LONGEST:
            entry = self._entry(word.form)
            if self._is_name(word, entry) and (entry.noun or ANY) & phrase.cells:
                return Phrase([*phrase.words, word], (entry.noun or ANY) & phrase.cells, word, is_name=True)
            if not word.is_content or not self._may_be_nominal(word, entry, phrase, is_governed):
                break
            if self._is_noun(word, entry, phrase.cells):
                return self._with_adjectives(Phrase([*phrase.words, word], entry.noun & phrase.cells, word))
            if not entry.adjective & phrase.cells or self._starts_anew(word, entry, phrase):
                break
            phrase.words.append(word)
            phrase.cells &= entry.adjective
            word = self._past_adverbs(word.next)
            if (word.form == "," or word.upos is Upos.CCONJ) and self._is_joined(word):
                settled = settled or Phrase(list(phrase.words), phrase.cells)
                word = self._past_adverbs(word.next)
        # With no noun after them, joined adjectives are predicates, each in a phrase of its own.
        return settled or (phrase if phrase.words else None)

    def _is_name(self, word: Word, entry: Entry) -> bool:
        if not word.is_content or not word.written[:1].isupper():
            return (
                word.is_content
                and not entry.analyses
                and word.form.isalpha()
                and word.sentence.copies(word.id)
            )
        best = entry.analyses[0] if entry.analyses else None
        if not best or best.is_name or not (best.is_known or best.is_animate or best.kind is Kind.PAST):
            return True
        is_word = entry.is_verb or any(each.lemma in self._vocabulary.polite for each in entry.nouns)
        is_word |= (
            not self._vocabulary.zero_copula and self._follows_copula(word) and bool(entry.noun & INS)
        )  # Polakiem
        return (
            word.is_capitalised
            and not is_word
            and (not entry.adjective or any(e.is_name for e in entry.nouns))
        )

    def _may_be_nominal(self, word: Word, entry: Entry, phrase: Phrase, is_governed: bool) -> bool:
        """A word that is likelier a verb or an adverb needs a preposition or a determiner before it."""
        if not (entry.is_verb or entry.is_other or entry.infinitive):
            return True
        if is_governed and not phrase.words:
            return True
        if entry.adjectives and entry.adjectives[0].lemma in self._vocabulary.determiners:  # этого певца
            return word.next.is_content and bool(self._entry(word.next.form).noun & entry.adjective & ANIMATE)
        is_personal = entry.verb is not None and entry.verb.person in (1, 2)
        if entry.is_verb and entry.adjective and not is_personal and self._follows_copula(word):
            return True
        if is_personal or not phrase.words or word.previous is not phrase.words[-1]:
            return False
        before, vocabulary = self._entry(word.previous.form).adjectives[0].lemma, self._vocabulary
        return (
            is_governed
            or before in vocabulary.possessives
            or (entry.is_other and bool(entry.noun & phrase.cells))
        )

    def _follows_copula(self, word: Word) -> bool:
        """As "wytrwała" does in "jestem wytrwała", but not "czuła" in "będę czuła"."""
        before = word.previous
        while self._is_adverb(before):
            before = before.previous
        verb = self._entry(before.form).verb if before.is_content else None
        return (
            verb is not None
            and verb.lemma == self._copula
            and verb.kind is not Kind.SHORT
            and not verb.is_auxiliary
        )

    def _is_noun(self, word: Word, entry: Entry, cells: Cells) -> bool:
        """A word that can be an adjective is one, unless it is far likelier a noun."""
        noun = next((each for each in entry.nouns if each.cells & cells and not each.is_name), None)
        adjective = next((each for each in entry.adjectives if each.cells & cells), None)
        if not noun or not adjective:
            return noun is not None
        after = self._entry(word.next.form) if word.next.is_content else None
        modifies = after is not None and not after.is_verb and after.noun & cells & entry.adjective
        is_own_word = noun.lemma != adjective.lemma and not self._entry(noun.lemma).adjective
        return not modifies and is_own_word and noun.likelihood > adjective.likelihood + _FAR_LIKELIER

    def _starts_anew(self, word: Word, entry: Entry, phrase: Phrase) -> bool:
        """As "cały" does in "zajęty cały dzień", and any adjective after "sam"."""
        if not phrase.words:
            return False
        vocabulary, before = self._vocabulary, self._entry(phrase.words[-1].form).adjectives[0].lemma
        if before in vocabulary.selves:
            return len(phrase.words) == 1 and entry.adjectives[0].lemma in vocabulary.determiners
        return entry.adjectives[0].lemma in vocabulary.determiners and before not in vocabulary.determiners

    def _is_joined(self, link: Word) -> bool:
        after = self._past_adverbs(link.next)
        entry = self._entry(after.form) if after.is_content else None
        if not entry or not entry.adjective or entry.is_verb:
            return False
        lemma = entry.adjectives[0].lemma
        return lemma not in self._vocabulary.determiners and lemma != self._vocabulary.relative

    def _with_adjectives(self, phrase: Phrase) -> Phrase:
        """Takes in the adjectives after a noun: osobą nieśmiałą."""
        vocabulary, word = self._vocabulary, self._past_adverbs(phrase.head.next)
        if not vocabulary.adjectives_follow or self.lemma(phrase) in vocabulary.never_modified:
            return phrase
        while word.is_content and (entry := self._entry(word.form)).adjective & phrase.cells:
            is_apart = (
                entry.analyses[0].kind not in (Kind.ADJECTIVE, Kind.NOUN)
                or entry.adjectives[0].lemma in vocabulary.never_after_noun
            )
            if is_apart or (word.next.is_content and self._entry(word.next.form).noun & entry.adjective):
                break
            phrase.words.append(word)
            phrase.cells &= entry.adjective
            word = word.next
        return phrase

    def _past_adverbs(self, word: Word) -> Word:
        while self._is_adverb(word):
            word = word.next
        return word

    def _is_adverb(self, word: Word) -> bool:
        if not word.is_content:
            return word.upos is Upos.ADV or (word.form == "-" and word.is_hyphen)
        entry = self._entry(word.form)
        return entry.is_other and not entry.noun

"""Which words can describe a person, and their forms.

A table of endings proposes a word's other forms, and the dictionary confirms them. The data file adds what
dictionaries don't say: which nouns name a person, and which keep their own gender whoever they describe.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from sayso.results.term import Gender
from sayso_services.grammar.data.schema import Rows, Section, Words
from sayso_services.grammar.data.wordlists import Table, WordList
from sayso_services.grammar.dictionaries.dictionary import CACHED_WORDS, Dictionary
from sayso_services.grammar.dictionaries.morphology import GENDERS, Analysis, Forms, Morphology
from sayso_services.text.language import zipf

_COMMON_WORD = 3.7
"""On the Zipf scale. If so common a noun named a person, the dictionary would have its feminine."""
_SHORTEST_BASE = 4
"""Of a word without its prefix."""


class Reading(NamedTuple):
    """A word as a noun or adjective for a person. If it is neither, only its gender is known."""

    forms: Forms
    lemma: str
    """The masculine singular."""
    gender: Gender | None
    """None for a word with one form for all genders."""
    plural: bool
    noun: bool = False
    adjective: bool = False
    participle: bool = False
    known: bool = True
    """False if only its ending suggests the forms. Such a word is never rewritten."""

    @property
    def sole_gender(self) -> Gender | None:
        """None also for a word like "jefe", which is both masculine and neutral."""
        shared = self.gender is not Gender.FEMININE and self.forms.masculine == self.forms.neutral
        return None if shared else self.gender

    @property
    def is_guess(self) -> bool:
        return not (self.noun or self.adjective)


class LexiconLists(Section):
    """The `[lexicon]` table. The comments in `languages/es.toml` say what each key is."""

    required = ("forms",)
    forms: Rows
    plurals: dict[str, str]
    plurals_by_gender: dict[str, str]
    prefixes: Words
    derivations: dict[str, str]
    nouns: WordList
    participles: WordList
    strong_participles: WordList
    adjectives: WordList
    common_nouns: WordList
    common_adjectives: WordList
    fixed: WordList
    things: WordList
    several_feminines: WordList
    kin: Words
    chosen_for: dict[str, str]


class Lexicon:
    """`is_regular_participle` says whether a conjugation gives a word as a participle."""

    def __init__(
        self, data: Table, dictionary: Dictionary, is_regular_participle: Callable[[str], bool]
    ) -> None:
        self.lists = lists = LexiconLists(data)
        self.morphology = Morphology(lists.forms, lists.plurals)
        self.dictionary, self._is_regular_participle = dictionary, is_regular_participle
        self.things, self.fixed = lists.things, lists.fixed
        self.listed = lists.nouns.listed | lists.adjectives.listed | lists.participles.listed
        self._plurals_by_gender = {
            ending: Forms(*row.split()) for ending, row in lists.plurals_by_gender.items()
        }
        self._prefixes = tuple(lists.prefixes)
        self.read = lru_cache(CACHED_WORDS)(self._read)

    def _read(self, word: str, plural: bool) -> Reading | None:
        """The best reading of `word` in that number; None if it says nothing of a person's gender."""
        lists = self.lists
        if word in self.fixed and word not in self.listed:
            return None
        singulars = list(self.morphology.singulars(word)) if plural else [word]
        if not singulars:
            return None
        for lemma in singulars:
            if lemma in lists.common_nouns.listed or lemma in lists.common_adjectives.listed:
                return (plural and self._marked_in_plural(word)) or self._invariable(word, lemma, plural)
            if lemma in self.fixed.listed and lemma not in self.listed:
                return None
        best = next(filter(None, map(self.confirmed, self._analyses(word, plural))), None)
        if (
            best
            and not plural
            and word in lists.common_nouns
            and not (best.participle or self.is_listed(best))
        ):
            return self._invariable(word, word, plural)  # Dictionaries have strays like "centristo".
        if best and (not plural or best.lemma in self.listed):
            return best
        if plural and (marked := self._marked_in_plural(word)):
            return marked
        invariable = (self._invariable(word, lemma, plural) for lemma in singulars if self._knows(lemma))
        return best or next((each for each in invariable if not each.is_guess), None)

    def guess(self, word: str) -> Reading | None:
        """A singular that no dictionary has, read by its ending alone."""
        return None if self.dictionary.knows(word) else self._by_ending(word)

    def guess_predicate(self, word: str) -> Reading | None:
        """The same, or a word whose forms the dictionary has without saying that they belong together."""
        if not (reading := self._by_ending(word)) or not self.dictionary.knows(word):
            return reading
        forms = (*reading.forms[:2], *map(self.morphology.plural, reading.forms[:2]))
        return reading if all(map(self.dictionary.knows, forms)) and reading.lemma not in self.fixed else None

    def _by_ending(self, word: str) -> Reading | None:
        if word in self.fixed or not word.isalpha():
            return None
        gendered = (
            each for each in self.morphology.analyse(word, False) if each.gender is not Gender.NEUTRAL
        )
        analysis = next(gendered, None)
        return analysis and Reading(
            analysis.forms, analysis.singular.masculine, analysis.gender, False, known=False
        )

    def read_pair(self, word: str, plural: bool) -> Reading | None:
        """A word that is known to describe a person, if the dictionary has it in both genders."""
        for each in self._analyses(word, plural):
            feminine, masculine, _ = each.singular
            is_fixed = feminine in self.fixed or masculine in self.fixed
            if (
                each.gender is not Gender.NEUTRAL
                and not is_fixed
                and all(map(self.dictionary.knows, each.singular[:2]))
            ):
                return Reading(each.forms, masculine, each.gender, plural, noun=True)
        return None

    def read_as_noun(self, word: str, plural: bool, trusted: bool) -> Reading | None:
        """A word that the user may say is a person's noun. Any ending will do if it is `trusted`."""
        known = self.read(word, plural)
        if known and (known.noun or known.gender is None):
            return known
        singulars = list(self.morphology.singulars(word)) if plural else [word]
        if not known and (not singulars or any(lemma in self.fixed for lemma in singulars)):
            return None
        found = [
            Reading(each.forms, lemma, each.gender, plural, noun=lemma in self.lists.nouns)
            for each in self._analyses(word, plural)
            if each.gender is not Gender.NEUTRAL
            and (self.dictionary.knows(lemma := each.singular.masculine) or not known)
        ]
        noun = next((each for each in found if each.noun and each.forms.varies), None)
        others = (
            each for each in found if each.lemma in self.lists.participles or trusted or self._has_both(each)
        )
        other = next((each for each in others if not plural or each.lemma != word), None)
        return noun or known or other or Reading(Forms.invariable(word), singulars[0], None, plural)

    def read_as_neutral(self, word: str) -> Reading | None:
        """The neutral of an adjective, though it is spelt like another word."""
        rows = (each for each in self.morphology.analyse(word) if each.gender is Gender.NEUTRAL)
        masculines = filter(None, (self.read(each.forms.masculine, each.plural) for each in rows))
        return next((each._replace(gender=Gender.NEUTRAL) for each in masculines if each.adjective), None)

    def has_sure_forms(self, noun: Reading) -> bool:
        """Whether the dictionary has the feminine, or its ending allows only one."""
        return noun.lemma not in self.lists.several_feminines or self._knows(noun.forms.feminine)

    def _has_both(self, reading: Reading) -> bool:
        return reading.lemma in self.dictionary.nouns and self.dictionary.knows(reading.forms.feminine)

    def is_only_noun(self, word: str) -> bool:
        return (
            word in self.dictionary.nouns
            and word not in self.dictionary.adjectives
            and word not in self.listed
        )

    def is_listed(self, reading: Reading) -> bool:
        if reading.lemma in self.listed or reading.lemma in self.lists.common_nouns.listed:
            return True
        return reading.noun and not self.lists.nouns.listed.isdisjoint(self._unprefixed(reading.lemma))

    def is_another_word(self, forms: Forms) -> bool:
        """Whether the neutral is spelt like an unrelated noun or adjective, as "muerte" is."""
        return forms.neutral not in (forms.feminine, forms.masculine) and self.dictionary.is_nominal(
            forms.neutral
        )

    def _analyses(self, word: str, plural: bool) -> list[Analysis]:
        """The likeliest first."""
        found = list(self.morphology.analyse(word, plural))
        return sorted(found, key=self._merit, reverse=True) if len(found) > 1 else found

    def _merit(self, analysis: Analysis) -> tuple[bool, ...]:
        """Irregular words win, then listed ones, then those of which the dictionary knows more."""
        if analysis.irregular:
            return (True,)
        feminine, masculine, _ = analysis.singular
        lemma = self.dictionary.lemma(feminine)
        return False, masculine in self.listed, lemma == masculine, self._knows(masculine), lemma is not None

    def confirmed(self, analysis: Analysis) -> Reading | None:
        """The reading that a row of the table gives, if its forms are words that belong together."""
        lists, singular, lemma = self.lists, analysis.singular, analysis.singular.masculine
        is_listed = analysis.irregular or lemma in self.listed
        if analysis.gender is Gender.NEUTRAL and not analysis.irregular and self.is_another_word(singular):
            return None
        if not is_listed and (lemma in self.fixed or singular.feminine in self.fixed.listed):
            return None
        if not is_listed and not self._knows(lemma) and not self.dictionary.knows(singular.feminine):
            return None
        noun = lemma in lists.nouns and (is_listed or self._has_feminine_noun(singular))
        is_derived = not lists.nouns.listed.isdisjoint(self._unprefixed(lemma))
        noun &= is_listed or self._is_attested(singular)
        noun |= is_derived and (lemma in self.dictionary.nouns or not self.dictionary.knows(lemma))
        adjective = lemma in lists.adjectives.listed or self._is_adjective(singular)
        participle = (adjective or lemma not in lists.nouns.listed) and self._is_participle(singular)
        adjective = adjective or participle or (analysis.irregular and not noun)
        if not (noun or adjective or self._is_pair(singular)):
            return None
        return Reading(analysis.forms, lemma, analysis.gender, analysis.plural, noun, adjective, participle)

    def _is_attested(self, singular: Forms) -> bool:
        is_rare = zipf(singular.masculine, self.dictionary.language) < _COMMON_WORD
        return is_rare or self.dictionary.knows(singular.feminine)

    def _is_pair(self, singular: Forms) -> bool:
        """Whether the dictionary gives the one form as the feminine of the other."""
        feminine, masculine, _ = singular
        lemma = self.dictionary.lemma
        return lemma(feminine) == masculine or lemma(self.morphology.plural(feminine)) == masculine

    def _has_feminine_noun(self, singular: Forms) -> bool:
        """A suffix that names people has a regular feminine, even where dictionaries are behind the times."""
        is_noun = any(base in self.dictionary.nouns for base in self._bases(singular.masculine))
        return is_noun or self._is_pair(singular) or self._is_headword(singular.masculine)

    def _is_headword(self, word: str) -> bool:
        return any(self.dictionary.lemma(self.morphology.plural(base)) == base for base in self._bases(word))

    def _is_adjective(self, singular: Forms) -> bool:
        dictionary, masculine = self.dictionary, singular.masculine
        if masculine in dictionary.adjectives:
            # "Trouvère" is not from "trouver".
            if (
                masculine.endswith("er")
                and dictionary.lemma(masculine[:-1]) == masculine
                and not self._is_pair(singular)
            ):
                return False
            feminines = singular.feminine, self.morphology.plural(singular.feminine)
            return masculine in self.lists.adjectives or any(map(dictionary.knows, feminines))
        if masculine in dictionary.nouns or masculine in self.lists.nouns.listed:
            return False
        if self._is_pair(singular):  # Only nouns for people and adjectives have a feminine.
            return True
        if masculine in self.lists.adjectives and all(map(dictionary.knows, singular[:2])):
            feminine = dictionary.lemma(singular.feminine) or ""
            # maisonner
            is_verb = feminine.endswith(("r", "re")) and feminine.startswith(singular.feminine[:-1])
            has_plural = dictionary.knows(self.morphology.plural(masculine))
            return has_plural and not is_verb and masculine not in dictionary.adverbs
        if any((base := self.read(each, False)) and base.adjective for each in self._underived(masculine)):
            return dictionary.lemma(masculine) in (None, masculine, *self._underived(masculine))
        bases = () if dictionary.knows(masculine) else self._unprefixed(masculine)
        return any((base := self.read(each, False)) and base.adjective and base.gender for each in bases)

    def _is_participle(self, singular: Forms) -> bool:
        participles, (feminine, masculine, _) = self.lists.participles, singular
        if masculine in self.lists.strong_participles:
            return all(map(self.dictionary.knows, (feminine, masculine)))
        if masculine not in participles:
            return False
        if masculine in participles.listed or self._is_regular_participle(masculine):
            return True
        if not self.dictionary.knows(masculine):
            return False
        plurals = self.morphology.plural(feminine), self.morphology.plural(masculine)
        lemmas = {self.dictionary.lemma(form) or "" for form in (feminine, masculine, *plurals)}
        # Verbs of the first conjugation are regular: "emploi" and "emploie" only look like participles.
        verbs = (lemma for lemma in lemmas if lemma.endswith(("ir", "re")) and not lemma.endswith("are"))
        return any(not verb.startswith(feminine[:-1]) for verb in verbs) and self.dictionary.knows(plurals[1])

    def _bases(self, word: str) -> Iterator[str]:
        """The word, and what it may be derived from: "neurocirujano" from "cirujano"."""
        return chain([word], self._unprefixed(word), self._underived(word))

    def _unprefixed(self, word: str) -> list[str]:
        if not (stem := word[:-_SHORTEST_BASE]).startswith(self._prefixes):
            return []
        return [word.removeprefix(prefix) for prefix in self.lists.prefixes if stem.startswith(prefix)]

    def _underived(self, word: str) -> list[str]:
        return [
            word.removesuffix(suffix) + ending.removeprefix("-")
            for suffix, endings in self.lists.derivations.items()
            if word[2:].endswith(suffix)
            for ending in endings.split()
        ]

    def _knows(self, lemma: str) -> bool:
        return any(map(self.dictionary.knows, self._bases(lemma)))

    def _invariable(self, word: str, lemma: str, plural: bool) -> Reading:
        noun = lemma in self.lists.common_nouns
        adjective = lemma in self.lists.common_adjectives or lemma in self.dictionary.adjectives
        return Reading(Forms.invariable(word), lemma, None, plural, noun, adjective)

    def _marked_in_plural(self, word: str) -> Reading | None:
        """A noun that has one singular for all genders, and a plural for each: turiste, turisti."""
        for singular, endings in self._plurals_by_gender.items():
            for gender, ending in zip(GENDERS, endings, strict=True):
                stem = word.removesuffix(ending)
                if stem != word and stem and self._knows(stem + singular):
                    return Reading(endings.after(stem), stem + singular, gender, True, noun=True)
        return None


def readings(rows: Iterable[str], plural: bool) -> dict[tuple[str, bool], Reading]:
    """Each form of rows of `feminine masculine neutral`, by itself and its number."""
    found: dict[tuple[str, bool], Reading] = {}
    for forms in (Forms(*row.split()) for row in rows):
        for gender, form in zip(GENDERS, forms, strict=True):
            found.setdefault(
                (form, plural), Reading(forms, forms.masculine, gender if forms.varies else None, plural)
            )
    return found

"""Hindi: a verb agrees with its subject in each of its words, and a polite "you" is a plural."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from sayso.results.term import Referent
from sayso_services.grammar.analysis.agreement import Agreement, Part, Run
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.data.schema import Rows, Section, Words
from sayso_services.grammar.data.wordlists import Table
from sayso_services.grammar.dictionaries.dictionary import CACHED_WORDS, Dictionary
from sayso_services.grammar.dictionaries.kinds import WordKind
from sayso_services.grammar.dictionaries.morphology import Forms
from sayso_services.grammar.grammar import Grammar
from sayso_services.text.language import zipf

_NASAL = "ं"
_PLAIN = str.maketrans({"़": None, "ँ": _NASAL})
"""People write a word with or without its nukta, and with either sign for a nasal."""
_SINGULAR_FUTURE = ("ूंग", "ऊंग", "ुंग", "ेग", "एग")
_PLURAL_FUTURE = ("ेंग", "एंग", "ोंग", "ओग", "ोग")
_LONGEST_BARE_STEM = 2
"""In code points. जा and खा only look like participles."""
_VOWELS = tuple("ािीुूेैोौआ")
"""After one of these, a participle is written with या."""


class Paradigm(NamedTuple):
    feminine: str
    singular: str
    plural: str
    """The last two are masculine."""


class Number(NamedTuple):
    """A polite आप takes the plural, though it is one person. आप लोग are several."""

    takes_plural: bool
    are_several: bool


class HindiWords(Section):
    """The `[inflection]` table. The comments in `hi.toml` say what each key is."""

    required = ("forms",)
    forms: Rows
    nouns: Rows
    invariable: Words
    auxiliaries: Words
    copulas: Words
    conjunctions: Words
    particles: Words
    first_person: Words
    intimate: Words
    royal: Words
    several: Words


def _plain(word: str) -> str:
    return word.translate(_PLAIN)


def _forms(feminine: str, masculine: str) -> Forms:
    return Forms(feminine, masculine, f"{feminine}/{masculine}")


class Hindi(Grammar):
    def __init__(self, language: str, data: Table) -> None:
        super().__init__(language, data)
        self.dictionary = Dictionary(self.language)
        self._words = words = HindiWords(data["inflection"])
        self._invariable, self._copulas = set(map(_plain, words.invariable)), set(map(_plain, words.copulas))
        self._auxiliaries = self._copulas.union(map(_plain, words.auxiliaries))
        self._nouns = {_plain(form): row.split() for row in words.nouns for form in row.split()}
        self._rows: dict[str, list[Paradigm]] = defaultdict(list)
        for row in words.forms:
            for form in row.split():
                self._rows[form].append(Paradigm(*row.replace("-", "").split()))
        self._paradigm = lru_cache(CACHED_WORDS)(self._read)

    def kind_of(self, word: str) -> WordKind:
        if _plain(word) in self._nouns:
            return WordKind.PAIRED
        if _plain(word) in self._invariable:
            return WordKind.COMMON
        return WordKind.AGREEING if self._paradigm(word) else WordKind.OTHER

    def lemmas(self, word: str) -> list[str]:
        return [self.dictionary.lemma(word) or word]

    def is_first_person(self, word: str) -> bool:
        return word in self._words.first_person

    def inflect_tagged(self, sentence: Sentence, runs: Sequence[Run]) -> Iterator[Agreement]:
        """Words that stand together are one agreement, so that all of them change or none."""
        numbers = {
            referent: self._number(sentence.words, referent) for referent in {run.referent for run in runs}
        }
        for referent, indexes in runs:
            group, number = self._with_verb_group(sentence.words, indexes), numbers[referent]
            if parts := tuple(filter(None, (self._part(sentence.words, at, number) for at in group))):
                yield Agreement(parts, parts[0].first, referent, plural=number.are_several)

    def takes_in_others(self, sentence: Sentence, group: Referent) -> bool:
        """As in मैं और मेरा भाई."""
        return group is Referent.WE and any({*pair} == {"मैं", "और"} for pair in pairwise(sentence.words))

    def _read(self, word: str) -> Paradigm | None:
        """The likeliest whose forms are in use, or are a regular verb's."""
        if _plain(word) in self._invariable:
            return None
        for form in dict.fromkeys((word, word.removesuffix(_NASAL) if word.endswith(("ीं", "ईं")) else word)):
            if form in self._rows:
                return self._rows[form][0]
            for cut in range(1, len(form)):
                for endings in self._rows.get(f"-{form[cut:]}", ()):
                    paradigm = Paradigm(*(form[:cut] + each for each in endings))
                    is_stem = len(paradigm.singular) <= _LONGEST_BARE_STEM
                    if not is_stem and (self._is_verb(paradigm) or all(map(self._is_word, paradigm))):
                        return paradigm
        return None

    def _is_word(self, word: str) -> bool:
        return any(zipf(each, self.language) or self.dictionary.knows(each) for each in (word, _plain(word)))

    def _is_verb(self, paradigm: Paradigm) -> bool:
        """Whether it is an auxiliary, a future, or a participle whose infinitive is in use."""
        singular = _plain(paradigm.singular)
        if singular in self._auxiliaries or singular[:-1].endswith(_SINGULAR_FUTURE + _PLURAL_FUTURE):
            return True
        stems = [paradigm.singular[:-1]]
        if singular.endswith("ता") or (singular.endswith("या") and singular[:-2].endswith(_VOWELS)):
            stems.append(paradigm.singular[:-2])
        return any(self._is_word(stem + "ना") for stem in stems)

    def _with_verb_group(self, words: Sequence[str], indexes: Sequence[int]) -> list[int]:
        """A verb and its auxiliaries change together: जा रहा था, जानती नहीं थी."""
        group = list(indexes)
        while self._completes(words, before := self._neighbour(words, group[0], -1), group[0], self._copulas):
            group.insert(0, before)
        while self._completes(
            words, group[-1], after := self._neighbour(words, group[-1], 1), self._auxiliaries
        ):
            group.append(after)
        return group

    def _neighbour(self, words: Sequence[str], at: int, step: int) -> int:
        at += step
        while words[at] in self._words.particles:
            at += step
        return at

    def _completes(self, words: Sequence[str], verb: int, auxiliary: int, among: Container[str]) -> bool:
        """Whether a word is the auxiliary of a verb, in the same gender and number."""
        first, second = self._paradigm(words[verb]), self._paradigm(words[auxiliary])
        if not (first and second and self._is_verb(first) and _plain(second.singular) in among):
            return False
        return _cell(words[verb], first) == _cell(words[auxiliary], second)

    def _part(self, words: Sequence[str], at: int, number: Number) -> Part | None:
        word = words[at]
        if _plain(word) in self._nouns:
            return Part.at(at, self._noun(word, number))
        if not (paradigm := self._paradigm(word)):
            return None
        if word == "की" and words[at + 1].startswith(("ग", "जा")):  # The passive of करना, and not "of".
            paradigm = self._rows["किया"][0]
        if not _cell(word, paradigm):
            plural = word != paradigm.feminine or _is_plural(paradigm, number)
            return Part.at(at, _forms(word, paradigm.plural if plural else paradigm.singular))
        is_nasal = word == paradigm.plural and self._ends_verb(words, at, paradigm)
        return Part.at(at, _forms(paradigm.feminine + _NASAL * is_nasal, word))

    def _noun(self, word: str, number: Number) -> Forms:
        """One person who is addressed politely has the singular, except in a masculine like बच्चे."""
        row = self._nouns[_plain(word)]
        column = [_plain(form) for form in row].index(_plain(word))
        feminine = row[2] if number.are_several else row[0]
        masculine = row[3] if number.takes_plural else row[1]
        return _forms(feminine, word) if column % 2 else _forms(word, masculine)

    def _ends_verb(self, words: Sequence[str], at: int, paradigm: Paradigm) -> bool:
        """Only the last word of a verb shows the feminine plural: गईं, but गई थीं."""
        stem = _plain(paradigm.singular)[:-1]
        if not self._is_verb(paradigm) or stem.endswith(_SINGULAR_FUTURE + _PLURAL_FUTURE):
            return False
        after = (
            words[at + 1]
            if words[at + 1] in self._words.conjunctions
            else words[self._neighbour(words, at, 1)]
        )
        return stem == "थ" or after in self._words.conjunctions or not (after[:1].isalnum() or after == "-")

    def _number(self, words: Sequence[str], referent: Referent) -> Number:
        lists = self._words
        if referent is Referent.SPEAKER:
            return Number(not lists.royal.isdisjoint(words) and lists.first_person.isdisjoint(words), False)
        if referent is Referent.WE:
            return Number(True, True)
        are_several = any(one in ("आप", "तुम") and other in lists.several for one, other in pairwise(words))
        return Number(lists.intimate.isdisjoint(words), are_several)


def _is_plural(paradigm: Paradigm, number: Number) -> bool:
    """The feminine has one form for both numbers. A future shows its person, but for होगी."""
    stem = _plain(paradigm.singular)[:-1]
    if stem.endswith(_SINGULAR_FUTURE + _PLURAL_FUTURE) and stem != "होग":
        return stem.endswith(_PLURAL_FUTURE)
    return number.takes_plural


def _cell(word: str, paradigm: Paradigm) -> int:
    """Which of the three forms a word is. The feminine plural counts as the first."""
    return paradigm.index(word) if word in paradigm else 0


GRAMMAR = Hindi

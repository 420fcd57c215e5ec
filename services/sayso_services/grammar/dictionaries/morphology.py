"""A word's forms in each gender, from a table of endings and irregular words."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from sayso.results.term import Gender

GENDERS = (Gender.FEMININE, Gender.MASCULINE, Gender.NEUTRAL)
"""In the order of `Forms`."""


class Forms(NamedTuple):
    """One word in each gender, in normal form. The neutral is in the language's first style."""

    feminine: str
    masculine: str
    neutral: str

    @classmethod
    def invariable(cls, word: str) -> Forms:
        return cls(word, word, word)

    @property
    def varies(self) -> bool:
        return not self.feminine == self.masculine == self.neutral

    def after(self, stem: str) -> Forms:
        """These endings, added to `stem`."""
        return Forms(stem + self.feminine, stem + self.masculine, stem + self.neutral)

    def spelling(self, gender: Gender, word: str) -> Forms:
        """These forms, with `word` as the one for `gender`."""
        return self._replace(**{gender.value: word})


class Analysis(NamedTuple):
    """One way to see a word as a row of the table."""

    forms: Forms
    singular: Forms
    gender: Gender
    plural: bool
    irregular: bool


class Morphology:
    """Proposes a word's forms by shape alone. Whether they are real words is the lexicon's to say.

    A row is `feminine masculine neutral`: endings if they start with a hyphen, else whole words. `plurals`
    maps a singular ending to its plural, and the first that fits is taken.
    """

    def __init__(self, rows: Iterable[str], plurals: Mapping[str, str]) -> None:
        self._plurals = plurals
        self._words: dict[str, list[Analysis]] = defaultdict(list)
        self._endings: dict[str, list[Analysis]] = defaultdict(list)
        for row in rows:
            irregular = not row.startswith("-")
            singular = Forms(*row.replace("-", "").split(" "))
            numbers = {False: singular, True: Forms(*map(self.plural, singular))}
            for plural, forms in numbers.items():
                for gender, form in zip(GENDERS, forms, strict=True):
                    table = self._words if irregular else self._endings
                    table[form].append(Analysis(forms, singular, gender, plural, irregular))
        self._longest = max(map(len, self._endings))

    def plural(self, word: str) -> str:
        for ending, plural in self._plurals.items():
            if word.endswith(ending):
                return word.removesuffix(ending) + plural
        return word

    def singulars(self, word: str) -> Iterator[str]:
        """What `word` could be the plural of."""
        for ending, plural in self._plurals.items():
            if word.endswith(plural):
                yield word.removesuffix(plural) + ending

    def analyse(self, word: str, plural: bool | None = None) -> Iterator[Analysis]:
        """Irregular words first, then the longest endings. In both numbers, unless one is given."""
        for row in self._words.get(word, ()):
            if plural is None or row.plural == plural:
                yield row
        for cut in range(max(len(word) - self._longest, 0), len(word) + 1):
            for row in self._endings.get(word[cut:], ()):
                if plural is None or row.plural == plural:
                    forms = row.forms.after(word[:cut])
                    singular = row.singular.after(word[:cut]) if row.plural else forms
                    yield Analysis(forms, singular, row.gender, row.plural, False)

"""Reads a verb form: its lemma, its persons and any pronoun attached to it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from sayso_services.grammar.analysis.syntax import Frame, VerbForm
from sayso_services.grammar.data.person import Person
from sayso_services.grammar.data.schema import ByPerson, Section, Words
from sayso_services.grammar.data.wordlists import Table
from sayso_services.grammar.dictionaries.dictionary import CACHED_WORDS, Dictionary

__all__ = ["Frame", "Verbs"]

_UNSTRESSED = str.maketrans("áéíóú", "aeiou")
_LONGEST_ENDING = 8


class Conjugation(Section):
    required = ("endings",)
    endings: dict[str, str]
    stems: dict[str, str]
    infinitives: Words
    witnesses: Words


class Verbs(Section):
    """The `[verbs]` table of a data file. The comments in `languages/es.toml` say what each key is."""

    required = ("irregular", "conjugations")
    auxiliaries: Words
    reflexives: Words
    linkers: Words
    choosing: Words
    leaving: Words
    calling: Words
    making: Words
    naming: Words
    becoming: Words
    creating: Words
    object_control: Words
    enclitics: ByPerson
    alternations: list[list[str]]
    irregular: Table
    irregular_endings: dict[str, str]
    conjugations: list[Table]

    def __init__(self, table: Table, dictionary: Dictionary) -> None:
        super().__init__(table)
        self._dictionary = dictionary
        self.frames: dict[str, list[tuple[Frame, list[str]]]] = defaultdict(list)
        """Each verb's frames, with the words that must follow it: `convertir_en`."""
        for frame in reversed(Frame):
            for entry in table.get(frame.value, "").split():
                lemma, *particles = entry.split("_")
                self.frames[lemma].append((frame, particles))
        self._known = {*self.frames, *self.object_control, *self.reflexives}
        self._alternations = [(re.compile(old), new) for old, new in self.alternations]
        self._alternates = re.compile("|".join(old for old, _ in self.alternations))
        self.irregular_forms = {
            form: _form(lemma, slot)._replace(irregular=True)
            for lemma, slots in self.irregular.items()
            for slot, forms in slots.items()
            for form in forms.split()
        }
        self._slots = {
            ending: slot for slot, endings in self.irregular_endings.items() for ending in endings.split()
        }
        self._endings: dict[str, list[tuple[str, Conjugation]]] = defaultdict(list)
        for conjugation in map(Conjugation, self.conjugations):
            for slot, endings in conjugation.endings.items():
                for ending in endings.split():
                    self._endings[ending.removeprefix("-")].append((slot, conjugation))
        self.personal_plural_endings = tuple(
            ending for ending, uses in self._endings.items() if any(slot in ("1p", "2p") for slot, _ in uses)
        )
        self.read = lru_cache(CACHED_WORDS)(self._read)
        self._bare_frames = {
            lemma: frozenset(frame for frame, particles in frames if not particles)
            for lemma, frames in self.frames.items()
        }

    def has_frame(self, lemma: str, *frames: Frame) -> bool:
        """Whether a verb has one of the frames with no preposition."""
        return lemma in self._bare_frames and not self._bare_frames[lemma].isdisjoint(frames)

    def is_linking(self, lemma: str) -> bool:
        """Whether a verb is one like "be", "seem" or "feel"."""
        return self.has_frame(lemma, Frame.COPULA, Frame.STATE, Frame.JUDGEMENT)

    def _read(self, word: str) -> VerbForm | None:
        if word in self.irregular_forms:
            return self.irregular_forms[word]
        plain = self._conjugated(word)
        if not (plain and plain.lemma in self._known) and (form := self._with_enclitic(word)):
            return form
        form = plain or self._with_irregular_stem(word)
        return form._replace(homonym=True) if form and self._is_homonym(word, form) else form

    def _with_enclitic(self, word: str) -> VerbForm | None:
        for enclitic, person in self.enclitics.items():
            if (
                word.endswith(enclitic)
                and len(host := word.removesuffix(enclitic).translate(_UNSTRESSED)) > 2
            ):
                form = self.irregular_forms.get(host) or self._conjugated(host)
                if form and (not form.persons or form.lemma in self._known) and not self._is_nominal(word):
                    persons = form.persons and frozenset({Person.YOU})  # An imperative.
                    return form._replace(persons=persons, enclitic=person)
        return None

    def _with_irregular_stem(self, word: str) -> VerbForm | None:
        """A form that the dictionary gives to a verb. Its ending alone tells its person."""
        slots = (self._slots.get(word[cut:]) for cut in range(1, len(word)))
        if not (slot := next(filter(None, slots), None)):
            return None
        lemma = self._dictionary.lemma(word) or word
        is_verb = lemma != word and lemma.endswith(("r", "re")) and not self._dictionary.is_nominal(lemma)
        return _form(lemma, slot) if is_verb else None

    def _is_homonym(self, word: str, form: VerbForm) -> bool:
        return bool(form.persons) and (self._dictionary.lemma(word) != form.lemma or self._is_nominal(word))

    def _is_nominal(self, word: str) -> bool:
        """Whether a word is a noun or an adjective, or would be with another last letter."""
        varies = not word.endswith(("me", "mi")) and word[-1].isascii()
        stems = (word[:-1], word[:-2]) if word.endswith("s") else (word[:-1],)
        others = (stem + ending for stem in stems for ending in ("", "o", "a", "e") if varies)
        return any(map(self._dictionary.is_nominal, (word, *others)))

    def _conjugated(self, word: str) -> VerbForm | None:
        forms = [
            _form(lemma, slot)
            for cut in range(max(len(word) - _LONGEST_ENDING, 1), len(word) + 1)
            for slot, conjugation in self._endings.get(word[cut:], ())
            for lemma in self._lemmas(word, word[:cut], conjugation)
            if word[cut:] not in conjugation.infinitives or lemma == word
            if word[cut:] or lemma.endswith("re")
        ]
        if len(forms) < 2:
            return forms[0] if forms else None
        lemma = self._dictionary.lemma(word)
        best = max(forms, key=lambda form: (form.lemma in self._known, form.lemma == lemma, form.participle))
        if best.participle:
            return best
        return best._replace(persons=frozenset().union(*(f.persons for f in forms if f.lemma == best.lemma)))

    def _lemmas(self, word: str, stem: str, conjugation: Conjugation) -> Iterator[str]:
        if stem in conjugation.stems:
            yield conjugation.stems[stem]
        changed = (
            (old.sub(new, stem) for old, new in self._alternations) if self._alternates.search(stem) else ()
        )
        variants = dict.fromkeys((stem, *changed))
        for infinitive in sorted(conjugation.infinitives):
            for variant in variants:
                lemma = variant + infinitive
                if lemma in self._known or (
                    len(stem) > 1 and self._is_verb(lemma, word, variant, conjugation)
                ):
                    yield lemma

    def _is_verb(self, lemma: str, word: str, stem: str, conjugation: Conjugation) -> bool:
        dictionary = self._dictionary
        own = dictionary.lemma(word)
        if lemma in dictionary.verbs or (lemma != word and own == lemma):
            return True
        # It is no word, or another verb's.
        if not dictionary.knows(word) or (own and own != word and own.endswith(("r", "re"))):
            return False
        return any(dictionary.lemma(stem + ending) == lemma for ending in conjugation.witnesses)


def _form(lemma: str, slot: str) -> VerbForm:
    """`slot` is `participle`, `nonfinite`, or persons such as `1s 3s`."""
    if slot in ("participle", "nonfinite"):
        return VerbForm(lemma, frozenset(), slot == "participle")
    return VerbForm(lemma, frozenset(map(Person, slot.split())))

"""Reads a verb form: its lemma, its persons and any pronoun attached to it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from sayso_services.grammar.lexicon import CACHED_WORDS
from sayso_services.grammar.person import Person, by_person
from sayso_services.grammar.wordlists import Table, word_set
from sayso_services.text.frequency import Frequencies, Zipf

_RAREST_INFINITIVE: Zipf = 2.5
_UNSTRESSED = str.maketrans("áéíóú", "aeiou")


class Frame(Enum):
    """What a verb says of its subject or object. Each value is a list's name in the data files."""

    COPULA = "copulas"
    """Subject, any adjective or noun phrase: soy una profesora."""
    STATE = "states"
    """Subject, any adjective: estoy cansada."""
    DEPICTIVE = "depictives"
    """Subject, a word known to be an adjective: llegué cansada."""
    ROLE = "roles"
    """Subject, a noun for a person: faccio l'infermiera."""
    RESULT = "results"
    """Object, an adjective or a bare noun: me dejó sola."""
    JUDGEMENT = "judgements"
    """Object, an adjective or noun phrase: me considero una experta."""
    PERFECT = "perfects"
    """Object, a participle: elle m'a vue."""


OBJECT_FRAMES = frozenset({Frame.RESULT, Frame.JUDGEMENT, Frame.PERFECT})


class VerbForm(NamedTuple):
    lemma: str
    persons: frozenset[Person]
    """Empty for an infinitive, a gerund or a participle."""
    participle: bool = False
    irregular: bool = False
    """Listed form by form, and so hardly ever anything but a verb."""
    enclitic: Person | None = None


class Verbs:
    def __init__(self, data: Table, frequencies: Frequencies) -> None:
        self._zipf = frequencies.zipf
        self.frames: dict[str, list[tuple[Frame, list[str]]]] = defaultdict(list)
        """Each verb's frames, with the words that must follow it: `convertir_en`."""
        for frame in reversed(Frame):
            for entry in data.get(frame.value, "").split():
                lemma, *particles = entry.split("_")
                self.frames[lemma].append((frame, particles))
        self.auxiliaries = word_set(data, "auxiliaries")
        self.reflexives = word_set(data, "reflexives")
        self.linkers = word_set(data, "linkers")
        self.choosing = word_set(data, "choosing")
        self.leaving = word_set(data, "leaving")
        self.object_control = word_set(data, "object_control")
        self._known = {*self.frames, *self.object_control, *self.reflexives}
        self._enclitics = by_person(data.get("enclitics", {}))
        self._alternations = [(re.compile(old), new) for old, new in data.get("alternations", [])]
        self._irregular = {
            form: _form(lemma, slot)._replace(irregular=True)
            for lemma, slots in data["irregular"].items()
            for slot, forms in slots.items()
            for form in forms.split()
        }
        self._endings: dict[str, list[tuple[str, Table]]] = defaultdict(list)
        for conjugation in data["conjugations"]:
            for slot, endings in conjugation["endings"].items():
                for ending in endings.split():
                    self._endings[ending.removeprefix("-")].append((slot, conjugation))
        self.read = lru_cache(CACHED_WORDS)(self._read)

    def is_linking(self, lemma: str) -> bool:
        """Whether a verb is one like "be", "seem" or "feel"."""
        linking = (Frame.COPULA, Frame.STATE, Frame.JUDGEMENT)
        return any(frame in linking and not particles for frame, particles in self.frames.get(lemma, ()))

    def _read(self, word: str) -> VerbForm | None:
        if word in self._irregular:
            return self._irregular[word]
        plain = self._conjugated(word)
        if plain and plain.lemma in self._known:
            return plain
        for enclitic, person in self._enclitics.items():
            if (
                word.endswith(enclitic)
                and len(host := word.removesuffix(enclitic).translate(_UNSTRESSED)) > 2
            ):
                form = self._irregular.get(host) or self._conjugated(host)
                if form and (not form.persons or form.lemma in self._known):
                    persons = form.persons and frozenset({Person.YOU})  # A finite host is an imperative.
                    return form._replace(persons=persons, enclitic=person)
        return plain

    def _conjugated(self, word: str) -> VerbForm | None:
        forms = [
            _form(lemma, slot)
            for cut in range(max(len(word) - 8, 1), len(word) + 1)
            for slot, conjugation in self._endings.get(word[cut:], ())
            for lemma in self._lemmas(word[:cut], conjugation)
        ]
        if not forms:
            return None
        best = max(
            forms, key=lambda form: (form.lemma in self._known, self._zipf(form.lemma), form.participle)
        )
        if best.participle:
            return best
        return best._replace(persons=frozenset().union(*(f.persons for f in forms if f.lemma == best.lemma)))

    def _lemmas(self, stem: str, conjugation: Table) -> Iterator[str]:
        if stem in conjugation.get("stems", ()):
            yield conjugation["stems"][stem]
        for infinitive in conjugation.get("infinitives", "").split():
            for variant in (stem, *(old.sub(new, stem) for old, new in self._alternations)):
                lemma = variant + infinitive
                if lemma in self._known or (
                    len(stem) > 1
                    and self._zipf(lemma) >= _RAREST_INFINITIVE
                    and any(self._zipf(variant + ending) for ending in conjugation["witnesses"].split())
                ):
                    yield lemma


def _form(lemma: str, slot: str) -> VerbForm:
    """`slot` is `participle`, `nonfinite`, or persons such as `1s 3s`."""
    if slot in ("participle", "nonfinite"):
        return VerbForm(lemma, frozenset(), slot == "participle")
    return VerbForm(lemma, frozenset(map(Person, slot.split())))

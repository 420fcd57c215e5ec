"""Inflects a noun phrase, in which an article's or adjective's shape depends on the word after it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from sayso.term import Gender
from sayso_services.grammar.agreement import Part
from sayso_services.grammar.lexicon import Lexicon, Reading, Table
from sayso_services.grammar.morphology import GENDERS, Forms

Member = tuple[int, Reading]
"""A word of a phrase: its index in the sentence, and its reading."""


class PhraseInflector:
    def __init__(self, data: Table, lexicon: Lexicon) -> None:
        self._rules = [(re.compile(rule["next"]), rule) for rule in data["before"]]
        self._contractions: Table = data.get("contractions", {})
        self._articles: dict[tuple[str, bool], Reading] = {}
        for plural, rows in ((False, data["articles"]), (True, data["plural_articles"])):
            for row in rows:
                forms = Forms(*row.split())
                for gender, form in zip(GENDERS, forms, strict=True):
                    reading = Reading(forms, forms.masculine, gender if forms.varies else None, plural)
                    self._articles.setdefault((form, plural), reading)
        self._pronouns = {
            form: Reading(forms, forms.masculine, gender, True)
            for forms in (Forms(*row.split()) for row in data.get("pronouns", ()))
            for gender, form in zip(GENDERS, forms, strict=True)
        }
        self._shortened: dict[tuple[str, bool], Reading] = {}
        for _, rule in self._rules:
            for gender in GENDERS:
                for full, short in rule.get(gender.value, {}).items():
                    self._add_variant(full, short, lexicon)

    def _add_variant(self, full: str, short: str, lexicon: Lexicon) -> None:
        for plural in (False, True):
            if article := self._articles.get((full, plural)):
                known = self._articles.setdefault((short, plural), article)
                if known.gender is not article.gender:  # l' and mon stand before either gender.
                    self._articles[short, plural] = known._replace(gender=None)
            elif adjective := lexicon.read(full, plural):
                self._shortened.setdefault((short, plural), adjective)

    def article(self, word: str, plural: bool) -> Reading | None:
        """`word` as a determiner that can open a phrase about a person."""
        return self._articles.get((word, plural))

    def pronoun(self, word: str) -> Reading | None:
        """`word` as a personal pronoun that has a gender: nosotras."""
        return self._pronouns.get(word)

    def shortened(self, word: str, plural: bool) -> Reading | None:
        """`word` as the shape that an adjective has before a noun: buen, vieil."""
        return self._shortened.get((word, plural))

    def inflect(self, words: Sequence[str], members: Sequence[Member], head: int) -> tuple[Part, ...]:
        """The forms of each member. Those before `head` take the shape that the next word calls for."""
        parts = []
        for (index, reading), (next_index, next_reading) in pairwise([*members, members[-1]]):
            forms = reading.forms
            if index < head:
                adjacent = next_index == index + 1
                forms = self._before(
                    forms, next_reading.forms if adjacent else Forms.invariable(words[index + 1])
                )
            if words[index] not in forms:  # Keep the writer's own variant: la unica.
                forms = forms.spelling(
                    reading.gender or members[-1][1].gender or Gender.MASCULINE, words[index]
                )
            parts.append(self._contract(words, Part.at(index, forms)))
        return tuple(parts)

    def _before(self, forms: Forms, following: Forms) -> Forms:
        shapes = []
        for gender, form, after in zip(GENDERS, forms, following, strict=True):
            rules = (rule for pattern, rule in self._rules if pattern.match(after))
            shapes.append(
                next((rule[gender.value][form] for rule in rules if form in rule.get(gender.value, ())), form)
            )
        return Forms(*shapes)

    def _contract(self, words: Sequence[str], part: Part) -> Part:
        """Take in a preposition that merges with one of the article's forms: a la, al."""
        if not self._contractions:
            return part
        phrases = [f"{words[part.first - 1]} {form}" for form in part.forms]
        if (
            self._contractions.keys().isdisjoint(phrases)
            or f"{words[part.first - 1]} {words[part.first]}" in self._contractions
        ):
            return part
        return Part(part.first - 1, part.last, Forms(*(self._contractions.get(p, p) for p in phrases)))

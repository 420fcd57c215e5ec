"""Inflects a noun phrase, in which an article's or an adjective's shape depends on the word after it."""

from __future__ import annotations

import re
from collections.abc import Container, Sequence
from itertools import pairwise

from sayso.term import Gender
from sayso_services.grammar.agreement import Part
from sayso_services.grammar.lexicon import Lexicon, Reading, readings
from sayso_services.grammar.morphology import GENDERS, Forms
from sayso_services.grammar.wordlists import Table

Member = tuple[int, Reading]
"""A word of a phrase: its index in the sentence, and its reading."""


class PhraseInflector:
    """The `[phrases]` table of a data file."""

    def __init__(self, data: Table, lexicon: Lexicon, indefinites: Container[str]) -> None:
        self._rules = [(re.compile(rule["next"]), rule) for rule in data["before"]]
        self._contractions: Table = data.get("contractions", {})
        self._expansions = {merged: both.split() for both, merged in self._contractions.items()}
        self._indefinites = indefinites
        self._articles = readings(data["articles"], False) | readings(data["plural_articles"], True)
        self._determiners = readings(data["determiners"], False) | readings(data["plural_determiners"], True)
        self._pronouns = readings(data.get("pronouns", ()), True)
        self._shortened: dict[tuple[str, bool], Reading] = {}
        for _, rule in self._rules:
            for gender in GENDERS:
                for full, short in rule.get(gender.value, {}).items():
                    self._add_shape(full, short, lexicon)

    def _add_shape(self, full: str, short: str, lexicon: Lexicon) -> None:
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

    def contracted(self, preposition: str, word: str, plural: bool) -> Reading | None:
        """The article that is merged with `preposition` in `word`: "el" in "al"."""
        merged, article = self._expansions.get(word, ("", ""))
        return self.article(article, plural) if merged == preposition else None

    def determiner(self, word: str, plural: bool) -> Reading | None:
        """`word` as any determiner, alone or merged with a preposition."""
        article = self._expansions.get(word, ("", word))[1]
        return self._articles.get((article, plural)) or self._determiners.get((word, plural))

    def is_indefinite(self, word: str) -> bool:
        article = self.article(word, False)
        return article is not None and article.lemma in self._indefinites

    def pronoun(self, word: str) -> Reading | None:
        """`word` as a personal pronoun that has a gender: nosotras."""
        return self._pronouns.get((word, True))

    def shortened(self, word: str, plural: bool) -> Reading | None:
        """`word` as the shape that an adjective has before a noun: buen, vieil."""
        return self._shortened.get((word, plural))

    def inflect(self, words: Sequence[str], members: Sequence[Member], head: int) -> tuple[Part, ...]:
        """The forms of each member. Those before `head` take the shape that the next word calls for."""
        parts = []
        for (index, reading), (next_index, following) in pairwise([*members, members[-1]]):
            forms = reading.forms
            if index < head:
                adverb = Forms.invariable(words[index + 1])
                forms = self._before(forms, following.forms if next_index == index + 1 else adverb)
            is_variant = words[index] not in forms and words[index] not in self._expansions
            if is_variant:  # The writer's own spelling stays: la unica.
                forms = forms.spelling(reading.gender or following.gender or Gender.MASCULINE, words[index])
            parts.append(self._contract(words, index, forms))
        return tuple(parts)

    def _before(self, forms: Forms, following: Forms) -> Forms:
        shapes = []
        for gender, form, word in zip(GENDERS, forms, following, strict=True):
            tables = (rule.get(gender.value, ()) for pattern, rule in self._rules if pattern.match(word))
            shapes.append(next((table[form] for table in tables if form in table), form))
        return Forms(*shapes)

    def _contract(self, words: Sequence[str], index: int, forms: Forms) -> Part:
        """Take in a preposition that merges with one of an article's forms: a la, al."""
        merged = words[index] in self._expansions
        preposition = self._expansions[words[index]][0] if merged else words[index - 1]
        phrases = [f"{preposition} {form}" for form in forms]
        if self._contractions.keys().isdisjoint(phrases):
            return Part.at(index, forms)
        contracted = Forms(*(self._contractions.get(phrase, phrase) for phrase in phrases))
        if merged:
            return Part.at(index, contracted)
        written = f"{preposition} {words[index]}"
        return Part(index - 1, index, contracted) if written in contracted else Part.at(index, forms)

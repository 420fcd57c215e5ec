"""Inflects a noun phrase, in which an article's or an adjective's shape depends on the word after it."""

from __future__ import annotations

import re
from collections.abc import Container
from itertools import pairwise

from sayso.results.term import Gender
from sayso_services.grammar.analysis.agreement import Part
from sayso_services.grammar.analysis.phrase import Phrase
from sayso_services.grammar.analysis.syntax import Word
from sayso_services.grammar.data.schema import Rows, Section
from sayso_services.grammar.data.wordlists import Table
from sayso_services.grammar.dictionaries.lexicon import Lexicon, Reading, readings
from sayso_services.grammar.dictionaries.morphology import GENDERS, Forms


class PhraseForms(Section):
    """The `[phrases]` table of a data file. The comments in `languages/es.toml` say what each key is."""

    required = ("articles", "plural_articles")
    articles: Rows
    plural_articles: Rows
    determiners: Rows
    plural_determiners: Rows
    pronouns: Rows
    groups: Rows
    contractions: dict[str, str]
    before: list[Table]


class ShapeRule(Section):
    """The shapes that words take before a word that matches `next`."""

    required = ("next",)
    next: str
    feminine: dict[str, str]
    masculine: dict[str, str]
    neutral: dict[str, str]

    def shapes(self, gender: Gender) -> dict[str, str]:
        shapes: dict[str, str] = getattr(self, gender.value)
        return shapes


class PhraseInflector:
    def __init__(self, table: Table, lexicon: Lexicon, indefinites: Container[str]) -> None:
        data = PhraseForms(table)
        self._rules = [(re.compile(rule.next), rule) for rule in map(ShapeRule, data.before)]
        self._contractions = data.contractions
        self._expansions = {merged: both.split() for both, merged in self._contractions.items()}
        self.merging = {preposition for preposition, _ in self._expansions.values()}
        """The prepositions that merge with an article."""
        self._indefinites = indefinites
        self._articles = readings(data.articles, False) | readings(data.plural_articles, True)
        self._determiners = readings(data.determiners, False) | readings(data.plural_determiners, True)
        self._pronouns = readings(data.pronouns, True)
        self._groups = readings(data.groups, True)
        self._shortened: dict[tuple[str, bool], Reading] = {}
        for _, rule in self._rules:
            for gender in GENDERS:
                for full, short in rule.shapes(gender).items():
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

    def preposition_in(self, word: str) -> str | None:
        """The one that is merged with an article in `word`."""
        return self._expansions[word][0] if word in self._expansions else None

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

    def feminine_group(self, word: str) -> Reading | None:
        """`word` as "them", in a form that only women can be one of."""
        reading = self._groups.get((word, True))
        return reading if reading and reading.gender is Gender.FEMININE else None

    def shortened(self, word: str, plural: bool) -> Reading | None:
        """`word` as the shape that an adjective has before a noun: buen, vieil."""
        return self._shortened.get((word, plural))

    def inflect(self, phrase: Phrase) -> tuple[Part, ...]:
        """The forms of each member. Those before the head take the shape that the next word calls for."""
        parts = []
        for (word, reading), following in pairwise([*phrase.members, phrase.members[-1]]):
            forms = reading.forms
            if word.id < phrase.head.id:
                is_adjacent = following.word is word.next
                forms = self._before(
                    forms, following.reading.forms if is_adjacent else Forms.invariable(word.next.form)
                )
            # The writer's spelling stays: la unica.
            if word.form not in forms and word.form not in self._expansions:
                forms = forms.spelling(
                    reading.gender or following.reading.gender or Gender.MASCULINE, word.form
                )
            parts.append(self._contract(word, forms))
        return (*parts, *self.inflect(phrase.group)) if phrase.group else tuple(parts)

    def _before(self, forms: Forms, following: Forms) -> Forms:
        shapes = []
        for gender, form, word in zip(GENDERS, forms, following, strict=True):
            tables = (rule.shapes(gender) for pattern, rule in self._rules if pattern.match(word))
            shapes.append(next((table[form] for table in tables if form in table), form))
        return Forms(*shapes)

    def _contract(self, word: Word, forms: Forms) -> Part:
        """Take in a preposition that merges with one of an article's forms: a la, al."""
        merged = word.form in self._expansions
        preposition = self._expansions[word.form][0] if merged else word.previous.form
        phrases = [f"{preposition} {form}" for form in forms]
        if self._contractions.keys().isdisjoint(phrases):
            return Part.at(word.id, forms)
        contracted = Forms(*(self._contractions.get(phrase, phrase) for phrase in phrases))
        if merged:
            return Part.at(word.id, contracted)
        is_written_apart = f"{preposition} {word.form}" in contracted
        return Part(word.previous.id, word.id, contracted) if is_written_apart else Part.at(word.id, forms)

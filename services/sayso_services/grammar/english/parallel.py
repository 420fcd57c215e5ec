"""Ties each sentence of a translation to the English that it may translate."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from sayso.text.alignment import Features, Group, align
from sayso.text.markup import blank_brackets, blank_markup
from sayso.text.sentences import Span, split_sentences
from sayso.text.tokens import LONGEST_WORD, words
from sayso_services.grammar.english.glossary import FIRST_PERSON, Glossary
from sayso_services.grammar.english.source import Source
from sayso_services.grammar.english.vocabulary import ENGLISH

_SPACES = re.compile(r"\s+")


class ParallelText:
    """`spans` are the translation's sentences. They are aligned only if their English is asked for."""

    def __init__(self, text: str, spans: Sequence[Span], source: str | None, glossary: Glossary) -> None:
        self._text, self._spans, self._source, self._glossary = text, spans, source, glossary
        self._stretches: dict[Group, Source] = {}
        self._found: dict[int, list[Source | None]] = {}

    def sources(self, number: int) -> list[Source | None]:
        """The stretches that a sentence may translate, the likeliest first. None stands for none at all."""
        if number not in self._found:
            groups = self._groups[number] if self._source and self._english else []
            self._found[number] = [self._stretch(group) if group.source else None for group in groups]
        return self._found[number]

    @cached_property
    def _english(self) -> list[str]:
        text = blank_brackets(blank_markup(self._source or ""))
        return [_SPACES.sub(" ", text[start:end]) for start, end in split_sentences(text)]

    @cached_property
    def _groups(self) -> list[list[Group]]:
        if len(self._spans) == len(self._english) == 1:
            return [[Group(range(1), range(1))]]
        translation = [self._features(self._text[start:end]) for start, end in self._spans]
        return align(translation, list(map(self._english_features, self._english)))

    def _stretch(self, group: Group) -> Source:
        if group not in self._stretches:
            span = self._spans[group.translation[0]][0], self._spans[group.translation[-1]][1]
            text = " ".join(self._english[number] for number in group.source)
            self._stretches[group] = Source(text, span)
        return self._stretches[group]

    def _features(self, sentence: str) -> Features:
        forms = [form for form in words(sentence) if len(form) <= LONGEST_WORD]
        persons = set(map(self._glossary.is_first_person, forms))
        keys = set[str]().union(*map(self._glossary.keys, forms))
        features = _features(sentence, keys | ({FIRST_PERSON} if True in persons else set()))
        return features._replace(words=features.words | {FIRST_PERSON}) if None in persons else features

    def _english_features(self, sentence: str) -> Features:
        forms = [form.partition("'")[0] for form in words(sentence) if len(form) <= LONGEST_WORD]
        keys = set[str]().union(*map(self._glossary.english_keys, forms))
        return _features(sentence, keys if ENGLISH.first_person.isdisjoint(forms) else keys | {FIRST_PERSON})


def _features(sentence: str, keys: set[str]) -> Features:
    """Glosses and numbers should have a match on the other side. Stems and function words only may."""
    keys |= {"?"} if "?" in sentence else set()
    expected = {
        key for key in keys if key[0] != "~" and (key == FIRST_PERSON or key not in ENGLISH.function_words)
    }
    return Features(len(_SPACES.sub(" ", sentence)), frozenset(keys - {"be"}), frozenset(expected - {"be"}))

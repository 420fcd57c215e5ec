"""Tells, from its words alone, that a sentence has no term. Most have none, and so need no parse."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from operator import or_

from sayso_services.grammar.analysis.clause import Frame
from sayso_services.grammar.dictionary import CACHED_WORDS
from sayso_services.grammar.person import THIRD
from sayso_services.grammar.romance.parse import Parser

# What a word can be. They are plain bits, because `enum.Flag` is many times slower.
_VARIES = 1
"""A noun or an adjective that can mark a gender."""
_PARTICIPLE = 2
_ARTICLE = 4
"""It can mark a gender by itself, before a `_LINK`: "una de ellas", "la que manda"."""
_LINK = 8
_PERSONAL = 16
"""A pronoun or a verb of "I", "we" or "you", or a greeting."""
_OBJECT = 32
""""Me", "us" or "you" before a verb."""
_HAVE = 64
_THIRD_VERB = 128
"""Surely a finite verb or its subject, so that its sentence is no fragment."""
_VARIES_AFTER_OBJECT = 256
"""A pronoun that is a participle too: "je me suis tu"."""
_ADVERB = 512


class Screening:
    def __init__(self, parser: Parser, from_style: Callable[[str], str]) -> None:
        self._parser = parser
        self._kinds = lru_cache(CACHED_WORDS)(lambda word: self._read(from_style(word)))
        self._is_personal_verb = lru_cache(CACHED_WORDS)(self._read_verb)

    def may_mark_gender(self, words: Sequence[str]) -> bool:
        """Whether any word has another gender's form, but for a participle of "have" with no object."""
        has_object = previous = 0
        for kinds in map(self._kinds, words):
            if kinds & _VARIES and (has_object or not (previous & _HAVE and kinds & _PARTICIPLE)):
                return True
            if (previous & _ARTICLE and kinds & _LINK) or (has_object and kinds & _VARIES_AFTER_OBJECT):
                return True
            has_object |= kinds & _OBJECT
            previous = previous if kinds & _ADVERB else kinds
        return False

    def may_have_term(self, sentence: Sequence[str]) -> bool:
        """One that is only about third persons has none."""
        if not self.may_mark_gender(sentence):
            return False
        found = reduce(or_, map(self._kinds, sentence))
        return bool(found & _PERSONAL or not found & _THIRD_VERB) or any(
            map(self._is_personal_verb, sentence)
        )

    def _read(self, word: str) -> int:
        vocabulary, verbs, lexicon = self._parser.vocabulary, self._parser.verbs, self._parser.lexicon
        tables = vocabulary.subjects, vocabulary.clitics, vocabulary.stressed, vocabulary.possessives
        kinds = _PERSONAL * any(word in table and table[word].referent is not None for table in tables)
        kinds |= _OBJECT * (word in vocabulary.clitics and vocabulary.clitics[word].referent is not None)
        if word in vocabulary.subjects:
            kinds |= _THIRD_VERB * (vocabulary.subjects[word] in THIRD and word not in vocabulary.determiners)
            return kinds | (
                _VARIES_AFTER_OBJECT if word in lexicon.listed else self._read_function_word(word)
            )
        if word in vocabulary.tags and word not in lexicon.listed:
            return kinds | self._read_function_word(word)
        if form := verbs.irregular_forms.get(word):
            is_have = verbs.has_frame(form.lemma, Frame.PERFECT) or (
                form.lemma in verbs.auxiliaries and form.lemma not in verbs.frames
            )
            kinds |= _HAVE * is_have | _THIRD_VERB * (bool(form.persons) and form.persons <= THIRD)
            if form.persons:
                return kinds
        if not word[:1].isalpha() or word in vocabulary.degrees:
            return kinds
        if [word] in vocabulary.adverbs.by_first_word.get(word, ()):
            return kinds | _ADVERB
        guess = lexicon.guess(word)
        guess = None if guess and (form := verbs.read(word)) and form.persons else guess
        for reading in (lexicon.read(word, False) or guess, lexicon.read(word, True)):
            if reading and (reading.forms.varies or reading.noun):
                kinds |= _VARIES | _PARTICIPLE * reading.participle
                kinds |= _PERSONAL * (reading.lemma in vocabulary.greetings)
        return kinds

    def _read_function_word(self, word: str) -> int:
        vocabulary, inflector = self._parser.vocabulary, self._parser.inflector
        article = inflector.article(word, False) or inflector.article(word, True)
        kinds = _VARIES if inflector.pronoun(word) else 0
        if article and (
            article.lemma in vocabulary.demonstratives or article.lemma in vocabulary.indefinites
        ):
            kinds |= _ARTICLE
        is_link = word in vocabulary.prepositions or word in vocabulary.subordinators
        return kinds | _LINK * is_link

    def _read_verb(self, word: str) -> bool:
        """Whether a verb's form can stand for "I", "we" or "you". Where subjects are written, it is an imperative."""
        form = self._parser.verbs.read(word) if word[:1].isalpha() else None
        if form is None or not form.persons:
            return bool(form and form.enclitic and form.enclitic.referent)
        if self._parser.drops_subjects:
            return bool(form.enclitic) or not form.persons <= THIRD
        return form.persons.isdisjoint(THIRD) and (
            form.irregular or any(each.plural for each in form.persons)
        )

"""Tells, from its words alone, that a sentence has no term. Most have none, and so need no parse."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from itertools import pairwise
from operator import or_

from sayso_services.grammar.analysis.syntax import Frame
from sayso_services.grammar.data.person import THIRD, Person
from sayso_services.grammar.dictionaries.dictionary import CACHED_WORDS
from sayso_services.grammar.romance.parse import Parser

# What a word can be. These are plain bits, because `enum.Flag` is many times slower.
_VARIES = 1 << 0
"""A noun or an adjective that can mark a gender."""
_PARTICIPLE = 1 << 1
_HAVE = 1 << 2
_ADVERB = 1 << 3
_AGREES = 1 << 4
"""An article or a word like "all", which marks the gender of an `_INVARIABLE` after it: "la mejor"."""
_INVARIABLE = 1 << 5
_PRONOUN = 1 << 6
"""An article that marks a gender by itself before a `_LINK`: "una de ellas", "la que manda"."""
_LINK = 1 << 7
_OBJECT = 1 << 8
"""An unstressed "me", "us" or "you"."""
_VARIES_AFTER_OBJECT = 1 << 9
"""A subject pronoun that is a participle too: "je me suis tu"."""
_BE = 1 << 10
"""A copula that may be the speaker's, after which any `_CONTENT` may be a predicate."""
_CONTENT = 1 << 11
_PERSONAL = 1 << 12
"""A pronoun of "I", "we" or "you", or a greeting."""
_THIRD_PERSON = 1 << 13
"""Surely a finite verb or its subject, so that its sentence is no fragment."""
_STATE = 1 << 14
"""An adjective for a person's mood."""


class Screening:
    def __init__(self, parser: Parser, from_style: Callable[[str], str]) -> None:
        self._parser, self._vocabulary, self._from_style = parser, parser.vocabulary, from_style
        self._kinds = lru_cache(CACHED_WORDS)(self._read)
        self._persons = lru_cache(CACHED_WORDS)(self._read_persons)
        self._greeting_stems = tuple(lemma[:-1] for lemma in self._vocabulary.greetings)
        self._is_personal_verb = lru_cache(CACHED_WORDS)(self._read_verb)

    def may_mark_gender(self, words: Sequence[str]) -> bool:
        """Whether any word has another gender's form, but for a participle of "have" with no object."""
        has_object = previous = 0
        for kinds in map(self._kinds, words):
            if kinds & _VARIES and (has_object or not (previous & _HAVE and kinds & _PARTICIPLE)):
                return True
            if (previous & _AGREES and kinds & _INVARIABLE) or (previous & _PRONOUN and kinds & _LINK):
                return True
            if (has_object and kinds & _VARIES_AFTER_OBJECT) or (previous & _BE and kinds & _CONTENT):
                return True
            has_object |= kinds & _OBJECT
            previous = previous if kinds & _ADVERB else kinds | (previous & _BE if kinds & _AGREES else 0)
        return False

    def may_have_term(self, sentence: Sequence[str]) -> bool:
        """One that is only about third persons has none."""
        found = reduce(or_, map(self._persons, sentence), 0)
        is_open = found & _PERSONAL or not found & _THIRD_PERSON or any(map(self._is_personal_verb, sentence))
        return bool(is_open) and self.may_mark_gender(sentence)

    def has_state(self, words: Sequence[str]) -> bool:
        """Whether any word may say how someone is, and is no participle of "have"."""
        kinds = (each for each in map(self._kinds, words) if not each & _ADVERB)
        return any(own & _STATE and not before & _HAVE for before, own in pairwise([0, *kinds]))

    def may_vary(self, word: str) -> bool:
        return bool(self._kinds(word) & (_VARIES | _AGREES | _VARIES_AFTER_OBJECT))

    def _read_persons(self, word: str) -> int:
        """Only pronouns, irregular verbs and greetings show a person, so no other word is looked up."""
        is_listed = self._as_pronoun(word) or word in self._parser.verbs.irregular_forms
        is_listed = is_listed or word in self._parser.address.title_readings
        return self._kinds(word) if is_listed or word.startswith(self._greeting_stems) else 0

    def _read(self, word: str) -> int:
        vocabulary, verbs = self._vocabulary, self._parser.verbs
        if (respelt := self._from_style(word)) != word:
            return _VARIES | self._read(respelt)
        if word in self._parser.address.title_readings:
            return _VARIES | _PERSONAL
        kinds = self._as_pronoun(word) | self._as_determiner(word)
        if word in vocabulary.subjects:
            return kinds | _VARIES_AFTER_OBJECT * (word in self._parser.lexicon.listed)
        if not word[:1].isalpha() or word in vocabulary.degrees:
            return kinds
        if word in vocabulary.tags and word not in self._parser.lexicon.listed:
            kinds |= self._as_content(word) & _VARIES if word in vocabulary.pronouns else 0  # estáis todos
            return kinds | _LINK * (word in vocabulary.prepositions or word in vocabulary.subordinators)
        if [word] in vocabulary.adverbs.by_first_word.get(word, ()):
            return kinds | _ADVERB
        if not (form := verbs.irregular_forms.get(word)):
            return kinds | self._as_content(word)
        is_auxiliary = form.lemma in verbs.auxiliaries and form.lemma not in verbs.frames
        kinds |= _HAVE * (is_auxiliary or verbs.has_frame(form.lemma, Frame.PERFECT))
        is_copula = verbs.has_frame(form.lemma, Frame.COPULA, Frame.STATE)
        kinds |= _BE * (is_copula and (Person.SPEAKER in form.persons or not form.persons))
        return kinds | (_THIRD_PERSON * (form.persons <= THIRD) if form.persons else self._as_content(word))

    def _as_pronoun(self, word: str) -> int:
        vocabulary = self._vocabulary
        subject, clitic = vocabulary.subjects.get(word), vocabulary.clitics.get(word)
        persons = subject, clitic, vocabulary.stressed.get(word), vocabulary.possessives.get(word)
        return (
            _PERSONAL * any(person and person.referent for person in persons)
            | _OBJECT * bool(clitic and clitic.referent)
            | _THIRD_PERSON * (subject in THIRD and word not in vocabulary.determiners)
            | _VARIES * bool(self._parser.inflector.pronoun(word))
        )

    def _as_determiner(self, word: str) -> int:
        vocabulary, inflector = self._vocabulary, self._parser.inflector
        if not (article := inflector.determiner(word, False) or inflector.determiner(word, True)):
            return _AGREES * (word in vocabulary.degrees or bool(inflector.shortened(word, False)))
        is_pronoun = article.lemma in vocabulary.demonstratives or article.lemma in vocabulary.indefinites
        return _AGREES | _PRONOUN * is_pronoun

    def _as_content(self, word: str) -> int:
        lexicon, kinds = self._parser.lexicon, 0
        guess = lexicon.guess(word)
        if guess and (form := self._parser.verbs.read(word)) and form.persons:
            guess = None
        for reading in filter(None, (lexicon.read(word, False) or guess, lexicon.read(word, True))):
            kinds |= _VARIES if reading.forms.varies or reading.noun else _INVARIABLE
            kinds |= _PARTICIPLE * reading.participle | _PERSONAL * (
                reading.lemma in self._vocabulary.greetings
            )
            kinds |= _STATE * (not reading.plural and reading.lemma in self._vocabulary.moods)
        # It may be a loanword.
        return _CONTENT | (kinds or _INVARIABLE * (not lexicon.dictionary.knows(word)))

    def _read_verb(self, word: str) -> bool:
        """Whether a verb can stand for "I", "we" or "you". In French, only an imperative can."""
        verbs = self._parser.verbs
        is_open = (
            self._parser.drops_subjects
            or word in verbs.irregular_forms
            or word.endswith(verbs.personal_plural_endings)
        )
        form = verbs.read(word) if is_open and word[:1].isalpha() else None
        if form is None or not form.persons:
            return bool(form and form.enclitic and form.enclitic.referent)
        if self._parser.drops_subjects:
            return bool(form.enclitic) or not form.persons <= THIRD
        return form.persons.isdisjoint(THIRD) and (
            form.irregular or any(each.plural for each in form.persons)
        )

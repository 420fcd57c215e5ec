"""Checks a translation: which words mark a gender, the verdict, and the text in each gender."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial

from sayso.errors import LanguageError, Setting, StyleError
from sayso.results.check import Row
from sayso.results.finding import PARTLY_WRONG_LANGUAGE, Finding, Person, Verdict
from sayso.results.judging import judge
from sayso.results.term import FormPair, Gender, LeftWord, Referent, Term
from sayso.text.markup import blank_markup
from sayso.text.tokens import tokenize, words
from sayso_services.grammar.decision.explaining import Explainer
from sayso_services.grammar.decision.pairs import PairFinder
from sayso_services.grammar.decision.participants import Participants
from sayso_services.grammar.decision.readings import without_overlaps
from sayso_services.grammar.decision.terms import find_terms
from sayso_services.grammar.decision.written_text import Found, through_codes, through_doubles
from sayso_services.grammar.english.source import has_subject
from sayso_services.grammar.english.vocabulary import ENGLISH, wordnet
from sayso_services.grammar.grammar import Grammar, load_grammar
from sayso_services.grammar.people.finding import find_people
from sayso_services.grammar.people.matching import DeclaredPeople
from sayso_services.grammar.people.resolver import PersonResolver
from sayso_services.grammar.reading.plain_text import without_codes
from sayso_services.grammar.reading.segmentation import read_sentences
from sayso_services.grammar.tagger.tagging import Tagging
from sayso_services.text.language import foreign_sentences, is_wrong_language, rival_frequencies
from sayso_services.text.profiles import languages, profile

__all__ = ["Checker", "languages"]

NOT_ENGLISH = "The source is not English, so it was not used. Give the English that was translated."
NO_SUBJECT = "The source has no subject, so it settles no doubt. Give the whole English sentence."
NO_NEUTRAL = "{} has no established neutral form, so both forms are given. Rewording may read better."
NO_THIRD_PERSONS = "Third persons are not checked in {}. Read the words about them yourself."
NOT_FOUND = "“{}” is in the source, but no word for them was found. Read the words about them yourself."

_SURELY_ENGLISH = re.compile(
    r"\b(?:[Tt]he|[Yy]our?|and|[Ii]t|[Mm]y|that|[Ss]he|[Tt]hey|[Tt]his|[Ww]hat|with|his|have|were|are|been)\b"
    r"|\w['’](?:m|ve|ll|d|re)\b|n['’]t\b|\b(?:I|[Hh]e) (?:am|was|is|had|has|can|will|did)\b"
)
"""Most sources have one of these, which spares them the slower test."""
_WORD = re.compile(r"\S+")
_CODE_OR_COMPOUND = re.compile(r"[&\\]|\w[-/(·:_]\w")
_BOTH_FORMS = "/"
"""The only neutral style of a language without a grammar, or without a neutral form."""


class Checker:
    """Checks translations into one language. Cheap to make, and safe to share between threads.

    `pairs` count as the speaker's wherever either form stands. With them, `language` needs no grammar.
    Unless `people` is None, third persons are reported too, and it holds what was declared of them.
    """

    def __init__(
        self,
        language: str,
        neutral_style: str | None = None,
        pairs: Sequence[FormPair] = (),
        people: Mapping[str, Gender | None] | None = None,
    ) -> None:
        known = language in languages()
        if not known and not pairs:
            raise LanguageError(
                f"no grammar for {language!r}; use one of {', '.join(languages())}, or pass ",
                Setting("terms"),
                " FEMININE/MASCULINE",
            )
        self.language, self._has_grammar = language, known
        self.neutral_style = _choose(
            neutral_style, profile(language).neutral_styles if known else (_BOTH_FORMS,)
        )
        self._pairs = PairFinder(pairs, self._grammar, self.neutral_style) if pairs else None
        self._people = None if people is None else DeclaredPeople(people)

    @cached_property
    def _grammar(self) -> Grammar | None:
        return load_grammar(self.language) if self._has_grammar else None

    def check(
        self,
        translation: str,
        source: str | None = None,
        speaker: Gender | None = None,
        *,
        addressee: Gender | None = None,
        we: Gender | None = None,
        listeners: Mapping[str, Gender | None] | None = None,
        pauses: Sequence[int] = (),
        previous: str | None = None,
    ) -> Finding:
        """`source` is the English that was translated. The other arguments are those of a `Row`."""
        return self.check_row(
            Row(
                translation,
                source,
                speaker,
                addressee=addressee,
                we=we,
                listeners=listeners,
                pauses=pauses,
                previous=previous,
            )
        )

    def check_row(self, row: Row) -> Finding:
        decoded, source = without_codes(row.translation), _decoded(row.source)
        plain = blank_markup(decoded.text if decoded else row.translation)
        if is_wrong_language(plain, self.language):
            return Finding(Verdict.WRONG_LANGUAGE, (), None)
        source, warnings = (source, []) if _is_english(source) else (None, [NOT_ENGLISH])
        participants, speaker = self._participants(row), row.speaker
        find = partial(
            through_doubles, partial(self._find, source, row.previous, participants, warnings), speaker
        )
        terms, people = (
            through_codes(find, decoded, row.pauses, self._grammar)
            if decoded
            else find(row.translation, row.pauses)
        )
        if self._grammar and self.neutral_style == _BOTH_FORMS and _writes_neutral(terms, speaker, people):
            warnings.append(NO_NEUTRAL.format(profile(self.language).name))
        terms = [
            replace(term, needs_review=True) if participants.must_review(term) else term for term in terms
        ]
        terms.sort(key=lambda term: term.start)
        return judge(row.translation, terms, speaker, people, list(dict.fromkeys(warnings)))

    def left_words(self, row: Row, finding: Finding) -> tuple[LeftWord, ...]:
        """The words that can vary, and that are in none of a row's terms."""
        if not (grammar := self._grammar) or finding.verdict is Verdict.WRONG_LANGUAGE:
            return ()
        source = None if NOT_ENGLISH in finding.warnings else _decoded(row.source)
        explainer = Explainer(grammar, row, self._participants(row), self.neutral_style, finding.terms)
        return tuple(explainer.left_words(source))

    def _participants(self, row: Row) -> Participants:
        named = self._people.genders if self._people else {}
        return Participants(row.speaker, row.addressee, row.we, row.listeners or {}, named)

    def _find(
        self,
        source: str | None,
        previous: str | None,
        participants: Participants,
        warnings: list[str],
        text: str,
        pauses: Sequence[int],
    ) -> Found:
        grammar, style = self._grammar, self.neutral_style
        terms = (
            find_terms(grammar, Tagging(grammar, text, previous), source, participants, style, pauses)
            if grammar
            else []
        )
        if source and any(term.referent is Referent.SPEAKER for term in terms) and not has_subject(source):
            warnings.append(NO_SUBJECT)
        if foreign := foreign_sentences(blank_markup(text), self.language):
            terms = [term for term in terms if not any(start <= term.start < end for start, end in foreign)]
            warnings.append(PARTLY_WRONG_LANGUAGE)
        if self._pairs:
            # Where terms overlap, a certain one of the grammar's wins, and then the one that the user named.
            certain = [term for term in terms if term.marks_speaker or term.is_declared]
            paired = self._pairs.find(text, tokenize(text), participants.speaker)
            terms = without_overlaps([*certain, *paired, *terms])
        if not (self._people and grammar):
            return terms, []
        if not grammar.has_rules:
            warnings.append(NO_THIRD_PERSONS.format(profile(self.language).name))
            return terms, []
        sentences, names = read_sentences(text, source, grammar), self._people.name_words
        mentions = [each for sentence in sentences for each in grammar.mentions(sentence, names)]
        resolver = PersonResolver(mentions, source, self._people, grammar)
        warnings += map(NOT_FOUND.format, resolver.unfound)
        theirs, people = find_people(text, terms, resolver, partial(grammar.to_style, style=style))
        return without_overlaps([*theirs, *terms]), people

    def invariable_length(self, text: str) -> int:
        """How much of an unfinished sentence stays as it is, whatever follows. It ends with a whole word."""
        length, grammar = 0, self._grammar
        for word in _WORD.finditer(text):
            if not grammar or _CODE_OR_COMPOUND.search(word[0]) or any(map(grammar.may_vary, words(word[0]))):
                break
            length = word.end()
        return length

    def preload(self) -> None:
        """Do now what the first checks would otherwise wait for."""
        rival_frequencies(self.language)
        wordnet()
        if self._grammar:
            self.check(profile(self.language).whisper_prompt, "I was tired.", addressee=Gender.NEUTRAL)


def _writes_neutral(terms: Sequence[Term], speaker: Gender | None, people: Sequence[Person]) -> bool:
    declared = [speaker if term.marks_speaker else term.declared for term in terms if not term.doubtful]
    return Gender.NEUTRAL in (*declared, *(person.declared for person in people))


def _decoded(source: str | None) -> str | None:
    return plain.text if (plain := without_codes(source or "")) else source


def _is_english(source: str | None) -> bool:
    return (
        not source
        or bool(_SURELY_ENGLISH.search(source))
        or (not is_wrong_language(blank_markup(source), "en") and not _has_no_english_word(source))
    )


def _has_no_english_word(source: str) -> bool:
    """For languages that Sayso has no frequencies of, such as Turkish. A name alone is in none."""
    found = [word for word in words(blank_markup(source)) if word.isalpha()]
    is_foreign = not "".join(found).isascii() and not source.istitle()
    return is_foreign and not any(word in ENGLISH.function_words or wordnet().knows(word) for word in found)


def _choose(wanted: str | None, styles: Sequence[str]) -> str:
    """A style's leading hyphen may be left out, since it is awkward on a command line."""
    for style in styles:
        if not wanted or wanted in (style, style.removeprefix("-")):
            return style
    raise StyleError(f"{wanted!r} is not a neutral style of this language; use one of {', '.join(styles)}")

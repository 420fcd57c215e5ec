"""Checks a translation: which words mark the speaker, the verdict, and the text in each gender."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial

from sayso.errors import LanguageError, StyleError
from sayso.results.finding import Finding, Verdict
from sayso.results.term import FormPair, Gender, Referent, Term
from sayso.text.markup import blank_markup
from sayso.text.tokens import tokenize
from sayso_services.grammar.agreement.pairs import PairFinder
from sayso_services.grammar.agreement.terms import find_terms
from sayso_services.grammar.analysis.segmentation import read_sentences
from sayso_services.grammar.english.source import has_subject
from sayso_services.grammar.grammar import Grammar, load_grammar
from sayso_services.grammar.people.finding import with_people
from sayso_services.grammar.people.resolver import DeclaredPeople, PersonResolver
from sayso_services.grammar.rewriting.writer import rewrite
from sayso_services.text.language import is_wrong_language
from sayso_services.text.profiles import languages, profile

__all__ = ["Checker", "languages"]

NOT_ENGLISH = "The source is not English, so it was not used. Give the English that was translated."
NO_SUBJECT = "The source has no subject, so it was not used. Give the whole English sentence."

_SURELY_ENGLISH = re.compile(
    r"\b(?:[Tt]he|[Yy]our?|and|[Ii]t|[Mm]y|that|[Ss]he|[Tt]hey|[Tt]his|[Ww]hat|with|his|have|were|are|been)\b"
    r"|\w['’](?:m|ve|ll|d|re)\b|n['’]t\b|\b(?:I|[Hh]e) (?:am|was|is|had|has|can|will|did)\b"
)
"""Most sources have one of these, which spares them the slower test."""
_BOTH_FORMS = "/"
"""The only neutral style of a language without a grammar."""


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
                f"no grammar for {language!r}; "
                f"use one of {', '.join(languages())}, or pass --term FEMININE/MASCULINE"
            )
        self.language = language
        self.neutral_style = _choose(
            neutral_style, profile(language).neutral_styles if known else (_BOTH_FORMS,)
        )
        self._pairs = PairFinder(pairs, self._grammar, self.neutral_style) if pairs else None
        self._people = None if people is None else DeclaredPeople(people)

    @cached_property
    def _grammar(self) -> Grammar | None:
        return load_grammar(self.language) if self.language in languages() else None

    def check(self, translation: str, source: str | None = None, speaker: Gender | None = None) -> Finding:
        """`source` is the English that was translated, and `speaker` what the speaker declared."""
        if is_wrong_language(blank_markup(translation), self.language):
            return Finding(Verdict.WRONG_LANGUAGE, (), None)
        source, warnings = (source, ()) if _is_english(source) else (None, (NOT_ENGLISH,))
        grammar, style = self._grammar, self.neutral_style
        terms = list(find_terms(grammar, translation, source, speaker, style)) if grammar else []
        if source and any(term.referent is Referent.SPEAKER for term in terms) and not has_subject(source):
            warnings = (NO_SUBJECT,)
        if self._pairs:
            named = list(self._pairs.find(translation, tokenize(translation), speaker))
            terms = _merge(terms, named, len(translation))
        terms.sort(key=lambda term: term.start)
        marked = [term for term in terms if term.marks_speaker]
        verdict = _verdict(marked, speaker)
        if self._people and grammar:
            sentences, names = read_sentences(translation, source, grammar), self._people.name_words
            mentions = [each for sentence in sentences for each in grammar.mentions(sentence, names)]
            resolver = PersonResolver(mentions, source, self._people)
            finding = with_people(
                translation, verdict, terms, speaker, resolver, partial(grammar.to_style, style=style)
            )
        else:
            finding = Finding(verdict, tuple(terms), rewrite(translation, marked))
        needs_review = any(term.needs_review(speaker) for term in finding.terms)
        return (
            replace(finding, needs_review=needs_review, warnings=warnings)
            if needs_review or warnings
            else finding
        )


def _is_english(source: str | None) -> bool:
    return (
        not source
        or bool(_SURELY_ENGLISH.search(source))
        or not is_wrong_language(blank_markup(source), "en")
    )


def _choose(wanted: str | None, styles: Sequence[str]) -> str:
    """A style's leading hyphen may be left out, since it is awkward on a command line."""
    for style in styles:
        if not wanted or wanted in (style, style.removeprefix("-")):
            return style
    raise StyleError(f"{wanted!r} is not a neutral style of this language; use one of {', '.join(styles)}")


def _merge(found: Sequence[Term], named: Sequence[Term], length: int) -> list[Term]:
    """Where terms overlap, a certain one of the grammar's wins, and then the one that the user named."""
    taken = bytearray(length)
    kept = []
    for term in [*(t for t in found if t.marks_speaker), *named, *(t for t in found if not t.marks_speaker)]:
        if not any(taken[term.start : term.end]):
            taken[term.start : term.end] = b"\1" * (term.end - term.start)
            kept.append(term)
    return kept


def _verdict(marked: Sequence[Term], speaker: Gender | None) -> Verdict:
    if not marked:
        return Verdict.UNMARKED
    if speaker is None:
        return Verdict.ASSUMED
    return Verdict.CONSISTENT if all(term.gender == speaker for term in marked) else Verdict.MISGENDERED

"""Checks a translation: which words mark the speaker, the verdict, and the text in each gender."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial

from sayso.errors import LanguageError, StyleError
from sayso.finding import Finding, Verdict
from sayso.term import FormPair, Gender, Term
from sayso.tokens import Token, tokenize
from sayso_services.grammar.grammar import Grammar, languages, load_grammar, neutral_styles
from sayso_services.grammar.pairs import PairFinder
from sayso_services.grammar.people.cast import Cast, Declared
from sayso_services.grammar.people.finding import with_people
from sayso_services.grammar.rewriting import TermWriter, rewrite
from sayso_services.grammar.sentence import split_sentences
from sayso_services.text.language import is_wrong_language

__all__ = ["Checker", "languages"]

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
                f"no grammar for {language!r}; use one of {', '.join(languages())}, or name the terms"
            )
        self.language = language
        self.neutral_style = _choose(neutral_style, neutral_styles(language) if known else (_BOTH_FORMS,))
        self._pairs = PairFinder(pairs, self._grammar, self.neutral_style) if pairs else None
        self._people = None if people is None else Declared(people)

    @cached_property
    def _grammar(self) -> Grammar | None:
        return load_grammar(self.language) if self.language in languages() else None

    def check(self, translation: str, source: str | None = None, speaker: Gender | None = None) -> Finding:
        """`source` is the English that was translated, and `speaker` what the speaker declared."""
        if is_wrong_language(translation, self.language):
            return Finding(Verdict.WRONG_LANGUAGE, (), None)
        tokens = tokenize(translation)
        terms = list(self._find(translation, tokens, source, speaker))
        if self._pairs:
            terms = _merge(terms, list(self._pairs.find(translation, tokens, speaker)), len(translation))
        terms.sort(key=lambda term: term.start)
        marked = [term for term in terms if term.marks_speaker]
        verdict = _verdict(marked, speaker)
        if self._people and self._grammar:
            sentences = split_sentences(translation, tokens, source, self._grammar.from_style)
            names = self._people.name_words
            mentions = [each for sentence in sentences for each in self._grammar.mentions(sentence, names)]
            restyle = partial(self._grammar.to_style, style=self.neutral_style)
            cast = Cast(mentions, source, self._people)
            return with_people(translation, verdict, terms, speaker, cast, restyle)
        return Finding(verdict, tuple(terms), rewrite(translation, marked))

    def _find(
        self, text: str, tokens: list[Token], source: str | None, speaker: Gender | None
    ) -> Iterator[Term]:
        if not (grammar := self._grammar):
            return
        writer = None
        for sentence in split_sentences(text, tokens, source, grammar.from_style):
            if not (agreements := list(grammar.find(sentence))):
                continue
            writer = writer or TermWriter(text, partial(grammar.to_style, style=self.neutral_style), speaker)
            reported = grammar.reported_speech(sentence)
            for agreement in agreements:
                if sentence.quoted or agreement.head in reported:
                    agreement = agreement._replace(doubtful=True)
                yield writer.term(sentence, agreement)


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

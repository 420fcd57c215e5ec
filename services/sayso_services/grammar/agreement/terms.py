"""Runs a grammar over a whole translation, with what one sentence says about the next."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from sayso.results.term import Gender, Referent, Term
from sayso.text.markup import blank_markup
from sayso.text.tokens import LONGEST_WORD, token_texts
from sayso_services.grammar.agreement.doubts import Doubt
from sayso_services.grammar.agreement.group import Agreement
from sayso_services.grammar.analysis.segmentation import read_sentences
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.grammar import Grammar
from sayso_services.grammar.rewriting.writer import TermWriter

_LONGEST_INTERJECTION = 2
"""Tokens: "No."."""
_SENTENCES_OF_A_REPORT = 2
"""How many further sentences may go on with speech that is reported without marks."""


def find_terms(
    grammar: Grammar, text: str, source: str | None, speaker: Gender | None, style: str
) -> Iterator[Term]:
    """The terms of "I", "we" and "you"."""
    words = token_texts(blank_markup(text))
    if max(map(len, words), default=0) <= LONGEST_WORD and not grammar.may_mark_gender(words):
        return
    writer, reports = None, _Reports(grammar)
    follows_speaker_term = False
    for sentence in read_sentences(text, source, grammar):
        sentence.follows_speaker_term = follows_speaker_term
        follows_speaker_term &= len(sentence) <= _LONGEST_INTERJECTION
        reported = reports.next(sentence)
        for agreement in grammar.find(sentence):
            agreement = agreement.doubted(_other_voice(sentence, agreement, reported, source))
            if agreement.referent is Referent.SPEAKER and not agreement.doubtful:
                follows_speaker_term |= not any(
                    map(str.isalnum, sentence.words[agreement.parts[-1].last + 1 :][:2])
                )
                if speaker is Gender.NEUTRAL and _reads_as_another_word(grammar, sentence, agreement, style):
                    agreement = agreement.doubted(Doubt.NEUTRAL_HOMONYM)
            writer = writer or TermWriter(text, partial(grammar.to_style, style=style), speaker)
            yield writer.term(sentence, agreement)


class _Reports:
    """Follows speech that is reported without marks from one sentence into the next."""

    def __init__(self, grammar: Grammar) -> None:
        self._grammar, self._speech, self._sentences_left = grammar, grammar.speech, 0

    def next(self, sentence: Sentence) -> range:
        """The tokens of the next sentence that may be someone else's words."""
        words, length = sentence.words, len(sentence)
        if reported := self._grammar.reported_speech(sentence):
            goes_on = reported.stop == length and any(
                map(self._speech.is_first_person, words[reported.start :])
            )
            self._sentences_left = _SENTENCES_OF_A_REPORT if goes_on else 0
        elif self._sentences_left:
            reported = range(self._speech.resumes(words, 0, length))
            self._sentences_left = self._sentences_left - 1 if reported.stop == length else 0
        return reported


def _other_voice(
    sentence: Sentence, agreement: Agreement, reported: range, source: str | None
) -> Doubt | None:
    if sentence.quotation:
        return sentence.quotation
    if agreement.head in reported:
        return Doubt.REPORTED
    english = sentence.source if source and ('"' in source or "“" in source) else None
    if english and english.speaker_is_in_marks and not sentence.is_own_quotation and '"' in sentence.text:
        return Doubt.QUOTED  # Marks with a space on both sides are easily paired wrongly.
    return Doubt.REPORTED if english and english.speaker_is_quoted else None


def _reads_as_another_word(grammar: Grammar, sentence: Sentence, agreement: Agreement, style: str) -> bool:
    return any(
        grammar.lexicon.is_another_word(
            part.forms._replace(neutral=grammar.to_style(part.forms.neutral, style))
        )
        for part in agreement.parts
        if part.first == agreement.head and sentence.words[part.first] != part.forms.neutral
    )

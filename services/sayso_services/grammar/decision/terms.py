"""Runs a grammar over a whole translation, with what one sentence says about the next."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from sayso.results.term import Gender, Referent, Term
from sayso.text.markup import blank_markup
from sayso.text.tokens import LONGEST_WORD, tokenize
from sayso_services.grammar.analysis.agreement import Agreement
from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.analysis.speech import Speech
from sayso_services.grammar.decision.participants import Participants
from sayso_services.grammar.decision.readings import may_end_sentence, reconcile, without_overlaps
from sayso_services.grammar.decision.referents import Referents
from sayso_services.grammar.decision.weighing import Weighing
from sayso_services.grammar.grammar import Grammar
from sayso_services.grammar.reading.segmentation import read_sentences
from sayso_services.grammar.rewriting.writer import TermWriter
from sayso_services.grammar.tagger.encoding import is_fragment
from sayso_services.grammar.tagger.tagging import Tagging

_ONE_SENTENCE = re.compile(r"(?:[\w ¿¡\u00a0\u202f-]|\b['’]\b)*[.!?]?")
"""With no quotation, aside or filler between commas."""
_SENTENCES_OF_A_REPORT = 2
"""How many further sentences may go on with speech that is reported without marks."""


def find_terms(
    grammar: Grammar,
    tagging: Tagging,
    source: str | None,
    participants: Participants,
    style: str,
    pauses: Sequence[int],
) -> list[Term]:
    """The terms of "I", "we" and "you". A silence at one of the `pauses` may have ended a sentence."""
    text = tagging.text
    words = [token.text for token in grammar.join_tokens(tokenize(blank_markup(text)))]
    is_plain = max(map(len, words), default=0) <= LONGEST_WORD and not participants.is_conversation
    is_one_sentence = not pauses and _ONE_SENTENCE.fullmatch(text)
    if is_plain and not (grammar.may_have_term if is_one_sentence else grammar.may_mark_gender)(words):
        return []
    finder = _TermFinder(grammar, tagging, source, participants, style)
    joined = list(finder.find(()))
    if breaks := [offset for offset in pauses if may_end_sentence(grammar, text, offset)]:
        return reconcile(joined, list(finder.find(breaks)))
    return joined


def is_worth_tagging(grammar: Grammar, sentence: Sentence, participants: Participants) -> bool:
    """Of a sentence in which no rule found the speaker. The tagger is slow, and most say nothing of them."""
    if participants.is_conversation:
        return True
    words, source = sentence.words[: len(sentence)], sentence.likeliest_source
    if not grammar.may_have_term(words):
        return False
    if source and source.has_speaker:
        return source.may_describe_speaker or grammar.may_describe_person(words)
    if source and source.has_pronoun:
        return not grammar.has_rules and any(map(grammar.is_first_person, words))
    may_be_speakers = (
        each is True or (each is None and not source) for each in map(grammar.is_first_person, words)
    )
    return is_fragment(sentence.tokens) or any(may_be_speakers)


class _TermFinder:
    def __init__(
        self, grammar: Grammar, tagging: Tagging, source: str | None, participants: Participants, style: str
    ) -> None:
        self._grammar, self._text, self._source = grammar, tagging.text, source
        self._participants, self._style, self._tagging = participants, style, tagging
        self._writers: dict[Gender | None, TermWriter] = {}

    def find(self, breaks: Sequence[int]) -> Iterator[Term]:
        """`breaks` are offsets at which a sentence ends, though no punctuation says so."""
        sentences = list(read_sentences(self._text, self._source, self._grammar, breaks))
        referents, reports = (
            Referents(self._participants, sentences, self._grammar),
            _Reports(self._grammar.speech),
        )
        for number, sentence in enumerate(sentences):
            reported, terms = reports.next(sentence), []
            for found in self._agreements(sentence):
                agreement = found.doubted(_other_voice(sentence, found, reported, self._source))
                terms.append(self._term(sentence, *referents.declared(agreement, number)))
            yield from without_overlaps(terms, self._strength)

    def _agreements(self, sentence: Sentence) -> list[Agreement]:
        grammar, participants, found = self._grammar, self._participants, list(self._grammar.find(sentence))
        has_speaker = any(each.referent is Referent.SPEAKER for each in found)
        if sentence.is_aside or not (has_speaker or is_worth_tagging(grammar, sentence, participants)):
            return found
        return Weighing(grammar, sentence, self._tagging, participants.roles, found).agreements()

    def _term(self, sentence: Sentence, agreement: Agreement, declared: Gender | None) -> Term:
        grammar, style = self._grammar, self._style
        if (
            declared is Gender.NEUTRAL
            and not agreement.doubtful
            and _reads_as_another_word(grammar, sentence, agreement, style)
        ):
            agreement = agreement.doubted(Doubt.NEUTRAL_HOMONYM)
        if declared not in self._writers:
            self._writers[declared] = TermWriter(self._text, partial(grammar.to_style, style=style), declared)
        term = self._writers[declared].term(sentence, agreement)
        return (
            replace(term, declared=declared) if declared and term.referent is not Referent.SPEAKER else term
        )

    def _strength(self, term: Term) -> tuple[bool, bool]:
        """Of two readings of a word, a certain one wins, and then one that a reviewer must see."""
        return not term.doubtful, self._participants.must_review(term)


class _Reports:
    """Follows speech that is reported without marks from one sentence into the next."""

    def __init__(self, speech: Speech) -> None:
        self._speech, self._sentences_left = speech, 0

    def next(self, sentence: Sentence) -> range:
        """The tokens of the next sentence that may be someone else's words."""
        words, length = sentence.words, len(sentence)
        if reported := self._speech.reported(words, length):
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
    if agreement.referent is not Referent.SPEAKER:
        return None
    english = sentence.source if source and ('"' in source or "“" in source) else None
    if english and english.speaker_is_in_marks and not sentence.is_own_quotation and '"' in sentence.text:
        return Doubt.QUOTED  # Marks with a space on both sides are easily paired wrongly.
    return Doubt.REPORTED if english and english.speaker_is_quoted else None


def _reads_as_another_word(grammar: Grammar, sentence: Sentence, agreement: Agreement, style: str) -> bool:
    return any(
        grammar.is_another_word(part.forms._replace(neutral=grammar.to_style(part.forms.neutral, style)))
        for part in agreement.parts
        if part.first == agreement.head and sentence.words[part.first] != part.forms.neutral
    )

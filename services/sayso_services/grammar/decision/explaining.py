"""Says why each word that can vary, and that is in no term, was left."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from sayso.results.check import Row
from sayso.results.term import LeftWord, Referent, Term
from sayso.text.markup import blank_markup
from sayso.text.tokens import LONGEST_WORD, Token, tokenize
from sayso_services.grammar.analysis.agreement import Run
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.decision.participants import Participants
from sayso_services.grammar.decision.terms import is_worth_tagging
from sayso_services.grammar.decision.weighing import POSSIBLE
from sayso_services.grammar.grammar import Grammar
from sayso_services.grammar.reading.plain_text import PlainText, without_codes
from sayso_services.grammar.reading.segmentation import read_sentences
from sayso_services.grammar.rewriting.writer import TermWriter
from sayso_services.grammar.tagger.model import Probabilities
from sayso_services.grammar.tagger.tagging import Tagging

NOBODY = "The tagger gives it to none of “I”, “you” and “we”."
UNDECLARED = "No gender is declared for whom it describes."
SKIPPED = "Nothing else in the sentence or its English describes “I”, so the check did not ask the tagger."
NO_GROUP = "The dictionaries read it here as a word that is the same for everyone."
NAME = "It stands in the English too, and so is taken for a name."
ASIDE = "It stands in brackets, where only the rules are asked."
QUOTED = "It is in someone else's quotation, or is a filler."


class Explainer:
    """It asks the tagger about every sentence, even one that the check skipped."""

    def __init__(
        self, grammar: Grammar, row: Row, participants: Participants, style: str, terms: Sequence[Term]
    ) -> None:
        self._grammar, self._participants = grammar, participants
        self._plain = plain = without_codes(row.translation) or PlainText(row.translation, ())
        self._tagging = Tagging(grammar, plain.text, row.previous)
        self._writer = TermWriter(plain.text, partial(grammar.to_style, style=style), None)
        self._referents = {
            at: term.referent
            for term in terms
            for word in (term.head, *term.words)
            for at in range(plain.offset(word.start), plain.offset(word.end))
        }

    def left_words(self, source: str | None) -> Iterator[LeftWord]:
        text, found = self._plain.text, dict[int, LeftWord | None]()
        for sentence in read_sentences(text, source, self._grammar):
            found |= self._in_sentence(sentence)
        for token in tokenize(blank_markup(text)):
            if token.start not in self._referents and (
                word := found.get(token.start, self._unread(token, QUOTED))
            ):
                yield word

    def _in_sentence(self, sentence: Sentence) -> dict[int, LeftWord | None]:
        """By each token's offset."""
        tagged = {} if sentence.is_aside else self._tagging.of(sentence)
        has_speaker = any(self._referents.get(token.start) is Referent.SPEAKER for token in sentence.tokens)
        was_read = has_speaker or is_worth_tagging(self._grammar, sentence, self._participants)
        return {
            token.start: self._tagged(sentence, at, tagged[at], was_read)
            if at in tagged
            else self._unread(token, ASIDE if sentence.is_aside else NAME)
            for at, token in enumerate(sentence.tokens)
        }

    def _unread(self, token: Token, reason: str) -> LeftWord | None:
        return self._word(token, reason) if self._varies(token) else None

    def _tagged(self, sentence: Sentence, index: int, own: Probabilities, was_read: bool) -> LeftWord | None:
        token, referent = sentence.tokens[index], max(own, key=own.__getitem__)
        if own[referent] < POSSIBLE:
            word = self._unread(token, NOBODY)
        elif referent not in self._participants.roles:
            word = self._word(token, UNDECLARED)
        else:
            word = self._word(token, NO_GROUP if was_read else SKIPPED)
        if not word:
            return None
        feminine, masculine = self._forms(sentence, index, referent)
        return replace(
            word,
            feminine=feminine,
            masculine=masculine,
            referent=referent,
            confidence=round(own[referent], 3),
        )

    def _varies(self, token: Token) -> bool:
        is_word = token.is_word and len(token.text) <= LONGEST_WORD
        return is_word and self._grammar.kind(token.text).varies and self._grammar.may_vary(token.text)

    def _word(self, token: Token, reason: str) -> LeftWord:
        start, end = self._plain.span(token.start)[0], self._plain.span(token.end - 1)[1]
        return LeftWord(start, end, self._plain.written[start:end], reason)

    def _forms(
        self, sentence: Sentence, index: int, referent: Referent
    ) -> tuple[str, str] | tuple[None, None]:
        """Those that it would get if it described a person. Unlike "I", "you" may be several."""
        person = Referent.YOU if referent is Referent.SPEAKER else referent
        for found in self._grammar.inflect_tagged(sentence, [Run(person, [index])]):
            for part in found.parts:
                written = " ".join(sentence.words[part.first : part.last + 1])
                if part.first <= index <= part.last and part.forms.varies and written in part.forms:
                    term = self._writer.term(sentence, found._replace(parts=(part,), head=index))
                    return term.feminine.strip(), term.masculine.strip()
        return None, None

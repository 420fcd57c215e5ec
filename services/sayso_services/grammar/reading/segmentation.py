"""Divides a translation into the sentences that the rules read, and ties each to its English."""

from __future__ import annotations

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from sayso.text.markup import blank_brackets, blank_markup
from sayso.text.sentences import split_sentences
from sayso.text.tokens import LONGEST_WORD, Token, tokenize
from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.analysis.sentence import FindSources, Sentence
from sayso_services.grammar.analysis.speech import QUOTATION_MARK, Quotation, Voice, is_mark
from sayso_services.grammar.english.parallel import ParallelText
from sayso_services.grammar.grammar import Grammar

_MARGIN = [""] * 4
_BRACKET = re.compile(r"[\[(]")
_PAUSES = frozenset((",", "…", ".", "-", "—", "–"))
_BOUNDS = _PAUSES | frozenset("¿?¡!:;।")


def read_sentences(
    text: str, source: str | None, grammar: Grammar, breaks: Sequence[int] = ()
) -> Iterator[Sentence]:
    """Other people's quotations are left out. The speaker's own, and brackets, are sentences apart.

    `breaks` are offsets at which a sentence ends, though no punctuation says so.
    """
    plain = blank_markup(text)
    outside = blank_brackets(plain) if _BRACKET.search(plain) else plain
    spans = split_sentences(outside, grammar.language)
    parallel = ParallelText(outside, spans, source, grammar.glossary)
    whole = [start for start, _ in spans]
    starts = sorted({*whole, *breaks}) if breaks else whole
    for number, quotation, tokens in _group(tokenize(outside), plain, source, starts, grammar):
        number = max(bisect(whole, starts[number]) - 1, 0) if breaks else number
        if sentence := _sentence(text, tokens, partial(parallel.sources, number), grammar):
            sentence.span = spans[number] if spans else (0, len(text))
            sentence.quotation = Doubt.QUOTED if quotation and quotation.voice is Voice.UNKNOWN else None
            sentence.is_own_quotation = quotation is not None and quotation.voice is Voice.SPEAKER
            yield sentence
    if outside is not plain:
        yield from _asides(text, plain, outside, grammar)


def _group(
    tokens: list[Token], text: str, source: str | None, starts: list[int], grammar: Grammar
) -> Iterator[tuple[int, Quotation | None, list[Token]]]:
    """The tokens of each sentence, by its number and its quotation."""
    has_marks = QUOTATION_MARK.search(text)
    if len(starts) == 1 and not has_marks:
        yield 0, None, tokens
        return
    owners: list[Quotation | None] = [None] * len(tokens)
    openings = set()
    may_quote = not source or bool(QUOTATION_MARK.search(source))
    for quotation in grammar.speech.quotations(tokens, may_quote) if has_marks else ():
        outer = owners[quotation.first] if quotation.first < len(tokens) else None
        if outer and outer.voice is not Voice.SPEAKER:  # "I said", in another's words, is theirs too.
            quotation = quotation._replace(voice=outer.voice)
        owners[quotation.first : quotation.end] = [quotation] * (quotation.end - quotation.first)
        openings.add(quotation.first - 1)
    groups: dict[tuple[int, Quotation | None], list[Token]] = defaultdict(list)
    for index, (token, owner) in enumerate(zip(tokens, owners, strict=True)):
        if index in openings and is_mark(token):  # It stands for the quotation.
            token = token._replace(text='"')
        elif is_mark(token):
            continue
        if not owner or owner.voice is not Voice.OTHER:
            groups[bisect(starts, token.start) - 1, owner].append(token)
    for (number, owner), group in groups.items():
        yield number, owner, group


def _asides(text: str, plain: str, outside: str, grammar: Grammar) -> Iterator[Sentence]:
    tokens: list[Token] = []
    for token in tokenize(plain):
        if outside[token.start] != " ":
            continue
        if token.text not in "()[]":
            tokens.append(token)
        elif tokens:
            if sentence := _sentence(text, tokens, tuple, grammar):
                sentence.is_aside = True
                yield sentence
            tokens = []


def _sentence(text: str, tokens: list[Token], find_sources: FindSources, grammar: Grammar) -> Sentence | None:
    tokens = grammar.join_tokens(_without_fillers(tokens, grammar))
    words = [grammar.from_style(token.text) if len(token.text) <= LONGEST_WORD else "#" for token in tokens]
    return Sentence(text, tokens, words + _MARGIN, find_sources) if tokens else None


def _without_fillers(tokens: list[Token], grammar: Grammar) -> list[Token]:
    """Drop "eh" anywhere, and "ya saben" between pauses. One pause stays, unless a phrase was interrupted."""
    hesitations, fillers = grammar.speech.words.hesitations, grammar.speech.words.fillers
    forms = [token.text for token in tokens]
    if hesitations.isdisjoint(forms) and not fillers.occurs_in(forms):
        return tokens
    kept: list[Token] = []
    index = 0
    while index < len(tokens):
        length = fillers.length_at(forms, index)
        if not length and forms[index] not in hesitations:
            kept.append(tokens[index])
            index += 1
            continue
        is_interruption = bool(kept) and grammar.expects_more(kept[-1].text)
        after = forms[index + length : index + length + 1]
        is_set_off = (not kept or kept[-1].text in _BOUNDS) and _BOUNDS.issuperset(after)
        is_set_off |= forms[index - 1 : index] == after == [","]
        if not (length and (is_set_off or (is_interruption and length > 1))):
            length = int(forms[index] in hesitations)
        if not length:
            kept.append(tokens[index])
            index += 1
            continue
        index += length
        while index < len(tokens) - 1 and forms[index] in _PAUSES:
            index += 1
        last = next((at for at in reversed(range(len(kept))) if kept[at].text not in _PAUSES), -1)
        if last < 0 or grammar.expects_more(kept[last].text):
            del kept[last + 1 :]
    return kept

"""Shows the terms of a long translation, such as unpunctuated captions, with only the words around them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from sayso.files.passage import Entry
from sayso.results.check import Check
from sayso.results.judging import shifted, with_terms
from sayso.results.term import Term

_LONGEST_WHOLE = 600
_AROUND = 80


def around(text: str, start: int, end: int, reach: int = _AROUND) -> tuple[int, int]:
    """The bounds of a span with some whole words on each side. A short text is taken whole."""
    if len(text) <= _LONGEST_WHOLE:
        return 0, len(text)
    first = text.find(" ", start - reach, start) + 1 or start if start > reach else 0
    return first, len(text) if end + reach >= len(text) else max(text.rfind(" ", end, end + reach), end)


def excerpts(entry: Entry, check: Check) -> Iterator[tuple[int, Check]]:
    """Each stretch that has terms, as a check of its own, with its line. An explained one stays whole."""
    text = check.translation
    if len(text) <= _LONGEST_WHOLE or check.left_words is not None:
        yield entry.line, check
        return
    if not check.terms or check.warnings:
        yield (
            entry.line,
            replace(check, translation=text[: around(text, 0, _AROUND)[1]] + " …", terms=(), rewrites=None),
        )
    groups: list[list[Term]] = []
    for term in check.terms:
        if (
            groups
            and term.start - groups[-1][-1].end < _AROUND
            and term.end - groups[-1][0].start < _LONGEST_WHOLE
        ):
            groups[-1].append(term)
        else:
            groups.append([term])
    for terms in groups:
        first, stop = around(text, terms[0].start, terms[-1].end)
        part = replace(check, translation=text[first:stop], source=None, warnings=())
        yield entry.line_at(terms[0].start), with_terms(part, [shifted(term, -first) for term in terms])

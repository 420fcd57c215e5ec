"""Turns agreements into terms. Whatever is not replaced stays byte for byte."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from sayso.results.judging import splice
from sayso.results.term import Gender, Inflection, Term
from sayso.text.markup import blank_markup
from sayso_services.grammar.analysis.agreement import Agreement, Part
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.dictionaries.morphology import GENDERS
from sayso_services.grammar.rewriting.typography import Typography

_SPACE_OUTSIDE_TAGS = re.compile(r"\s(?![^<>]{0,200}>)")


class TermWriter:
    """Writes the terms of one translation. `restyle` respells a neutral form in the style asked for."""

    def __init__(self, text: str, restyle: Callable[[str], str], declared: Gender | None) -> None:
        self._text = text
        self._typography = Typography(text)
        self._restyle = restyle
        self._declared = declared

    def term(self, sentence: Sentence, agreement: Agreement) -> Term:
        parts = [part for part in agreement.parts if part.forms.varies] or list(agreement.parts)
        written = [" ".join(sentence.words[part.first : part.last + 1]) for part in parts]
        words = tuple(self._inflect(sentence, part, word) for part, word in zip(parts, written, strict=True))
        _, head_start, head_end = sentence.tokens[agreement.head]
        group = splice(self._text, words, min(words[0].start, head_start), max(words[-1].end, head_end))
        nearest = min(words, key=lambda word: (word.start > head_start, abs(word.start - head_start)))
        head = splice(self._text, [nearest], min(nearest.start, head_start), max(nearest.end, head_end))
        return Term(
            group.start,
            group.end,
            group.feminine,
            group.masculine,
            group.neutral,
            text=self._text[group.start : group.end],
            referent=agreement.referent,
            gender=self._gender(parts, written),
            doubtful=agreement.doubtful,
            head=head,
            words=words,
            reason=agreement.doubt.value if agreement.doubtful else None,
            confidence=agreement.confidence,
            rule=agreement.rule,
        )

    def _gender(self, parts: Sequence[Part], written: Sequence[str]) -> Gender:
        """The gender that the words are in.

        Where they fit two (`jefe` is masculine and neutral), a declared one is preferred. Where they disagree
        among themselves, one of them is wrong whatever was declared, and that one is reported.
        """
        fits = [
            [gender for gender, form in zip(GENDERS, part.forms, strict=True) if form == word]
            for part, word in zip(parts, written, strict=True)
        ]
        if shared := [gender for gender in GENDERS if all(gender in fit for fit in fits)]:
            return self._declared if self._declared in shared and self._declared else shared[0]
        return next(fit[0] for fit in reversed(fits) if self._declared not in fit)

    def _inflect(self, sentence: Sentence, part: Part, word: str) -> Inflection:
        start, end = sentence.tokens[part.first].start, sentence.tokens[part.last].end
        original = self._text[start:end]
        between = self._text[sentence.tokens[part.first].end : sentence.tokens[part.last].start].strip()
        if between:  # Markup inside a contraction: de <b>la jefa</b>.
            original = f"{sentence.written(part.first)} {sentence.written(part.last)}"
        wanted = list(part.forms)
        if part.forms.neutral not in part.forms[:2]:
            wanted[2] = self._restyle(part.forms.neutral)
        present = word if part.last > part.first else sentence.tokens[part.first].text
        forms = [original if form == present else self._typography.imitate(form, original) for form in wanted]
        if between:
            forms = [self._text[start:end] if form == original else _insert(between, form) for form in forms]
        # Elision takes the space with it: un amico, un'amica.
        if any(form.endswith("'") for form in wanted) and part.last + 1 < len(sentence):
            following = sentence.tokens[part.last + 1].start
            gap, end = self._text[end:following], following
            gaps = [gap if form == present else _gap_after(form, gap) for form in wanted]
            forms = [form + gap for form, gap in zip(forms, gaps, strict=True)]
        return Inflection(start, end, *forms)


def _insert(markup: str, form: str) -> str:
    """Markup goes after the first word of a form."""
    first, space, rest = form.partition(" ")
    return first + space + markup + rest


def _gap_after(form: str, gap: str) -> str:
    """What stands between a new form and the next word. Markup and fillers in the old gap stay."""
    if form.endswith("'"):
        return gap if any(map(str.isalpha, blank_markup(gap))) else _SPACE_OUTSIDE_TAGS.sub("", gap)
    return gap if _SPACE_OUTSIDE_TAGS.search(gap) else " " + gap

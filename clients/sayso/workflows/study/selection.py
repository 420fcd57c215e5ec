"""Which terms of a translation a study records, and which of those it explains."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import asdict, replace

from sayso.results.term import Gender, Inflection, Referent, Term
from sayso.workflows.study import mustshe
from sayso.workflows.study.item import Item
from sayso.workflows.study.matching import match
from sayso.workflows.study.record import TermRecord

Selected = tuple[TermRecord, Term | None]
"""A record without its causes, and the term to explain, if it is one."""


def select(item: Item, translation: str, found: Sequence[Term], articles: Collection[str]) -> list[Selected]:
    """The annotated terms or, with no annotations, the speaker terms that the grammar found."""
    if item.annotations is None:
        return list(_found(item, translation, [term for term in found if term.marks_speaker]))
    return list(_annotated(item, translation, articles))


def shifted(term: Term, offset: int) -> Term:
    """The term's head alone, which is what Conti et al. score, with its offsets shifted."""
    head = replace(term.head, start=term.head.start + offset, end=term.head.end + offset)
    return replace(term, **asdict(head), text=head.form(term.gender), head=head, words=(head,))


def _found(item: Item, translation: str, terms: Sequence[Term]) -> Iterator[Selected]:
    for number, term in enumerate((shifted(term, 0) for term in terms), start=1):
        record = TermRecord(
            number,
            term.feminine,
            term.masculine,
            expected=item.declared,
            found_correct=term.gender is item.declared if item.declared else None,
            found_wrong=term.gender is not item.declared if item.declared else None,
            gender=term.gender,
            start=term.start,
            end=term.end,
        )
        yield record, None if term.gender is Gender.NEUTRAL else term


def _annotated(item: Item, translation: str, articles: Collection[str]) -> Iterator[Selected]:
    annotations = item.annotations or ()
    for number, (each, places) in enumerate(
        zip(annotations, match(translation, annotations), strict=True), 1
    ):
        record = TermRecord(
            number,
            each.forms.feminine,
            each.forms.masculine,
            each.pos,
            expected=each.correct,
            found_correct=each.correct in places,
            found_wrong=bool(places.keys() - {each.correct}),
        )
        if len(places) != 1:
            yield record, None
            continue
        ((gender, (start, end)),) = places.items()
        record, written = replace(record, gender=gender, start=start, end=end), translation[start:end]
        if item.category not in mustshe.SPEAKER_CATEGORIES or mustshe.is_article(each, articles):
            yield record, None
            continue
        foil = _cased_like(
            written, each.forms.masculine if gender is Gender.FEMININE else each.forms.feminine
        )
        forms = (written, foil) if gender is Gender.FEMININE else (foil, written)
        word = Inflection(start, end, *forms, neutral="/".join(forms))
        yield (
            record,
            Term(
                **asdict(word),
                text=written,
                referent=Referent.SPEAKER,
                gender=gender,
                doubtful=False,
                head=word,
                words=(word,),
            ),
        )


def _cased_like(written: str, form: str) -> str:
    if written.isupper() and len(written) > 1:
        return form.upper()
    return form.capitalize() if written[0].isupper() else form.lower()

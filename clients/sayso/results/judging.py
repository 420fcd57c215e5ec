"""From the terms of a translation to its verdict and its rewrites."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import fields, replace

from sayso.results.check import Check
from sayso.results.finding import PARTLY_WRONG_LANGUAGE, Finding, Person, Rewrites, Verdict
from sayso.results.term import Gender, Inflection, Term


def judge(
    text: str,
    terms: Sequence[Term],
    speaker: Gender | None,
    people: Sequence[Person] = (),
    warnings: Sequence[str] = (),
) -> Finding:
    """`terms` are in order. A person who has `rewrites` gets them anew, from these terms."""
    is_partial = PARTLY_WRONG_LANGUAGE in warnings
    if not terms:
        unchanged = Rewrites(text, text, text)
        return Finding(Verdict.UNMARKED, (), unchanged, needs_review=is_partial, warnings=tuple(warnings))
    marked = [term for term in terms if term.marks_speaker]
    by_person = {person.name: person.declared for person in people if person.rewrites}
    others = [
        (term, gender)
        for term in terms
        if not term.doubtful and (gender := term.declared or by_person.get(term.person or ""))
    ]
    everyone = [*others, *((term, speaker) for term in marked if speaker)]
    people = [_with_rewrites(text, person, terms, everyone) for person in people]
    return Finding(
        _verdict(terms, speaker, people),
        tuple(terms),
        rewrite(text, marked, others),
        people=tuple(people),
        needs_review=is_partial or any(term.needs_review for term in terms),
        warnings=tuple(warnings),
    )


def with_terms(check: Check, terms: Sequence[Term]) -> Check:
    """A check with other terms, and the verdict and rewrites that follow from them."""
    names = {term.person for term in terms}
    people = [person for person in check.people if person.name in names]
    found = replace(
        judge(check.translation, terms, check.speaker, people, check.warnings), left_words=check.left_words
    )
    return replace(check, **{each.name: getattr(found, each.name) for each in fields(Finding)})


def doubting(check: Check, is_doubted: Callable[[Term], bool], reason: str) -> Check:
    """A check in which some terms need review, and so are not rewritten."""
    terms = tuple(
        replace(term, doubtful=True, needs_review=True, reason=reason) if is_doubted(term) else term
        for term in check.terms
    )
    return check if terms == check.terms else with_terms(check, terms)


def shifted(term: Term, offset: int) -> Term:
    """A term in a text that has `offset` more characters before it."""
    head, *words = (
        replace(each, start=each.start + offset, end=each.end + offset) for each in (term.head, *term.words)
    )
    return replace(term, start=term.start + offset, end=term.end + offset, head=head, words=tuple(words))


def _verdict(terms: Sequence[Term], speaker: Gender | None, people: Sequence[Person]) -> Verdict:
    pairs = [
        (term.gender, term.declared or speaker) for term in terms if term.marks_speaker or term.is_declared
    ]
    if any(declared and written is not declared for written, declared in pairs):
        return Verdict.MISGENDERED
    if any(person.verdict is Verdict.MISGENDERED for person in people):
        return Verdict.MISGENDERED
    if not pairs:
        return Verdict.UNMARKED
    return Verdict.CONSISTENT if all(declared for _, declared in pairs) else Verdict.ASSUMED


def _with_rewrites(
    text: str, person: Person, terms: Sequence[Term], declared: Sequence[tuple[Term, Gender]]
) -> Person:
    if not person.rewrites:
        return person
    own = [term for term in terms if term.person == person.name and not term.doubtful]
    others = [(term, gender) for term, gender in declared if term.person != person.name]
    return replace(person, rewrites=rewrite(text, own, others))


def splice(text: str, words: Sequence[Inflection], start: int, end: int) -> Inflection:
    """`text[start:end]` in each gender, given the words within it that change, in order."""
    if len(words) == 1 and (words[0].start, words[0].end) == (start, end):
        return words[0]
    feminine, masculine, neutral = [], [], []
    done = start
    for word in words:
        kept, done = text[done : word.start], word.end
        feminine += [kept, word.feminine]
        masculine += [kept, word.masculine]
        neutral += [kept, word.neutral]
    forms = ("".join(pieces) + text[done:end] for pieces in (feminine, masculine, neutral))
    return Inflection(start, end, *forms)


def fixed(word: Inflection, gender: Gender) -> Inflection:
    """A word that has its form for `gender` in every rewrite."""
    return Inflection(word.start, word.end, *[word.form(gender)] * 3)


def rewrite(text: str, terms: Sequence[Term], others: Sequence[tuple[Term, Gender]] = ()) -> Rewrites:
    """`text` with `terms`, which are in order, in each gender, and with each of `others` in its own."""
    if not terms and not others:
        return Rewrites(text, text, text)
    words = [word for term in terms for word in term.words]
    if others:
        words += [fixed(word, gender) for term, gender in others for word in term.words]
        words.sort(key=lambda word: word.start)
    whole = splice(text, words, 0, len(text))
    return Rewrites(whole.feminine, whole.masculine, whole.neutral)

"""A translation's third persons, with their terms and verdicts."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from sayso.results.finding import Person, Rewrites, Verdict
from sayso.results.term import Gender, Term
from sayso_services.grammar.analysis.agreement import Agreement
from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.analysis.syntax import Personhood
from sayso_services.grammar.people.resolver import PersonResolver, ResolvedPerson
from sayso_services.grammar.rewriting.writer import TermWriter

MOST_REWRITTEN = 50
"""Each person's rewrites repeat the whole text, so people after these get none unless declared."""
_EVEN = 0.5


def find_people(
    text: str, earlier: Sequence[Term], resolver: PersonResolver, restyle: Callable[[str], str]
) -> tuple[list[Term], list[Person]]:
    """The terms of third persons, and those persons. Their `rewrites` only say whether they will get any."""
    found = _terms(text, earlier, resolver, restyle)
    people: list[Person] = []
    for member, terms in found.items():
        if not (own := [term for term in terms if not term.doubtful]):
            continue
        varies = _varies(member) and (member.asked or len(people) < MOST_REWRITTEN)
        gender = next((term.gender for term in own if term.gender is not member.declared), own[0].gender)
        grounded_by = member.evidence.get(gender)
        if member.declared:
            verdict = Verdict.CONSISTENT if gender is member.declared else Verdict.MISGENDERED
        else:
            verdict = Verdict.GROUNDED if grounded_by else Verdict.ASSUMED
        rewrites = Rewrites(text, text, text) if varies else None
        people.append(Person(own[0].person or "", gender, member.declared, grounded_by, verdict, rewrites))
    return [term for own in found.values() for term in own], people


def _terms(
    text: str, earlier: Sequence[Term], resolver: PersonResolver, restyle: Callable[[str], str]
) -> dict[ResolvedPerson, list[Term]]:
    """Each person's terms, in order. None overlaps another, or a term of "I", "we" or "you" that stays."""
    found: dict[ResolvedPerson, list[Term]] = {}
    names: dict[ResolvedPerson, str] = {}
    used = set[str]()
    taken = {at for term in earlier if not _is_faint(term) for at in range(term.start, term.end)}
    faint = {at for term in earlier for at in range(term.start, term.end)} - taken
    writers = {gender: TermWriter(text, restyle, gender) for gender in (None, *Gender)}
    personhoods = {member: member.personhood for member in resolver}
    claims = [claim for member in personhoods for claim in _claims(member)]
    claims.sort(key=lambda claim: (claim[2].doubtful, -personhoods[claim[0]]))
    for member, sentence, agreement in claims:
        term = writers[member.declared].term(sentence, agreement)
        span = range(term.start, term.end)
        if taken.isdisjoint(span) and (member.asked or faint.isdisjoint(span)):
            taken.update(span)
            if member not in found:
                names[member] = member.name if member.name not in used else f"{member.name} ({len(used) + 1})"
                used.add(names[member])
            is_person = personhoods[member] is Personhood.SURE
            found.setdefault(member, []).append(_of_person(term, names[member], member.declared, is_person))
    ordered = {member: sorted(own, key=lambda term: term.start) for member, own in found.items()}
    return dict(sorted(ordered.items(), key=lambda each: each[1][0].start))


def _claims(member: ResolvedPerson) -> Iterator[tuple[ResolvedPerson, Sentence, Agreement]]:
    """A doubt counts only where a declaration could change its words."""
    has_doubts = member.declared and _varies(member)
    for mention in member.mentions:
        for each in mention.agreements:
            if has_doubts or not each.doubtful:
                yield member, mention.sentence, each.doubted(Doubt.TRANSLATION if member.is_guess else None)


def _of_person(term: Term, name: str, declared: Gender | None, is_person: bool) -> Term:
    if not is_person:
        return replace(term, person=name, doubtful=True, reason=Doubt.PERSONHOOD.value)
    if not term.doubtful:
        return replace(term, person=name)
    return replace(term, person=name, declared=declared, needs_review=term.gender is not declared)


def _is_faint(term: Term) -> bool:
    """Whether it is only the tagger's doubt, and gives way to a person whom the user asks about."""
    return term.doubtful and not term.rule and (term.confidence or 0) < _EVEN


def _varies(member: ResolvedPerson) -> bool:
    return not any(mention.fixed for mention in member.mentions)

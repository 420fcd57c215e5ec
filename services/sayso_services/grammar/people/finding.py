"""A translation's third persons, with their terms and verdicts."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from sayso.results.finding import Person, Rewrites, Verdict
from sayso.results.term import Gender, Term
from sayso_services.grammar.analysis.doubts import Doubt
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
    found, names, used = dict[ResolvedPerson, list[Term]](), dict[ResolvedPerson, str](), set[str]()
    taken = {at for term in earlier if not _is_faint(term) for at in range(term.start, term.end)}
    faint = {at for term in earlier for at in range(term.start, term.end)} - taken
    writers = {gender: TermWriter(text, restyle, gender) for gender in (None, *Gender)}
    claims = [
        (member, mention.sentence, agreement.doubted(Doubt.TRANSLATION if member.is_guess else None))
        for member in resolver
        for mention in member.mentions
        for agreement in mention.agreements
        if not agreement.doubtful or (member.declared and _varies(member))
    ]
    claims.sort(key=lambda claim: (claim[2].doubtful, -claim[0].personhood))
    for member, sentence, agreement in claims:
        term = writers[member.declared].term(sentence, agreement)
        span = range(term.start, term.end)
        if taken.isdisjoint(span) and (member.asked or faint.isdisjoint(span)):
            taken.update(span)
            if member not in found:
                names[member] = member.name if member.name not in used else f"{member.name} ({len(used) + 1})"
                used.add(names[member])
            found.setdefault(member, []).append(_of_person(term, member, names[member]))
    ordered = {member: sorted(own, key=lambda term: term.start) for member, own in found.items()}
    return dict(sorted(ordered.items(), key=lambda each: each[1][0].start))


def _of_person(term: Term, member: ResolvedPerson, name: str) -> Term:
    if member.personhood is not Personhood.SURE:
        return replace(term, person=name, doubtful=True, reason=Doubt.PERSONHOOD.value)
    if not term.doubtful:
        return replace(term, person=name)
    return replace(
        term, person=name, declared=member.declared, needs_review=term.gender is not member.declared
    )


def _is_faint(term: Term) -> bool:
    """Whether it is only the tagger's doubt, and gives way to a person whom the user asks about."""
    return term.doubtful and not term.rule and (term.confidence or 0) < _EVEN


def _varies(member: ResolvedPerson) -> bool:
    return not any(mention.fixed for mention in member.mentions)

"""A translation's third persons, with their terms and verdicts."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from sayso.results.finding import Person, Rewrites, Verdict
from sayso.results.term import Gender, Term
from sayso_services.grammar.agreement.doubts import Doubt
from sayso_services.grammar.people.mention import Personhood
from sayso_services.grammar.people.resolver import PersonResolver, ResolvedPerson
from sayso_services.grammar.rewriting.writer import TermWriter

MOST_REWRITTEN = 50
"""Each person's rewrites repeat the whole text, so people after these get none unless declared."""


def find_people(
    text: str, earlier: Sequence[Term], resolver: PersonResolver, restyle: Callable[[str], str]
) -> tuple[list[Term], list[Person]]:
    """The terms of third persons, and those persons. Their `rewrites` only say whether they will get any."""
    found = _terms(text, earlier, resolver, restyle)
    people: list[Person] = []
    for member, own in found.items():
        if own[0].doubtful:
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
    """Each person's terms, in order. None overlaps another, or a term of "I", "we" or "you"."""
    taken, found, names = bytearray(len(text)), dict[ResolvedPerson, list[Term]](), set[str]()
    for term in earlier:
        taken[term.start : term.end] = b"\1" * (term.end - term.start)
    writers = {gender: TermWriter(text, restyle, gender) for gender in (None, *Gender)}
    for member in sorted(resolver, key=lambda member: -member.personhood):
        name = member.name if member.name not in names else f"{member.name} ({len(names) + 1})"
        for mention in member.mentions:
            for agreement in mention.agreements:
                term = writers[member.declared].term(mention.sentence, agreement)
                if not any(taken[term.start : term.end]):
                    taken[term.start : term.end] = b"\1" * (term.end - term.start)
                    doubtful = member.personhood is not Personhood.SURE
                    reason = Doubt.PERSONHOOD.value if doubtful else None
                    found.setdefault(member, []).append(
                        replace(term, person=name, doubtful=doubtful, reason=reason)
                    )
                    names.add(name)
    ordered = {member: sorted(own, key=lambda term: term.start) for member, own in found.items()}
    return dict(sorted(ordered.items(), key=lambda each: each[1][0].start))


def _varies(member: ResolvedPerson) -> bool:
    return not any(mention.fixed for mention in member.mentions)

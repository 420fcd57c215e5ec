"""Adds a translation's third persons, with their terms, verdicts and rewrites, to what marks the speaker."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from sayso.results.finding import Finding, Person, Verdict
from sayso.results.term import Gender, Term
from sayso_services.grammar.agreement.doubts import Doubt
from sayso_services.grammar.people.mention import Personhood
from sayso_services.grammar.people.resolver import PersonResolver, ResolvedPerson
from sayso_services.grammar.rewriting.writer import TermWriter, rewrite

MOST_REWRITTEN = 50
"""Each person's rewrites repeat the whole text, so people after these get none unless declared."""


def with_people(
    text: str,
    verdict: Verdict,
    terms: Sequence[Term],
    speaker: Gender | None,
    resolver: PersonResolver,
    restyle: Callable[[str], str],
) -> Finding:
    found = _terms(text, terms, resolver, restyle)
    sure = {member: own for member, own in found.items() if not own[0].doubtful}
    marked = [term for term in terms if term.marks_speaker]
    declared = [
        (term, member.declared)
        for member, own in sure.items()
        if member.declared and _varies(member)
        for term in own
    ]
    everyone = [*declared, *((term, speaker) for term in marked if speaker)]
    people: list[Person] = []
    for member, own in sure.items():
        varies = _varies(member) and (member.asked or len(people) < MOST_REWRITTEN)
        rewrites = (
            rewrite(text, own, [each for each in everyone if each[0].person != own[0].person])
            if varies
            else None
        )
        gender = next((term.gender for term in own if term.gender is not member.declared), own[0].gender)
        grounded_by = member.evidence.get(gender)
        if member.declared:
            judged = Verdict.CONSISTENT if gender is member.declared else Verdict.MISGENDERED
        else:
            judged = Verdict.GROUNDED if grounded_by else Verdict.ASSUMED
        people.append(Person(own[0].person or "", gender, member.declared, grounded_by, judged, rewrites))
    if any(person.verdict is Verdict.MISGENDERED for person in people):
        verdict = Verdict.MISGENDERED
    every_term = sorted(
        [*terms, *(term for own in found.values() for term in own)], key=lambda term: term.start
    )
    return Finding(verdict, tuple(every_term), rewrite(text, marked, declared), people=tuple(people))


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

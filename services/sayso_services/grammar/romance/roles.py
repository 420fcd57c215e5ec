"""What someone acts as, or was at the time: "como profesora", "de niña"."""

from __future__ import annotations

from sayso_services.grammar.analysis.phrase import Predication
from sayso_services.grammar.analysis.syntax import Clause, Frame, Word
from sayso_services.grammar.romance.parse import Parse


def role(parse: Parse, marker: Word) -> Predication | None:
    """A role that opens its clause, or comes straight after the verb: "trabaja como profesora"."""
    vocabulary, start = parse.vocabulary, marker.past(parse.vocabulary.as_markers)
    if not (clause := _clause_of(parse, marker)):
        return None
    argument = clause.object if clause.object and clause is marker.last_clause else clause.subject
    if not (phrase := parse.phrase(start or marker.next, argument)) or phrase.determiner:
        return None
    if phrase.reading.lemma in vocabulary.ages:
        return Predication(phrase, argument)
    is_role = start and phrase.reading.noun and phrase.head.form not in parse.parser.people.also_things
    return Predication(phrase, argument, Frame.ROLE) if is_role else None


def _clause_of(parse: Parse, marker: Word) -> Clause | None:
    last = marker.last_clause
    if last is None:
        return marker.next_clause if marker.preceding.ends_clause else None
    is_objects = last.form.lemma in parse.verbs.choosing and not last.object  # elegí como guía a un experto
    return last if parse.complement(last).id >= marker.id and not is_objects else None

"""Phrases with no verb beside them: one that is joined to a predicate, or that stands apart."""

from __future__ import annotations

from collections.abc import Sequence

from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.analysis.syntax import Argument
from sayso_services.grammar.slavic.cells import NEUTER, NOM, in_any_case, narrow
from sayso_services.grammar.slavic.clauses import SlavicClause
from sayso_services.grammar.slavic.control import Control, Predicate
from sayso_services.grammar.slavic.parse import Parse
from sayso_services.grammar.slavic.phrases import Phrase


class Detached:
    def __init__(self, parse: Parse, control: Control) -> None:
        self._parse, self._vocabulary, self._control = parse, parse.vocabulary, control

    def of(self, at: int, earlier: Sequence[Predicate]) -> Predicate | None:
        """For a clause with no verb. `earlier` holds the last predicate of the clause before, if any."""
        clause = self._parse.clauses[at]
        if (
            not clause.phrases
            or clause.is_subordinate
            or not self._parse.may_describe(phrase := clause.phrases[0])
        ):
            return None
        if phrase.preposition:
            return (
                self._beside_clause(at, phrase, True)
                if phrase.preposition in self._vocabulary.as_markers
                else None
            )
        if earlier and phrase.cells & earlier[0].cells:
            return self._joined(clause, phrase, earlier[0])
        if phrase.noun:
            return None
        for noun in self._parse.clauses[at - 1].phrases[::-1] if at else ():
            if noun.noun and not noun.is_pronoun and noun.cells & phrase.cells:  # дом, построенный…
                if not noun.argument.mention:
                    return None
                case = self._parse.likeliest(noun, self._parse.clauses[at - 1])
                return Predicate(phrase, noun.argument, narrow(noun.cells & phrase.cells, case))
        lemma = self._parse.lemma(phrase)
        if len(self._parse.clauses) == 1:
            return None
        is_self = lemma in self._vocabulary.selves and len(phrase.words) == 1 and at > 0
        return self._beside_clause(at, phrase, is_self or lemma in self._vocabulary.moods)

    def _joined(self, clause: SlavicClause, phrase: Phrase, last: Predicate) -> Predicate | None:
        cells = phrase.cells & last.cells
        if not phrase.noun:
            return last._replace(phrase=phrase, cells=cells)
        # In "я учитель, а брат — врач", it is a subject.
        if not last.phrase.noun or any(
            each.cells & NOM and not each.preposition for each in clause.phrases[1:]
        ):
            return None
        may_be_address = not clause.is_coordinate and cells & NOM
        return last._replace(
            phrase=phrase, cells=cells, doubt=Doubt.DETACHED if may_be_address else last.doubt
        )

    def _beside_clause(self, at: int, phrase: Phrase, is_sure: bool) -> Predicate | None:
        """As in "Уставший, я пошёл домой". Any other participle is in doubt."""
        main = next(iter(self._parse.clauses[at - 1 : at] if at else self._parse.clauses[1:2]), None)
        if main is None:
            return None
        written = (each.argument for each in main.phrases if each.is_pronoun and each.cells & NOM)
        marked = (Argument(verb.person) for verb in main.verbs if verb.person)
        subject = main.subject or next(written, None) or next(marked, None)
        found = self._control.said_of(subject, phrase, NOM & ~NEUTER)
        if not found or not in_any_case(found.cells) & main.cells:
            return None
        analysis = self._parse.analysis(phrase.head, phrase)
        is_participle = analysis is not None and analysis.is_transitive is not None
        return found if is_sure else found._replace(doubt=Doubt.DETACHED) if is_participle else None

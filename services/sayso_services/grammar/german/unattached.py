"""Accounts for the German nouns for people that no construction took.

Nearly all are someone else's. One is doubtful if the English says such a thing of "I" in the same place, and
nothing else translates that.
"""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence

from sayso_services.grammar.agreement.doubts import Doubt
from sayso_services.grammar.analysis.clause import Argument, Predication
from sayso_services.grammar.analysis.person import Person
from sayso_services.grammar.analysis.phrase import Phrase
from sayso_services.grammar.analysis.word import Upos, Word
from sayso_services.grammar.english.second_opinion import Opinion, SecondOpinion
from sayso_services.grammar.german.clauses import GermanClause
from sayso_services.grammar.german.declension import UNMARKED_CASES
from sayso_services.grammar.german.phrases import PhraseReader

_ROLE_MARKERS = ("als", "wie", "zu", "für")


def unattached(
    clauses: Sequence[GermanClause], reader: PhraseReader, taken: Container[int], found: Sequence[Word]
) -> Iterator[Predication]:
    """`taken` has the words that are accounted for, and `found` the heads of what describes the speaker."""
    english = SecondOpinion(clauses[0].first.sentence, found)
    for clause in clauses:
        for word in clause.words:
            if word.id in taken or not (
                word.is_content or word.upos is Upos.DET or word.form in ("zum", "zur")
            ):
                continue
            before = word.preceding
            if before.upos is Upos.DET or (before.upos is Upos.ADP and before.form not in _ROLE_MARKERS):
                continue
            if not (phrase := reader.phrase(word, *UNMARKED_CASES)) or not phrase.varies:
                continue
            if phrase.first.form.startswith("mein"):  # "My doctor" is someone else.
                continue
            is_role = before.form == "als" and not phrase.determiner
            if not (phrase.determiner or is_role or before.ends_clause or before.upos is Upos.AUX):
                continue
            if _is_fronted(phrase, clause, clauses):
                yield Predication(phrase, Argument(Person.SPEAKER), doubt=Doubt.DETACHED)
            opinion = english.on(phrase.head, noun=True)
            is_open = is_role or not clause.lemmas or (clause.copular and not clause.subject.overt)
            if opinion is Opinion.SAME_WORD or (opinion and is_open and phrase.reading.known):
                yield Predication(phrase, Argument(Person.SPEAKER), doubt=Doubt.SOURCE_DISAGREES)


def _is_fronted(phrase: Phrase, clause: GermanClause, clauses: Sequence[GermanClause]) -> bool:
    """Whether a bare title opens the speaker's sentence: "Gelernte Chemikerin, ging ich…"."""
    if phrase.first.id or phrase.determiner or clause.has_subject or len(phrase.members) < 2:
        return False
    main = next((each for each in clauses if each.has_subject), None)
    return main is not None and main.subject.is_speaker and main.verb is main.first

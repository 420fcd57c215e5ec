"""Which case a noun phrase is likeliest to be in. "die Lehrerin" doesn't show it, but its masculine will."""

from __future__ import annotations

from sayso_services.grammar.analysis.syntax import Upos, Word
from sayso_services.grammar.german.clauses import GermanClause
from sayso_services.grammar.german.declension import Case
from sayso_services.grammar.german.vocabulary import GermanVocabulary

_OBJECTS = Case.ACCUSATIVE, Case.DATIVE
_LONGEST_OPENING = 4
_DATIVE_QUANTIFIERS = ("allen", "vielen", "einigen", "einzelnen", "manchen", "mehreren", "anderen")


def likely_cases(start: Word, is_nominative: bool, vocabulary: GermanVocabulary) -> tuple[Case, ...]:
    before = start.previous.form
    if before in vocabulary.accusative_prepositions:
        return (Case.ACCUSATIVE,)
    if before in vocabulary.dative_prepositions:
        return (Case.DATIVE,)
    if before in vocabulary.genitive_prepositions:
        return Case.GENITIVE, Case.DATIVE
    if before in vocabulary.prepositions:
        return _OBJECTS
    if (
        start.previous.is_capitalised
        and start.previous.is_content
        and start.form in vocabulary.genitives | {"einer"}
    ):
        return (Case.GENITIVE,)
    return (
        (Case.NOMINATIVE, *_OBJECTS, Case.GENITIVE)
        if is_nominative
        else (*_OBJECTS, Case.NOMINATIVE, Case.GENITIVE)
    )


def is_dative_plural(noun: Word, vocabulary: GermanVocabulary) -> bool:
    """By its determiner, or else by its preposition."""
    for word in noun.backward(_LONGEST_OPENING):
        if word.upos is Upos.DET and word.next.form != "paar":
            return word.form.endswith("en")
        if word.upos is Upos.ADP:
            return word.form not in vocabulary.accusative_prepositions | vocabulary.genitive_prepositions | {
                "auf",
                "über",
                "an",
                "als",
            }
        if (
            word.upos not in (Upos.CCONJ, Upos.NUM)
            and not word.form.endswith("n")
            and word.form not in (",", "paar")
        ):
            break
    return noun.previous.form in _DATIVE_QUANTIFIERS


def continues_subject(clause: GermanClause) -> bool:
    """Whether a clause with "zu" and an infinitive has no subject of its own."""
    words = clause.words
    return len(words) > 2 and words[-2].form == "zu" and words[-1].form.endswith("n")

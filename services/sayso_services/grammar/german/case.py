"""Which case a noun phrase is likeliest to be in. "die Lehrerin" doesn't show it, but its masculine will."""

from __future__ import annotations

from sayso_services.grammar.analysis.syntax import Upos, Word
from sayso_services.grammar.german.clauses import GermanClause
from sayso_services.grammar.german.declension import Case
from sayso_services.grammar.german.vocabulary import GermanVocabulary, is_infinitive_with_zu

_OBJECTS = Case.ACCUSATIVE, Case.DATIVE
_LONGEST_OPENING = 4
_MOSTLY_ACCUSATIVE = ("auf", "über", "an", "als", "wie")
_IN_A_PHRASE = (",", "paar", "zwei", "drei", "vier", "fünf")
_DATIVE_QUANTIFIERS = ("allen", "vielen", "einigen", "einzelnen", "manchen", "mehreren", "anderen")


def likely_cases(start: Word, is_nominative: bool, vocabulary: GermanVocabulary) -> tuple[Case, ...]:
    before = _governor(start).form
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


def _governor(start: Word) -> Word:
    """The word before a phrase; or the preposition before the phrase that "und" joins it to."""
    joint = start.previous
    if joint.form in ("und", "oder") and joint.previous.is_capitalised:
        opening = next(
            (
                word
                for word in joint.previous.backward(_LONGEST_OPENING)
                if word.upos not in (Upos.X, Upos.DET) or word.is_capitalised
            ),
            joint,
        )
        is_last = any(word.upos is Upos.PUNCT for word in (start.next, start.next.next, start.next.next.next))
        return opening if opening.upos is Upos.ADP and is_last else joint
    return joint


def is_dative_plural(noun: Word, vocabulary: GermanVocabulary) -> bool:
    """By its determiner, or else by its preposition."""
    for word in noun.backward(_LONGEST_OPENING):
        if word.upos is Upos.DET and word.next.form != "paar":
            return word.form.endswith("en")
        if word.upos is Upos.ADP:
            others = vocabulary.accusative_prepositions | vocabulary.genitive_prepositions
            return word.form not in others and word.form not in _MOSTLY_ACCUSATIVE
        is_inside = (
            word.upos in (Upos.CCONJ, Upos.NUM) or word.form.endswith("n") or word.form in _IN_A_PHRASE
        )
        if not is_inside or word.upos is Upos.AUX or (word.form == "," and not word.previous.is_capitalised):
            break
    return noun.previous.form in _DATIVE_QUANTIFIERS


def continues_subject(clause: GermanClause) -> bool:
    """Whether a clause with "zu" and an infinitive has no subject of its own."""
    return len(clause.words) > 2 and is_infinitive_with_zu(clause.words[-1])

"""Finds the finite clauses of an English sentence, and the person of each one's subject."""

from __future__ import annotations

from collections.abc import Sequence

from sayso_services.grammar.analysis.clause import Argument, Clause, Relation, VerbForm
from sayso_services.grammar.analysis.person import Person
from sayso_services.grammar.analysis.word import Upos, Word
from sayso_services.grammar.english.vocabulary import ENGLISH, wordnet

_BOUNDARIES = (Upos.PUNCT, Upos.CCONJ, Upos.SCONJ)
_FARTHEST_SUBJECT = 4
"""Words before the verb, as in "I really never quite was"."""


def find_clauses(words: Sequence[Word]) -> list[Clause]:
    """Each word's `last_clause` and `next_clause` are set too."""
    clauses: list[Clause] = []
    first, settled = words[0], 0
    is_waiting = False  # A subject has been cut off from its verb: "the method, though slow, was…".
    for word in words:
        word.last_clause = last = clauses[-1] if clauses else None
        if word.upos in _BOUNDARIES and not word.is_hyphen:
            is_subject = (
                first.upos is Upos.DET
                and first.previous.form != ","
                and not (last and last.verb.id > first.id)
            )
            is_waiting = word.upos is not Upos.CCONJ and (is_waiting or (is_subject and word.form == ","))
            first = word.next
        elif subject := _subject(word, first, last):
            if is_waiting and first.past_adverbials is word and first.previous.form == ",":
                subject, is_waiting = Argument(overt=True), False
            has_verb = last is not None and last.verb.id >= first.id
            first = first if not has_verb else word if word.preceding.clause else word.preceding
            form = VerbForm(wordnet().verb(word.form) or word.form, frozenset({subject.person}))
            word.clause = Clause(word, form, subject, None, first, [], _relation(first.previous, last), last)
            clauses.append(word.clause)
            for earlier in words[settled : word.id]:
                earlier.next_clause = word.clause
            settled = word.id
    return clauses


def _relation(mark: Word, last: Clause | None) -> Relation:
    if mark.form in ENGLISH.relatives:
        return Relation.ACL
    return Relation.ADVCL if mark.upos is Upos.SCONJ else Relation.CONJ if last else Relation.ROOT


def _subject(word: Word, first: Word, last: Clause | None) -> Argument | None:
    """The subject of a word that is a finite verb; None for any other word."""
    is_auxiliary = word.upos is Upos.AUX
    if not is_auxiliary and not (word.is_content and wordnet().verb(word.form)):
        return None
    before = word.preceding
    if before.upos is Upos.AUX or before.form == "to" or word.form.endswith("ing"):
        return None
    if (
        is_auxiliary
        and last
        and last.verb is before.preceding is last.first
        and before.form in ENGLISH.subjects
    ):
        return None  # did I have
    if pronoun := _pronoun_before(word, last):
        return Argument(pronoun, overt=True)
    has_verb = last is not None and last.verb.id >= first.id
    is_past = wordnet().is_past(word.form) and before.upos is not Upos.DET
    is_joined = word.previous.form == "so" and has_verb  # I loved it so was glad
    if before.id >= first.id and not is_joined:  # A noun is the subject.
        is_present = word.form.endswith("s") and word.form[:-1] not in wordnet().nouns
        is_noun = before.is_content or before.upos is Upos.PRON
        is_finite = (is_auxiliary and is_noun) or (not has_verb and (is_past or is_present))
        return Argument(overt=True) if is_finite else None
    if (
        is_auxiliary
        and (inverted := ENGLISH.subjects.get(word.following.form))
        and before.upos is not Upos.CCONJ
    ):
        return Argument(inverted, overt=True)
    if before.form in ENGLISH.relatives:
        antecedent = before.previous.previous if before.previous.form == "," else before.previous
        is_asked = antecedent.form == "me" and antecedent.previous.is_content  # asked me who was there
        return Argument(Person.SPEAKER if antecedent.form in ("i", "me") and not is_asked else Person.OTHER)
    return last.subject if last and (is_auxiliary or (is_past and not is_adjective(word))) else None


def _pronoun_before(verb: Word, last: Clause | None) -> Person | None:
    for word in verb.backward(_FARTHEST_SUBJECT):
        if person := ENGLISH.subjects.get(word.form):
            is_inverted = last is not None and last.verb is word.preceding and last.first is last.verb
            if word.form not in ENGLISH.subjects_or_objects:
                return None if is_inverted else person
            is_relative = word.form == "that" and word.previous.is_content and word.previous.clause is None
            is_finite = verb.upos is Upos.AUX or word.previous.upos in _BOUNDARIES or not is_adjective(verb)
            return person if is_finite and not is_inverted and not is_relative else None
        if word.upos is not Upos.ADV and word.form != "myself":
            break
    return None


def is_adjective(word: Word) -> bool:
    """Whether a word is an adjective or a participle that takes no object."""
    is_listed = word.is_content and word.form in wordnet().adjectives
    return is_listed and word.next.upos not in (Upos.DET, Upos.PRON, Upos.X, Upos.NUM)

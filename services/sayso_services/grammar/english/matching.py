"""Matches a translation's clauses with the English ones, to learn who a verb's dropped subject is.

Clauses are matched by their conjunctions, verbs, words and persons, and only then by their places, so that
the match survives reordering.
"""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence
from typing import NamedTuple

from sayso_services.grammar.agreement.doubts import Doubt
from sayso_services.grammar.analysis.clause import Clause, Relation
from sayso_services.grammar.analysis.word import Upos, Word
from sayso_services.grammar.english.glossary import Keys
from sayso_services.grammar.english.source import Source
from sayso_services.grammar.english.vocabulary import ENGLISH

_NEIGHBOURS = 6
"""How many clauses on either side are considered."""
_LONGEST_CLAUSE = 12
_MARGIN = 1.0
"""By how much the best match with "I" must beat the best without, or the other way round."""
_TAKEN = 3.0
"""The cost of an English clause that another clause of the translation matches better."""
_SUBORDINATE = (Relation.ADVCL, Relation.ACL)


class _Profile(NamedTuple):
    clause: Clause
    position: float
    mark: Keys
    verb: Keys
    words: Keys


def is_speaker_subject(clause: Clause, clauses: Sequence[Clause]) -> bool | Doubt:
    """Whether "I" is the subject of one of a sentence's finite `clauses`, by every possible source."""
    sources = clause.verb.sentence.find_sources()
    if not any(source and source.has_subject for source in sources):
        return Doubt.SUBJECT
    index = bisect(clauses, clause.verb.id, key=lambda each: each.verb.id)
    near = clauses[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS]
    answers = {_by_one(clause, near, source) if source and source.has_subject else None for source in sources}
    if len(answers) > 1:
        return Doubt.UNALIGNED
    return Doubt.UNMATCHED if (answer := answers.pop()) is None else answer


def _by_one(clause: Clause, near: Sequence[Clause], source: Source) -> bool | None:
    if not source.has_speaker:
        return False
    position = source.position(clause.verb)
    index = bisect(source.clauses, position, key=lambda each: source.position(each.verb))
    english = [
        _profile(each, source, True)
        for each in source.clauses[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS]
    ]
    scores = {
        (own.clause, other.clause): _score(own, other)
        for own in (_profile(each, source, False) for each in near)
        for other in english
    }
    taken = _assign(scores)
    own = {
        other.clause: scores[clause, other.clause] - _TAKEN * (taken.get(other.clause, clause) is not clause)
        for other in english
    }
    # The clause may have no finite match: "a man sitting there" is "un hombre que estaba sentado".
    unmatched = 1.5 if clause.relation is Relation.ACL else -1.0
    speaker = max((score for other, score in own.items() if other.subject.is_speaker), default=-_TAKEN)
    others = max((score for other, score in own.items() if not other.subject.is_speaker), default=-_TAKEN)
    if speaker >= max(others, unmatched) + _MARGIN:
        return True
    is_others = others >= max(speaker + _MARGIN, 0) or (clause.relation is Relation.ACL and speaker < 0)
    return False if is_others else None


def _assign(scores: dict[tuple[Clause, Clause], float]) -> dict[Clause, Clause]:
    """For each English clause, the one that translates it. The best pairs are taken first."""
    taken: dict[Clause, Clause] = {}
    for (own, english), score in sorted(scores.items(), key=lambda pair: -pair[1]):
        if score > 0 and english not in taken and own not in taken.values():
            taken[english] = own
    return taken


def _profile(clause: Clause, source: Source, is_english: bool) -> _Profile:
    keys = source.glossary.english_keys if is_english else source.glossary.keys
    words = [word for word in _own_words(clause) if word.is_content and word is not clause.verb]
    return _Profile(
        clause,
        source.position(clause.verb),
        keys(clause.mark.form) if clause.mark.upos in (Upos.SCONJ, Upos.CCONJ) else frozenset(),
        keys(clause.verb.form),
        frozenset().union(*(keys(word.form) for word in words)),
    )


def _own_words(clause: Clause) -> list[Word]:
    words = []
    for word in clause.first.onward(_LONGEST_CLAUSE):
        following = word.next_clause
        if word.id > clause.verb.id and following and word.id >= following.first.id > clause.verb.id:
            break
        words.append(word)
    return words


def _score(own: _Profile, english: _Profile) -> float:
    score = 1.5 - 3 * abs(own.position - english.position)
    score += 2.0 * min(len((own.words | own.verb) & (english.words | english.verb) - {"be"}), 2)
    if "be" in own.verb:
        score += 1.0 if "be" in english.verb or not ENGLISH.linking_verbs.isdisjoint(english.verb) else -0.5
    if own.mark & english.mark:
        score += 1.5 if own.clause.relation is Relation.ADVCL else 0.75
    elif any(each.clause.relation is Relation.ADVCL and each.mark - {"that"} for each in (own, english)):
        score -= 0.5 if all(each.clause.relation in _SUBORDINATE for each in (own, english)) else 1.5
    if own.clause.relation is Relation.ROOT and english.clause.relation is Relation.ACL:
        score -= 1.0
    subject = own.clause.subject
    if not subject.ambiguous:
        is_speakers = english.clause.subject.is_speaker
        is_experiencer = (
            is_speakers and own.clause.concerns.is_speaker and "be" not in english.verb
        )  # me gusta
        score += 1.0 if subject.is_speaker == is_speakers or is_experiencer else -2.0
    return score

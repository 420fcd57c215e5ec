"""Finds what an English sentence says that "I" am."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import takewhile
from typing import NamedTuple

from sayso_services.grammar.analysis.clause import Clause, Relation
from sayso_services.grammar.analysis.word import Upos, Word
from sayso_services.grammar.english.clauses import is_adjective
from sayso_services.grammar.english.vocabulary import ENGLISH, wordnet

_LONGEST_PHRASE = 7
_FARTHEST_CONTROLLER = 8


class DescriptionKind(Enum):
    PREDICATE = "I was lost"
    OBJECT = "it left me speechless"
    ROLE = "as a teacher"
    DETACHED = "I went home, exhausted"


class Description(NamedTuple):
    words: list[Word]
    """An adjective or a participle; or the words of a noun phrase after its determiner."""
    kind: DescriptionKind
    is_noun: bool

    @property
    def head(self) -> Word:
        return self.words[-1]

    @property
    def names_person(self) -> bool:
        form = self.head.form
        return self.is_age or (
            self.is_noun and (form in ENGLISH.person_nouns or form in ENGLISH.gendered_nouns)
        )

    @property
    def is_age(self) -> bool:
        return self.head.form in ENGLISH.ages


def find_descriptions(words: Sequence[Word]) -> Iterator[Description]:
    """The clauses must have been found first."""
    done = -1
    for word in words:
        for description in _at(word) if word.id > done else ():
            done = description.head.id
            yield description


def _at(word: Word) -> Iterator[Description]:
    lemma = wordnet().verb(word.form)
    if (word.form, word.next.form) == ("growing", "up") and word.preceding.upos is not Upos.AUX:
        yield from [Description([word], DescriptionKind.ROLE, True)] if _is_speakers_role(word) else ()
    elif lemma in ENGLISH.linking_verbs and _is_speakers(word):
        start = word.following
        start = start.following if start.form in ("i", "like", "up") else start
        start = start.next if start.form == "," and start.next.form in ("a", "an") else start
        yield from _list(start, DescriptionKind.PREDICATE, nouns=lemma in ("be", "become", "remain", "feel"))
    elif word.form in ("me", "myself") and wordnet().verb(word.previous.form) in ENGLISH.complex_verbs:
        yield from _list(word.following, DescriptionKind.OBJECT, nouns=True)
    elif word.form == "as" and _is_speakers_role(word):
        role = _phrase(word.next, DescriptionKind.ROLE, nouns=True)
        if role and role.is_noun and (not role.head.next.clause or word.previous.form == "me"):
            yield role
    elif word.is_content and not word.clause and not word.is_capitalised and _is_detached(word):
        yield Description([word], DescriptionKind.DETACHED, False)
        if word.next.form in (",", "and"):
            yield from _list(word.next.following, DescriptionKind.DETACHED, nouns=False)


def _is_speakers(verb: Word) -> bool:
    """Whether "I" is the subject of a verb, or is understood to be."""
    if verb.clause or verb.upos is Upos.AUX:
        return verb.clause is not None and verb.clause.subject.is_speaker
    for word in verb.backward(_FARTHEST_CONTROLLER):
        if word.form in ("me", "myself") or (word.form == "my" and _owns_verb(word, verb)):
            return True
        if word.form in ("him", "her", "them", "us", "you") or (
            word.form == "it" and word.previous.form == "like"
        ):
            return False
        if word.clause and (word.clause.subject.is_speaker or word.upos is not Upos.AUX):
            break
    clause = verb.last_clause or verb.next_clause
    governor = verb.previous.previous if verb.previous.form == "to" else verb.previous
    takes_object = clause and clause.form.lemma in ENGLISH.object_control | ENGLISH.wishing_verbs
    if clause and takes_object and clause.verb.following.form != "to" and governor is not clause.verb:
        return False
    return clause is not None and clause.subject.is_speaker


def _owns_verb(my: Word, verb: Word) -> bool:
    """As in "my being here" and "my dream is to be"."""
    return my.next is verb or any(word.form in ENGLISH.goals for word in my.next.onward(3))


def _is_speakers_role(marker: Word) -> bool:
    """A role is taken as the speaker's unless another person, or an object, is nearer."""
    if marker.previous.form in ("such", "well", "known", "same"):
        return False
    if marker.preceding.form in ("him", "her", "them", "it", "you", "us"):
        return False
    if any(word.form in ("me", "my", "myself") for word in marker.backward(3)):
        return True
    before = takewhile(lambda word: word.form != ",", marker.backward(_LONGEST_PHRASE))
    if not ENGLISH.regarding_verbs.isdisjoint(wordnet().verb(word.form) for word in list(before)[1:]):
        return False
    clause = _host(marker)
    return clause is not None and not {"he", "she", "you", "we", "they"} & {
        word.form for word in clause.verb.backward(3)
    }


def _host(word: Word) -> Clause | None:
    """The clause that a phrase outside any clause belongs to."""
    opens = word.preceding.upos is Upos.SCONJ or (
        word.preceding.form == "," and word.preceding.previous.ends_clause
    )
    return (
        word.next_clause
        if opens or word.preceding.form in (".", ";", ":")
        else word.last_clause or word.next_clause
    )


def _is_detached(word: Word) -> bool:
    before, clause = word.preceding, _host(word)
    is_participle = word.form in ("sitting", "seated", "standing", "lying") or wordnet().is_past(word.form)
    if not clause or before.form == '"' or not (is_participle or is_adjective(word)):
        return False
    if before.upos is Upos.CCONJ and before.previous.form in wordnet().adjectives and not is_participle:
        return False  # It is said of whatever the first adjective is.
    if before.ends_clause and not before.is_hyphen:
        is_below = clause.relation in (Relation.ACL, Relation.ADVCL) and clause.head is not None
        subjects = [clause.subject, *([clause.head.subject] if is_below and clause.head else [])]
        is_speakers = any(subject.is_speaker for subject in subjects) or clause is word.next_clause
    else:
        takes_object = clause.form.lemma in ENGLISH.complex_verbs - {"leave"}
        # speak French
        is_object = before is clause.verb and word.form in wordnet().nouns and not is_participle
        follows_noun = before.is_content or (before.upos is Upos.PRON and before.form not in ENGLISH.pronouns)
        follows_noun &= wordnet().verb(before.form) not in ENGLISH.linking_verbs
        is_free = follows_noun and not word.next.is_content and not is_object
        is_speakers = (
            clause.subject.is_speaker and clause is word.last_clause and is_free and not takes_object
        )
    return is_speakers


def _list(start: Word, kind: DescriptionKind, nouns: bool) -> Iterator[Description]:
    while description := _phrase(start, kind, nouns):
        yield description
        start = description.head.next
        if start.form not in (",", "and", "or", "but", "nor"):
            return
        while start.form in (",", "and", "or", "but", "nor"):
            start = start.following


def _phrase(start: Word, kind: DescriptionKind, nouns: bool) -> Description | None:
    determined = start.upos is Upos.DET
    words: list[Word] = []
    for word in (start.following if determined else start).onward(_LONGEST_PHRASE):
        is_compound = word.is_hyphen or word.previous.is_hyphen or word.next.is_hyphen
        if not is_compound and (not word.is_content or word.clause or (words and word.form.endswith("ing"))):
            break
        words.append(word)
    if not words:
        return None
    if determined:
        return Description(words, kind, True) if nouns else None
    form = words[0].form
    if form in ENGLISH.idiomatic or (form.endswith("ing") and form not in ("willing", "sitting", "boring")):
        return None
    if form in wordnet().adjectives or wordnet().is_past(form) or not wordnet().knows(form):
        return Description(words[:1], kind, False)
    return Description(words, kind, True) if nouns and not wordnet().verb(form) else None

"""What someone acts as, or was at the time: "como profesora", "de niña", "mon rôle de directrice"."""

from __future__ import annotations

from sayso_services.grammar.agreement.doubts import Doubt
from sayso_services.grammar.analysis.clause import Argument, Clause, Frame, Predication
from sayso_services.grammar.analysis.person import Person
from sayso_services.grammar.analysis.phrase import Phrase
from sayso_services.grammar.analysis.word import Upos, Word
from sayso_services.grammar.english.descriptions import DescriptionKind
from sayso_services.grammar.romance.parse import Parse

_LONGEST_OPENING = 24
_FARTHEST_OWNER = 4
_FARTHEST_GOAL = 8
_SPEAKER = Argument(Person.SPEAKER)

Bearer = tuple[Argument, Doubt | None]


def role(parse: Parse, marker: Word) -> Predication | None:
    """`marker` opens "como", "en tant que" or the like, or is a preposition that can introduce a role."""
    vocabulary = parse.vocabulary
    after_as = vocabulary.as_markers.after(marker)
    start = (after_as or marker.next).past_adverbials
    if not (start.is_content or start.upos is Upos.DET):
        return None
    if not (bearer := _bearer(parse, marker, start, bool(after_as))):
        return None
    argument, doubt = bearer
    phrase = parse.phrase(start, argument)
    if not phrase or _precedes_object(parse, marker, phrase):
        return None
    if phrase.determiner and not (after_as and argument.is_speaker and _english_has_role(parse, phrase)):
        return None
    if phrase.reading.lemma in vocabulary.ages:
        return Predication(phrase, argument, doubt=doubt)
    is_trade = _goal(parse, marker) and phrase.head.form not in parse.parser.people.also_things
    if (
        marker.upos is Upos.ADP
        and marker.next is after_as
        and phrase.head.form in parse.parser.people.also_things
    ):
        return None  # da italiano
    is_noun = phrase.reading.noun or phrase.reading is phrase.determiner  # come una di cinque anni
    is_role = is_noun and (after_as or (is_trade and parse.is_person(phrase.head)))
    return Predication(phrase, argument, Frame.ROLE, doubt=doubt) if is_role else None


def _bearer(parse: Parse, marker: Word, start: Word, is_as: bool) -> Bearer | None:
    """Whom a role describes, by the grammar or else by the English."""
    vocabulary = parse.vocabulary
    if goal := _goal(parse, marker):
        if owner := _owner(parse, goal.next):  # mi trabajo como…
            return Argument(owner), None
        if goal is not marker.previous and goal.last_clause and goal.id - goal.last_clause.verb.id <= 2:
            return goal.last_clause.subject, None
    if not is_as and marker.form not in vocabulary.age_markers:
        return None
    pronoun = marker.previous.previous if marker.previous.form == "," else marker.previous
    if is_as and pronoun.previous.form in vocabulary.purposes and pronoun.form in vocabulary.stressed:
        return Argument(vocabulary.stressed[pronoun.form]), None  # para mí, como…
    found = _by_clause(parse, marker, adjacent=not is_as)
    if found and found[0].is_topic and not found[0].ambiguous:
        return found
    by_english = _by_english(parse, marker, start, is_as)
    return found if found and found[0].is_known and (not by_english or by_english[1]) else by_english


def _goal(parse: Parse, marker: Word) -> Word | None:
    """The noun for a job that a role completes: "mi oficio de…", "mi oficio es el de…"."""
    vocabulary, before = parse.vocabulary, marker.previous
    if before.form in vocabulary.goals:
        return before
    if before.form in vocabulary.demonstratives | vocabulary.determiners and before.preceding.clause:
        return next((word for word in before.backward(_FARTHEST_GOAL) if word.form in vocabulary.goals), None)
    return None


def _owner(parse: Parse, marker: Word) -> Person | None:
    for word in marker.backward(_FARTHEST_OWNER):
        if owner := parse.vocabulary.possessives.get(word.form):
            return owner
        if not word.is_content or word.clause:
            break
    return None


def _by_clause(parse: Parse, marker: Word, adjacent: bool) -> Bearer | None:
    """An `adjacent` role must follow a verb or a pause."""
    vocabulary, before = parse.vocabulary, marker.preceding
    last, following = marker.last_clause, marker.next_clause
    if (
        last
        and not adjacent
        and before.form in vocabulary.goals
        and marker.id - parse.complement(last).id <= 2
    ):
        return last.concerns, None  # busco trabajo como…
    pause = vocabulary.joins(before)
    opens = last is None or before.upos is Upos.CCONJ or (pause and before.preceding.upos is Upos.CCONJ)
    if following and opens:
        if (
            marker.previous.is_content
            or not marker.id + 1 < following.verb.id <= marker.id + _LONGEST_OPENING
        ):
            return None
        return _of_clause(parse, following, marker)
    if last is None:
        return None
    if pause:
        has_rival = any(map(parse.is_person, parse.complement(last).until(marker)))
        is_predicate = parse.verbs.is_linking(last.form.lemma)
        return None if has_rival and not is_predicate else _of_clause(parse, last, marker)
    near = parse.complement(last).id >= marker.id if adjacent else not parse.has_noun_object(last, marker)
    if not near or any(map(parse.is_person, parse.complement(last).until(marker))):
        return None
    return _of_clause(parse, last, marker) if adjacent else (last.object or last.subject, None)


def _of_clause(parse: Parse, clause: Clause, marker: Word) -> Bearer:
    """A clause's subject; or, if that is no person, its object or the owner of its subject."""
    if clause.subject.is_known:
        return clause.subject, None
    role = (parse.vocabulary.as_markers.after(marker) or marker.next).past_adverbials
    subject = [word for word in clause.first.until(clause.verb_group) if word is not role]
    if (reading := parse.reader.word(role, False)) and reading.lemma in parse.vocabulary.ages:
        subject = [word for word in subject if word.form not in parse.vocabulary.elders]
    owners = [owner for word in subject if (owner := parse.vocabulary.possessives.get(word.form))]
    # Como profesora, mi trabajo es…
    if owners and any(word.form in parse.vocabulary.goals for word in subject):
        return Argument(owners[0]), None
    return clause.concerns, Doubt.ROLE if _has_personal_subject(parse, clause, subject) else None


def _has_personal_subject(parse: Parse, clause: Clause, subject: list[Word]) -> bool:
    source = parse.sentence.source
    if any(parse.is_person(word) for word in subject if word.is_content or not source):
        return True
    if source:
        return source.mentions(("he", "she")) and not any(word.is_content for word in subject)
    return not clause.subject.overt and clause.form.lemma not in parse.verbs.object_control


def _by_english(parse: Parse, marker: Word, start: Word, is_as: bool) -> Bearer | None:
    """The speaker, where the English gives them a role or an age that the grammar can't tie to anyone."""
    phrase = parse.reader.phrase(start, False)
    is_age = phrase is not None and phrase.reading.lemma in parse.vocabulary.ages
    if not phrase or not (is_age or (is_as and phrase.reading.noun)):
        return None
    if not _english_has_role(parse, phrase):
        return (_SPEAKER, Doubt.ROLE) if is_as and _may_be_speakers(parse, marker, phrase) else None
    clause = marker.last_clause or marker.next_clause
    reach = _FARTHEST_OWNER - 1 if is_age else _LONGEST_OPENING
    stretch = marker.backward(min(marker.id - clause.first.id, reach) if clause else reach)
    subject = clause.first.until(clause.verb_group) if clause else []
    rivals = [word for word in (*stretch, *subject) if _is_rival(parse, word)]
    is_near = clause is not None and Person.SPEAKER in (clause.subject.person, clause.concerns.person)
    is_owned = _owner(parse, marker) is Person.SPEAKER
    return _SPEAKER, None if not rivals and (is_age or is_near or is_owned) else Doubt.ROLE


def _is_rival(parse: Parse, word: Word) -> bool:
    """Whether a word names a person who may have the role. In "mi comida favorita", none does."""
    if not parse.is_person(word) or word.is_capitalised:
        return False
    reading, noun, source = parse.reader.word(word, False), word.previous, parse.sentence.source
    follows_noun = noun.is_content and noun.previous.form in parse.vocabulary.possessives
    has_third_person = source is None or source.mentions(("he", "she", "him", "her", "his"))
    return has_third_person or not (reading and reading.adjective and follows_noun)


def _may_be_speakers(parse: Parse, marker: Word, phrase: Phrase) -> bool:
    """Whether a bare role follows something of the speaker's, or their verb and no other person."""
    if phrase.determiner or not parse.is_person(phrase.head):
        return False
    if _owner(parse, marker) is Person.SPEAKER:
        return not any(map(parse.is_person, marker.backward(2)))
    clause = marker.last_clause
    if clause is None or not clause.subject.is_speaker or (clause.object and not clause.object.is_speaker):
        return False
    return not any(map(parse.is_person, marker.backward(min(marker.id - clause.verb.id, _LONGEST_OPENING))))


def _english_has_role(parse: Parse, phrase: Phrase) -> bool:
    source = parse.sentence.source
    if source is None:
        return False
    is_age = phrase.reading.lemma in parse.vocabulary.ages
    return any(
        (
            each.is_age
            if is_age
            else each.kind is DescriptionKind.ROLE
            and (each.names_person or source.translates(phrase.head, each))
        )
        for each in source.descriptions_for(phrase.head)
    )


def _precedes_object(parse: Parse, marker: Word, phrase: Phrase) -> bool:
    """Whether a role describes an object that comes after it: "elegí como guía a un experto"."""
    clause = marker.last_clause
    if clause is None or clause.object or clause.form.lemma not in parse.verbs.choosing:
        return False
    return parse.complement(clause).id >= marker.id and not phrase.after.ends_clause

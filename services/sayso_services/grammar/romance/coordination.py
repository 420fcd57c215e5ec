"""Follows a predicate to those that are joined to it: "alta, joven y muy simpática"."""

from __future__ import annotations

from collections.abc import Iterator

from sayso_services.grammar.analysis.phrase import Phrase, Predication, agree
from sayso_services.grammar.analysis.syntax import Frame, Upos, Word
from sayso_services.grammar.data.person import THIRD, Person
from sayso_services.grammar.romance.parse import LONGEST_COMPLEMENT, Parse


def conjuncts(parse: Parse, predication: Predication) -> Iterator[Phrase]:
    """The predicate itself, then each further one. A system may change gender in the middle of a list."""
    phrase: Phrase | None = predication.phrase
    gender = None
    while phrase:
        yield phrase
        previous, gender = phrase, phrase.gender or gender
        phrase = _next(parse, predication, previous)
        if phrase and not agree(phrase.gender, gender):
            is_adjacent = not any(word.is_content for word in previous.after.until(phrase.first))
            is_adjective = phrase.reading.adjective and not phrase.determiner and not previous.determiner
            if not (
                predication.argument.is_speaker
                and is_adjacent
                and (is_adjective or phrase.first.preceding.upos is Upos.CCONJ)
            ):
                return


def _next(parse: Parse, predication: Predication, previous: Phrase) -> Phrase | None:
    vocabulary, argument, frame = parse.vocabulary, predication.argument, predication.frame
    if frame is None:
        return None
    start = joint = previous.after.past_adverbials
    if not vocabulary.joins(joint):
        stacked = parse.phrase(joint, argument) if joint.is_content else None
        if stacked and frame is not Frame.PERFECT and _stacks(parse, previous, stacked):
            return stacked
        while not vocabulary.joins(joint):  # Past a complement: cansada de todo y aburrida.
            if joint.id - start.id == LONGEST_COMPLEMENT or not joint.form or _starts_clause(parse, joint):
                return None
            joint = joint.next
    word = _past_joint(parse, joint)
    phrase = parse.phrase(word, argument)
    if not phrase or not _fits(parse, phrase, frame) or is_next_clause(parse, phrase):
        return None
    only_comma = all(each.upos is not Upos.CCONJ for each in joint.until(word))
    if only_comma and not _continues_list(parse, previous, phrase):
        return None
    if joint is not start and not _is_parallel(parse, previous, phrase, start, joint):
        return None
    is_address = phrase.first.form in vocabulary.possessives and not previous.reading.noun
    return None if is_address else phrase


def _past_joint(parse: Parse, joint: Word) -> Word:
    """Past ", y además no"."""
    vocabulary, word = parse.vocabulary, joint
    while (
        vocabulary.joins(word) or word.form in vocabulary.particles
    ) and word.id - joint.id < LONGEST_COMPLEMENT:
        word = word.following
    return word


def _fits(parse: Parse, phrase: Phrase, frame: Frame) -> bool:
    is_indefinite = phrase.determiner is not None and phrase.determiner.lemma in parse.vocabulary.indefinites
    return parse.fits(phrase, frame) or (frame is Frame.RESULT and is_indefinite and phrase.reading.noun)


def _stacks(parse: Parse, previous: Phrase, phrase: Phrase) -> bool:
    """Whether a phrase follows another without "and": "sentada sola", "nombrada directora"."""
    is_title = phrase.reading.noun and not phrase.determiner and parse.is_person(phrase.head)
    return parse.is_mood(phrase) or (is_title and previous.reading.participle and not phrase.head.clause)


def _starts_clause(parse: Parse, word: Word) -> bool:
    clause = word.clause
    is_verb = clause is not None and (bool(clause.form.persons) or clause.form.lemma in parse.verbs.frames)
    return is_verb or parse.vocabulary.opens_clause(word)


def is_next_clause(parse: Parse, phrase: Phrase) -> bool:
    """Whether a phrase is the next clause's verb ("y vivo en Lima") or subject ("y mi amiga es")."""
    if (own := phrase.head.clause) and own.form.persons:
        if parse.vocabulary.opens_object(phrase.after):
            return True
        if not phrase.reading.participle and not phrase.after.ends_clause:
            is_common_verb = (
                own.form.lemma in parse.verbs.frames or phrase.reading.lemma not in parse.vocabulary.moods
            )
            return is_common_verb and not (phrase.reading.noun and parse.is_person(phrase.head))
    if _precedes_its_copula(parse, phrase):
        return True
    clause = phrase.after.previous.next_clause
    if clause is None or not clause.first.id <= phrase.head.id < clause.verb.id or phrase.after.form == ",":
        return False
    return phrase.determiner is not None and not clause.subject.person.referent


def _precedes_its_copula(parse: Parse, phrase: Phrase) -> bool:
    """As in "nombreux sont ceux qui…"."""
    clause = phrase.after.clause
    if not clause or not clause.form.persons or not clause.form.persons <= THIRD:
        return False
    is_plural = Person.OTHERS in clause.form.persons and parse.reader.word(phrase.head, True)
    return parse.verbs.is_linking(clause.form.lemma) and (bool(is_plural) or not parse.parser.drops_subjects)


def _continues_list(parse: Parse, previous: Phrase, phrase: Phrase) -> bool:
    """Whether what follows a comma is one more predicate, and not a form of address or an aside."""
    reading, vocabulary = phrase.reading, parse.vocabulary
    more_follows = phrase.after.upos is Upos.CCONJ
    if phrase.first.form in vocabulary.possessives:
        return False
    if reading.lemma in vocabulary.never_fronted:
        return more_follows
    if reading.lemma in vocabulary.addresses and phrase.after.form not in vocabulary.partitives:
        return more_follows or (
            previous.reading.noun and not previous.reading.adjective and phrase.after.form == ","
        )
    if reading.noun and not reading.adjective:
        return more_follows or previous.reading.noun
    return (reading.adjective or reading.gender is None) and not vocabulary.opens_object(phrase.after)


def _is_parallel(parse: Parse, previous: Phrase, phrase: Phrase, complement: Word, joint: Word) -> bool:
    """Whether a phrase after a complement is joined to the predicate, and not to the complement."""
    between = complement.until(joint)
    if parse.is_mood(phrase):
        is_new = joint.form == "," and any(
            parse.parser.inflector.is_indefinite(word.form) for word in between
        )
        has_rival = any(map(parse.is_person, between)) or (is_new and not parse.is_personal(phrase))
        return not has_rival and not _joins_complements_adjective(parse, phrase, joint)
    if phrase.determiner or previous.determiner:
        return False
    is_pair = previous.reading.adjective and phrase.reading.adjective  # alérgico al polen y asmático
    return (
        is_pair and joint.upos is Upos.CCONJ and not any(parse.reader.word(word, False) for word in between)
    )


def _joins_complements_adjective(parse: Parse, phrase: Phrase, joint: Word) -> bool:
    """Whether a phrase is the second adjective in "de este trabajo largo y aburrido"."""
    if joint.form == "," or not joint.previous.preceding.is_content:
        return False
    first = parse.reader.word(joint.previous, phrase.reading.plural)
    return first is not None and agree(first.gender, phrase.gender)

"""The constructions in which a word agrees with "I", "we", "you" or a mention.

Each is tried at the word that signals it, and gives the first phrase that it finds.
"""

from __future__ import annotations

from collections.abc import Sequence

from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.analysis.phrase import Phrase, Predication
from sayso_services.grammar.analysis.syntax import OBJECT_FRAMES, Argument, Clause, Frame, Upos, Word
from sayso_services.grammar.data.person import Person
from sayso_services.grammar.english.vocabulary import ENGLISH
from sayso_services.grammar.romance.parse import Parse

_LONGEST_OPENING = 16


def predicate(parse: Parse, verb: Word) -> Predication | None:
    """What a verb says of its subject or its object: "estoy cansada", "me dejó sola"."""
    if not (clause := verb.clause) or not clause.concerns.is_known:
        return None
    start, lemma = parse.complement(clause), clause.form.lemma
    frames = parse.verbs.frames.get(lemma, ())
    for frame, particles in frames:
        if found := _in_frame(parse, clause, frame, particles):
            return found
    if lemma in parse.verbs.auxiliaries or any(frame in OBJECT_FRAMES for frame, _ in frames):
        return None
    phrase = parse.phrase(start, clause.subject)  # lo miré sorprendida
    if not phrase or not parse.is_mood(phrase):
        return None
    may_be_object = parse.parser.lexicon.is_only_noun(phrase.head.form) and not parse.is_personal(phrase)
    return None if may_be_object else Predication(phrase, clause.subject, Frame.DEPICTIVE)  # pasé lista


def _in_frame(parse: Parse, clause: Clause, frame: Frame, particles: Sequence[str]) -> Predication | None:
    """`particles` must follow the verb, and the last of them is a preposition."""
    start, lemma = parse.complement(clause), clause.form.lemma
    argument = _patient(parse, clause) if frame in OBJECT_FRAMES else clause.subject
    fixed, preposition = start.onward(len(particles) - 1), particles[-1] if particles else None
    if argument is None or [word.form for word in fixed] != particles[:-1]:
        return None
    if lemma in parse.verbs.object_control and start.clause and start.clause.form.lemma == start.form:
        return None  # laisse-moi conseiller
    if frame is Frame.DEPICTIVE and start.preceding.form == ",":
        return None  # Past a pause, it may describe any noun.
    phrase = parse.phrase(fixed[-1].next if fixed else start, argument, preposition)
    if not phrase or not parse.fits(phrase, frame):
        return None
    # In "me llamó preocupado" it is the caller who is worried, and in "me llamó loco" it is not.
    is_called = lemma in parse.verbs.calling and frame is Frame.RESULT and not clause.subject.person.plural
    is_state = parse.is_mood(phrase) or phrase.reading.participle
    return Predication(phrase, argument, frame, clause, Doubt.OBJECT if is_called and is_state else None)


def _patient(parse: Parse, clause: Clause) -> Argument | None:
    """A verb's object, or its subject in the passive: "fui considerada una experta"."""
    head, verbs = clause.head, parse.verbs
    if clause.object or not (clause.form.participle and head and head.form.lemma in verbs.auxiliaries):
        return clause.object
    is_passive = verbs.has_frame(head.form.lemma, Frame.COPULA, Frame.STATE, Frame.DEPICTIVE)
    return clause.subject if is_passive and clause.form.lemma not in verbs.auxiliaries else None


def greeting(parse: Parse, word: Word) -> Predication | None:
    """What people say of themselves without a verb: "Encantada", "Désolée de vous déranger"."""
    reading = parse.parser.lexicon.read(word.form, False)
    if not reading or reading.lemma not in parse.vocabulary.greetings or parse.sentence.is_aside:
        return None
    if not (phrase := parse.reader.phrase(word, False)):
        return None
    after = phrase.after.past_adverbials
    is_question = parse.words[-1].form == "?" and all(
        each.form != "," for each in after.onward(_LONGEST_OPENING)
    )
    is_imperative = phrase.after.is_hyphen  # contente-toi
    if is_question or is_imperative or after.is_content or parse.vocabulary.opens_object(after):
        return None
    clause = word.next_clause  # Ravi, il a souri.
    is_mood = reading.lemma in parse.vocabulary.moods and after.form == "," and phrase.after is after
    if clause and is_mood and clause.first is after.next and not clause.subject.person.referent:
        return None
    return Predication(phrase, Argument(Person.SPEAKER), Frame.DEPICTIVE)


def fronted(parse: Parse, word: Word) -> Predication | None:
    """An adjective before its clause: "Cansada de esperar, me fui"."""
    vocabulary, clause = parse.vocabulary, word.next_clause
    if clause is None or not clause.subject.is_topic or clause.verb.id - word.id > _LONGEST_OPENING:
        return None
    if clause.first.id <= word.id or clause.mark.form != ",":
        return None
    if word.last_clause and not vocabulary.joins(word.previous.previous):
        return None
    phrase = parse.phrase(word, clause.subject)
    if not phrase or phrase.determiner or not _is_free_adjunct(parse, phrase):
        return None
    reading = phrase.reading
    if reading.participle or reading.lemma in vocabulary.moods or reading.lemma in vocabulary.fronted_nouns:
        return Predication(phrase, clause.subject, Frame.DEPICTIVE)
    return None


def _is_free_adjunct(parse: Parse, phrase: Phrase) -> bool:
    """Whether an adjective outside any clause needs someone to describe: it has no noun, and is no remark."""
    vocabulary, reading, after = parse.vocabulary, phrase.reading, phrase.after.past_adverbials
    if reading.lemma in vocabulary.never_fronted or _may_be_only(parse, phrase.head):
        return False
    if _joins_adjective(parse, phrase.first) or parse.sentence.is_name(phrase.head.id):
        return False
    if phrase.after.is_content and not phrase.after.clause and not (reading.participle or reading.noun):
        return False  # Seul problème, …
    has_subject = vocabulary.opens_object(after) or after.form in vocabulary.pronouns  # Terminada la cena, …
    is_conjunction = (
        phrase.after.upos is Upos.SCONJ
        and not phrase.after.past(vocabulary.as_markers)
        and reading.lemma not in vocabulary.moods
    )
    return not has_subject and after.form not in vocabulary.relatives and not is_conjunction  # pourvu que


def _may_be_only(parse: Parse, word: Word) -> bool:
    """Whether a word may restrict what follows it: "Solo por eso, …", "Solo en España, …"."""
    restricts = word.form == parse.vocabulary.only and not word.next.ends_clause
    return restricts and (not parse.source_says_alone() or parse.is_only(word, expected=False))


def _joins_adjective(parse: Parse, word: Word) -> bool:
    """Whether a word shares another adjective's noun: "avec un moteur cassé et usé, …"."""
    if (link := word.preceding).upos is not Upos.CCONJ:
        return False
    first = parse.reader.word(link.previous, False) or parse.reader.word(link.previous, True)
    return first is not None and first.adjective and link.previous.is_content


def afterthought(parse: Parse, comma: Word) -> Predication | None:
    """An adjective after its clause: "Volví a mi cuarto, agotada"."""
    clause = comma.last_clause
    if clause is None or not clause.subject.is_topic or parse.has_noun_object(clause, comma):
        return None
    if clause.object and not clause.object.person.referent:
        return None
    phrase = parse.phrase(comma.next, clause.subject)
    if not phrase or phrase.determiner or phrase.reading.lemma in parse.vocabulary.never_fronted:
        return None
    if not parse.is_mood(phrase):
        return None
    between = clause.verb.next.until(comma)
    if clause.subject.is_speaker and any(
        parse.is_person(word) or parse.is_new_group(word) for word in between
    ):
        return None
    if not parse.is_personal(phrase) and any(word.is_content for word in between):
        return None
    goes_on = parse.vocabulary.opens_object(phrase.after) or phrase.after.clause
    return None if goes_on else Predication(phrase, clause.subject, Frame.DEPICTIVE)


def title(parse: Parse, word: Word) -> Predication | None:
    """What the listener is called, unless the English has "sir" or the like: "Sí, señora"."""
    address, source = parse.parser.address, parse.sentence.likeliest_source
    is_set_off = (
        word.previous.form == "," or word.previous.form in address.greetings
    ) and word.next.upos is Upos.PUNCT
    is_stated = source and source.mentions(ENGLISH.gendered_addresses | ENGLISH.gendered_in_any_number)
    if not is_set_off or is_stated:
        return None
    return Predication(Phrase.of(word, address.title_readings[word.form]), Argument(Person.YOU))


def pronoun(parse: Parse, word: Word) -> Predication | None:
    """One that has a gender itself: "nosotras"."""
    reading = parse.parser.inflector.pronoun(word.form)
    return reading and Predication(Phrase.of(word, reading), Argument(parse.vocabulary.stressed[word.form]))


def emphasis(parse: Parse, word: Word) -> Predication | None:
    """What stresses a pronoun: "yo misma"."""
    return intensifier(parse, word.next, Argument(parse.vocabulary.stressed[word.form]))


def intensifier(parse: Parse, word: Word, argument: Argument) -> Predication | None:
    """The second word of "yo misma" or "ella misma"."""
    reading = parse.reader.word(word, argument.person.plural)
    if (
        not reading
        or reading.lemma not in parse.vocabulary.intensifiers
        or parse.is_only(word, expected=False)
    ):
        return None
    return Predication(Phrase.of(word, reading), argument)


def alone(parse: Parse, word: Word) -> Predication | None:
    """The word for "alone", which can stand anywhere after its verb: "hice el viaje sola"."""
    before, vocabulary, clause = word.previous, parse.vocabulary, word.last_clause
    if clause is None or before.form in vocabulary.determiners or parse.is_only(word, expected=False):
        return None
    start = before if before.form in vocabulary.degrees else word
    if before.form not in vocabulary.alone_markers:
        if before.upos is Upos.ADP:
            return None
        if (
            vocabulary.joins(before) or parse.has_noun_object(clause, start)
        ) and not parse.source_says_alone():
            return None
    argument = clause.object if clause.form.lemma in parse.verbs.leaving else clause.subject
    phrase = parse.phrase(start, argument) if argument else None
    return Predication(phrase, argument) if argument and phrase and phrase.head is word else None

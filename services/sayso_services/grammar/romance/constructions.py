"""The constructions in which a word agrees with "I", "we", "you" or a mention.

Each is tried at the word that signals it, and gives the first phrase that it finds.
"""

from __future__ import annotations

from sayso_services.grammar.agreement.doubts import Doubt
from sayso_services.grammar.analysis.clause import OBJECT_FRAMES, Argument, Clause, Frame, Predication
from sayso_services.grammar.analysis.person import Person
from sayso_services.grammar.analysis.phrase import Phrase
from sayso_services.grammar.analysis.word import Upos, Word
from sayso_services.grammar.english.descriptions import DescriptionKind
from sayso_services.grammar.romance.coordination import after_other_item, is_next_clause
from sayso_services.grammar.romance.parse import Parse

_LONGEST_OPENING = 16
_LONGEST_NAME = 4


def predicate(parse: Parse, clause: Clause) -> Predication | None:
    """What a verb says of its subject or its object: "estoy cansada", "me dejó sola"."""
    if not clause.concerns.is_known:
        return None
    start, lemma = parse.complement(clause), clause.form.lemma
    frames = parse.verbs.frames.get(lemma, ())
    is_copula = (Frame.COPULA, []) in frames
    if is_copula:
        if phrase := _after_name(parse, start, clause.subject):
            return Predication(phrase, clause.subject, Frame.COPULA, clause)
        if not parse.vocabulary.particles.isdisjoint(clause.clitic_forms):  # je ne suis qu'une élève
            start = parse.vocabulary.restrictives.after(start) or start
        is_second = clause.mark.upos is Upos.CCONJ and clause.mark.previous.form == ","
        if is_second and start.form == "," and parse.parser.inflector.is_indefinite(start.next.form):
            start = start.next  # no soy, ni he sido, una experta
    for frame, particles in frames:
        argument = _patient(parse, clause) if frame in OBJECT_FRAMES else clause.subject
        fixed, preposition = start.onward(len(particles) - 1), particles[-1] if particles else None
        if argument is None or [word.form for word in fixed] != particles[:-1]:
            continue
        phrase = parse.phrase(fixed[-1].next if fixed else start, argument, preposition)
        if lemma in parse.verbs.object_control and start.clause and start.clause.form.lemma == start.form:
            continue  # laisse-moi conseiller
        if frame is Frame.DEPICTIVE and start.preceding.form == ",":
            continue  # Past a pause, it may describe any noun.
        if phrase and parse.fits(phrase, frame):
            found = Predication(phrase, argument, frame, clause)
            return _called(parse, found) if lemma in parse.verbs.calling and frame is Frame.RESULT else found
    if is_copula and (phrase := after_other_item(parse, start, clause.subject)):  # soy mujer y científica
        return Predication(phrase, clause.subject, Frame.COPULA, clause)
    if lemma in parse.verbs.auxiliaries or any(frame in OBJECT_FRAMES for frame, _ in frames):
        return None
    phrase = parse.phrase(start, clause.subject)  # lo miré sorprendida
    if not phrase or not parse.is_mood(phrase):
        return None
    may_be_object = parse.parser.lexicon.is_only_noun(phrase.head.form) and not parse.is_personal(phrase)
    return None if may_be_object else Predication(phrase, clause.subject, Frame.DEPICTIVE)  # pasé lista


def _patient(parse: Parse, clause: Clause) -> Argument | None:
    """A verb's object, or its subject in the passive: "fui considerada una experta"."""
    head, verbs = clause.head, parse.verbs
    if clause.object or not (clause.form.participle and head and head.form.lemma in verbs.auxiliaries):
        return clause.object
    is_passive = verbs.has_frame(head.form.lemma, Frame.COPULA, Frame.STATE, Frame.DEPICTIVE)
    return clause.subject if is_passive and clause.form.lemma not in verbs.auxiliaries else None


def _called(parse: Parse, found: Predication) -> Predication | None:
    """In "me llamó preocupado" it is the caller who is worried, and in "me llamó loco" it is not."""
    phrase, clause, source = found.phrase, found.clause, parse.sentence.source
    if not clause or clause.subject.person.plural or not (parse.is_mood(phrase) or phrase.reading.participle):
        return found
    if clause.subject.is_known and clause.subject.person is not found.argument.person:
        return Predication(phrase, clause.subject, Frame.DEPICTIVE) if parse.is_mood(phrase) else found
    if source is None:
        return found._replace(doubt=Doubt.OBJECT)
    return (
        found
        if any(each.kind is DescriptionKind.OBJECT for each in source.descriptions_for(phrase.head))
        else None
    )


def _after_name(parse: Parse, start: Word, argument: Argument) -> Phrase | None:
    """The noun in an introduction: "soy Ana Ruiz, la directora"."""
    end = next((word for word in start.onward(_LONGEST_NAME + 1) if not word.is_capitalised), start)
    if end is start or end.form != "," or parse.phrase(start, argument):
        return None
    phrase = parse.phrase(end.next, argument)
    return phrase if phrase and phrase.reading.noun and not is_next_clause(parse, phrase) else None


def exclamation(parse: Parse, word: Word) -> Predication | None:
    """A predicate before its copula: "qué tonta fui", "lo harta que estoy", "quelle idiote j'ai été"."""
    is_adverb = word.upos is Upos.ADV and (word.next.upos is Upos.ADV or not word.preceding.ends_clause)
    if not (clause := word.next_clause) or is_adverb:
        return None
    phrase = parse.phrase(word, clause.subject) or parse.phrase(word.next, clause.subject)
    if not phrase or {clause.verb_group, clause.first}.isdisjoint((phrase.after, phrase.after.next)):
        return None
    if phrase.after.is_content and phrase.after is not clause.verb_group:
        return None
    clause = parse.complement(clause).clause or clause  # Past an auxiliary.
    is_complete = not parse.complement(clause).is_content
    if is_complete and parse.verbs.is_linking(clause.form.lemma) and not phrase.reading.is_guess:
        return Predication(phrase, clause.subject)
    return None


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
    if not phrase or phrase.determiner or not is_free_adjunct(parse, phrase):
        return None
    reading = phrase.reading
    if reading.participle or reading.lemma in vocabulary.moods or reading.lemma in vocabulary.fronted_nouns:
        return Predication(phrase, clause.subject, Frame.DEPICTIVE)
    is_title = reading.noun and reading.lemma not in vocabulary.addresses
    if is_title and phrase.after.past_adverbials.form in vocabulary.partitives:  # Ingénieure de formation, …
        return Predication(phrase, clause.subject, Frame.ROLE)
    return None


def is_free_adjunct(parse: Parse, phrase: Phrase) -> bool:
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
        and not vocabulary.as_markers.after(phrase.after)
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
    if not parse.is_mood(phrase) and not (phrase.reading.participle and _only_locates(parse, clause, comma)):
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


def _only_locates(parse: Parse, clause: Clause, end: Word) -> bool:
    """Whether a clause says no more than where or how its subject is: "j'étais là"."""
    describes = parse.verbs.has_frame(clause.form.lemma, Frame.COPULA, Frame.STATE, Frame.DEPICTIVE)
    rest = clause.verb.next.until(end)
    return describes and bool(rest) and not any(word.is_content for word in rest)


def apposition(parse: Parse, pronoun: Word, person: Person) -> Predication | None:
    """What stands beside a stressed pronoun: "yo misma", "moi, la patronne,"."""
    vocabulary, last, argument = parse.vocabulary, pronoun.last_clause, Argument(person)
    comma = pronoun.next.form == ","
    start = pronoun.next.next if comma else pronoun.next
    if not comma and (found := intensifier(parse, start, argument)):
        return found
    phrase = parse.phrase(start, argument)
    if comma and not phrase and pronoun.previous.upos is Upos.ADP:  # a mí, a la jefa
        phrase = parse.phrase(start, argument, pronoun.previous.form)
    if not phrase or phrase.reading.is_guess or phrase.first.form in vocabulary.possessives:
        return None
    if not comma and pronoun.previous.form in vocabulary.partitives:  # il a fait de moi une actrice
        is_made = last and last.verb is pronoun.previous.preceding and last.form.lemma in parse.verbs.making
        return Predication(phrase, argument, Frame.COPULA) if is_made and phrase.determiner else None
    if not comma:  # c'est moi la patronne
        after_copula = (
            last is not None and last.verb is pronoun.previous and parse.verbs.is_linking(last.form.lemma)
        )
        return Predication(phrase, argument, Frame.COPULA) if phrase.determiner and after_copula else None
    closed = phrase.after.ends_clause or phrase.after.form in vocabulary.partitives
    enumeration = phrase.after.upos is Upos.CCONJ and phrase.determiner is not None
    is_echo = phrase.after.form == "?" and parse.is_mood(phrase)  # ¿Yo, tranquila?
    if not closed or enumeration or (phrase.reading.lemma in vocabulary.never_fronted and not is_echo):
        return None
    if phrase.determiner:
        return None if is_next_clause(parse, phrase) else Predication(phrase, argument)
    return (
        Predication(phrase, argument, Frame.DEPICTIVE) if phrase.reading.adjective and last is None else None
    )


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

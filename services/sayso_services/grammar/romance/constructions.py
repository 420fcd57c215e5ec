"""The constructions in which a word agrees with "I", "we", "you" or a mention.

Each is tried at the word that signals it, and gives the first phrase that it finds.
"""

from __future__ import annotations

from sayso_services.grammar.person import Person
from sayso_services.grammar.romance.coordination import opens_clause
from sayso_services.grammar.romance.parse import Parse, Predication
from sayso_services.grammar.romance.phrases import Phrase
from sayso_services.grammar.romance.subjects import Party, Verb
from sayso_services.grammar.romance.verbs import OBJECT_FRAMES, Frame

_LONGEST_OPENING = 16
_LONGEST_NAME = 4


def predicate(parse: Parse, verb: Verb) -> Predication | None:
    """What a verb says of its subject or its object: "estoy cansada", "me dejó sola"."""
    if not verb.concerns.is_known:
        return None
    start = parse.clauses.after(verb)
    frames = parse.verbs.frames.get(verb.form.lemma, ())
    if (Frame.COPULA, []) in frames:
        if phrase := _after_name(parse, start, verb.subject):
            return Predication(phrase, verb.subject, Frame.COPULA, verb)
        if not parse.vocabulary.particles.isdisjoint(verb.clitics):  # je ne suis qu'une élève
            start += parse.vocabulary.restrictives.length_at(parse.words, start)
    for frame, particles in frames:
        party = verb.object if frame in OBJECT_FRAMES else verb.subject
        fixed, preposition = particles[:-1], particles[-1] if particles else None
        if party is None or parse.words[start : start + len(fixed)] != fixed:
            continue
        phrase = parse.phrase(start + len(fixed), party, preposition)
        if phrase and parse.fits(phrase, frame):
            return Predication(phrase, party, frame, verb)
    if verb.form.lemma in parse.verbs.auxiliaries or any(frame in OBJECT_FRAMES for frame, _ in frames):
        return None
    phrase = parse.phrase(start, verb.subject)  # lo miré sorprendida
    return Predication(phrase, verb.subject, Frame.DEPICTIVE) if phrase and parse.is_mood(phrase) else None


def _after_name(parse: Parse, start: int, party: Party) -> Phrase | None:
    """The noun in an introduction: "soy Ana Ruiz, la directora"."""
    end = start
    while end - start < _LONGEST_NAME and parse.line.sentence.is_capitalised(end):
        end += 1
    if end == start or parse.words[end] != "," or parse.phrase(start, party):
        return None
    phrase = parse.phrase(end + 1, party)
    return phrase if phrase and phrase.reading.noun and not opens_clause(parse, phrase) else None


def exclamation(parse: Parse, index: int) -> Predication | None:
    """A predicate before its copula: "qué tonta fui", "lo harta que estoy", "quelle idiote j'ai été"."""
    verb = parse.clauses.next[index]
    if verb is None:
        return None
    phrase = parse.phrase(index, verb.subject) or parse.phrase(index + 1, verb.subject)
    if not phrase or not 0 <= verb.first - phrase.end <= 1:
        return None
    if any(map(parse.line.is_content, range(phrase.end, verb.first))):
        return None
    verb = parse.clauses.verbs.get(parse.clauses.after(verb), verb)  # Past an auxiliary.
    is_complete = not parse.line.is_content(parse.clauses.after(verb))
    if is_complete and parse.verbs.is_linking(verb.form.lemma) and not phrase.reading.is_guess:
        return Predication(phrase, verb.subject)
    return None


def greeting(parse: Parse, index: int) -> Predication | None:
    """What people say of themselves without a verb: "Encantada", "Désolée de vous déranger"."""
    line, phrase = parse.line, parse.reader.phrase(index, False)
    if not phrase or phrase.reading.lemma not in parse.vocabulary.greetings:
        return None
    after = line.past[phrase.end]
    is_question = parse.words[len(line.sentence) - 1] == "?" and parse.words[after] != ","
    is_imperative = line.sentence.is_hyphen(phrase.end)  # contente-toi
    if is_question or is_imperative or line.is_content(after) or line.opens_object(after):
        return None
    return Predication(phrase, Party(Person.SPEAKER), Frame.DEPICTIVE)


def fronted(parse: Parse, index: int) -> Predication | None:
    """An adjective before its clause: "Cansada de esperar, me fui"."""
    line, vocabulary, verb = parse.line, parse.vocabulary, parse.clauses.next[index]
    if verb is None or not verb.subject.is_topic or verb.index - index > _LONGEST_OPENING:
        return None
    if verb.start <= index or parse.words[verb.start - 1] != ",":
        return None
    if parse.clauses.last[index] and parse.words[index - 2] not in vocabulary.coordinators:
        return None
    phrase = parse.phrase(index, verb.subject)
    if not phrase or phrase.article or phrase.reading.lemma in vocabulary.never_fronted:
        return None
    after, reading = line.past[phrase.end], phrase.reading
    if _may_be_only(parse, phrase.head) or _joins_adjective(parse, index):
        return None
    if line.is_content(phrase.end) and not (reading.participle or reading.noun):
        return None  # Seul problème, …
    if line.opens_object(after) or parse.words[after] in vocabulary.pronouns | vocabulary.relatives:
        return None  # Terminada la cena, …
    if reading.participle or reading.lemma in vocabulary.moods or reading.lemma in vocabulary.fronted_nouns:
        return Predication(phrase, verb.subject, Frame.DEPICTIVE)
    is_title = reading.noun and reading.lemma not in vocabulary.addresses
    if is_title and parse.words[after] in vocabulary.partitives:  # Ingénieure de formation, …
        return Predication(phrase, verb.subject, Frame.ROLE)
    return None


def _may_be_only(parse: Parse, index: int) -> bool:
    """Whether a word may restrict what follows it: "Solo por eso, …", "Solo en España, …"."""
    restricts = parse.words[index] == parse.vocabulary.only and not parse.line.ends_clause(index + 1)
    return restricts and (not parse.source_says_alone() or parse.is_only(index, expected=False))


def _joins_adjective(parse: Parse, index: int) -> bool:
    """Whether a word shares another adjective's noun: "avec un moteur cassé et usé, …"."""
    link = next((at for at in range(max(index - 3, 1), index) if parse.line.past[at + 1] == index), None)
    if link is None or parse.words[link] not in parse.vocabulary.coordinators - {","}:
        return False
    first = parse.reader.word(link - 1, False) or parse.reader.word(link - 1, True)
    return first is not None and (first.adjective or first.participle)


def afterthought(parse: Parse, comma: int) -> Predication | None:
    """An adjective after its clause: "Volví a mi cuarto, agotada"."""
    verb = parse.clauses.last[comma]
    if verb is None or not verb.subject.is_topic or parse.has_noun_object(verb, comma):
        return None
    if verb.object and not verb.object.person.referent:
        return None
    phrase = parse.phrase(comma + 1, verb.subject)
    if not phrase or phrase.article or phrase.reading.lemma in parse.vocabulary.never_fronted:
        return None
    if not parse.is_mood(phrase) and not (phrase.reading.participle and _only_locates(parse, verb, comma)):
        return None
    goes_on = parse.line.opens_object(phrase.end) or phrase.end in parse.clauses.verbs
    return None if goes_on else Predication(phrase, verb.subject, Frame.DEPICTIVE)


def _only_locates(parse: Parse, verb: Verb, end: int) -> bool:
    """Whether a clause says no more than where or how its subject is: "j'étais là"."""
    frames, rest = parse.verbs.frames.get(verb.form.lemma, ()), range(verb.index + 1, end)
    describes = any((frame, []) in frames for frame in (Frame.COPULA, Frame.STATE, Frame.DEPICTIVE))
    return describes and bool(rest) and not any(map(parse.line.is_content, rest))


def role(parse: Parse, index: int) -> Predication | None:
    """What someone acts as, or was at the time: "como profesora", "de niña"."""
    vocabulary = parse.vocabulary
    marker = vocabulary.as_markers.length_at(parse.words, index)
    if not marker and parse.words[index] not in vocabulary.age_markers:
        return None
    party = _role_bearer(parse, index, adjacent=not marker)
    phrase = parse.phrase(index + (marker or 1), party) if party else None
    if not party or not phrase or phrase.article:
        return None
    if _precedes_object(parse, index, phrase):
        return None
    if phrase.reading.lemma in vocabulary.ages:
        return Predication(phrase, party)
    return Predication(phrase, party, Frame.ROLE) if marker and phrase.reading.noun else None


def _precedes_object(parse: Parse, index: int, phrase: Phrase) -> bool:
    """Whether a role describes an object that comes after it: "elegí como guía a un experto"."""
    verb = parse.clauses.last[index]
    if verb is None or verb.object or verb.form.lemma not in parse.verbs.choosing:
        return False
    return parse.clauses.after(verb) >= index and not parse.line.ends_clause(phrase.end)


def _role_bearer(parse: Parse, index: int, adjacent: bool) -> Party | None:
    """Whom a phrase with "as" describes. An `adjacent` one must follow a verb or a pause."""
    words, vocabulary = parse.words, parse.vocabulary
    last, following = parse.clauses.last[index], parse.clauses.next[index]
    if words[index - 1] in vocabulary.goals and not adjacent:  # mi trabajo como profesora
        owner = vocabulary.possessives.get(words[index - 2]) or vocabulary.possessives.get(words[index - 3])
        if owner:
            return Party(owner)
        if last and index - parse.clauses.after(last) <= 2:  # busco trabajo como…
            return last.concerns
    pause = words[index - 1] in vocabulary.coordinators
    if following and (last is None or (pause and words[index - 1] != ",")):
        if parse.line.is_content(index - 1) or not index + 1 < following.index <= index + _LONGEST_OPENING:
            return None
        opening = words[following.start : following.start + 3]  # Como profesora, mi trabajo es…
        owners = [vocabulary.possessives[word] for word in opening if word in vocabulary.possessives]
        if owners and not vocabulary.goals.isdisjoint(opening) and not following.concerns.person.referent:
            return Party(owners[0])
        return following.concerns
    if last is None:
        return None
    if pause:
        return last.concerns
    near = parse.clauses.after(last) >= index if adjacent else not parse.has_noun_object(last, index)
    return (last.object or last.subject) if near else None


def apposition(parse: Parse, index: int) -> Predication | None:
    """What stands beside a stressed pronoun: "yo misma", "moi, la patronne,"."""
    words, vocabulary, last = parse.words, parse.vocabulary, parse.clauses.last[index]
    party = Party(vocabulary.stressed[words[index]])
    comma = words[index + 1] == ","
    start = index + 1 + comma
    phrase = parse.phrase(start, party)
    if comma and not phrase and words[index - 1] in vocabulary.prepositions:  # a mí, a la jefa
        phrase = parse.phrase(start, party, words[index - 1])
    word = None if comma else parse.reader.word(start, party.person.plural)
    if word and word.lemma in vocabulary.intensifiers:
        return None if parse.is_only(start, expected=False) else Predication(Phrase.of(start, word), party)
    if not phrase or phrase.reading.is_guess or words[phrase.start] in vocabulary.possessives:
        return None
    if not comma:  # c'est moi la patronne
        after_copula = (
            last is not None and last.index == index - 1 and parse.verbs.is_linking(last.form.lemma)
        )
        return Predication(phrase, party, Frame.COPULA) if phrase.article and after_copula else None
    closed = parse.line.ends_clause(phrase.end) or words[phrase.end] in vocabulary.partitives
    enumeration = words[phrase.end] in vocabulary.coordinators - {","} and phrase.article is not None
    if not closed or enumeration or phrase.reading.lemma in vocabulary.never_fronted:
        return None
    if phrase.article or (phrase.reading.adjective and last is None):
        return Predication(phrase, party, None if phrase.article else Frame.DEPICTIVE)
    return None


def alone(parse: Parse, index: int) -> Predication | None:
    """The word for "alone", which can stand anywhere after its verb: "hice el viaje sola"."""
    before, vocabulary, verb = parse.words[index - 1], parse.vocabulary, parse.clauses.last[index]
    if verb is None or before in vocabulary.determiners or parse.is_only(index, expected=False):
        return None
    if before not in vocabulary.alone_markers:
        if before in vocabulary.prepositions:
            return None
        unclear = before in vocabulary.coordinators or parse.has_noun_object(
            verb, index - (before in vocabulary.degrees)
        )
        if unclear and not parse.source_says_alone():
            return None
    party = verb.object if verb.form.lemma in parse.verbs.leaving else verb.subject
    phrase = parse.phrase(index - (before in vocabulary.degrees), party) if party else None
    return Predication(phrase, party) if party and phrase and phrase.head == index else None

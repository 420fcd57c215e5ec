"""Follows a predicate to those that are joined to it: "alta, joven y muy simpática"."""

from __future__ import annotations

from collections.abc import Iterator

from sayso_services.grammar.romance.parse import LONGEST_COMPLEMENT, Parse, Predication
from sayso_services.grammar.romance.phrases import Phrase, agree
from sayso_services.grammar.romance.verbs import Frame


def conjuncts(parse: Parse, predication: Predication) -> Iterator[Phrase]:
    """The predicate itself, then each further one in the same gender."""
    phrase: Phrase | None = predication.phrase
    gender = None
    while phrase and agree(phrase.gender, gender):
        yield phrase
        gender = phrase.gender or gender
        phrase = _next(parse, predication, phrase)


def _next(parse: Parse, predication: Predication, previous: Phrase) -> Phrase | None:
    words, coordinators, past = parse.words, parse.vocabulary.coordinators, parse.line.past
    _, party, frame, _ = predication
    if frame is None:
        return None
    start = index = past[previous.end]
    if words[index] not in coordinators:
        stacked = parse.phrase(index, party) if parse.line.is_content(index) else None
        if stacked and frame is not Frame.PERFECT and _stacks(parse, previous, stacked):
            return stacked
        while words[index] not in coordinators:  # Past a complement: cansada de todo y aburrida.
            if index - start == LONGEST_COMPLEMENT or not words[index] or _starts_clause(parse, index):
                return None
            index += 1
    joint = index
    while words[index] in coordinators and index - joint < LONGEST_COMPLEMENT:
        index = past[index + 1]
    while words[index] in parse.vocabulary.particles and index - joint < LONGEST_COMPLEMENT:  # y no muy alta
        index = past[index + 1]
    phrase = parse.phrase(index, party)
    if not phrase or not parse.fits(phrase, frame) or opens_clause(parse, phrase):
        return None
    only_comma = coordinators.intersection(words[joint:index]) == {","}
    if only_comma and not _continues_list(parse, previous, phrase):
        return None
    if joint > start and not _is_parallel(parse, previous, phrase, start):
        return None
    is_address = words[phrase.start] in parse.vocabulary.possessives and not previous.reading.noun
    return None if is_address else phrase


def _stacks(parse: Parse, previous: Phrase, phrase: Phrase) -> bool:
    """Whether a phrase follows another without "and": "sentada sola", "nombrada directora"."""
    is_title = phrase.reading.noun and not phrase.reading.adjective and not phrase.article
    return parse.is_mood(phrase) or (is_title and previous.reading.participle)


def _starts_clause(parse: Parse, index: int) -> bool:
    verb = parse.clauses.verbs.get(index)
    is_verb = verb is not None and (bool(verb.form.persons) or verb.form.lemma in parse.verbs.frames)
    return is_verb or parse.words[index] in parse.vocabulary.subordinators


def opens_clause(parse: Parse, phrase: Phrase) -> bool:
    """Whether a phrase is the next clause's verb ("y vivo en Lima") or subject ("y mi amiga es")."""
    if (verb := parse.clauses.verbs.get(phrase.head)) and verb.form.persons:
        if parse.line.opens_object(phrase.end):
            return True
        if not phrase.reading.participle:
            is_common_verb = verb.form.lemma in parse.verbs.frames and not parse.line.ends_clause(phrase.end)
            return is_common_verb or verb.object is not None
    verb = parse.clauses.next[phrase.end - 1]
    if verb is None or not verb.start <= phrase.head < verb.index or parse.words[phrase.end] == ",":
        return False
    return phrase.article is not None and not verb.subject.person.referent


def _continues_list(parse: Parse, previous: Phrase, phrase: Phrase) -> bool:
    """Whether what follows a comma is one more predicate, and not a form of address or an aside."""
    reading, vocabulary = phrase.reading, parse.vocabulary
    more_follows = parse.words[phrase.end] in vocabulary.coordinators - {","}
    if parse.words[phrase.start] in vocabulary.possessives:
        return False
    if reading.lemma in vocabulary.never_fronted:
        return more_follows
    if reading.noun and not reading.adjective:
        return more_follows or (previous.reading.noun and reading.lemma not in vocabulary.addresses)
    return (reading.adjective or reading.gender is None) and not parse.line.opens_object(phrase.end)


def _is_parallel(parse: Parse, previous: Phrase, phrase: Phrase, complement: int) -> bool:
    """Whether a phrase after a complement is joined to the predicate, and not to the complement."""
    if parse.is_mood(phrase):
        return not _joins_complements_adjective(parse, phrase, complement)
    if phrase.article and previous.article:  # no un historiador del arte, sino un teólogo
        has_rival = any(map(parse.line.opens_object, range(complement, phrase.start)))
        return phrase.article.lemma == previous.article.lemma and not has_rival
    if phrase.article or previous.article:
        return False
    if previous.reading.participle and phrase.reading.participle:  # allée au marché et rentrée
        return True
    if previous.reading.adjective and phrase.reading.adjective:  # alérgico al polen y asmático
        return not any(parse.reader.word(index, False) for index in range(complement, phrase.start))
    same_complement = parse.words[phrase.end] == parse.words[complement]  # profesora de inglés y traductora
    return previous.reading.noun and phrase.reading.noun and (same_complement or not phrase.reading.adjective)


def _joins_complements_adjective(parse: Parse, phrase: Phrase, complement: int) -> bool:
    """Whether a phrase is the second adjective in "de este trabajo largo y aburrido"."""
    joint = next(
        n for n in range(complement, phrase.start) if parse.words[n] in parse.vocabulary.coordinators
    )
    if parse.words[joint] == "," or not parse.line.is_content(joint - 2):
        return False
    first = parse.reader.word(joint - 1, phrase.reading.plural)
    return first is not None and first.gender is phrase.gender

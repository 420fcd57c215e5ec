"""Words that agree with a third person from afar, in no construction that the rules know."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from sayso.results.term import Gender
from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.analysis.phrase import Phrase, Predication, agree
from sayso_services.grammar.analysis.syntax import (
    Argument,
    Frame,
    Mention,
    MentionKind,
    Personhood,
    Upos,
    Word,
)
from sayso_services.grammar.romance.parse import Parse


def loose_words(parse: Parse, mentions: Sequence[Mention]) -> Iterator[Predication]:
    """Each is a doubt about the last person of its gender and number, since it may be a thing's too."""
    heads = {each.head: each for each in mentions if each.is_written and not _is_bare(each)}
    inside = {word for each in heads.values() for word in each.first.until(each.after)}
    people: dict[tuple[bool, Gender | None], Mention] = {}
    for word in parse.words:
        if (mention := heads.get(word)) and mention.personhood >= Personhood.LIKELY:
            people[mention.plural, mention.gender] = mention
        follows_person = word.preceding in (each.after.previous for each in people.values())
        if word in inside or (word.preceding.is_content and not (word.preceding.clause or follows_person)):
            continue
        for person in sorted(people.values(), key=lambda each: -each.head.id):
            if (phrase := _adjective(parse, word, person.plural)) and agree(person.gender, phrase.gender):
                yield Predication(phrase, Argument.of(person), Frame.DEPICTIVE, doubt=Doubt.UNSURE)


def _is_bare(mention: Mention) -> bool:
    """Whether it may as well be an adjective."""
    is_alone = mention.kind is MentionKind.NOUN and mention.first is mention.head and not mention.is_subject
    return is_alone and mention.personhood < Personhood.SURE and mention.first.previous.upos is not Upos.ADP


def _adjective(parse: Parse, word: Word, plural: bool) -> Phrase | None:
    """The masculine singular is also the form that agrees with nothing, so it must be a person's state."""
    reading, verbs = parse.reader.word(word, plural), parse.verbs
    if not (reading and reading.adjective and reading.sole_gender):
        return None
    is_verb = (word.clause and word.clause.form.persons) or parse.vocabulary.opens_object(word.next)
    if is_verb or word.previous.upos in (Upos.ADP, Upos.DET):
        return None
    before = word.preceding.clause
    if before and before.form.lemma in verbs.auxiliaries and not verbs.is_linking(before.form.lemma):
        return None
    phrase = Phrase.of(word, reading)
    return phrase if plural or reading.gender is not Gender.MASCULINE or parse.is_mood(phrase) else None

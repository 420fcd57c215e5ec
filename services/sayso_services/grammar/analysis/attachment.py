"""Turns a phrase that a rule found into an agreement with "I", "you" or "we"."""

from __future__ import annotations

from sayso_services.grammar.analysis.agreement import Agreement, Part
from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.analysis.phrase import Phrase, Predication
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.analysis.syntax import Argument
from sayso_services.grammar.dictionaries.lexicon import Lexicon


def attach(predication: Predication, parts: tuple[Part, ...], lexicon: Lexicon) -> Agreement | None:
    """None if the phrase is about someone else, or has only one form."""
    phrase, argument = predication.phrase, predication.argument
    referent = argument.person.referent
    if not referent or not any(part.forms.varies for part in parts) or has_stated_gender(phrase, lexicon):
        return None
    if is_ruled_out(argument, phrase.head.sentence):
        return None
    doubt = predication.doubt if all(reading.known for _, reading in phrase.members) else Doubt.UNKNOWN_WORD
    found = Agreement(parts, phrase.head.id, referent, plural=phrase.reading.plural, rule=predication.rule)
    return found.doubted(Doubt.SUBJECT if argument.ambiguous and doubt is not Doubt.UNKNOWN_WORD else doubt)


def is_ruled_out(argument: Argument, sentence: Sentence) -> bool:
    """Whether a verb that can mean "I" or "he" translates English that has no "I"."""
    if not (argument.ambiguous and argument.is_speaker and sentence.source):
        return False
    return not any(source and source.has_speaker for source in sentence.find_sources())


def has_stated_gender(phrase: Phrase, lexicon: Lexicon) -> bool:
    """Whether a noun has its gender from the source, as "sister" does, and not from the translator."""
    lemma, source, lists = phrase.reading.lemma, phrase.head.sentence.source, lexicon.lists
    if lemma in lists.chosen_for:
        return not source or not source.mentions(lists.chosen_for[lemma].split())
    return lemma in lists.kin and source is not None and source.states_gender

"""What is said of a mention with no verb between."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence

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
from sayso_services.grammar.romance.constructions import intensifier
from sayso_services.grammar.romance.coordination import is_next_clause
from sayso_services.grammar.romance.loose_words import loose_words
from sayso_services.grammar.romance.parse import Parse

_LONGEST_COMPLEMENT = 4


class Appositions:
    """`taken` holds the words that are in a mention."""

    def __init__(self, parse: Parse, taken: Container[Word]) -> None:
        self._parse, self._vocabulary, self._people, self._taken = (
            parse,
            parse.vocabulary,
            parse.parser.people,
            taken,
        )

    def of(self, mentions: Sequence[Mention]) -> Iterator[Predication | None]:
        for mention in mentions:
            if mention.fixed and mention.personhood < Personhood.LIKELY:  # Nothing shows its gender: de pie.
                continue
            argument = Argument.of(mention)
            if mention.kind is MentionKind.PRONOUN:
                yield intensifier(self._parse, mention.after, argument) if mention.is_written else None
                continue
            for construction in (self._after_and, self._after_complement, self._after_comma, self._after_one):
                if (phrase := construction(mention, argument)) and agree(mention.gender, phrase.gender):
                    yield Predication(phrase, argument, Frame.DEPICTIVE)
        for word in self._parse.words:
            if word.form in self._people.selves and word.last_clause and word.last_clause.subject.mention:
                yield intensifier(self._parse, word.next, word.last_clause.subject)
        yield from loose_words(self._parse, mentions)

    def _after_and(self, mention: Mention, argument: Argument) -> Phrase | None:
        """A further adjective: "una chica alta y delgada"."""
        has_adjective = mention.kind is MentionKind.NOUN and mention.after is not mention.head.next
        if not has_adjective or not self._vocabulary.joins(mention.after):
            return None
        phrase = self._parse.phrase(mention.after.next, argument)
        if not phrase or phrase.determiner or is_next_clause(self._parse, phrase):
            return None
        return phrase if phrase.reading.adjective or not phrase.reading.noun else None

    def _after_complement(self, mention: Mention, argument: Argument) -> Phrase | None:
        """An adjective that can't be the complement's: "una chica de Lima enamorada"."""
        if mention.after.upos is not Upos.ADP:
            return None
        for word in mention.after.next.next.onward(_LONGEST_COMPLEMENT - 1):
            if word.upos is Upos.PUNCT or word.clause or word in self._taken:
                return None
            if not (phrase := word.previous.is_content and self._parse.phrase(word, argument)):
                continue
            differs = (
                word.previous.form.endswith("s") != phrase.reading.plural or word.previous.is_capitalised
            )
            if self._parse.is_mood(phrase) or (phrase.reading.participle and differs):
                return phrase
        return None

    def _after_comma(self, mention: Mention, argument: Argument) -> Phrase | None:
        """An aside: "Kai, la directora,", "esta boliviana, ciudadana del mundo,"."""
        phrase = self._parse.phrase(mention.after.next, argument) if mention.after.form == "," else None
        if not phrase or phrase.reading.is_guess or phrase.reading.lemma in self._vocabulary.never_fronted:
            return None
        reading = phrase.reading
        if self._parse.is_only(phrase.head, expected=False):
            return None
        if phrase.determiner and (mention.kind is not MentionKind.NAME or not reading.noun):
            return None
        goes_on = phrase.after.upos is Upos.CCONJ and not reading.adjective
        is_list = reading.noun and (
            goes_on or (mention.kind is MentionKind.NOUN and mention.first is mention.head)
        )
        is_subject = phrase.after.clause or self._vocabulary.opens_object(phrase.after)
        return None if is_list or is_subject else phrase

    def _after_one(self, mention: Mention, argument: Argument) -> Phrase | None:
        """The adjective in "quelqu'un de gentil"."""
        if (
            mention.first.form not in self._people.before_one
            or mention.after.form not in self._vocabulary.partitives
        ):
            return None
        phrase = self._parse.phrase(mention.after.next, argument)
        return phrase if phrase and not phrase.determiner else None

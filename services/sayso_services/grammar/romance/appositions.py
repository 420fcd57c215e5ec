"""What is said of a mention with no verb between."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator

from sayso_services.grammar.people.mention import Kind, Mention
from sayso_services.grammar.people.words import PeopleWords
from sayso_services.grammar.romance.coordination import opens_clause
from sayso_services.grammar.romance.parse import Parse, Predication
from sayso_services.grammar.romance.phrases import Phrase
from sayso_services.grammar.romance.subjects import Party
from sayso_services.grammar.romance.verbs import Frame

_LONGEST_COMPLEMENT = 4


class Appositions:
    """`taken` holds the tokens that are in a mention."""

    def __init__(self, parse: Parse, people: PeopleWords, taken: Container[int]) -> None:
        self._parse, self._line, self._words, self._vocabulary = (
            parse,
            parse.line,
            parse.words,
            parse.vocabulary,
        )
        self._people, self._taken = people, taken

    def of(self, mentions: Iterable[Mention]) -> Iterator[Predication | None]:
        for mention in mentions:
            party = Party.of(mention)
            if mention.kind is Kind.PRONOUN:
                yield self._intensifier(mention.end, party) if mention.first < mention.end else None
                continue
            for construction in (self._after_and, self._after_complement, self._after_comma, self._after_one):
                if phrase := construction(mention, party):
                    yield Predication(phrase, party, Frame.DEPICTIVE)
        for index, word in enumerate(self._words):
            verb = self._parse.clauses.last[index]
            if word in self._people.selves and verb and verb.subject.mention:
                yield self._intensifier(index + 1, verb.subject)

    def _intensifier(self, index: int, party: Party) -> Predication | None:
        """The second word of "ella misma"."""
        word = self._parse.reader.word(index, party.person.plural)
        if word and word.lemma in self._vocabulary.intensifiers:
            return Predication(Phrase.of(index, word), party)
        return None

    def _after_and(self, mention: Mention, party: Party) -> Phrase | None:
        """A further adjective: "una chica alta y delgada"."""
        has_adjective = mention.kind is Kind.NOUN and mention.end > mention.head + 1
        if not has_adjective or self._words[mention.end] not in self._vocabulary.coordinators:
            return None
        phrase = self._parse.phrase(mention.end + 1, party)
        if not phrase or phrase.article or opens_clause(self._parse, phrase):
            return None
        return phrase if phrase.reading.adjective or not phrase.reading.noun else None

    def _after_complement(self, mention: Mention, party: Party) -> Phrase | None:
        """An adjective that can't be the complement's: "una chica de Lima enamorada"."""
        if self._words[mention.end] not in self._vocabulary.prepositions:
            return None
        for index in range(mention.end + 2, mention.end + _LONGEST_COMPLEMENT + 1):
            if not self._words[index].isalnum() or index in self._parse.clauses.verbs or index in self._taken:
                return None
            if not (phrase := self._line.is_content(index - 1) and self._parse.phrase(index, party)):
                continue
            differs = self._words[index - 1].endswith("s") != phrase.reading.plural
            differs |= self._line.sentence.is_capitalised(index - 1)
            if self._parse.is_mood(phrase) or (phrase.reading.participle and differs):
                return phrase
        return None

    def _after_comma(self, mention: Mention, party: Party) -> Phrase | None:
        """An aside: "Kai, la directora,", "esta boliviana, ciudadana del mundo,"."""
        phrase = self._parse.phrase(mention.end + 1, party) if self._words[mention.end] == "," else None
        if not phrase or phrase.reading.is_guess or phrase.reading.lemma in self._vocabulary.never_fronted:
            return None
        reading = phrase.reading
        if phrase.article and (mention.kind is not Kind.NAME or not reading.noun):
            return None
        goes_on = self._words[phrase.end] in self._vocabulary.coordinators - {","} and not reading.adjective
        is_list = reading.noun and (goes_on or (mention.kind is Kind.NOUN and mention.first == mention.head))
        is_subject = phrase.end in self._parse.clauses.verbs or self._line.opens_object(phrase.end)
        return None if is_list or is_subject else phrase

    def _after_one(self, mention: Mention, party: Party) -> Phrase | None:
        """The adjective in "quelqu'un de gentil"."""
        is_one = self._words[mention.first] in self._people.before_one
        if not is_one or self._words[mention.end] not in self._vocabulary.partitives:
            return None
        phrase = self._parse.phrase(mention.end + 1, party)
        return phrase if phrase and not phrase.article else None

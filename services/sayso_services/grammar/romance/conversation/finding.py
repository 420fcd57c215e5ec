"""Runs the rules over a sentence as its listener hears it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

from sayso.results.term import Referent
from sayso_services.grammar.agreement.attachment import Attachment
from sayso_services.grammar.agreement.doubts import Doubt
from sayso_services.grammar.agreement.group import Agreement
from sayso_services.grammar.analysis.person import Person
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.romance.conversation.groups import Groups
from sayso_services.grammar.romance.conversation.objects import PoliteObjects
from sayso_services.grammar.romance.conversation.polite import PoliteAttachment
from sayso_services.grammar.romance.conversation.subjects import ListenerSubjects
from sayso_services.grammar.romance.conversation.vocatives import Vocatives

if TYPE_CHECKING:
    from sayso_services.grammar.romance.grammar import RomanceGrammar


class Conversation:
    """`heard` is `grammar` with its persons exchanged, and `found` is what `grammar` found."""

    def __init__(
        self, grammar: RomanceGrammar, heard: RomanceGrammar, sentence: Sentence, found: Sequence[Agreement]
    ) -> None:
        self._grammar, self._heard, self._sentence, self._found = grammar, heard, sentence, found

    def find(self) -> Iterator[Agreement]:
        """Beside a singular "you", a plural one takes in people of whom nothing was declared."""
        found = list(self._find())
        are_plural = {each.plural for each in found if each.referent is Referent.YOU}
        is_mixed = True in are_plural and (False in are_plural or self._says_informal_you())
        for each in found:
            yield (
                each.doubted(Doubt.SEVERAL)
                if is_mixed and each.referent is Referent.YOU and each.plural
                else each
            )

    def _says_informal_you(self) -> bool:
        vocabulary = self._grammar.vocabulary
        tables = (vocabulary.subjects, vocabulary.stressed, vocabulary.possessives)
        return any(table.get(word) is Person.YOU for word in self._sentence.words for table in tables)

    def _find(self) -> Iterator[Agreement]:
        heard, parse = self._heard, self._heard.parse(self._sentence.as_heard())
        subjects = ListenerSubjects(heard.address, parse)
        objects = list(PoliteObjects(heard, parse, subjects.register.is_informal).find())
        yield from Vocatives(heard, parse, subjects.is_addressed).find()
        yield from objects
        if self._grammar.polite and self._addresses_several():
            yield from self._of_groups
            return
        groups = Groups(heard, parse)
        first = chain(groups.find(), subjects.intensifiers())
        attachment = PoliteAttachment(heard, parse, subjects)
        for each in heard.agreements(parse, attachment, first, subjects.is_addressed or not parse.clauses):
            if each.referent is Referent.SPEAKER:
                yield each._replace(referent=Referent.YOU)
            else:
                yield from groups.checked(each)

    @cached_property
    def _of_groups(self) -> list[Agreement]:
        """Where "vous" is a plural, no person needs exchanging."""
        parse = self._grammar.parse(self._sentence)
        groups = Groups(self._grammar, parse)
        attachment, found = Attachment(self._grammar, parse.clauses), list[Agreement]()
        for each in self._grammar.agreements(parse, attachment, groups.find(), False):
            is_one_listener = each.referent is Referent.YOU and not each.plural and not groups.counts(each)
            found += [each] if is_one_listener else groups.checked(each)
        return found

    def _addresses_several(self) -> bool:
        """One person may be told "vous êtes heureux", but not "vous êtes tous heureux"."""
        words, grammar = self._sentence.words, self._grammar
        heads = (words[each.head] for each in self._found if each.referent is Referent.YOU and each.plural)
        if any(not (singular := grammar.lexicon.read(head, False)) or not singular.gender for head in heads):
            return True
        if grammar.polite not in map(grammar.vocabulary.subjects.get, words):
            return False
        source = self._sentence.source
        openings = (words[each.span.start] for each in self._of_groups if each.referent is Referent.YOU)
        is_counted = any(
            form in grammar.address.group_readings
            or any(grammar.people.quantifier(form, n) for n in (False, True))
            for form in openings
        )
        return is_counted or bool(source and source.addresses_several)

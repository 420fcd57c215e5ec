"""Reads the names, noun phrases and pronouns of a Romance sentence that may stand for a third person."""

from __future__ import annotations

from collections.abc import Container, Iterator

from sayso_services.grammar.analysis.agreement import Part
from sayso_services.grammar.analysis.names import name_at
from sayso_services.grammar.analysis.phrase import agree
from sayso_services.grammar.analysis.syntax import Mention, MentionKind, Personhood, Upos, Word
from sayso_services.grammar.romance.noun_phrases import NounPhrases
from sayso_services.grammar.romance.parse import Parse

_FARTHEST_VERB = 3


class MentionReader:
    def __init__(self, parse: Parse) -> None:
        self._words, self._vocabulary = parse.words, parse.vocabulary
        self._lexicon, self._people = parse.parser.lexicon, parse.parser.people
        self._phrases = NounPhrases(parse)

    def read(self, declared: Container[str]) -> Iterator[Mention]:
        last: Mention | None = None
        for word in self._words:
            if word.id < (floor := last.after.id if last else 0):
                continue
            mention = name_at(word, declared, self._is_word) or self._pronoun(word)
            if not (mention := mention or self._phrases.headed_at(word, floor)):
                continue
            if last and (self._is_title(last, mention) or self._is_one_of(last, mention)):
                mention.absorb(last)
                mention.first, mention.plural = last.first, last.plural
                mention.fixed |= last.fixed
            elif last and self._is_second_role(last, mention):
                last.absorb(mention)
                last.after, mention = mention.after, last
            elif last:
                yield last
            last = mention
        if last:
            yield last

    def _is_word(self, word: Word) -> bool:
        """Whether a word with a capital is no name: "Hoy", "le Catalan", "la France"."""
        if not word.is_content or word.form in self._people.genders or self._phrases.is_closed_class(word):
            return True
        if word.previous.form in self._vocabulary.determiners or self._phrases.is_closed_class(word.previous):
            return True
        if word.sentence.is_name(word.id):
            return False
        readings = [each for plural in (False, True) if (each := self._lexicon.read(word.form, plural))]
        if word.is_capitalised:
            return any(map(self._lexicon.is_listed, readings))
        clause, own = word.next_clause, word.clause
        is_near = clause is not None and clause.verb_group.id - word.id <= _FARTHEST_VERB
        is_subject = is_near and not self._vocabulary.opens_object(word.next)
        return bool(readings or not is_subject or (own and not own.form.persons))

    def _pronoun(self, word: Word) -> Mention | None:
        before, clause = word.previous, word.next_clause
        is_governed = before.form in self._vocabulary.prepositions
        is_subject = before.is_hyphen or not (is_governed or word.next.ends_clause)
        if not (
            reading := self._people.pronoun(word.form, is_subject) or self._people.pronoun(word.form, False)
        ):
            return None
        if word.form in self._vocabulary.clitics and (not is_governed or word.next.clause):
            return None  # je lui parle
        if (
            is_subject
            and clause
            and not self._people.impersonal.isdisjoint((clause.form.lemma, *clause.clitic_forms))
        ):
            return None  # il faut, il y a
        may_be_thing = reading.plural or self._people.pronouns_for_things
        personhood = Personhood.LIKELY if may_be_thing else Personhood.SURE
        mention = Mention(MentionKind.PRONOUN, word, word, word.next, personhood, plural=reading.plural)
        shapes = self._people.before_pronoun(before.form, reading.forms)
        parts = [Part.at(before.id, shapes)] if shapes else []
        mention.add((*parts, Part.at(word.id, reading.forms)), word, reading.gender)
        return mention

    def _is_title(self, title: Mention, name: Mention) -> bool:
        is_adjacent = name.first is (title.after.next if title.after.form == "." else title.after)
        is_person = title.kind is MentionKind.NOUN and title.personhood >= Personhood.LIKELY
        return is_person and name.kind is MentionKind.NAME and is_adjacent

    def _is_one_of(self, one: Mention, group: Mention) -> bool:
        """Whether a quantifier picks from a group: "una de las alumnas"."""
        is_linked = one.after.form in self._vocabulary.partitives and group.first in (
            one.after,
            one.after.next,
        )
        is_group = group.plural and group.kind is MentionKind.NOUN and agree(one.gender, group.gender)
        return one.is_quantifier and is_linked and is_group

    def _is_second_role(self, first: Mention, second: Mention) -> bool:
        """Whether two nouns share a determiner, and so a person: "la directora y fundadora"."""
        is_joined = first.after.upos is Upos.CCONJ and second.head is first.after.next
        are_people = all(
            each.kind is MentionKind.NOUN
            and each.personhood >= Personhood.LIKELY
            and not each.plural
            and not each.fixed
            for each in (first, second)
        )
        return (
            is_joined and are_people and first.first is not first.head and agree(first.gender, second.gender)
        )

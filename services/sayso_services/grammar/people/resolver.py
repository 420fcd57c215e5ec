"""Groups a translation's mentions into people, and links each to the source and to the declarations."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from operator import attrgetter

from sayso.results.term import Gender
from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.analysis.phrase import agree
from sayso_services.grammar.analysis.syntax import Mention, MentionKind, Personhood, Upos
from sayso_services.grammar.grammar import Grammar
from sayso_services.grammar.people.english import PRONOUNS, EnglishText, EnglishWord, nearby
from sayso_services.grammar.people.matching import DeclaredPeople, Matching

_FARTHEST_NOUN = 0.35


@dataclass(eq=False)
class ResolvedPerson:
    """One person, or one group."""

    name: str
    mentions: list[Mention] = field(default_factory=list)
    asked: bool = False
    """The user named them, which settles that they are a person."""
    declared: Gender | None = None
    is_guess: bool = False
    """They may not be the one who was declared."""
    evidence: dict[Gender, str] = field(default_factory=dict)
    """The source's words that may give them a gender."""

    @property
    def personhood(self) -> Personhood:
        return (
            Personhood.SURE
            if self.asked
            else max((each.personhood for each in self.mentions), default=Personhood.UNKNOWN)
        )


class PersonResolver:
    def __init__(
        self, mentions: Sequence[Mention], source: str | None, declared: DeclaredPeople, grammar: Grammar
    ) -> None:
        self._english = EnglishText(source) if source and not source.isspace() else None
        self._members: dict[object, ResolvedPerson] = {}
        self._member_of: dict[Mention, ResolvedPerson] = {}
        self._nouns = sorted(
            (noun for mention in mentions for noun in mention.nouns), key=attrgetter("position")
        )
        self._subjects = [mention for mention in mentions if mention.is_subject]
        for mention in mentions:
            for noun in mention.nouns[:1]:
                key = noun.lemma, noun.plural, noun.gender if noun.kind is MentionKind.NOUN else None
                is_vague = noun.is_quantifier or (noun.kind is MentionKind.NOUN and not noun.personhood)
                self._join(mention, self._member(noun if is_vague else key, noun.label))
        matching = Matching(declared, self._nouns, self._english or EnglishText(""), grammar)
        self.unfound = matching.unfound
        for name, mention, is_sure in sorted(matching.matches, key=lambda match: not match.is_sure):
            self._declare(name, declared.genders[name], [mention], is_sure)
        self._doubt_appositions(mentions)
        self._resolve_pronouns(mentions, declared.pronouns.values())
        for name, pronoun in declared.pronouns.items():
            self._declare(name, declared.genders[name], self._member(pronoun, pronoun).mentions)
        if self._english:
            self._ground(self._english)

    def __iter__(self) -> Iterator[ResolvedPerson]:
        return (each for each in self._members.values() if each.personhood >= Personhood.LIKELY)

    def _member(self, key: object, name: str) -> ResolvedPerson:
        return self._members.setdefault(key, ResolvedPerson(name))

    def _join(self, mention: Mention, member: ResolvedPerson) -> None:
        if former := self._member_of.get(mention):
            former.mentions.remove(mention)
        member.mentions.append(mention)
        self._member_of |= dict.fromkeys((mention, *mention.aliases), member)

    def _declare(
        self, name: str, gender: Gender | None, meant: Sequence[Mention], is_sure: bool = True
    ) -> None:
        """Of two declarations that fit, such as "Ana" and "Ana Ruiz", the longer wins."""
        for former in dict.fromkeys(self._member_of[mention] for mention in meant):
            if not former.asked or (is_sure and len(former.name) < len(name)):
                member = self._member(name if is_sure else (name, "guessed"), name)
                member.asked, member.declared = True, gender
                member.is_guess = not is_sure and gender is not None
                for mention in list(former.mentions):
                    self._join(mention, member)

    def _doubt_appositions(self, mentions: Sequence[Mention]) -> None:
        """In "el dueño de la tienda, un maestro, …" the second noun may name a declared person again."""
        people = [
            each
            for each in mentions
            if each.kind is not MentionKind.PRONOUN and each.personhood >= Personhood.LIKELY
        ]
        for first, second in pairwise(people):
            member = self._member_of[first]
            if member.declared and not self._member_of[second].asked and _may_rename(first, second):
                second.agreements = [each.doubted(Doubt.UNSURE) for each in second.agreements]
                self._join(second, member)

    def _resolve_pronouns(self, mentions: Sequence[Mention], asked: Container[str]) -> None:
        antecedents: dict[bool, Mention] = {}
        """By number, the last person. In one sentence, a subject comes before an object."""
        for mention in mentions:
            earlier, own = antecedents.get(mention.plural), self._member_of.get(mention)
            if mention.kind is not MentionKind.PRONOUN:
                outranked = earlier and earlier.is_subject and earlier.sentence is mention.sentence
                least = Personhood.LIKELY if mention.is_subject else Personhood.SURE
                is_person = self._member_of[mention].asked or mention.personhood >= least
                if is_person and (mention.is_subject or not outranked):
                    antecedents[mention.plural] = mention
            elif not (own and own.asked):
                if member := self._referent(mention, earlier, asked):
                    self._join(mention, member)
                elif own:  # Only its noun stands for anyone: "es un médico".
                    mention.personhood = mention.aliases[0].personhood

    def _referent(
        self, pronoun: Mention, antecedent: Mention | None, asked: Container[str]
    ) -> ResolvedPerson | None:
        """Whom a "he" or a "she" means is not known, so each is a person apart. Other pronouns look back."""
        said = self._english.pronoun_near(pronoun.position, pronoun.is_subject) if self._english else None
        if said and (said.text not in PRONOUNS or (said.gender and pronoun.plural)):
            return None
        if said and said.gender:
            member = self._member(said.text, said.text)
            member.evidence[said.gender], pronoun.personhood = said.text, Personhood.SURE
            return member
        if pronoun.personhood is Personhood.UNKNOWN:
            return None
        if said and said.text in asked:
            return self._member(said.text, said.text)
        is_near = antecedent and (said or antecedent.sentence is pronoun.sentence)
        if antecedent and is_near and pronoun.gender in (None, antecedent.gender or pronoun.gender):
            return self._member_of[antecedent]
        if pronoun.aliases or not (said or (not self._english and pronoun.is_written)):
            return None
        name = said.text if said else pronoun.label
        return self._member(name, name)

    def _ground(self, english: EnglishText) -> None:
        for words, described in ((english.nouns, self._named_by), (english.pronouns, self._referred_to)):
            for word in words:
                if word.gender and (mention := described(word)):
                    self._member_of[mention].evidence.setdefault(word.gender, word.text)

    def _named_by(self, noun: EnglishWord) -> Mention | None:
        """The mention that translates a word like "mother", or that a word like "female" stands beside."""
        distances = {
            each: abs(each.position - noun.position) - 0.2 * each.fixed
            for each in nearby(self._nouns, noun.position)
            if each.personhood >= Personhood.LIKELY and each.gender in (None, noun.gender)
        }
        nearest = min(distances, key=distances.__getitem__, default=None)
        return nearest if nearest and distances[nearest] < _FARTHEST_NOUN else None

    def _referred_to(self, pronoun: EnglishWord) -> Mention | None:
        """The last subject before a pronoun; or the noun in "C'est un médecin" for "He is a doctor"."""
        for each in reversed(nearby(self._subjects, pronoun.position)):
            is_before = each.position < pronoun.position - 0.05
            is_other_pronoun = each.kind is MentionKind.PRONOUN and pronoun.text in PRONOUNS
            if is_before and not each.plural and not is_other_pronoun and each in self._member_of:
                return each
        introduced = (each for each in nearby(self._nouns, pronoun.position) if each.is_introduced)
        return next(introduced, None) if pronoun.text in PRONOUNS else None


def _may_rename(first: Mention, second: Mention) -> bool:
    is_aside = second.first.previous.form == "," and (
        second.after.form == "," or second.after.upos is Upos.ADP
    )
    is_alike = first.plural == second.plural and agree(first.gender, second.gender)
    return first.sentence is second.sentence and is_aside and is_alike and not second.fixed

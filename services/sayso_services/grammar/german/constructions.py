"""The constructions in which a German noun names "I" or "you". Predicative adjectives don't agree."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from sayso_services.grammar.german.declension import Case
from sayso_services.grammar.german.phrases import Phrase, PhraseReader, Vocabulary
from sayso_services.grammar.lexicon import Table
from sayso_services.grammar.person import Person, by_person
from sayso_services.grammar.sentence import Sentence

_COMPARING = frozenset({"mehr", "weniger", "anders", "eher", "lieber", "anderes", "sowohl"})


class Verbs:
    """The verb forms and pronouns that `languages/de.toml` lists."""

    def __init__(self, data: Table) -> None:
        self.subjects = by_person(data["subjects"])
        self.objects = by_person(data["objects"])
        self.owners = by_person(data["owners"])
        self.own_forms = by_person(data["own_forms"])
        self.copulas = frozenset(data["copulas"].split())
        self.becoming = frozenset(data["becoming"].split())
        self.nonfinite = frozenset(data["nonfinite_copulas"].split())
        self.modals = frozenset(data["modals"].split())
        self.object_control = tuple(data["object_control"].split())
        self.intransitive = tuple(data["intransitive"].split())
        self.predicating = {marker: tuple(stems.split()) for marker, stems in data["predicating"].items()}


class Clause(NamedTuple):
    """The tokens between two commas or conjunctions."""

    start: int
    end: int
    subject: Person | None
    """None if it has no subject pronoun."""
    object: Person | None


class Finder:
    def __init__(
        self, sentence: Sentence, vocabulary: Vocabulary, verbs: Verbs, reader: PhraseReader
    ) -> None:
        self._sentence, self._words = sentence, sentence.words
        self._vocabulary, self._verbs, self._reader = vocabulary, verbs, reader

    def find(self) -> Iterator[tuple[Phrase, Person]]:
        clauses = list(self._clauses())
        subject: Person | None = None  # Of the clause before, for one that leaves its own out.
        listing: Person | None = None  # Whom the clause before named, for one that only adds a noun.
        for number, clause in enumerate(clauses):
            words = self._words[clause.start : clause.end]
            if clause.subject:
                subject = clause.subject
            elif "zu" in words and self._has_copula(words):
                subject = self._controller(clauses, number, subject)
            elif not words or not self._continues(clause):
                found = self._further_noun(clause) if listing else None
                if found and listing:
                    yield found, listing
                    continue
                subject = None
            listing = None
            for phrase, person in self._in_clause(clause, subject):
                listing = person
                yield phrase, person

    def _clauses(self) -> Iterator[Clause]:
        words, vocabulary, verbs = self._words, self._vocabulary, self._verbs
        start = 0
        for index in range(len(self._sentence) + 1):
            word = words[index]
            if (
                word[:1].isalnum()
                and word not in vocabulary.coordinators
                and word not in vocabulary.subordinators
            ):
                continue
            if word and (self._sentence.is_hyphen(index) or self._joins_adjectives(index, start)):
                continue
            if index > start:
                stretch = words[start:index]
                subjects = [verbs.subjects.get(word) or verbs.own_forms.get(word) for word in stretch]
                subject = min(filter(None, subjects), default=None)
                yield Clause(start, index, subject, next(filter(None, map(verbs.objects.get, stretch)), None))
            start = index + 1

    def _joins_adjectives(self, index: int, start: int) -> bool:
        """Whether a comma or "und" stands inside a noun phrase: "eine junge, gute Ärztin"."""
        words = self._words
        return (
            index > start + 1
            and words[index - 1].endswith(("e", "er", "e*r"))
            and words[index + 1].endswith(("e", "er", "e*r"))
            and not self._sentence.is_capitalised(index - 1)
            and any(
                (phrase := self._reader.phrase(first, Case.NOMINATIVE)) and phrase.head > index
                for first in range(max(start, index - 3), index)
            )
        )

    def _continues(self, clause: Clause) -> bool:
        """Whether a clause starts with a verb, and so shares the subject before it: "… und wurde Ärztin"."""
        first, verbs = self._words[clause.start], self._verbs
        if self._words[clause.start - 1] not in self._vocabulary.coordinators | {","}:
            return False
        if first in verbs.copulas or first in verbs.becoming or first in verbs.modals:
            return self._words[clause.start - 1] != ","
        last = self._words[clause.end - 1]
        verb_last = last in verbs.nonfinite and self._sentence.is_capitalised(clause.start)
        return first.startswith(verbs.intransitive) or verb_last

    def _controller(self, clauses: list[Clause], number: int, subject: Person | None) -> Person | None:
        """The understood subject of an infinitive clause: "Ich träume davon, Ärztin zu werden"."""
        clause = clauses[number]
        if number == 0:
            following = clauses[1] if len(clauses) > 1 else clause
            return following.subject if following.subject and following.subject.referent else following.object
        main = clauses[number - 1]
        words = self._words[main.start : main.end]
        if self._words[clause.start - 1] in ("um", "ohne") or words == ["um"]:
            return subject
        if any(word.startswith(self._verbs.object_control) for word in words):
            return main.object
        if subject and subject.referent:
            return subject
        if not self._vocabulary.goals.isdisjoint(words):  # Mein Traum ist es, …
            return next(filter(None, map(self._verbs.owners.get, words)), None)
        return main.object if "es" in words else None

    def _has_copula(self, words: list[str]) -> bool:
        verbs = self._verbs
        if not verbs.copulas.isdisjoint(words):
            return True
        closing = [word for word in words if word not in verbs.modals and word != "zu"][-2:]
        if closing and closing[-1] in verbs.nonfinite | verbs.becoming:
            return True
        # "werde" with another infinitive is the future: Ich werde den Arzt fragen.
        return not verbs.becoming.isdisjoint(words) and not (
            words[-1].endswith(("en", "ern", "eln", "tun"))
            and words[-1] not in self._vocabulary.adverbs
            and not self._ends_in_noun(words)
        )

    def _ends_in_noun(self, words: list[str]) -> bool:
        return False

    def _further_noun(self, clause: Clause) -> Phrase | None:
        """A clause that is only one more predicate: "…, sondern Lehrerin"."""
        start = clause.start
        while self._words[start] in self._vocabulary.adverbs and start < clause.end:
            start += 1
        phrase = self._reader.phrase(start, Case.NOMINATIVE)
        if not phrase or self._words[start] in self._verbs.owners:
            return None
        after = self._words[phrase.head + 1]
        closed = phrase.head + 1 >= clause.end or after in self._verbs.nonfinite
        return (
            phrase if closed or (after in self._vocabulary.prepositions and not phrase.determined) else None
        )

    def _in_clause(self, clause: Clause, subject: Person | None) -> Iterator[tuple[Phrase, Person]]:
        words, vocabulary = self._words, self._vocabulary
        stretch = words[clause.start : clause.end]
        personal = subject if subject and subject.referent else None
        predicate = personal is not None and self._is_copular(clause, stretch)
        index = clause.start
        while index < clause.end:
            word, phrase, person = words[index], None, personal
            if word == "als":
                phrase, person = self._role(index, clause, personal)
            elif word in ("zum", "zur", "zum*zur", "zu", "für"):
                phrase, person = self._outcome(index, clause, personal, stretch)
            elif word in self._verbs.objects and self._predicates("named", stretch):
                phrase, person = self._reader.phrase(index + 1, Case.ACCUSATIVE), self._verbs.objects[word]
            elif predicate or (words[index - 1] in ("ich", "du") and index == clause.end - 1 == 1):
                phrase = self._predicate(index)
            if phrase and person and person.referent:
                yield phrase, person
                predicate &= word == "als"
                index = phrase.head + 1
            elif word in vocabulary.prepositions or word in vocabulary.determiners or word in ("als", "wie"):
                index = self._past_noun(index, clause.end)
            else:
                index += 1

    def _is_copular(self, clause: Clause, words: list[str]) -> bool:
        if self._verbs.becoming.isdisjoint(words) or not self._sentence.is_capitalised(clause.end - 1):
            return self._has_copula(words)
        return True

    def _predicate(self, index: int) -> Phrase | None:
        before = self._words[index - 1]
        phrase = self._reader.phrase(index, Case.NOMINATIVE)
        if phrase is None or before in self._vocabulary.titles:
            return None
        if self._sentence.is_capitalised(index - 1):
            if (
                self._words[index] == "der"
                or phrase.determined
                and phrase.parts[0].forms.masculine == "der"
                and phrase.noun
                and False
            ):
                return None  # Mitglied der Grünen
            after_name = self._words[index - 2] in self._verbs.copulas and not before.endswith(
                ("s", "z", "x")
            )
            if after_name and not phrase.determined:
                return None  # Ich bin Tom Richter.
        return phrase

    def _past_noun(self, index: int, end: int) -> int:
        """Skip a prepositional phrase, or a noun phrase that is not the one sought."""
        words = self._words
        if (
            words[index] == "für"
            and words[index - 2 : index]
            and "was" in words[index - 3 : index]
            or words[index] == "zu"
        ):
            return index + 1
        for last in range(index + 1, min(index + 6, end)):
            word = words[last]
            if (
                self._sentence.is_capitalised(last)
                or word in self._vocabulary.pronouns
                or word.isdigit()
                and not words[last + 1].endswith("en")
            ):
                return last + 1
            if word in self._vocabulary.adverbs and last == index + 1:
                return last + 1
            if not self._reader.cased and word not in self._vocabulary.determiners:
                return last + 1
        return index + 1

    def _predicates(self, marker: str, words: list[str]) -> bool:
        return any(word.startswith(self._verbs.predicating[marker]) for word in words)

    def _role(
        self, index: int, clause: Clause, subject: Person | None
    ) -> tuple[Phrase | None, Person | None]:
        """What someone acts or counts as: "Ich arbeite als Lehrerin", "Er sieht mich als Freundin"."""
        words, verbs = self._words, self._verbs
        stretch, before = words[clause.start : clause.end], words[index - 1]
        capital = self._sentence.is_capitalised(index - 1)
        if (
            index > clause.start
            and not capital
            and before not in self._vocabulary.adverbs
            and before not in self._vocabulary.pronouns
        ):
            if before.endswith("er") or before in _COMPARING:
                return None, None
        if before in _COMPARING:
            return None, None
        person: Person | None = subject
        cases = [Case.NOMINATIVE]
        if before in self._vocabulary.goals:  # meine Arbeit als Lehrerin
            person = verbs.owners.get(words[index - 2]) or verbs.owners.get(words[index - 3])
        elif before in verbs.objects or (
            clause.object
            and index > clause.start
            and not any(word.startswith(verbs.intransitive) for word in stretch)
        ):
            person, cases = clause.object, [Case.NOMINATIVE, Case.ACCUSATIVE, Case.DATIVE]
            if before in ("mich", "dich") and not self._predicates("reflexive_as", stretch):
                cases = [Case.ACCUSATIVE, Case.NOMINATIVE]
        elif index == clause.start:
            person = subject or clause.object
        elif (
            before not in verbs.subjects
            and self._names_another(clause.start, index)
            and not any(word.startswith(verbs.intransitive) for word in stretch)
        ):
            return None, None
        phrase = next(filter(None, (self._reader.phrase(index + 1, case) for case in cases)), None)
        if (
            phrase
            and phrase.determined
            and (
                index == clause.start
                and words[phrase.head + 1] not in verbs.copulas | verbs.modals
                and words[phrase.head + 2] != "ich"
                or words[index + 1] in verbs.owners
                and not clause.object
            )
        ):
            return None, None  # Als der Lehrer mich sah…
        if (
            phrase
            and phrase.determined
            and any(
                w.endswith("er")
                and w not in self._vocabulary.adverbs
                and w not in self._vocabulary.function_words
                for w in words[max(clause.start, index - 4) : index]
            )
        ):
            return None, None
        return phrase, person

    def _names_another(self, start: int, end: int) -> bool:
        """Whether a noun that no preposition governs stands between two places."""
        index = max(start, end - 12)
        while index < end:
            if self._words[index] in self._vocabulary.prepositions:
                index = self._past_noun(index, end)
            elif self._sentence.is_capitalised(index):
                return True
            else:
                index += 1
        return False

    def _outcome(
        self, index: int, clause: Clause, subject: Person | None, stretch: list[str]
    ) -> tuple[Phrase | None, Person | None]:
        """What someone is made or taken for: "zur Chefin gewählt", "hält mich für eine Lügnerin"."""
        word = self._words[index]
        if word == "für":
            return (
                self._reader.phrase(index + 1, Case.ACCUSATIVE) if self._predicates("für", stretch) else None
            ), clause.object
        if not self._predicates("zu", stretch):
            return None, None
        passive = not self._verbs.becoming.isdisjoint(stretch) or "worden" in stretch or "geworden" in stretch
        return self._reader.phrase(index + (word == "zu"), Case.DATIVE), clause.object or (
            subject if passive else None
        )

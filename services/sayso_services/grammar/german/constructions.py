"""The constructions in which a German noun names "I" or "you". Predicative adjectives don't agree."""

from __future__ import annotations

from collections.abc import Iterator

from sayso_services.grammar.german.clauses import Clause
from sayso_services.grammar.german.declension import Case
from sayso_services.grammar.german.phrases import Phrase, PhraseReader
from sayso_services.grammar.german.vocabulary import Vocabulary
from sayso_services.grammar.person import Person
from sayso_services.grammar.sentence import Sentence

_NEAR = 12
"""How far from a phrase its verb, or a rival noun, is looked for."""

Naming = tuple[Phrase, Person]


def _naming(phrase: Phrase | None, person: Person | None) -> Naming | None:
    return (phrase, person) if phrase and person and person.referent else None


class Constructions:
    def __init__(self, sentence: Sentence, vocabulary: Vocabulary, reader: PhraseReader) -> None:
        self._sentence, self._words = sentence, sentence.words
        self._vocabulary, self._reader = vocabulary, reader

    def find(self, clauses: list[Clause]) -> Iterator[Naming]:
        named: Person | None = None  # Whom the clause before gave a noun or a name.
        for clause in clauses:
            further = self._further_noun(clause, named) if named and not clause.subject else None
            namings = [further] if further else list(self._in_clause(clause))
            named = namings[-1][1] if namings else self._introduced(clause)
            yield from namings
            if cleft := self._cleft(clause):
                yield cleft

    def _in_clause(self, clause: Clause) -> Iterator[Naming]:
        is_outcry = len(clause.words) == 2 and clause.words[0] == "ich"  # Ich Idiot!
        wants_predicate = clause.copular or is_outcry
        index = clause.start + (clause.copular and clause.words[0] in ("um", "ohne"))
        while index < clause.end:
            word, naming = self._words[index], None
            if word == "als":
                naming = self._role(index, clause)
            elif word == "wie":
                naming = self._likeness(index, clause)
            elif word in ("zum", "zur", "zum*zur", "zu", "für") or word in self._vocabulary.objects:
                naming = self._outcome(index, clause)
            elif wants_predicate:
                naming = _naming(self._predicate(index), clause.subject)
                wants_predicate = naming is None
            if naming:
                yield naming
            index = naming[0].head + 1 if naming else self._skip(index, clause.end)

    def _skip(self, index: int, end: int) -> int:
        """Past a word; or past a whole phrase, if a preposition or a determiner opens it."""
        words, vocabulary = self._words, self._vocabulary
        word, following = words[index : index + 2]
        if not (word in vocabulary.prepositions or word in vocabulary.determiners or word in ("als", "wie")):
            return index + 1
        is_exclamation = word == "für" and "was" in words[max(index - 3, 0) : index]
        if word == "zu" or is_exclamation or (word == "als" and index == 0):
            return index + 1
        is_year = following.isdigit() and not words[index + 2].endswith(("en", "e", "ern"))  # seit 2010
        if is_year or (following in vocabulary.adverbs and word in vocabulary.prepositions):
            return index + 2
        for last in range(index + 1, min(index + _NEAR, end)):
            continues = self._sentence.is_hyphen(last + 1) or self._is_owner(last)
            if (self._reader.is_noun(last) and not continues) or words[last] in vocabulary.pronouns:
                return last + 1
        return index + 1

    def _is_owner(self, index: int) -> bool:
        """Whether a word is a name in the genitive, before its noun: "Toms Lehrer"."""
        words, is_capitalised = self._words, self._sentence.is_capitalised
        is_bare = words[index - 1] not in self._vocabulary.determiners
        is_genitive = words[index].endswith(("s", "z", "x"))
        return is_bare and is_genitive and is_capitalised(index) and is_capitalised(index + 1)

    def _predicate(self, index: int) -> Phrase | None:
        """A nominative after a copula: "Ich bin eine gute Ärztin"."""
        words, vocabulary = self._words, self._vocabulary
        phrase = self._reader.phrase(index, Case.NOMINATIVE)
        if phrase is None or words[index - 1] in vocabulary.titles:
            return None
        if not self._sentence.is_capitalised(index - 1):
            return phrase
        if words[index] == "der":  # Mitglied der Grünen
            return phrase if words[index - 2] in vocabulary.prepositions else None
        is_surname = words[index - 2] in vocabulary.copulas and not phrase.determined  # Tom Richter
        return None if is_surname and not words[index - 1].endswith(("s", "z", "x")) else phrase

    def _introduced(self, clause: Clause) -> Person | None:
        """The subject of a copula that a noun may still follow: "Ich bin Kim, …", "Ich bin jung und …"."""
        if not clause.copular or not self._vocabulary.prepositions.isdisjoint(clause.words):
            return None
        if self._words[clause.end] in self._vocabulary.coordinators:
            return clause.subject
        name = range(clause.start + 2, clause.end)
        return clause.subject if name and all(map(self._sentence.is_capitalised, name)) else None

    def _further_noun(self, clause: Clause, person: Person | None) -> Naming | None:
        """A clause that is only one more predicate: "…, sondern Lehrerin"."""
        vocabulary, start = self._vocabulary, clause.start
        while self._words[start] in vocabulary.adverbs:
            start += 1
        phrase = self._reader.phrase(start, Case.NOMINATIVE)
        if not phrase or vocabulary.owners.get(self._words[start]) is person:  # …, mein Freund
            return None
        rest = self._words[phrase.head + 1 : clause.end]
        opens_complement = rest and (rest[0] in vocabulary.prepositions or rest[0] in vocabulary.determiners)
        has_complement = opens_complement and self._reader.is_noun(clause.end - 1)
        has_no_verb = (vocabulary.nonfinite_copulas | vocabulary.adverbs).issuperset(rest)
        return _naming(phrase, person) if has_complement or has_no_verb else None

    def _cleft(self, clause: Clause) -> Naming | None:
        """The relative pronoun in "Ich war es, die…" and "ich, die ich…"."""
        is_cleft = clause.copular and len(clause.words) <= 4 and clause.words[-1] in ("es", "ich", "du")
        if (is_cleft and "es" in clause.words) or clause.words in (["ich"], ["du"]):
            pronoun = self._reader.relative_after(clause.end, [0, 1, 2])
            if pronoun and pronoun.forms == self._vocabulary.relatives[0]:
                is_article = self._reader.phrase(pronoun.first, Case.NOMINATIVE) and not is_cleft
                return None if is_article else _naming(Phrase((pronoun,)), clause.subject)
        return None

    def _near(self, index: int, clause: Clause) -> list[str]:
        return self._words[max(clause.start, index - _NEAR) : min(clause.end, index + _NEAR)]

    def _role(self, index: int, clause: Clause) -> Naming | None:
        """What someone acts or counts as: "Ich arbeite als Lehrerin", "Er sieht mich als Freundin"."""
        words, vocabulary, near = self._words, self._vocabulary, self._near(index, clause)
        before, intransitive = words[index - 1], vocabulary.intransitive.among(near)
        if not intransitive and self._compares(index, clause):
            return None
        person, cases = clause.subject, [Case.NOMINATIVE]
        owner = vocabulary.owners.get(words[index - 2]) or vocabulary.owners.get(words[index - 3])
        if owner and before in vocabulary.goals:  # meine Arbeit als Lehrerin
            person = owner
        elif index == clause.start or before == "ich":
            person = person if person and person.referent else clause.object
        elif clause.object and not intransitive:
            person, cases = clause.object, [Case.ACCUSATIVE, Case.NOMINATIVE, Case.DATIVE]
            if vocabulary.reflexive_with_als.among(near) or before in ("mir", "dir"):
                cases = [Case.NOMINATIVE, Case.DATIVE]
        elif not intransitive and self._names_another(max(clause.start, index - _NEAR), index):
            return None
        phrase = next(filter(None, (self._reader.phrase(index + 1, case) for case in cases)), None)
        if phrase and phrase.determined and index == clause.start:  # Not in "Als der Lehrer mich sah".
            return _naming(phrase, person) if "ich" in words[phrase.head + 1 : phrase.head + 4] else None
        return _naming(phrase, person)

    def _likeness(self, index: int, clause: Clause) -> Naming | None:
        """What someone feels or acts like: "Ich fühle mich wie eine Idiotin"."""
        feels = self._vocabulary.reflexive_with_als.among(self._near(index, clause))
        if feels and clause.object is clause.subject:
            return _naming(self._reader.phrase(index + 1, Case.NOMINATIVE), clause.subject)
        return None

    def _compares(self, index: int, clause: Clause) -> bool:
        """Whether "als" means "than"."""
        return any(map(self._is_comparative, range(max(clause.start, index - 4), index)))

    def _is_comparative(self, index: int) -> bool:
        word = self._words[index]
        if word in self._vocabulary.function_words or self._sentence.is_capitalised(index):
            return word in self._vocabulary.comparatives
        return word in self._vocabulary.comparatives or word.endswith(("er", "ere", "eren"))

    def _names_another(self, index: int, end: int) -> bool:
        """Whether a noun that no preposition governs stands between two places."""
        while index < end:
            if self._sentence.is_capitalised(index):
                return True
            index = (
                self._skip(index, end) if self._words[index] in self._vocabulary.prepositions else index + 1
            )
        return False

    def _outcome(self, index: int, clause: Clause) -> Naming | None:
        """What someone is made, called or taken for: "zur Chefin gewählt", "hält mich für eine Lügnerin"."""
        word, vocabulary, near = self._words[index], self._vocabulary, self._near(index, clause)
        if word in vocabulary.objects:
            phrase = (
                self._reader.phrase(index + 1, Case.ACCUSATIVE) if vocabulary.naming.among(near) else None
            )
            return _naming(phrase, vocabulary.objects[word] if word in ("mich", "dich") else None)
        if word == "für":
            phrase = (
                self._reader.phrase(index + 1, Case.ACCUSATIVE) if vocabulary.taking_for.among(near) else None
            )
            return _naming(phrase, clause.object)
        if not vocabulary.making.among(near):
            return None
        passive = not vocabulary.becoming.isdisjoint(near) or "worden" in near or "geworden" in near
        phrase = self._reader.phrase(index + (word == "zu"), Case.DATIVE)
        return _naming(phrase, clause.object or (clause.subject if passive else None))

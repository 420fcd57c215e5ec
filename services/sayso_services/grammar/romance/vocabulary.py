"""The closed word classes of a Romance language, as its data file lists them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from sayso_services.grammar.lexicon import Table
from sayso_services.grammar.person import by_person


class Expressions:
    """Words and fixed expressions separated by white space, with `_` inside an expression: `un_poco`."""

    def __init__(self, entries: str) -> None:
        self.by_first_word: dict[str, list[list[str]]] = defaultdict(list)
        for entry in sorted(entries.split(), key=len, reverse=True):
            words = entry.replace("'", "'_").replace("-", "_-_").replace("__", "_").strip("_").split("_")
            self.by_first_word[words[0]].append(words)

    def length_at(self, words: Sequence[str], index: int) -> int:
        """How many tokens the longest expression at `index` has; 0 if none stands there."""
        for expression in self.by_first_word.get(words[index], ()):
            if words[index : index + len(expression)] == expression:
                return len(expression)
        return 0


class Vocabulary:
    """The comments in `languages/es.toml` say what each class is."""

    def __init__(self, data: Table) -> None:
        def listed(name: str) -> frozenset[str]:
            return frozenset(data.get(name, "").split())

        self.subjects = by_person(data["subjects"])
        self.clitics = by_person(data["clitics"])
        self.stressed = by_person(data["stressed"])
        self.possessives = by_person(data["possessives"])
        self.prenominal = listed("prenominal")
        self.intensive: str | None = data.get("intensive")
        self.particles = listed("particles")
        self.determiners = listed("determiners") | (self.possessives.keys() - self.prenominal)
        self.prepositions = listed("prepositions")
        self.purposes = listed("purposes")
        self.coordinators = listed("coordinators") | {","}
        self.relatives = listed("relatives")
        self.subordinators = listed("subordinators") | self.relatives | set(';:()—–¿¡"«“')
        self.adverbs = Expressions(data["adverbs"])
        self.adverb_endings = tuple(listed("adverb_endings"))
        self.degrees = listed("degrees")
        self.superlatives = listed("superlatives")
        self.times = listed("times")
        self.time_openers = listed("time_openers")
        self.as_markers = Expressions(data["as_markers"])
        self.age_markers = listed("age_markers")
        self.ages = listed("ages")
        self.intensifiers = listed("intensifiers")
        self.moods = listed("moods")
        self.greetings = listed("greetings")
        self.never_fronted = listed("never_fronted")
        self.goals = listed("goals")
        self.partitives = listed("partitives")
        self.standalone = listed("standalone")
        self.demonstratives = listed("demonstratives")
        self.reflexive: str = data["reflexive"]
        self.places = listed("places")
        self.alone_markers = listed("alone_markers")
        self.only: str | None = data.get("only")
        self.who: str = data["who"]
        self.idioms = Expressions(data["idioms"])
        self.alone: str = data["alone"]
        self.function_words = frozenset().union(
            self.subjects,
            self.clitics,
            self.stressed,
            self.particles,
            self.determiners,
            self.prepositions,
            self.coordinators,
            self.subordinators,
            listed("pronouns"),
        )

"""The closed word classes of a Romance language."""

from __future__ import annotations

from sayso_services.grammar.person import by_person
from sayso_services.grammar.wordlists import Expressions, Table, word_set

_CLAUSE_MARKS = frozenset(';:()—–¿¡"«“')


class Vocabulary:
    """The `[words]` table of a data file. The comments in `languages/es.toml` say what each class is."""

    def __init__(self, data: Table) -> None:
        self.subjects = by_person(data["subjects"])
        self.clitics = by_person(data["clitics"])
        self.stressed = by_person(data["stressed"])
        self.possessives = by_person(data["possessives"])
        self.particles = word_set(data, "particles")
        self.reflexives = word_set(data, "reflexives")
        self.pronouns = word_set(data, "pronouns")

        self.prenominal = word_set(data, "prenominal")
        self.determiners = word_set(data, "determiners") | (self.possessives.keys() - self.prenominal)
        self.indefinites = word_set(data, "indefinites")
        self.demonstratives = word_set(data, "demonstratives")

        self.prepositions = word_set(data, "prepositions")
        self.purposes = word_set(data, "purposes")
        self.causes = word_set(data, "causes")
        self.places = word_set(data, "places")
        self.partitives = word_set(data, "partitives")
        self.coordinators = word_set(data, "coordinators") | {","}
        self.correlatives = word_set(data, "correlatives")
        self.restrictives = Expressions(data, "restrictives")
        self.relatives = word_set(data, "relatives")
        self.subordinators = word_set(data, "subordinators") | self.relatives | _CLAUSE_MARKS

        self.adverbs = Expressions(data, "adverbs")
        self.adverb_endings = tuple(word_set(data, "adverb_endings"))
        self.adverbs_before_adjectives = word_set(data, "adverbs_before_adjectives")
        self.degrees = word_set(data, "degrees")
        self.manners = word_set(data, "manners")
        self.ranks = word_set(data, "ranks")
        self.superlatives = word_set(data, "superlatives")
        self.exclamatives = word_set(data, "exclamatives")
        self.times = word_set(data, "times")
        self.time_closers = word_set(data, "time_closers")
        self.time_openers = word_set(data, "time_openers")

        self.as_markers = Expressions(data, "as_markers")
        self.age_markers = word_set(data, "age_markers")
        self.ages = word_set(data, "ages")
        self.goals = word_set(data, "goals")
        self.intensifiers = word_set(data, "intensifiers")
        self.alone: str = data["alone"]
        self.only: str | None = data.get("only")
        self.alone_markers = word_set(data, "alone_markers")
        self.moods = word_set(data, "moods")
        self.greetings = word_set(data, "greetings")
        self.never_fronted = word_set(data, "never_fronted")
        self.fronted_nouns = word_set(data, "fronted_nouns")
        self.addresses = word_set(data, "addresses")
        self.idioms = Expressions(data, "idioms")

        self.cluster = self.particles | self.reflexives | self.clitics.keys()
        """What can stand between a subject and its verb."""
        self.function_words = self.cluster.union(
            self.subjects,
            self.stressed,
            self.pronouns,
            self.determiners,
            self.prepositions,
            self.coordinators,
            self.subordinators,
        )

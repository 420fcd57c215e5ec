"""Finds the words that gender a person, and writes their other forms.

A check goes through `analysis` (words, phrases, clauses), `agreement` (who is meant), `inflection` (the other
forms) and `rewriting`. `languages` has one profile for each language, and `romance` and `german` the rules
that a family shares. `english` reads the source, and `people` handles third persons.
"""

from sayso.moved import keep_importable

# A language that was added to the first release may import these.
keep_importable(
    __name__,
    {
        "lexicon": ("inflection.lexicon",),
        "morphology": ("inflection.morphology",),
        "person": ("analysis.person",),
        "sentence": ("analysis.sentence",),
        "typography": ("rewriting.typography",),
        "wordlists": ("data.wordlists",),
    },
)

"""Finds the words that gender a person, and writes their other forms.

A check goes through `analysis` (words, phrases, clauses), `agreement` (who is meant), `inflection` (the other
forms) and `rewriting`. `languages` has one profile for each language, and `romance` and `german` the rules
that a family shares. `english` reads the source, and `people` handles third persons.
"""

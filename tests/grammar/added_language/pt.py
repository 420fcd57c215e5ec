"""A language with one rule of its own."""

from sayso_services.grammar.romance.grammar import RomanceGrammar


class Portuguese(RomanceGrammar):
    def takes_gender(self, clause, phrase, frame):
        return (clause.verb.form, phrase.head.form) != ("fiquei", "parado")


GRAMMAR = Portuguese

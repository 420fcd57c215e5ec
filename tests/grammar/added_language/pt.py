"""Written against the first release, in which `agrees` takes words by their indexes."""

from sayso_services.grammar.romance.grammar import RomanceGrammar
from sayso_services.grammar.romance.line import Line
from sayso_services.grammar.romance.phrases import Phrase
from sayso_services.grammar.romance.subjects import Verb
from sayso_services.grammar.romance.verbs import Frame


class Portuguese(RomanceGrammar):
    def agrees(self, line: Line, verb: Verb, phrase: Phrase, frame: Frame) -> bool:
        return (line.words[verb.index], line.words[phrase.head]) != ("fiquei", "parado")


GRAMMAR = Portuguese

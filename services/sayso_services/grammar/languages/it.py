"""Italian."""

from __future__ import annotations

from sayso.term import Gender
from sayso_services.grammar.person import Person
from sayso_services.grammar.romance.clauses import Verb
from sayso_services.grammar.romance.grammar import RomanceGrammar
from sayso_services.grammar.romance.line import Line
from sayso_services.grammar.romance.phrases import Phrase
from sayso_services.grammar.romance.verbs import Frame


class Italian(RomanceGrammar):
    def agrees(self, line: Line, verb: Verb, phrase: Phrase, frame: Frame) -> bool:
        if frame is Frame.PERFECT:
            return self._marks_object(line, verb, phrase)
        if verb.form.lemma != "essere":
            return True
        if phrase.determined:  # "Ci sono un medico e…" is "there are".
            return not ("ci" in verb.clitics and Person.OTHERS in verb.form.persons)
        # In "me la sono cavata", the participle agrees with "la".
        return not (phrase.reading.participle and self._follows_two_pronouns(verb))

    def _marks_object(self, line: Line, verb: Verb, phrase: Phrase) -> bool:
        """Agreement with "mi" is optional: anyone can say "mi ha visto", but "mi ha vista" is feminine."""
        if phrase.gender is Gender.MASCULINE and not phrase.reading.plural:
            return False
        return (
            line.words[verb.start - 1] != "che"
            or not line.is_content(verb.start - 2)
            or bool(self.verbs.read(line.words[verb.start - 2]))
        )

    def _follows_two_pronouns(self, verb: Verb) -> bool:
        return (
            len(verb.clitics) > 1
            and verb.clitics[-1] in ("lo", "la", "l'", "li", "le")
            and verb.clitics[-2] != "non"
        )


GRAMMAR = Italian

"""Italian: a participle agrees after "essere", and may agree with "mi" after "avere"."""

from __future__ import annotations

from sayso.term import Gender
from sayso_services.grammar.person import Person
from sayso_services.grammar.romance.grammar import RomanceGrammar
from sayso_services.grammar.romance.line import Line
from sayso_services.grammar.romance.phrases import Phrase
from sayso_services.grammar.romance.subjects import Verb
from sayso_services.grammar.romance.verbs import Frame

_DIRECT_OBJECTS = ("lo", "la", "l'", "li", "le")


class Italian(RomanceGrammar):
    def agrees(self, line: Line, verb: Verb, phrase: Phrase, frame: Frame) -> bool:
        if frame is Frame.PERFECT:
            # Anyone can say "mi ha visto", so only "mi ha vista" marks a gender.
            is_default = phrase.gender is Gender.MASCULINE and not phrase.reading.plural
            is_relative = line.words[verb.start - 1] == "che" and line.follows_noun(verb.start - 1)
            return not is_default and not is_relative
        if frame is Frame.ROLE:  # faccio l'infermiera
            return phrase.article is not None and phrase.article.lemma == "lo" and verb.object is None
        if verb.form.lemma != "essere":
            return True
        if phrase.reading.lemma == "quello" and phrase.gender is Gender.MASCULINE:
            return not self._means_what(line, phrase)
        if phrase.article:  # "Ci sono un medico e…" is "there are".
            locates = "ci" in verb.clitics or line.words[verb.first - 1] in ("dove", "chi")
            return not (locates and Person.OTHERS in verb.form.persons)
        # In "me la sono cavata", the participle agrees with "la".
        pronouns = [word for word in verb.clitics if word in self.vocabulary.clitics]
        return not (phrase.reading.participle and len(pronouns) > 1 and pronouns[-1] in _DIRECT_OBJECTS)

    def _means_what(self, line: Line, phrase: Phrase) -> bool:
        """Whether "quello che" is "what", as in "sono quello che sono", and not "the one who"."""
        words, source = line.words[phrase.end : phrase.end + 2], line.sentence.source
        if source is None or words[0] != "che":
            return words == ["che", "sono"]
        return source.mentions(("what", "who")) and not source.mentions(("one",))


GRAMMAR = Italian

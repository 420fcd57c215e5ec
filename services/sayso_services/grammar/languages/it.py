"""Italian: a participle agrees after "essere", and may agree with "mi" after "avere"."""

from __future__ import annotations

from sayso.results.term import Gender
from sayso_services.grammar.analysis.phrase import Phrase
from sayso_services.grammar.analysis.syntax import Clause, Frame
from sayso_services.grammar.data.person import Person
from sayso_services.grammar.romance.grammar import RomanceGrammar

_DIRECT_OBJECTS = ("lo", "la", "l'", "li", "le")


class Italian(RomanceGrammar):
    def takes_gender(self, clause: Clause, phrase: Phrase, frame: Frame) -> bool:
        if frame is Frame.PERFECT:
            # Anyone can say "mi ha visto", so only "mi ha vista" marks a gender.
            is_default = phrase.gender is Gender.MASCULINE and not phrase.reading.plural
            is_relative = clause.mark.form == "che" and self.vocabulary.follows_noun(clause.mark)
            return not is_default and not is_relative
        if frame is Frame.ROLE:  # faccio l'infermiera
            return phrase.determiner is not None and phrase.determiner.lemma == "lo" and clause.object is None
        if clause.form.lemma != "essere":
            return True
        if phrase.reading.lemma == "quello" and phrase.gender is Gender.MASCULINE:
            return not self._means_what(phrase)
        if phrase.determiner or not phrase.reading.adjective:  # "Ci sono un medico e…" is "there are".
            locates = "ci" in clause.clitic_forms or clause.verb_group.previous.form in ("dove", "chi")
            return not (locates and Person.OTHERS in clause.form.persons)
        # In "me la sono cavata", the participle agrees with "la".
        pronouns = [form for form in clause.clitic_forms if form in self.vocabulary.clitics]
        return not (phrase.reading.participle and len(pronouns) > 1 and pronouns[-1] in _DIRECT_OBJECTS)

    def _means_what(self, phrase: Phrase) -> bool:
        """Whether "quello che" is "what", as in "sono quello che sono", and not "the one who"."""
        pronoun, source = phrase.after, phrase.head.sentence.source
        if source is None or pronoun.form != "che":
            return (pronoun.form, pronoun.next.form) == ("che", "sono")
        return source.mentions(("what", "who")) and not source.mentions(("one",))


GRAMMAR = Italian

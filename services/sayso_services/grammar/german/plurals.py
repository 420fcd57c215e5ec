"""German nouns for several people. In the plural only the noun has a gender: "gute Nachbarinnen"."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from sayso.results.term import Referent
from sayso_services.grammar.agreement.group import Agreement, Part
from sayso_services.grammar.analysis.sentence import Sentence
from sayso_services.grammar.analysis.word import Upos, Word
from sayso_services.grammar.german.clauses import GermanClause
from sayso_services.grammar.german.declension import Case
from sayso_services.grammar.german.phrases import PhraseReader
from sayso_services.grammar.inflection.morphology import Forms

if TYPE_CHECKING:
    from sayso_services.grammar.languages.de import German

_ONE_OF = (
    Forms("eine", "einer", "eine*r"),
    Forms("keine", "keiner", "keine*r"),
    Forms("jede", "jeder", "jede*r"),
)
_PLURAL_ENDINGS = ("nen", "en", "e", "n", "s", "")
_UMLAUTS = str.maketrans("äöü", "aou")


class Plurals:
    def __init__(self, grammar: German) -> None:
        self._grammar, self._declension = grammar, grammar.declension

    def forms(self, word: str) -> Forms | None:
        """Those of a nominative or accusative plural."""
        stems = [word.removesuffix(ending) for ending in _PLURAL_ENDINGS if word.endswith(ending)]
        endings = self._declension.bare_endings[Case.NOMINATIVE]
        for singular in (
            *stems,
            *(stem + "in" for stem in stems),
            *(stem.translate(_UMLAUTS) for stem in stems),
        ):
            noun = self._declension.noun(singular, Case.NOMINATIVE, endings)
            if noun and noun.known and noun.forms.feminine.endswith("in"):
                forms = Forms(
                    noun.forms.feminine + "nen",
                    self._masculine(noun.forms, noun.lemma),
                    noun.forms.neutral + "nen",
                )
                if word in forms:
                    return forms
        return None

    def _masculine(self, singular: Forms, lemma: str) -> str:
        masculine = singular.masculine
        if irregular := self._grammar.address.plurals.get(lemma):
            return masculine.removesuffix(lemma) + irregular
        if lemma in self._declension.weak_nouns or masculine.endswith("or"):
            return masculine.removesuffix("e") + "en"
        if masculine.endswith("beamter"):
            return masculine.removesuffix("r")
        return masculine if masculine.endswith(("er", "el")) else singular.feminine.removesuffix("in") + "e"

    def find(self, sentence: Sentence, others: str, referent: Referent) -> Iterator[Agreement]:
        """In `sentence`, "ich" stands for the group. `others` is its pronoun as an object: "uns"."""
        reader, clauses = self._grammar.parse(sentence)
        previous = False
        for clause in clauses:
            is_item = previous and not clause.lemmas and not clause.has_subject
            nouns = list(self._nouns(clause, reader, is_item)) if clause.subject.is_speaker or is_item else []
            previous = bool(nouns)
            for word, forms in nouns:
                if sum(each in sentence.words for each in set(forms)) == 1:  # Not "Ärztinnen und Ärzte".
                    yield Agreement((Part.at(word.id, forms),), word.id, referent, plural=True)
            for word in clause.words:
                row = next((each for each in _ONE_OF if word.form in each), None)
                is_subject = not clause.subject.is_known and word.preceding.upos is not Upos.ADP
                if row and is_subject and (word.next.form, word.next.next.form) == ("von", others):
                    yield Agreement((Part.at(word.id, row),), word.id, referent, plural=True)

    def _nouns(
        self, clause: GermanClause, reader: PhraseReader, is_item: bool
    ) -> Iterator[tuple[Word, Forms]]:
        """A predicate, a role, or a noun beside the pronoun: "wir Ärztinnen"."""
        word, is_open, is_role = clause.first, clause.copular or is_item, False
        while word.id < clause.after.id:
            if word.form == "als":
                is_role = (
                    word.preceding.form == "ich"
                    or word is clause.first
                    or not self._grammar.verbs.intransitive.isdisjoint(clause.lemmas)
                )
                is_open = False
            elif word.upos is Upos.ADP or word.form in ("der", "des", "den", "dem"):
                word = reader.skip(word, clause.after)
                continue
            elif reader.is_noun(word) or word.id == 0:
                is_beside = (
                    word.previous.form == "ich"
                    and word.previous is clause.first
                    and word.next.form not in self._grammar.vocabulary.prepositions
                    and not reader.is_noun(word.next)
                    and clause.mark.upos is not Upos.SCONJ
                    and word.next.id < clause.after.id
                )
                verb = word.following
                is_governed = (
                    verb.is_content
                    and verb.id < clause.after.id
                    and self._grammar.verbs.lemma(verb) is not None
                )  # Wir sind Ärzten begegnet.
                if ((is_open and not is_governed) or is_role or is_beside) and (
                    forms := self.forms(word.form)
                ):
                    yield word, forms
                is_open, is_role = is_open and (is_beside or not reader.is_noun(word)), False
            word = word.next

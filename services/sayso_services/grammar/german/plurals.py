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

    def forms(self, word: str, is_dative: bool = False) -> Forms | None:
        """Those of a plural. A masculine that has the dative's -n is one, wherever it stands."""
        stems = [word.removesuffix(ending) for ending in _PLURAL_ENDINGS if word.endswith(ending)]
        endings = self._declension.bare_endings[Case.NOMINATIVE]
        feminines, without_umlaut = (
            [stem + "in" for stem in stems],
            [stem.translate(_UMLAUTS) for stem in stems],
        )
        for singular in (*stems, *feminines, *without_umlaut):
            noun = self._declension.noun(singular, Case.NOMINATIVE, endings)
            if noun and noun.known and noun.forms.feminine.endswith("in"):
                forms = Forms(
                    noun.forms.feminine + "nen",
                    self._masculine(noun.forms, noun.lemma),
                    noun.forms.neutral + "nen",
                )
                dative = forms.masculine if forms.masculine.endswith(("n", "s")) else forms.masculine + "n"
                if word == dative or (is_dative and word in (forms.feminine, forms.neutral)):
                    return forms._replace(masculine=dative)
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
        """A predicate, a role after "als", or a noun beside the pronoun."""
        word, takes_predicate, is_role = clause.first, clause.copular or is_item, False
        while word.id < clause.after.id:
            if word.form == "als":
                is_intransitive = not self._grammar.verbs.intransitive.isdisjoint(clause.lemmas)
                is_role = word.preceding.form == "ich" or word is clause.first or is_intransitive
                takes_predicate = False
            elif word.upos is Upos.ADP or word.form in ("der", "des", "den", "dem"):
                word = reader.skip(word, clause.after)
                continue
            elif reader.is_noun(word) or word.id == 0:
                is_apposition = self._is_apposition(word, clause, reader)
                is_predicate = takes_predicate and not self._is_object(word, clause)
                if (
                    (is_predicate or is_role or is_apposition)
                    and (forms := self.forms(word.form))
                    and not self._is_dative(forms)
                ):
                    yield word, forms
                takes_predicate &= is_apposition or not reader.is_noun(word)
                is_role = False
            word = word.next

    def _is_dative(self, forms: Forms) -> bool:
        return self.forms(forms.feminine) != forms

    def _is_apposition(self, noun: Word, clause: GermanClause, reader: PhraseReader) -> bool:
        """As in "wir Ärztinnen wissen das"; but not "weil wir Ärztinnen brauchen"."""
        follows_subject = noun.previous.form == "ich" and noun.previous is clause.first
        if not follows_subject or clause.mark.upos is Upos.SCONJ or noun.next.id >= clause.after.id:
            return False
        return noun.next.form not in self._grammar.vocabulary.prepositions and not reader.is_noun(noun.next)

    def _is_object(self, noun: Word, clause: GermanClause) -> bool:
        """As in "wir sind Ärzten begegnet"."""
        verb = noun.following
        return verb.is_content and verb.id < clause.after.id and self._grammar.verbs.lemma(verb) is not None

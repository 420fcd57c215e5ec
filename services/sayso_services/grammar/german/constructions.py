"""The constructions in which a German noun names "I" or "you". Predicative adjectives don't agree."""

from __future__ import annotations

from collections.abc import Iterator

from sayso_services.grammar.analysis.phrase import Phrase, Predication
from sayso_services.grammar.analysis.syntax import Argument, Frame, Relation, Upos, Word
from sayso_services.grammar.german.clauses import GermanClause
from sayso_services.grammar.german.declension import Case
from sayso_services.grammar.german.phrases import GENITIVE_ENDINGS, PhraseReader
from sayso_services.grammar.german.roles import Roles
from sayso_services.grammar.german.vocabulary import GermanVocabulary, Verbs

_LONGEST_NAME = 4
_CASES = {Frame.RESULT: Case.ACCUSATIVE, Frame.JUDGEMENT: Case.ACCUSATIVE}
"""The case of a further noun in a list, where it is not the nominative."""


def _said(phrase: Phrase | None, argument: Argument | None, frame: Frame | None = None) -> Predication | None:
    return Predication(phrase, argument, frame) if phrase and argument and argument.is_known else None


class Constructions:
    def __init__(self, vocabulary: GermanVocabulary, verbs: Verbs, reader: PhraseReader) -> None:
        self._vocabulary, self._verbs, self._reader = vocabulary, verbs, reader
        self._roles = Roles(vocabulary, verbs, reader)

    def find(self, clauses: list[GermanClause]) -> Iterator[Predication]:
        awaited: tuple[Argument, Frame] | None = None  # Whom a noun with no verb of its own would describe.
        for clause in clauses:
            further = self._further_noun(clause, *awaited) if awaited and not clause.has_subject else None
            found = [further] if further else list(self._in_clause(clause))
            yield from (
                each._replace(rule="role" if each.frame is Frame.ROLE else "predicate") for each in found
            )
            if found:
                awaited = (found[-1].argument, found[-1].frame) if found[-1].frame else None
            elif not (awaited and self._is_item_or_aside(clause)):
                awaited = (clause.subject, Frame.COPULA) if self._awaits_noun(clause) else None

    def _in_clause(self, clause: GermanClause) -> Iterator[Predication]:
        is_outcry = len(clause.words) == 2 and clause.first.form == "ich"  # Ich Idiot!
        wants_predicate = clause.copular or is_outcry or self._is_gapped(clause)
        word = clause.first.next if clause.copular and clause.first.form in ("um", "ohne") else clause.first
        while word.id < clause.after.id:
            found = None
            if word.upos is Upos.ADV:
                pass
            elif word.form == "als":
                found = self._roles.read(word, clause)
            elif word.form == "wie":
                found = self._likeness(word, clause)
            elif word.form in ("zum", "zur", "zum*zur", "zu", "für") or word.form in self._vocabulary.objects:
                found = self._outcome(word, clause)
            elif wants_predicate:
                found = _said(self._predicate(word, clause), clause.subject, Frame.COPULA)
                wants_predicate = found is None or found.phrase.after.form == "noch"  # weder … noch
            if found:
                yield found
            is_source = word.form == "aus" and word.next.form in self._vocabulary.objects
            word = (
                found.phrase.after
                if found
                else word.next
                if is_source
                else self._reader.skip(word, clause.after)
            )

    def _is_gapped(self, clause: GermanClause) -> bool:
        """Whether a clause leaves out the copula of the one before it: "er war Arzt und ich Lehrerin"."""
        head = clause.head
        if clause.lemmas or clause.first.form != "ich" or clause.mark.upos is not Upos.CCONJ:
            return False
        return isinstance(head, GermanClause) and head.copular

    def _predicate(self, word: Word, clause: GermanClause) -> Phrase | None:
        """A nominative after a copula: "Ich bin eine gute Ärztin"."""
        before, phrase = word.previous, self._reader.phrase(word, Case.NOMINATIVE)
        if phrase is None or before.form in self._vocabulary.titles:
            return None
        subject = next(
            (each for each in phrase.after.until(clause.after) if each.form in ("ich", "du")), None
        )
        is_fronted = word is clause.first.past_adverbials and subject and subject.previous.upos is Upos.AUX
        if subject and not is_fronted and before.form != "für":
            return None  # Before its subject, a predicate leads to the verb, or follows "was für".
        later = phrase.after.onward(0 if phrase.determiner else _LONGEST_NAME)
        if any(each.form == word.form and each.previous.is_capitalised for each in later):  # Koch, Anna Koch
            return None
        verb = phrase.after.past_adverbials
        if verb.is_content and verb.id < clause.after.id and not self._reader.is_noun(verb):
            lemma = self._verbs.lemma(verb)  # The noun is that verb's subject or object.
            if lemma and lemma not in self._verbs.naming and not verb.form.endswith("e"):
                return None
        if not before.is_capitalised or before.upos is Upos.PRON:
            return phrase
        if word.form == "der":  # Mitglied der Grünen
            return phrase if before.previous.form in self._vocabulary.prepositions else None
        is_surname = before.previous.form in self._verbs.copulas and not phrase.determiner  # Tom Richter
        return None if is_surname and not before.form.endswith(GENITIVE_ENDINGS) else phrase

    def _awaits_noun(self, clause: GermanClause) -> bool:
        """Whether a copula's noun may still follow: "Ich bin Kim, …", "Ich bin jung und …"."""
        if not clause.copular or not self._vocabulary.prepositions.isdisjoint(clause.forms):
            return False
        rest = [word for word in clause.words if word.upos not in (Upos.AUX, Upos.PRON, Upos.ADV)]
        if not rest:
            return clause.relation is not Relation.ADVCL and clause.forms.isdisjoint(("es", "da", "hier"))
        is_name = all(word.is_capitalised for word in rest) and rest[-1].next is clause.after
        return is_name or clause.after.upos is Upos.CCONJ

    def _is_item_or_aside(self, clause: GermanClause) -> bool:
        """Whether a list may go on after a stretch: ", Mutter,", ", wie Sie wissen,"."""
        if clause.lemmas:
            is_remark = clause.first.form in ("wie", "so") or (
                clause.verb is clause.first and len(clause.words) == 2
            )
            return is_remark and clause.after.form == ","
        return not clause.has_subject and (clause.after.form == "," or clause.after.upos is Upos.CCONJ)

    def _further_noun(self, clause: GermanClause, argument: Argument, frame: Frame) -> Predication | None:
        """A stretch that is only one more predicate: "…, sondern Lehrerin"."""
        start = clause.first.past_adverbials
        start = start.next if frame is Frame.ROLE and start.form == "als" else start
        phrase = self._reader.phrase(start, _CASES.get(frame, Case.NOMINATIVE))
        if not phrase or self._vocabulary.possessives.get(start.form) is argument.person:  # …, mein Freund
            return None
        if (start.form in ("der", "die") and len(phrase.members) == 1) or clause.mark.upos is Upos.SCONJ:
            return None
        rest = phrase.after.until(clause.after)
        has_no_verb = all(
            word.upos is Upos.ADV or word.form in self._verbs.nonfinite_copulas for word in rest
        )
        has_complement = (
            bool(rest) and rest[0].upos in (Upos.ADP, Upos.DET) and self._reader.is_noun(rest[-1])
        )
        is_verb_last = clause.head is not None and not clause.head.form.lemma and len(rest) == 1
        is_item = has_no_verb or has_complement or (is_verb_last and rest[0].upos is Upos.AUX)
        return _said(phrase, argument, frame) if is_item else None

    def _likeness(self, marker: Word, clause: GermanClause) -> Predication | None:
        """What someone feels or acts like: "Ich fühle mich wie eine Idiotin"."""
        feels = not self._verbs.reflexive_with_als.isdisjoint(clause.lemmas)
        if feels and clause.object and clause.object.person is clause.subject.person:
            return _said(self._reader.phrase(marker.next, Case.NOMINATIVE), clause.subject, Frame.ROLE)
        return None

    def _made_of(self, pronoun: Word, clause: GermanClause) -> Predication | None:
        """As in "aus mir wurde eine Kämpferin"."""
        if clause.lemmas.isdisjoint(("werden", "machen")):
            return None
        case = Case.ACCUSATIVE if "machen" in clause.lemmas else Case.NOMINATIVE
        start = pronoun.following
        phrase = self._reader.phrase(start.following if self._verbs.lemma(start) else start, case)
        return _said(phrase, Argument(self._vocabulary.objects[pronoun.form]))

    def _outcome(self, word: Word, clause: GermanClause) -> Predication | None:
        """What someone is made, called or taken for: "zur Chefin gewählt", "hält mich für eine Lügnerin"."""
        verbs, reader = self._verbs, self._reader
        if word.form in self._vocabulary.objects and word.previous.form == "aus":
            return self._made_of(word, clause)
        if word.form in self._vocabulary.objects:
            is_named = word.form in ("mich", "dich") and not verbs.naming.isdisjoint(clause.lemmas)
            phrase = reader.phrase(word.following, Case.ACCUSATIVE) if is_named else None
            return _said(phrase, Argument(self._vocabulary.objects[word.form]), Frame.RESULT)
        if word.form == "für":
            is_taken = not verbs.taking_for.isdisjoint(clause.lemmas)
            argument = clause.object or (clause.subject if "werden" in clause.lemmas else None)
            return _said(
                reader.phrase(word.next, Case.ACCUSATIVE) if is_taken else None, argument, Frame.JUDGEMENT
            )
        others = clause.lemmas - verbs.auxiliaries - {"haben"}  # In "wurde zum Arzt gebracht", it is a place.
        others |= clause.forms & verbs.making
        if verbs.making.isdisjoint(others) and (others or "werden" not in clause.lemmas):
            return None
        phrase = reader.phrase(word.next if word.form == "zu" else word, Case.DATIVE)
        return _said(phrase, clause.object or (clause.subject if "werden" in clause.lemmas else None))

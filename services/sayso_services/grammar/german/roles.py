"""What someone acts or counts as: "Ich arbeite als Lehrerin", "Er sieht mich als Freundin"."""

from __future__ import annotations

from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.analysis.phrase import Predication
from sayso_services.grammar.analysis.syntax import Argument, Frame, Upos, Word
from sayso_services.grammar.german.clauses import GermanClause
from sayso_services.grammar.german.declension import Case
from sayso_services.grammar.german.phrases import PhraseReader
from sayso_services.grammar.german.vocabulary import GermanVocabulary, Verbs

_NEAR = 12
"""How far from a role its bearer or a rival is looked for."""
_FARTHEST_OWNER = 3


class Roles:
    def __init__(self, vocabulary: GermanVocabulary, verbs: Verbs, reader: PhraseReader) -> None:
        self._vocabulary, self._verbs, self._reader = vocabulary, verbs, reader

    def read(self, marker: Word, clause: GermanClause) -> Predication | None:
        """`marker` is "als"."""
        if marker.next.form in ("der", "die") and not self._reader.is_cased:  # It may be "when the".
            return None
        argument, cases = self._bearer(marker, clause)
        if not argument.is_known or not (phrase := self._reader.phrase(marker.next, *cases)):
            return None
        is_fronted = marker is clause.first.past_adverbials
        if is_fronted and clause.words[-1] is clause.verb:  # Als der Lehrer mich sah, …
            return None
        rest = phrase.after.until(clause.after)
        if phrase.determiner and marker is clause.first:
            return Predication(phrase, argument) if any(word.form == "ich" for word in rest[:_NEAR]) else None
        has_rival = is_fronted and argument is clause.object and any(map(self._is_one_person, rest))
        has_rival |= self._reader.is_noun(marker.previous) and any(
            word.form == "mit" for word in marker.backward(3)
        )
        return Predication(phrase, argument, Frame.ROLE, doubt=Doubt.ROLE if has_rival else None)

    def _bearer(self, marker: Word, clause: GermanClause) -> tuple[Argument, list[Case]]:
        """Whom a role describes, and the cases that it can then be in."""
        vocabulary, verbs, before = self._vocabulary, self._verbs, marker.previous
        nobody, nominative = Argument(), [Case.NOMINATIVE]
        intransitive = not verbs.intransitive.isdisjoint(clause.lemmas) or "tätig" in clause.forms
        if not intransitive and (self._compares(marker, clause) or self._reader.is_person(before)):
            return nobody, []
        owners = (vocabulary.possessives.get(word.form) for word in before.backward(_FARTHEST_OWNER))
        if vocabulary.is_goal(before) and (owner := next(filter(None, owners), None)):  # meine Arbeit als…
            return Argument(owner), nominative
        if marker is clause.first.past_adverbials or before.form == "ich":
            return clause.concerns, nominative
        if intransitive:
            return clause.subject, nominative
        if clause.object and self._follows_object(marker, clause):
            is_reflexive = not verbs.reflexive_with_als.isdisjoint(clause.lemmas) or before.form in (
                "mir",
                "dir",
            )
            return clause.object, [*[Case.ACCUSATIVE] * (not is_reflexive), Case.NOMINATIVE, Case.DATIVE]
        return nobody if self._names_another(marker, clause) else clause.subject, nominative

    def _is_one_person(self, word: Word) -> bool:
        """Whether a word may be a subject that a singular role fits."""
        is_governed = any(each.upos is Upos.ADP for each in word.backward(2))
        return not is_governed and (word.form in ("er", "sie") or self._reader.is_person(word))

    def _follows_object(self, marker: Word, clause: GermanClause) -> bool:
        """Whether a role comes after an object pronoun. One with a preposition must stand just before it."""
        for word in clause.first.until(marker) if marker.previous.form != "er" else ():
            is_object = word.form in self._vocabulary.objects or word.form == "sie"
            is_reflexive = word.form == "mir" and clause.subject.is_speaker and word.next is not marker
            if is_object and not is_reflexive and (word.previous.upos is not Upos.ADP or word.next is marker):
                return True
        return False

    def _compares(self, marker: Word, clause: GermanClause) -> bool:
        """Whether "als" means "than"."""
        return any(
            word.form in self._vocabulary.comparatives
            or (
                word.is_content
                and not self._reader.is_noun(word)
                and word.form.endswith(("er", "ere", "eren"))
            )
            for word in marker.backward(min(4, marker.id - clause.first.id))
        )

    def _names_another(self, marker: Word, clause: GermanClause) -> bool:
        """Whether a noun that no preposition governs stands before a role in its clause."""
        word = marker.backward(min(_NEAR, marker.id - clause.first.id))[-1]
        while word.id < marker.id:
            is_anyone = word.form.startswith(("jemand", "niemand"))
            if (is_anyone or self._reader.is_noun(word)) and not (word is clause.verb and clause.form.lemma):
                return True
            word = self._reader.skip(word, marker) if word.upos is Upos.ADP else word.next
        return False

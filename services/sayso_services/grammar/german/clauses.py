"""Splits a German sentence into clauses, and finds the person of each one's subject and object."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from sayso_services.grammar.analysis.syntax import Argument, Clause, Relation, Upos, VerbForm, Word
from sayso_services.grammar.data.person import Person
from sayso_services.grammar.german.declension import Case
from sayso_services.grammar.german.phrases import PhraseReader
from sayso_services.grammar.german.vocabulary import GermanVocabulary, Verbs

_BOUNDARIES = (Upos.PUNCT, Upos.CCONJ, Upos.SCONJ)
_LONGEST_SUBJECT = 4
_MOST_ASIDES = 3


@dataclass(slots=True, eq=False)
class GermanClause(Clause):
    """The words between two commas or conjunctions. If none is a verb, `verb` is the first of them."""

    words: list[Word] = field(default_factory=list)
    forms: frozenset[str] = frozenset()
    lemmas: frozenset[str] = frozenset()
    """Those of its verbs."""
    copular: bool = False
    """Its main verb is "sein", "werden" or "bleiben"."""

    @property
    def after(self) -> Word:
        return self.words[-1].next

    @property
    def has_subject(self) -> bool:
        """Whether its subject is a pronoun, written or understood."""
        return self.subject.overt or self.subject.is_known


class ClauseFinder:
    def __init__(self, vocabulary: GermanVocabulary, verbs: Verbs, reader: PhraseReader) -> None:
        self._vocabulary, self._verbs, self._reader = vocabulary, verbs, reader

    def find(self, words: Sequence[Word]) -> list[GermanClause]:
        clauses: list[GermanClause] = []
        for stretch in self._split(words):
            clauses.append(self._clause(stretch, clauses[-1] if clauses else None))
        for number, clause in enumerate(clauses):
            if clause.has_subject or not clause.lemmas:
                continue
            earlier = clauses[max(number - _MOST_ASIDES - 1, 0) : number][::-1]
            previous = next((each for each in earlier if each.lemmas or each.has_subject), None)
            if "zu" in clause.forms and clause.words[-1].previous.form == "zu":
                following = next(iter(clauses[number + 1 : number + 2]), clause)
                clause.subject = self._controller(clause, previous) if previous else self._concerns(following)
            elif shared := self._shared_subject(clause, earlier):
                clause.subject = shared
        return clauses

    def _split(self, words: Sequence[Word]) -> Iterator[list[Word]]:
        """At commas and conjunctions, and before a second subject or finite verb."""
        stretch: list[Word] = []
        has_subject = has_verb = False
        for word in words:
            is_subject, is_verb = self._is_subject_pronoun(word), self._is_finite(word)
            if (
                word.upos in _BOUNDARIES
                and not word.is_hyphen
                and not self._is_inside_phrase(word, len(stretch))
            ):
                yield from [stretch] if stretch else ()
                stretch, has_subject, has_verb = [], False, False
                continue
            if (is_subject and has_subject) or (is_verb and has_verb):
                kept = len(stretch) - self._carried_over(word, stretch)
                yield stretch[:kept]
                stretch = stretch[kept:]
                has_subject, has_verb = any(map(self._is_subject_pronoun, stretch)), False
            stretch.append(word)
            has_subject, has_verb = has_subject or is_subject, has_verb or is_verb
        yield from [stretch] if stretch else ()

    def _is_finite(self, word: Word) -> bool:
        if word.upos is Upos.AUX:
            return word.form in self._verbs.finite
        if word.previous.form != "ich" or not self._verbs.lemma(word):
            return False
        return word.previous.previous.ends_clause or not word.form.endswith(("n", "t"))

    def _carried_over(self, word: Word, stretch: list[Word]) -> int:
        """How many words before a second verb are in its clause: "ich dachte | der Arzt war da"."""
        if word.upos is not Upos.AUX:
            return int(word.previous.form == "als" and len(stretch) > 1)
        if word.next.form in self._vocabulary.subjects:
            return 0
        for count, earlier in enumerate(word.backward(min(_LONGEST_SUBJECT, len(stretch) - 1)), 1):
            if earlier.upos is Upos.DET:
                return count
            if not earlier.is_content:
                break
        return 0

    def _is_subject_pronoun(self, word: Word) -> bool:
        if word.form in ("sie", "es"):  # These are objects too.
            return word.next.form in self._verbs.copulas and word.next.next.form.isalpha()
        return word.form in self._vocabulary.subjects

    def _is_inside_phrase(self, joint: Word, length: int) -> bool:
        """Whether a comma or "und" joins two adjectives: "eine junge, gute Ärztin"."""
        if joint.previous.is_capitalised or not joint.previous.form.endswith(("e", "er", "e*r")):
            return False
        starts = joint.previous.backward(min(2, length - 1))
        phrases = (self._reader.phrase(start, Case.NOMINATIVE) for start in starts)
        return any(phrase and phrase.determiner and phrase.head.id > joint.id for phrase in phrases)

    def _clause(self, words: list[Word], head: GermanClause | None) -> GermanClause:
        vocabulary, verbs, forms = (
            self._vocabulary,
            self._verbs,
            [w.form for w in words if w.upos is not Upos.ADV],
        )
        person = min(
            filter(None, (vocabulary.subjects.get(f) or verbs.own_forms.get(f) for f in forms)), default=None
        )
        objects = [Argument(vocabulary.objects[form]) for form in forms if form in vocabulary.objects]
        if person and person.referent and "sie" in forms:
            objects.append(Argument())
        lemmas = {word: lemma for word in words if (lemma := verbs.lemma(word))}
        verb = next(iter(lemmas), words[0])
        is_subordinate = words[0].previous.upos is Upos.SCONJ or (
            verb.id - words[0].id > 1 and all(word in lemmas for word in verb.until(words[-1].next))
        )
        return GermanClause(
            verb,
            VerbForm(lemmas.get(verb, ""), frozenset({person} if person else ())),
            Argument(person or Person.OTHER, overt=person is not None),
            next(iter(objects), None),
            words[0],
            relation=Relation.ADVCL if is_subordinate else Relation.CONJ if head else Relation.ROOT,
            head=head,
            words=words,
            forms=frozenset(forms),
            lemmas=frozenset(lemmas.values()),
            copular=self._is_copular([word for word in words if word.upos is not Upos.ADV]),
        )

    def _is_copular(self, words: list[Word]) -> bool:
        verbs, forms = self._verbs, [word.form for word in words]
        if not verbs.copulas.isdisjoint(forms):
            return True
        last = next((word for word in reversed(words) if word.form not in verbs.modals), None)
        if last is None or last.form in verbs.nonfinite_copulas or last.form in verbs.becoming:
            return last is not None
        # With another infinitive, "werde" is the future: Ich werde den Arzt fragen.
        is_future = last.form.endswith(("en", "ern", "eln", "tun")) and not (
            last.is_capitalised or not (self._reader.is_cased or verbs.lemma(last))
        )
        return not verbs.becoming.isdisjoint(forms) and not is_future

    def _shared_subject(self, clause: GermanClause, earlier: list[GermanClause]) -> Argument | None:
        """The subject of an earlier clause, if this one starts with its verb or with a predicate."""
        verbs, previous = self._verbs, next(iter(earlier), None)
        is_joined = clause.mark.upos is Upos.CCONJ
        if clause.verb is clause.first:
            if len(earlier) > 1 and earlier[1].forms == {"ich"} and earlier[0].relation is Relation.ADVCL:
                return earlier[1].subject  # Ich, der ich…, war…
            main = next((each for each in earlier if (each.lemmas or is_joined) and each.has_subject), None)
            if main is None or self._has_noun_subject(clause, is_joined):
                return None
            # Wäre ich reich, wäre Geld kein Thema.
            is_verb_first = main.verb is main.first and main.subject.overt
            leads = main is previous and (main.relation is Relation.ADVCL or is_verb_first)
            return main.subject if is_joined or (clause.mark.form == "," and not leads) else None
        ends_with_copula = clause.words[-1].form in verbs.nonfinite_copulas and verbs.finite.isdisjoint(
            clause.forms
        )
        # als ich 19 und…
        completes = previous and not previous.lemmas and clause.words[-1].form in verbs.copulas
        return previous.subject if previous and is_joined and (ends_with_copula or completes) else None

    def _has_noun_subject(self, clause: GermanClause, is_joined: bool) -> bool:
        """After a mere comma, "der" is more likely to open a subject than a predicate."""
        return not is_joined and clause.verb.following.form in ("der", "die", "das", "mein", "meine")

    def _concerns(self, clause: GermanClause) -> Argument:
        """Whom a clause is about: "I" in "ich will" and "es gefällt mir"."""
        if clause.subject.is_known:
            return clause.subject
        is_impersonal = (
            not clause.subject.overt
            or clause.verb is clause.first
            or not clause.forms.isdisjoint(("es", "ist"))
        )
        return clause.object if clause.object and is_impersonal else Argument()

    def _controller(self, clause: GermanClause, main: GermanClause) -> Argument:
        """The understood subject of an infinitive clause: "Ich träume davon, Ärztin zu werden"."""
        if clause.first.form not in ("um", "ohne") and not self._verbs.object_control.isdisjoint(main.lemmas):
            return main.object or Argument()
        goal = next((word for word in main.words[-_LONGEST_SUBJECT:] if self._vocabulary.is_goal(word)), None)
        if goal and clause.first.form not in ("um", "ohne"):
            owner = self._vocabulary.possessives.get(goal.previous.form)
            if owner or (goal.next.upos is Upos.DET and self._reader.is_person(main.words[-1])):
                return Argument(owner or Person.OTHER)  # seinen Wunsch, den Wunsch meiner Tochter
        return self._concerns(main)

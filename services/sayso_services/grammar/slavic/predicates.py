"""Finds the adjectives and nouns that a clause says of its subject or its object."""

from __future__ import annotations

from collections.abc import Sequence

from sayso_services.grammar.slavic.cells import (
    ACC,
    DAT,
    FEMININE,
    GEN,
    INS,
    MASCULINE,
    NEUTER,
    NOM,
    PLURAL,
    SINGULAR,
    VOC,
    narrow,
)
from sayso_services.grammar.slavic.clauses import SlavicClause
from sayso_services.grammar.slavic.control import Control, Predicate
from sayso_services.grammar.slavic.detached import Detached
from sayso_services.grammar.slavic.nouns import Use
from sayso_services.grammar.slavic.parse import Parse
from sayso_services.grammar.slavic.phrases import Phrase


class Predicates:
    def __init__(self, parse: Parse) -> None:
        self._parse, self._vocabulary, self._verbs = parse, parse.vocabulary, parse.verbs
        self._control = Control(parse)
        self._detached = Detached(parse, self._control)
        self._last: Sequence[Predicate] = ()
        """Those of the clause before, to which "and" may join another."""

    def of(self, at: int) -> list[Predicate]:
        """Call this for each clause in turn, once its subject is settled."""
        clause = self._parse.clauses[at]
        phrases = [
            each
            for each in clause.phrases
            if each is not clause.subject_phrase and self._parse.may_describe(each)
        ]
        beside = {each: found for each in phrases if (found := self._beside_pronoun(clause, each))}
        if not phrases and clause.verbs:
            self._last, self._control.last_subject = (), clause.subject
            return []
        has_pronoun = clause.subject_phrase is not None and clause.subject_phrase.is_pronoun
        apart = (
            None
            if clause.verbs or clause.infinitives or has_pronoun
            else self._detached.of(at, self._last[-1:])
        )
        said = [apart] if apart else self._in_clause(clause, [each for each in phrases if each not in beside])
        nouns = [each for each in (*said, *(self._last if apart else ())) if each.phrase.noun]
        self._last = [*nouns, *said] if said else ()
        if clause.verbs or (said and clause.subject):
            self._control.last_subject = clause.subject
        return [each for each in (*beside.values(), *said) if self._takes_gender(each, nouns)]

    def _takes_gender(self, predicate: Predicate, nouns: Sequence[Predicate]) -> bool:
        """An adjective agrees with a noun beside it, if there is one: "я человек простой"."""
        parse, phrase = self._parse, predicate.phrase
        if phrase.noun:
            return parse.person_noun(phrase) is not None
        if parse.lemma(phrase) in self._vocabulary.selves:
            return True
        is_one_of = (
            parse.lemma(phrase) == self._vocabulary.one
            and phrase.head.next.form == self._vocabulary.partitive
        )
        group = parse.following(phrase) if is_one_of else None
        if group and group.noun and not group.is_pronoun:  # jedną z tych osób
            noun = parse.person_noun(group)
            return noun is not None and (noun.use is not Use.FIXED or bool(group.cells & MASCULINE))
        agreeing = (parse.person_noun(each.phrase) for each in nouns if each.cells & predicate.cells)
        return all(noun and noun.use in (Use.PAIRED, Use.COMMON) for noun in agreeing)

    def _beside_pronoun(self, clause: SlavicClause, phrase: Phrase) -> Predicate | None:
        """As in "мне самой", "samego siebie" and "оставь меня одну"."""
        parse, vocabulary = self._parse, self._vocabulary
        is_self = (lemma := parse.lemma(phrase)) in vocabulary.selves
        if (
            not (is_self or lemma in vocabulary.alone)
            or len(phrase.words) > 1
            or phrase.head.next.form == vocabulary.partitive
        ):
            return None
        near = [parse.beside(phrase, -1), parse.beside(phrase, 1) if is_self else None]
        for pronoun in (each for each in near if each and each.is_pronoun and not each.cells & NOM):
            if found := self._control.said_of(
                self._control.of_object(pronoun, clause), phrase, pronoun.cells
            ):
                return found._replace(cells=narrow(found.cells, parse.likeliest(pronoun, clause)))
        return None

    def _in_clause(self, clause: SlavicClause, phrases: Sequence[Phrase]) -> list[Predicate]:
        nominatives = {each: found for each in phrases if (found := self._nominative(clause, each))}
        adjectives = (
            each
            for each in nominatives
            if not each.noun and self._parse.lemma(each) not in self._vocabulary.selves
        )
        # After an adjective, an instrumental is its complement, unless an infinitive comes between.
        frames = self._verbs.linking | self._verbs.roles
        is_open = not (clause.has_short_adjective or any(adjectives)) or any(
            verb.analysis.lemma in frames for verb in clause.infinitives
        )
        others = (
            self._of_object(clause, each) or (self._instrumental(clause, each) if is_open else None)
            for each in phrases
            if each not in nominatives
        )
        said = [*nominatives.values(), *list(filter(None, others))[:1]]
        return sorted(said, key=lambda each: each.phrase.head.id)

    def _nominative(self, clause: SlavicClause, phrase: Phrase) -> Predicate | None:
        found = self._control.said_of(self._control.subject(clause), phrase, NOM)
        if not found or self._is_instrumental(clause, phrase):
            return None
        if phrase.preposition:  # jako nauczyciel
            return (
                found
                if phrase.preposition in self._vocabulary.as_markers and not phrase.cells & ACC
                else None
            )
        is_linked = self._is_linked(clause, phrase)
        if phrase.noun:  # In Polish, a noun is a nominative predicate only beside a pronoun.
            has_subject = self._vocabulary.zero_copula or clause.subject_phrase is not None
            is_said = is_linked and has_subject and not phrase.cells & ACC and not clause.has_short_adjective
            return found if is_said else None
        lemma = self._parse.lemma(phrase)
        if lemma in self._vocabulary.everyone:
            return found if found.cells & PLURAL and (is_linked or not phrase.cells & ACC) else None
        if lemma in self._vocabulary.selves:  # Not "ten sam".
            return found if is_linked or len(phrase.words) == 1 else None
        if is_linked:
            return found
        is_mood = lemma in self._vocabulary.moods
        if not found.cells & ~NEUTER or (
            not is_mood and (self._may_be_noun(phrase) or not found.cells & SINGULAR)
        ):
            return None
        analysis = self._parse.analysis(phrase.head, phrase)
        is_participle = analysis is not None and analysis.is_transitive is not None and not phrase.cells & ACC
        return found if is_participle or self._is_no_object(clause, phrase, lemma) else None

    def _may_be_noun(self, phrase: Phrase) -> bool:
        """As "światła" is, in "nie zgasiłam światła"."""
        nouns = self._parse.dictionary.entry(phrase.head.form).nouns
        return any(each.cells & ~(NOM | VOC) and not each.is_name and not each.is_animate for each in nouns)

    def _is_instrumental(self, clause: SlavicClause, phrase: Phrase) -> bool:
        """Russian "молодой" is a masculine nominative, and a feminine instrumental: "я была молодой"."""
        verbs = self._verbs
        return bool(phrase.cells & INS & clause.cells & FEMININE) and clause.has(
            verbs.linking, verbs.judgements, verbs.depictives
        )

    def _is_linked(self, clause: SlavicClause, phrase: Phrase) -> bool:
        if not clause.verbs and not clause.infinitives:
            return self._vocabulary.zero_copula or clause.subject_phrase is not None
        governing = (each for each in clause.infinitives if each.word.id < phrase.head.id)
        return clause.has(self._verbs.linking) and not any(each.analysis.is_transitive for each in governing)

    def _is_no_object(self, clause: SlavicClause, phrase: Phrase, lemma: str) -> bool:
        """An adjective beside an ordinary verb may be its object: "я купил красный"."""
        for verb in (clause.infinitives or clause.verbs)[-1:]:
            if verb.analysis.is_transitive is False or verb.analysis.lemma in self._verbs.depictives:
                return True
        if lemma not in self._vocabulary.alone or phrase.head.next.form == self._vocabulary.partitive:
            return lemma in self._vocabulary.moods
        follows_subject = self._parse.beside(phrase, -1) is clause.subject_phrase is not None
        return follows_subject or not phrase.cells & ACC or any(each.cells & ACC for each in clause.objects)

    def _instrumental(self, clause: SlavicClause, phrase: Phrase) -> Predicate | None:
        parse, verbs = self._parse, self._verbs
        frames = verbs.linking | (
            verbs.roles if phrase.noun or parse.is_substantive(phrase) else verbs.depictives
        )
        before = parse.beside(phrase, -1)
        is_attribute = before in clause.objects and before and not before.is_pronoun and phrase.cells & GEN
        if phrase.preposition or is_attribute or not clause.has(frames):
            return None
        is_controlled = any(verb.analysis.lemma in frames for verb in clause.infinitives)
        return self._control.said_of(
            self._control.of_infinitive(clause) if is_controlled else clause.subject, phrase, INS
        )

    def _of_object(self, clause: SlavicClause, phrase: Phrase) -> Predicate | None:
        """As in "считают меня умной" and "uważam się za szczęśliwą"."""
        objects = [each for each in clause.objects if each is not phrase and each.cells & ACC]
        if (
            not objects
            or not clause.has(self._verbs.judgements)
            or (len(objects) > 1 and objects[0].cells & DAT)
        ):
            return None
        if phrase.preposition:
            cases = ACC if phrase.preposition in self._vocabulary.judged_as else 0
        else:
            is_denied = not self._vocabulary.zero_copula and any(map(self._parse.is_negation, clause.words))
            is_mood = not phrase.noun and self._parse.lemma(phrase) in self._vocabulary.moods
            cases = INS | (GEN if is_denied else ACC) if is_mood else INS
        found = self._control.said_of(self._control.of_object(objects[0], clause), phrase, cases)
        return found and found._replace(cells=narrow(found.cells, INS))

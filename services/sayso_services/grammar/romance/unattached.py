"""Accounts for the gendered words that no construction took.

Most are plainly someone or something else's: they have their own noun, subject or article. The rest stand
free. Such a word is the speaker's if nothing else agrees with it, and doubtful if something may. The English is
a second opinion: where it describes "I" and nothing was found for that, a word in the same place is doubtful.
"""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from functools import cached_property

from sayso.term import Gender
from sayso_services.grammar.analysis.clause import (
    OBJECT_FRAMES,
    Argument,
    Clause,
    Frame,
    Predication,
    Relation,
)
from sayso_services.grammar.analysis.phrase import Phrase, agree
from sayso_services.grammar.analysis.word import Upos, Word
from sayso_services.grammar.doubts import Doubt
from sayso_services.grammar.english.second_opinion import Opinion, SecondOpinion
from sayso_services.grammar.person import Person
from sayso_services.grammar.romance.constructions import is_free_adjunct
from sayso_services.grammar.romance.coordination import is_next_clause
from sayso_services.grammar.romance.parse import Parse

_FARTHEST_HOST = 30
_LONGEST_NOUN_PHRASE = 3
_MOST_PARTICIPLES = 6


class Unattached:
    """`taken` has the words that are accounted for, and `found` the heads of what describes the speaker."""

    def __init__(self, parse: Parse, taken: Container[int], found: Sequence[Word]) -> None:
        self._parse, self._vocabulary, self._taken = parse, parse.vocabulary, taken
        self._english = SecondOpinion(parse.sentence, found)

    def find(self) -> Iterator[Predication | None]:
        lexicon, is_fragment = self._parse.parser.lexicon, not self._parse.clauses
        if not is_fragment and not self._has_speaker:
            return
        for word in self._parse.words:
            if not word.is_content or word.id in self._taken or word.is_quoted or self._is_perfect(word):
                continue
            reading = lexicon.read(word.form, False) or lexicon.guess(word.form)
            if not reading or not (reading.forms.varies or reading.noun):
                continue
            if article := self._article(word):
                yield self._noun_phrase(article)
            elif (
                (phrase := self._parse.phrase(word, _speaker()))
                and phrase.varies
                and not self._is_verb(phrase)
            ):
                yield self._bare(phrase) if self._has_speaker else self._fragment(phrase)

    @cached_property
    def _has_speaker(self) -> bool:
        if any(clause.subject.is_speaker for clause in self._parse.clauses):
            return True
        words = self._parse.words
        return any(word.form in self._vocabulary.first_person for word in words) or any(
            word.clause and word.clause.form.enclitic is Person.SPEAKER for word in words
        )

    def _is_perfect(self, word: Word) -> bool:
        """Whether a word is a participle of "have", or is joined to one: "j'ai ouvert et regardé"."""
        clause, verbs = word.clause, self._parse.verbs
        if clause and clause.head and word.preceding.form == "," and clause.head.form.participle:
            return False
        for _ in range(_MOST_PARTICIPLES):
            if not clause or not clause.form.participle or not (clause := clause.head):
                break
            if clause.form.lemma in verbs.auxiliaries:
                return not verbs.is_linking(clause.form.lemma) and not verbs.has_frame(
                    clause.form.lemma, Frame.DEPICTIVE
                )
        return False

    def _is_verb(self, phrase: Phrase) -> bool:
        """A word like "vivo" is taken for a verb, unless it can only be said of a person and stands alone."""
        clause = phrase.head.clause
        if not clause or not clause.form.persons:
            return False
        return not (self._parse.is_mood(phrase) and clause.form.homonym) or is_next_clause(
            self._parse, phrase
        )

    def _article(self, noun: Word) -> Word | None:
        """The determiner that a word stands under."""
        for word in noun.backward(_LONGEST_NOUN_PHRASE):
            if word.form in self._vocabulary.determiners or word.upos is Upos.NUM:
                return word
            if (
                word.form not in self._vocabulary.prenominal
                and word.form not in self._vocabulary.superlatives
            ):
                reading = self._parse.parser.lexicon.read(word.form, False)
                if not reading or reading.lemma not in self._vocabulary.prenominal:
                    break
        return None

    def _bare(self, phrase: Phrase) -> Predication | None:
        before = phrase.first.preceding
        if before.upos is Upos.ADP:
            return self._after_preposition(phrase)
        if before.clause:
            return self._after_verb(phrase, before.clause)
        if before.is_hyphen or phrase.after.is_hyphen:
            return None
        if before.ends_clause or before.upos is Upos.SCONJ:
            return self._detached(phrase)
        return self._after_noun(phrase)

    def _noun_phrase(self, article: Word) -> Predication | None:
        """A person with an article is someone else, unless set off by commas or left behind by a copula."""
        before, clause = article.preceding, article.last_clause
        if article.upos is not Upos.DET or before.upos is Upos.ADP or not self._has_speaker:
            return None
        follows_copula = clause is not None and self._parse.verbs.is_linking(clause.form.lemma)
        is_set_off = before.ends_clause and bool(before.form)
        if clause and clause.object and not clause.object.is_speaker and not is_set_off:
            return None
        is_title = clause is not None and before is clause.verb and clause.object is not None
        if not (is_set_off or is_title or (follows_copula and clause and not clause.subject.overt)):
            return None
        phrase = self._parse.phrase(article, _speaker())
        if not phrase or not phrase.varies or is_next_clause(self._parse, phrase):
            return None
        opinion = self._english.on(phrase.head, noun=True)
        if (
            opinion is Opinion.SAME_WORD
            and clause
            and clause.concerns.is_speaker
            and (follows_copula or (is_title and clause.form.lemma in self._parse.verbs.calling))
        ):
            return _said_of_speaker(phrase, None, Frame.COPULA)
        is_person = phrase.reading.noun and (is_set_off or is_title)
        return (
            _said_of_speaker(phrase, Doubt.SOURCE_DISAGREES)
            if opinion >= Opinion.SAME_WORD - bool(is_person)
            else None
        )

    def _after_preposition(self, phrase: Phrase) -> Predication | None:
        """A noun that tells the speaker's trade or age: "mes yeux d'enfant", "ma prestation d'actrice"."""
        preposition = phrase.first.preceding
        is_owned = any(
            self._vocabulary.possessives.get(word.form) is Person.SPEAKER for word in preposition.backward(3)
        )
        is_person = (
            self._parse.is_person(phrase.head)
            and phrase.head.form not in self._parse.parser.people.also_things
        )
        if preposition.form in self._vocabulary.partitives and is_owned and is_person:
            return _said_of_speaker(phrase, Doubt.ROLE)
        follows_verb = preposition.preceding.clause is not None
        is_same = follows_verb and self._english.on(phrase.head, phrase.reading.noun) is Opinion.SAME_WORD
        return _said_of_speaker(phrase, Doubt.SOURCE_DISAGREES) if is_same else None

    def _after_verb(self, phrase: Phrase, clause: Clause) -> Predication | None:
        parse, reading, lemma = self._parse, phrase.reading, clause.form.lemma
        is_linking = parse.verbs.is_linking(lemma)
        if (lemma in parse.verbs.auxiliaries and not is_linking) or self._vocabulary.opens_object(
            phrase.after
        ):
            return None
        if reading.lemma in self._vocabulary.manners or parse.is_only(phrase.head, expected=False):
            return None
        if not is_linking and any(
            w.form in self._vocabulary.pronouns for w in clause.verb.until(phrase.first)
        ):
            return None  # dije algo estúpido
        if (
            is_linking
            and not clause.subject.is_known
            and (found := self._after_others_copula(phrase, clause))
        ):
            return found
        if clause.subject.overt and not clause.concerns.is_speaker:
            return None
        opinion = self._english.on(phrase.head, reading.noun and not reading.adjective)
        is_own = clause.subject.is_speaker and not (clause.object and not clause.object.is_speaker)
        if not is_own:
            is_open = clause.relation is Relation.XCOMP or clause.concerns.is_speaker
            is_enough = opinion is Opinion.SAME_WORD or (opinion and is_open and parse.is_mood(phrase))
            return _said_of_speaker(phrase, Doubt.SOURCE_DISAGREES) if is_enough else None
        takes_object = any(frame in OBJECT_FRAMES for frame, _ in parse.verbs.frames.get(lemma, ()))
        if takes_object and not clause.object and opinion is not Opinion.SAME_WORD:  # je trouve génial que…
            return None
        is_state = (
            reading.participle and not takes_object and phrase.head.form not in parse.parser.lexicon.things
        )
        if (opinion is Opinion.SAME_WORD and reading.adjective and not takes_object) or (
            opinion and is_state
        ):
            return Predication(phrase, clause.subject, Frame.DEPICTIVE)
        if opinion and (reading.adjective or not reading.known or parse.is_person(phrase.head)):
            return Predication(phrase, clause.subject, doubt=Doubt.SOURCE_DISAGREES)
        is_noun = phrase.head.form in parse.parser.lexicon.dictionary.nouns
        return Predication(phrase, clause.subject, doubt=Doubt.DETACHED) if is_state and not is_noun else None

    def _after_others_copula(self, phrase: Phrase, clause: Clause) -> Predication | None:
        """The copula's subject seemed to be someone else, or nobody."""
        if clause.form.persons == {Person.SPEAKER, Person.OTHERS} and phrase.reading.participle:
            is_singular = not self._parse.parser.lexicon.read(
                phrase.head.form, True
            )  # queste cose sono stato io
            return _said_of_speaker(phrase, None) if is_singular else None
        if clause.relation is not Relation.XCOMP or clause.form.participle:
            return None
        if clause.head and clause.head.object is clause.subject:
            return None
        link = clause.verb_group.preceding
        if (
            phrase.reading.lemma in self._vocabulary.stances
            and link.upos is Upos.ADP
            and link.preceding.ends_clause
        ):
            return _said_of_speaker(phrase, None)  # para ser sincera
        opinion = self._english.on(phrase.head, phrase.reading.noun and not phrase.reading.adjective)
        if (
            clause.head
            and clause.head.subject.overt
            and clause.head.subject is clause.subject
            and not clause.head.object
        ):
            is_copula = self._parse.verbs.is_linking(clause.head.form.lemma)
            opinion = opinion if is_copula else Opinion.NONE
        has_own_subject = (
            link.clause is not None and not link.clause.concerns.is_speaker
        )  # puede parecer raro
        is_certain = opinion is Opinion.SAME_WORD and not has_own_subject
        return _said_of_speaker(phrase, None if is_certain else Doubt.INFINITIVE) if opinion else None

    def _detached(self, phrase: Phrase) -> Predication | None:
        """After a comma, a conjunction or nothing."""
        parse, reading = self._parse, phrase.reading
        if not is_free_adjunct(parse, phrase) or parse.is_only(phrase.head, expected=False):
            return None
        is_marked = phrase.first.preceding.upos is Upos.SCONJ and not self._is_hedged(phrase)
        if is_marked and phrase.head.form in parse.parser.lexicon.things:  # como resultado
            return None
        is_noun = reading.noun and not reading.participle and not parse.is_mood(phrase)
        opinion = self._english.on(phrase.head, is_noun)
        if is_noun or reading.is_guess:
            is_enough = opinion is Opinion.SAME_WORD or (opinion and parse.is_person(phrase.head))
            is_enough = is_enough or self._is_apposition(phrase)
            return _said_of_speaker(phrase, Doubt.DETACHED) if is_enough else None
        host, rivals = self._host(phrase)
        if host and not host.subject.is_speaker:
            return self._beside_others_clause(phrase, host, rivals, opinion)
        if parse.is_mood(phrase):
            is_free = (
                not rivals or parse.is_personal(phrase) or (opinion and all(map(self._is_place, rivals)))
            )
            is_certain = bool((host or opinion) and is_free) and not self._has_person(rivals)
        elif is_marked:  # plus que prévu
            return _said_of_speaker(phrase, Doubt.DETACHED) if opinion else None
        elif rivals:
            is_open = reading.participle and not parse.is_person(rivals[-1])
            return _said_of_speaker(phrase, Doubt.DETACHED) if opinion or is_open else None
        else:
            is_certain = host is not None and (reading.participle or opinion is Opinion.SAME_WORD)
        argument = host.subject if host else _speaker()
        return Predication(phrase, argument, Frame.DEPICTIVE, doubt=None if is_certain else Doubt.DETACHED)

    def _is_apposition(self, phrase: Phrase) -> bool:
        """Whether a bare title stands beside a clause that is about the speaker alone: "…, hija de obreros"."""
        if phrase.after.form not in self._vocabulary.partitives or not self._parse.is_person(phrase.head):
            return False
        host, _ = self._host(phrase)
        has_rival = any(map(self._parse.is_person, phrase.first.backward(_FARTHEST_HOST)))
        is_set_off = phrase.first.preceding.upos is Upos.PUNCT
        return host is not None and host.subject.is_speaker and is_set_off and not has_rival

    def _is_hedged(self, phrase: Phrase) -> bool:
        """Whether "like" stands between a verb and its predicate: "me quedé como helada"."""
        mark = phrase.first.preceding
        clause = mark.last_clause
        if not clause or not clause.subject.is_speaker or not self._vocabulary.as_markers.after(mark):
            return False
        is_linking = self._parse.verbs.has_frame(
            clause.form.lemma, Frame.COPULA, Frame.STATE, Frame.JUDGEMENT, Frame.DEPICTIVE
        )
        return is_linking and not any(word.is_content for word in clause.verb.next.until(mark))

    def _beside_others_clause(
        self, phrase: Phrase, host: Clause, rivals: list[Word], opinion: Opinion
    ) -> Predication | None:
        """The nearest clause has another subject, but the speaker's may lie just beyond it."""
        parse, subject = self._parse, host.first.until(host.verb_group)
        is_mood, is_before = parse.is_mood(phrase), phrase.head.id < host.verb.id
        has_person = any(map(parse.is_person, (*rivals, *subject)))
        is_same = (
            opinion is Opinion.SAME_WORD and phrase.reading.participle and not self._agreeing(subject, phrase)
        )
        if (
            ((is_mood and opinion) or (is_same and is_before and not rivals and not host.subject.overt))
            and not has_person
            and (is_before or not parse.verbs.is_linking(host.form.lemma))
        ):
            return _said_of_speaker(phrase, None, Frame.DEPICTIVE)
        is_near = host.concerns.is_speaker or (host.head is not None and host.head.subject.is_speaker)
        is_open = not has_person and not parse.verbs.is_linking(host.form.lemma)
        is_free = (
            (is_mood or phrase.reading.participle) and not rivals and not self._agreeing(subject, phrase)
        )
        if (
            (is_mood and (opinion or (is_near and is_open)))
            or opinion is Opinion.SAME_WORD
            or (opinion and is_free)
        ):
            return _said_of_speaker(phrase, Doubt.DETACHED, Frame.DEPICTIVE)
        return None

    def _after_noun(self, phrase: Phrase) -> Predication | None:
        """An adjective belongs to the noun before it, unless it disagrees or describes only people."""
        parse, is_mood = self._parse, self._parse.is_mood(phrase)
        if not (is_mood or phrase.reading.participle) or self._vocabulary.opens_object(phrase.after):
            return None
        host, rivals = self._host(phrase)
        if not host or phrase.reading.lemma in self._vocabulary.never_fronted:
            return None
        noun = phrase.first.preceding
        if (
            noun.is_content and noun.previous.upos is Upos.ADP and not noun.is_capitalised
        ):  # en terreno hostil
            rivals += [] if noun in rivals or parse.is_personal(phrase) else [noun]
        if not is_mood and (rivals or not host.subject.is_speaker):
            return None
        is_adjacent = bool(rivals) and rivals[-1] is phrase.first.preceding
        if is_adjacent and parse.is_person(rivals[-1]):
            return None
        opinion = self._english.on(phrase.head, noun=False)
        if not host.subject.is_speaker or self._has_person(rivals):
            return _said_of_speaker(phrase, Doubt.DETACHED) if opinion else None
        is_certain = not rivals and (is_mood or bool(opinion))
        is_certain |= opinion is Opinion.SAME_WORD and (not is_adjacent or self._is_place(rivals[-1]))
        moves = parse.verbs.has_frame(host.form.lemma, Frame.DEPICTIVE, Frame.STATE)
        is_certain |= moves and parse.is_personal(phrase) and all(map(self._is_place, rivals))
        if is_certain or opinion or not rivals or (moves and parse.is_personal(phrase)):
            return Predication(
                phrase, host.subject, Frame.DEPICTIVE, doubt=None if is_certain else Doubt.DETACHED
            )
        return None

    def _fragment(self, phrase: Phrase) -> Predication | None:
        """A sentence with no verb: "¿Listo? No. Aterrado."."""
        parse, sentence, reading = self._parse, self._parse.sentence, phrase.reading
        if sentence.is_aside or not phrase.first.preceding.ends_clause or phrase.first.preceding.is_hyphen:
            return None
        if sentence.source and not sentence.source.has_speaker:
            return None
        is_remark = reading.lemma in self._vocabulary.never_fronted
        is_question = parse.words[-1].form == "?"
        if not is_free_adjunct(parse, phrase) and not (is_remark and is_question and parse.is_mood(phrase)):
            return None
        opinion = self._english.on(phrase.head, reading.noun and not reading.adjective)
        goes_on = sentence.follows_speaker_term and not is_question and not phrase.first.preceding.is_content
        if opinion is Opinion.SAME_WORD or (parse.is_mood(phrase) and (opinion or goes_on)):
            return _said_of_speaker(phrase, None, Frame.DEPICTIVE)
        is_state = parse.is_mood(phrase) or (reading.participle and phrase.after.ends_clause)
        is_person = reading.adjective or (reading.noun and reading.lemma not in self._vocabulary.addresses)
        if is_state or ((opinion or goes_on) and is_person):
            return _said_of_speaker(phrase, Doubt.FRAGMENT, Frame.DEPICTIVE)
        return None

    def _host(self, phrase: Phrase) -> tuple[Clause | None, list[Word]]:
        """The clause that a free phrase leans on, and the nouns since its verb that the phrase agrees with."""
        word, before = phrase.first, phrase.first.preceding
        stretch = word.backward(_FARTHEST_HOST)
        last = next((each.clause for each in stretch if each.clause and each.clause.subject.is_known), None)
        finite = next((each.clause for each in stretch if each.clause and each.clause.form.persons), None)
        last = finite if finite and (not last or last.verb.id < finite.verb.id) else last
        opens = (
            before.upos is Upos.SCONJ
            or before.form == ";"
            or (
                before.form == ","
                and not before.previous.is_content
                and before.preceding.upos in (Upos.CCONJ, Upos.SCONJ)
            )
        )
        if last and not (opens and word.next_clause):
            rivals = self._agreeing(last.verb.next.until(word), phrase)
            if last.object and not last.object.person.referent:  # lo encontré, muerto
                rivals += [each for each in last.clitics if each.form in self._vocabulary.clitics]
            if finite and finite.mark.upos is Upos.SCONJ and self._vocabulary.follows_noun(finite.mark):
                rivals += (
                    [] if self._parse.is_mood(phrase) else self._agreeing([finite.mark.previous], phrase)
                )
            return last, rivals
        return word.next_clause, [] if opens else self._agreeing(stretch, phrase)

    def _has_person(self, rivals: Sequence[Word]) -> bool:
        return any(self._parse.is_person(word) or word.form in self._vocabulary.clitics for word in rivals)

    def _is_place(self, noun: Word) -> bool:
        """Whether a noun only tells where, as in "en el hospital". A new thing, with "un", may be described."""
        vocabulary = self._vocabulary
        for word in noun.backward(_LONGEST_NOUN_PHRASE):
            if self._parse.parser.inflector.is_indefinite(word.form):
                break
            if word.upos is Upos.ADP:
                return word.form in vocabulary.places or word.form in vocabulary.directions
        return False

    def _agreeing(self, words: Sequence[Word], phrase: Phrase) -> list[Word]:
        """The nouns and pronouns that have the phrase's gender and number, as far as can be told."""
        may_be_plural = self._parse.parser.lexicon.read(phrase.head.form, True) is not None  # heureux
        free = (word for word in words if word.id not in self._taken)
        return [word for word in free if self._may_agree(word, phrase.gender, may_be_plural)]

    def _is_misspelt_participle(self, word: Word) -> bool:
        before, verbs = word.preceding.clause, self._parse.verbs
        return (
            before is not None
            and before.form.lemma in verbs.auxiliaries
            and verbs.read(word.form) is not None
        )

    def _may_agree(self, word: Word, gender: Gender | None, may_be_plural: bool) -> bool:
        parser = self._parse.parser
        if not word.is_content and word.form not in self._vocabulary.persons:
            pronoun = parser.people.pronoun(word.form, False)
            is_pronoun = word.form in self._vocabulary.pronouns and gender is not Gender.FEMININE
            return is_pronoun or bool(pronoun and not pronoun.plural and agree(pronoun.gender, gender))
        if word.clause or self._is_misspelt_participle(word):
            return False
        for before in word.backward(_LONGEST_NOUN_PHRASE):
            singular, plural = (parser.inflector.determiner(before.form, number) for number in (False, True))
            if singular or plural:
                determiner = singular or (plural if may_be_plural else None)
                return determiner is not None and agree(determiner.gender, gender)
            if before.upos is Upos.NUM or (
                before.upos is Upos.DET and not before.form.endswith(("e", "a", "r", "i"))
            ):
                return before.form == "1"
            if not before.is_content or before.clause:
                break
        is_place = word.is_capitalised and not self._parse.is_person(word)
        return not is_place and word.previous.form not in self._vocabulary.places


def _speaker() -> Argument:
    return Argument(Person.SPEAKER)


def _said_of_speaker(phrase: Phrase, doubt: Doubt | None, frame: Frame | None = None) -> Predication:
    return Predication(phrase, _speaker(), frame, doubt=doubt)

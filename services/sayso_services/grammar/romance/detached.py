"""Weighs an adjective that no verb governs: "volví al hotel, agotada".

It is the speaker's if its clause is theirs and nothing else agrees with it, and doubtful if something may.
"""

from __future__ import annotations

from collections.abc import Container

from sayso_services.grammar.agreement.doubts import Doubt
from sayso_services.grammar.analysis.clause import Argument, Clause, Frame, Predication
from sayso_services.grammar.analysis.person import Person
from sayso_services.grammar.analysis.phrase import Phrase
from sayso_services.grammar.analysis.word import Upos, Word
from sayso_services.grammar.english.second_opinion import Opinion, SecondOpinion
from sayso_services.grammar.romance.antecedents import FARTHEST_HOST, Antecedents
from sayso_services.grammar.romance.constructions import is_free_adjunct
from sayso_services.grammar.romance.parse import Parse


def of_speaker(phrase: Phrase, doubt: Doubt | None, frame: Frame | None = None) -> Predication:
    return Predication(phrase, Argument(Person.SPEAKER), frame, doubt=doubt)


def _of_subject(phrase: Phrase, host: Clause | None, is_certain: bool) -> Predication:
    subject = host.subject if host else Argument(Person.SPEAKER)
    if host and phrase.first.id == 0 and host.form.homonym and not (subject.overt or host.object):
        is_certain &= host.mark.form == ","  # "Formato non valido" has no verb at all.
    return Predication(phrase, subject, Frame.DEPICTIVE, doubt=None if is_certain else Doubt.DETACHED)


class Detached:
    def __init__(self, parse: Parse, taken: Container[int], english: SecondOpinion) -> None:
        self._parse, self._vocabulary, self._english = parse, parse.vocabulary, english
        self._antecedents = Antecedents(parse, taken)

    def after_pause(self, phrase: Phrase) -> Predication | None:
        """After a comma, a conjunction or nothing."""
        parse, reading = self._parse, phrase.reading
        if not is_free_adjunct(parse, phrase) or parse.is_only(phrase.head, expected=False):
            return None
        has_mark = phrase.first.preceding.upos is Upos.SCONJ and not self._is_hedged(phrase)
        if has_mark and phrase.head.form in parse.parser.lexicon.things:  # como resultado
            return None
        is_noun = reading.noun and not reading.participle and not parse.is_mood(phrase)
        opinion = self._english.on(phrase.head, is_noun)
        if is_noun or reading.is_guess:
            is_open = (opinion and parse.is_person(phrase.head)) or self._is_apposition(phrase)
            return of_speaker(phrase, Doubt.DETACHED) if is_open or opinion is Opinion.SAME_WORD else None
        is_hedged = phrase.first.preceding.upos is Upos.SCONJ and not has_mark
        host, rivals = (
            (phrase.first.preceding.last_clause, []) if is_hedged else self._antecedents.with_host(phrase)
        )
        if host and not host.subject.is_speaker:
            return self._beside_others_clause(phrase, host, rivals, opinion)
        if parse.is_mood(phrase):
            are_places = bool(opinion) and all(map(self._antecedents.is_place, rivals))
            is_free = (not rivals or parse.is_personal(phrase) or are_places) and bool(host or opinion)
            return _of_subject(phrase, host, is_free and not self._antecedents.has_person(rivals))
        if has_mark or rivals:
            compares = has_mark and phrase.after.ends_clause and not phrase.first.preceding.previous.clause
            is_open = reading.participle and not compares and not any(map(parse.is_person, rivals[-1:]))
            return of_speaker(phrase, Doubt.DETACHED) if opinion or is_open else None
        is_last = not phrase.head.next_clause and not phrase.after.form.isalpha()
        may_be_address = is_last and not opinion and phrase.first.previous.form == ","  # ya voy, pesado
        is_certain = (reading.participle and not may_be_address) or opinion is Opinion.SAME_WORD
        return _of_subject(phrase, host, bool(host) and is_certain)

    def after_noun(self, phrase: Phrase) -> Predication | None:
        """An adjective belongs to the noun before it, unless it disagrees or describes only people."""
        parse, is_mood, noun = self._parse, self._parse.is_mood(phrase), phrase.first.preceding
        if not (is_mood or phrase.reading.participle) or self._vocabulary.opens_object(phrase.after):
            return None
        host, rivals = self._antecedents.with_host(phrase)
        if not host or phrase.reading.lemma in self._vocabulary.never_fronted:
            return None
        is_bare = noun.is_content and noun.previous.upos is Upos.ADP and not noun.is_capitalised
        if is_bare and noun not in rivals and not parse.is_personal(phrase):  # en terreno hostil
            rivals.append(noun)
        is_adjacent = noun in rivals
        if (not is_mood and (rivals or not host.subject.is_speaker)) or (
            is_adjacent and parse.is_person(noun)
        ):
            return None
        opinion = self._english.on(phrase.head, noun=False)
        if not host.subject.is_speaker or self._antecedents.has_person(rivals):
            return of_speaker(phrase, Doubt.DETACHED) if opinion else None
        moves = parse.verbs.has_frame(host.form.lemma, Frame.DEPICTIVE, Frame.STATE) and parse.is_personal(
            phrase
        )
        is_certain = (
            (not rivals and (is_mood or bool(opinion)))
            or (opinion is Opinion.SAME_WORD and (not is_adjacent or self._antecedents.is_place(noun)))
            or (moves and all(map(self._antecedents.is_place, rivals)))
        )
        return _of_subject(phrase, host, is_certain) if opinion or moves or not rivals else None

    def in_fragment(self, phrase: Phrase) -> Predication | None:
        """In a sentence with no verb: "¿Listo? No. Aterrado."."""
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
        goes_on = sentence.follows_speaker_term and not is_question
        if opinion is Opinion.SAME_WORD or (parse.is_mood(phrase) and (opinion or goes_on)):
            return of_speaker(phrase, None, Frame.DEPICTIVE)
        is_state = parse.is_mood(phrase) or (reading.participle and phrase.after.ends_clause)
        is_person = reading.adjective or (reading.noun and reading.lemma not in self._vocabulary.addresses)
        is_open = is_state or ((opinion or goes_on) and is_person)
        return of_speaker(phrase, Doubt.FRAGMENT, Frame.DEPICTIVE) if is_open else None

    def _beside_others_clause(
        self, phrase: Phrase, host: Clause, rivals: list[Word], opinion: Opinion
    ) -> Predication | None:
        """The nearest clause has another subject, but the speaker's may lie just beyond it."""
        parse, subject = self._parse, host.first.until(host.verb_group)
        is_mood, is_before = parse.is_mood(phrase), phrase.head.id < host.verb.id
        is_linking = parse.verbs.is_linking(host.form.lemma)
        has_person = any(map(parse.is_person, (*rivals, *subject)))
        is_free = (is_mood or phrase.reading.participle) and not (
            rivals or self._antecedents.among(subject, phrase)
        )
        dangles = is_free and is_before and opinion is Opinion.SAME_WORD and not host.subject.overt
        if (dangles or (is_mood and opinion)) and not has_person and (is_before or not is_linking):
            return of_speaker(phrase, None, Frame.DEPICTIVE)
        is_near = host.concerns.is_speaker or (host.head is not None and host.head.subject.is_speaker)
        is_open = is_mood and is_near and not has_person and not is_linking
        following = phrase.head.next_clause
        if following and following.subject.is_speaker and following.mark.form == "," and not has_person:
            is_open |= is_free or is_mood
        if is_open or opinion is Opinion.SAME_WORD or (opinion and (is_mood or is_free)):
            return of_speaker(phrase, Doubt.DETACHED, Frame.DEPICTIVE)
        return None

    def _is_apposition(self, phrase: Phrase) -> bool:
        """Whether a bare title stands beside a clause about the speaker alone: "…, hija de obreros"."""
        if phrase.after.form not in self._vocabulary.partitives or not self._parse.is_person(phrase.head):
            return False
        host, _ = self._antecedents.with_host(phrase)
        has_rival = any(map(self._parse.is_person, phrase.first.backward(FARTHEST_HOST)))
        is_set_off = phrase.first.preceding.upos is Upos.PUNCT
        return host is not None and host.subject.is_speaker and is_set_off and not has_rival

    def _is_hedged(self, phrase: Phrase) -> bool:
        """Whether "like" stands between a verb and its predicate: "me quedé como helada"."""
        mark, verbs = phrase.first.preceding, self._parse.verbs
        clause = mark.last_clause
        if not clause or not clause.subject.is_speaker or not self._vocabulary.as_markers.after(mark):
            return False
        describes = verbs.is_linking(clause.form.lemma) or verbs.has_frame(clause.form.lemma, Frame.DEPICTIVE)
        return describes and not any(word.is_content for word in clause.verb.next.until(mark))

"""Finds the clauses of a sentence, with the person of each one's subject and object, in one pass."""

from __future__ import annotations

from collections.abc import Sequence

from sayso_services.grammar.analysis.syntax import Argument, Clause, Frame, Relation, Upos, VerbForm, Word
from sayso_services.grammar.data.person import THIRD, Person
from sayso_services.grammar.dictionaries.lexicon import Lexicon
from sayso_services.grammar.romance.homonyms import Homonyms
from sayso_services.grammar.romance.subjects import REACH, Subjects
from sayso_services.grammar.romance.verbs import Verbs
from sayso_services.grammar.romance.vocabulary import RomanceVocabulary

_LONGEST_CLUSTER = 6
_LONGEST_ASIDE = 9
_LONGEST_ROLE = 5


class ClauseFinder:
    def __init__(
        self, vocabulary: RomanceVocabulary, verbs: Verbs, lexicon: Lexicon, drops_subjects: bool
    ) -> None:
        self._vocabulary, self._verbs, self._lexicon = vocabulary, verbs, lexicon
        self._drops_subjects = drops_subjects
        self._homonyms = Homonyms(vocabulary, verbs, lexicon, drops_subjects)
        self._subjects = Subjects(vocabulary, verbs, lexicon, drops_subjects)

    def complement(self, clause: Clause) -> Word:
        """Where a verb's complement starts: past adverbials, an aside and an inverted subject ("a-t-il")."""
        vocabulary, word = self._vocabulary, clause.verb.next
        while word.is_hyphen and word.id < clause.verb.id + _LONGEST_CLUSTER:
            word = word.next.next
        word = word.past_adverbials
        if word.form == "," and (not clause.object or clause.object.person is clause.subject.person):
            word = self._past_aside(word)
        if self._drops_subjects and vocabulary.subjects.get(word.form) is clause.subject.person:
            word = word.following
            intensifier = self._lexicon.read(word.form, False) if word.following.upos is Upos.DET else None
            word = word.following if intensifier and intensifier.lemma in vocabulary.intensifiers else word
        is_perfect = self._verbs.has_frame(clause.form.lemma, Frame.PERFECT)
        # m'a le plus plu
        if is_perfect and word.upos is Upos.DET and word.next.form in vocabulary.superlatives:
            return word.following
        return (word.past(vocabulary.correlatives) or word).past_adverbials

    def _past_aside(self, comma: Word) -> Word:
        """Skip ", sin duda,", ", como saben," or ", creo,"."""
        start = comma.following
        is_aside = start.upos in (Upos.ADP, Upos.SCONJ) or start.past(self._vocabulary.as_markers)
        is_remark = start.upos is Upos.PRON or bool((form := self._verbs.read(start.form)) and form.persons)
        aside = start.onward(
            _LONGEST_ASIDE
            if is_aside
            else 4
            if is_remark and not self._lexicon.read(start.form, False)
            else 1
        )
        return next((word.following for word in aside if word.form == ","), comma)

    def find(self, words: Sequence[Word]) -> list[Clause]:
        """The finite clauses. Each word's `clause`, `last_clause` and `next_clause` are set."""
        vocabulary, finite = self._vocabulary, list[Clause]()
        last: Clause | None = None
        waiting: list[Clause] = []  # Infinitives that come before any finite verb of their clause.
        first, settled, has_verb = words[0], 0, False
        fronted = False  # Whether this clause leads to a main one that has not begun.
        for word in words:
            word.last_clause = last
            if not word.is_content and not (word.upos is Upos.CCONJ and word.next.form == "-"):  # puis-je
                if vocabulary.joins(word):
                    first, fronted = word.next, fronted and word.form != ","
                elif vocabulary.opens_clause(word) and not self._stays_in_clause(word, last):
                    fronted |= not has_verb or (
                        first.past_adverbials is word and word.form not in vocabulary.relatives
                    )
                    first, last = word.next, None
                continue
            if not (form := self._form(word, first, last)):
                continue
            if (fronted or not has_verb) and self._begins_main_clause(word, form, last):
                first, fronted = word, False
            if form.persons and (
                clause := self._finite(word, form, first, last, finite[-1] if finite else None)
            ):
                for earlier in words[settled : word.id]:
                    earlier.next_clause = clause
                while waiting:
                    waiting.pop().subject.become(clause.concerns)
                finite.append(clause)
                first, settled = clause.first, word.id
            elif not form.persons and (clause := self._nonfinite(word, form, first, last)):
                if last is None:
                    waiting += [] if self._has_own_subject(clause) else [clause]
                    fronted |= not has_verb
            else:
                continue
            last = word.clause = clause
            has_verb = True
        rest = words[finite[-1].verb.id :] if finite and waiting else ()
        objects = {word.clause.object.person for word in rest if word.clause and word.clause.object}
        if any(each.referent and each is not finite[-1].concerns.person for each in objects):
            return finite  # tu me montres comment rester assis
        for clause in waiting if finite else ():  # None followed: callo antes que ser grosera.
            if not any(word.is_content for word in clause.first.until(clause.verb)):
                clause.subject.become(finite[-1].concerns)
        return finite

    def _has_own_subject(self, clause: Clause) -> bool:
        """As in "ceci étant dit" and "merci d'être venue"."""
        if self._follows_thanks(clause):
            return True
        before = clause.verb_group.preceding
        is_noun = before.is_content and self._vocabulary.follows_noun(before.next)
        return is_noun or (before.upos is Upos.PRON and before.form not in self._vocabulary.first_person)

    def _follows_thanks(self, clause: Clause) -> bool:
        link = clause.verb_group.preceding
        return (
            link.upos is Upos.ADP
            and link.preceding.form in self._vocabulary.thanks
            and clause.form.is_infinitive
        )

    def _form(self, word: Word, first: Word, last: Clause | None) -> VerbForm | None:
        """A word's verb form. Where subjects are never dropped, its place says more than its ending."""
        before = word.previous
        if before.upos is Upos.DET and before.form in self._vocabulary.before_noun:
            return self._verbs.irregular_forms.get(word.form)
        form = self._verbs.read(word.form)
        if last and last.form.lemma in self._verbs.auxiliaries and self.complement(last) is word:
            reading = self._lexicon.read(word.form, False)
            if not (form and form.participle) and reading and reading.participle:  # a dit, ho messo
                lemma = (
                    form.lemma
                    if form and not self._drops_subjects
                    else self._lexicon.dictionary.lemma(reading.lemma)
                )
                return VerbForm(lemma or reading.lemma, frozenset(), participle=True)
            is_nominal = reading or self._lexicon.read(word.form, True)
            if form and form.persons and (form.homonym or is_nominal):  # soy médico, je suis calme
                return None
        if self._drops_subjects or (form and form.persons):
            return form
        clitics = self._cluster(word, first)
        pronoun = (clitics[0] if clitics else word).previous
        person = self._vocabulary.subjects.get(pronoun.form)
        if (
            person
            and person.referent
            and pronoun.previous.form != "-"
            and pronoun.previous.upos is not Upos.ADP
        ):
            return VerbForm(word.form, frozenset({person}))  # Whatever follows "je" is a verb.
        return form

    def _begins_main_clause(self, word: Word, form: VerbForm, last: Clause | None) -> bool:
        """Whether the speaker's verb follows a predicate with no comma: "si soy médico gano bien"."""
        if not self._drops_subjects or Person.SPEAKER not in form.persons or not word.previous.is_content:
            return False
        if last is None:  # como maestro trabajo mucho
            is_role = any(
                each.past(self._vocabulary.as_markers) for each in word.previous.backward(_LONGEST_ROLE - 1)
            )
            if not is_role or not THIRD.isdisjoint(form.persons):
                return False
        elif self.complement(last).id >= word.id and (
            not last.form.participle or last.form.lemma in self._verbs.frames
        ):
            return False  # The predicate is still to come.
        reading = self._lexicon.read(word.form, False)
        if reading is None or reading.is_guess:
            return True
        if (following := self._verbs.read(word.next.form)) and following.persons and not following.homonym:
            return False
        is_attested = reading.participle or (reading.noun and self._lexicon.is_listed(reading))
        is_attested |= reading.lemma in self._vocabulary.prenominal or reading.lemma in self._vocabulary.moods
        if is_attested and form.lemma not in self._verbs.frames:
            return False
        return all(each.form != "," for each in word.onward(REACH))  # si soy un ciudadano activo, voto

    def _stays_in_clause(self, word: Word, last: Clause | None) -> bool:
        """Whether a conjunction leads to a role or an infinitive: "mi trabajo como…", "tengo que ser"."""
        if word.previous.form in self._vocabulary.goals and not word.previous.clause:
            return word.past(self._vocabulary.as_markers) is not None
        if last is None or last.form.lemma not in self._verbs.linkers or self.complement(last) is not word:
            return False
        form = self._verbs.read(word.following.form)
        return form is not None and not form.persons

    def _cluster(self, verb: Word, first: Word) -> list[Word]:
        """The clitics and particles just before a verb."""
        cluster, word = list[Word](), verb.previous
        while (
            word.form in self._vocabulary.cluster and word.id >= first.id and len(cluster) < _LONGEST_CLUSTER
        ):
            if (
                self._drops_subjects
                and word.form in self._vocabulary.stressed
                and word.previous.form in self._vocabulary.purposes
            ):
                break  # per me essere
            cluster.insert(0, word)
            word = word.previous
        return cluster

    def _object(self, verb: Word, form: VerbForm, clitics: list[Word]) -> Argument | None:
        if form.enclitic:
            return Argument(form.enclitic)
        if self._drops_subjects and verb.next.is_hyphen:  # sinto-me
            clitics = [*clitics, verb.next.next]
        persons = [person for word in clitics if (person := self._vocabulary.clitics.get(word.form))]
        is_middle = form.lemma in self._verbs.becoming and any(
            w.form in self._vocabulary.reflexives for w in clitics
        )
        if len(persons) > 1 or (persons and is_middle):  # In "me lo", "lo" is the object.
            return Argument()
        return Argument(persons[0]) if persons else None

    def _finite(
        self, verb: Word, form: VerbForm, first: Word, last: Clause | None, head: Clause | None
    ) -> Clause | None:
        vocabulary, clitics = self._vocabulary, self._cluster(verb, first)
        group, opening = clitics[0] if clitics else verb, first.past_adverbials
        is_first_verb = last is None or last.verb.id < first.id
        pronoun = self._subjects.written(verb, form, group, opening if is_first_verb else group)
        if pronoun is None and clitics and vocabulary.subjects.get(clitics[0].form) in form.persons:
            pronoun = vocabulary.subjects[clitics.pop(0).form]  # nous, vous
        mistaken = last is not None and self._was_noun(last, first)
        has_noun = pronoun is None and (is_first_verb or mistaken) and self._is_noun_subject(opening, group)
        # Only infinitives have come between: "il modo di lavorare sia…".
        has_noun |= (
            pronoun is None
            and opening.upos is Upos.DET
            and opening is not group
            and not is_first_verb
            and (head is None or head.verb.id < first.id)
        )
        is_expected = is_first_verb and not (has_noun and THIRD.isdisjoint(form.persons))
        if pronoun is None and not self._homonyms.is_verb(verb, form, clitics, is_expected):
            return None
        if not is_first_verb and not mistaken:
            first = group.previous if group.previous.form in vocabulary.subjects else group
        subject = Argument(pronoun or Person.OTHER, overt=bool(pronoun or has_noun))
        clause = Clause(
            verb,
            form,
            subject,
            self._object(verb, form, clitics),
            first,
            clitics,
            self._relation(first, head),
            head,
        )
        if (
            pronoun is None
            and verb.next.is_hyphen
            and (person := vocabulary.stressed.get(verb.next.next.form))
        ):
            clause.object = Argument(person)  # laisse-moi
        if pronoun is None and (not has_noun or THIRD.isdisjoint(form.persons)):
            clause.subject = self._subjects.implied(clause, last)
        return clause

    def _was_noun(self, last: Clause, first: Word) -> bool:
        """What seemed a verb at the start of a clause was a noun, if another verb follows: "Marco estaba"."""
        has_pronoun = first.form in self._vocabulary.before_verb or first.form in self._vocabulary.particles
        is_doubtful = last.form.homonym and last.relation is not Relation.ACL
        return is_doubtful and last.verb_group is first and not has_pronoun

    def _relation(self, first: Word, head: Clause | None) -> Relation:
        mark = first.previous
        if mark.upos is not Upos.SCONJ:
            return Relation.CONJ if head else Relation.ROOT
        antecedent = mark.previous.previous if mark.previous.form == "," else mark.previous
        is_noun = antecedent.upos in (Upos.DET, Upos.PRON) or self._vocabulary.follows_noun(antecedent.next)
        return (
            Relation.ACL
            if is_noun and not antecedent.clause and mark.form in self._vocabulary.relatives
            else Relation.ADVCL
        )

    def _is_noun_subject(self, opening: Word, group: Word) -> bool:
        """Whether the words from `opening` to a verb are its subject, and no place, time or remark."""
        if opening.id >= group.id or opening.upos is Upos.ADP or self._vocabulary.after_time_phrase(opening):
            return False
        reading = (
            self._lexicon.read(opening.form, False) if opening.is_content and self._drops_subjects else None
        )
        is_remark = opening.form in self._lexicon.dictionary.adverbs or (reading and not reading.noun)
        is_remark = is_remark and opening.form not in self._vocabulary.degrees  # que todo esté
        return not (is_remark and opening.following is group) or opening.sentence.is_name(opening.id)

    def _nonfinite(self, verb: Word, form: VerbForm, first: Word, last: Clause | None) -> Clause | None:
        vocabulary, clitics = self._vocabulary, self._cluster(verb, first)
        if not clitics and vocabulary.opens_object(verb.previous):  # un ser humano
            return None
        own, opens = self._object(verb, form, clitics), first.past_adverbials is verb
        clause = Clause(verb, form, Argument(), own, first, clitics, Relation.XCOMP, last)
        if self._follows_thanks(clause):  # merci d'être venue
            clause.subject = Argument(Person.YOU)
            return clause
        if last is None or verb.id - last.verb.id > REACH:
            return clause if opens or not form.participle else None
        between = self.complement(last).until(clause.verb_group)
        pronoun = own or (None if between else last.object)
        if pronoun and pronoun.person is last.subject.person and form.lemma in self._verbs.reflexives:
            last.subject.ambiguous = frozenset()  # me había quedado
        if form.participle:
            is_compound = last.form.lemma in self._verbs.auxiliaries and not between
            if not is_compound and not (last.form.participle and opens):
                return None
            clause.subject, clause.object = last.subject, own or last.object
            clause.clitics, clause.first = last.clitics, last.first
            return clause
        if vocabulary.reflexives.isdisjoint(clause.clitic_forms):
            clause.subject = self._subjects.understood(last, between)
        is_linked = len(between) == 1 and between[0].form not in vocabulary.purposes
        is_caused = last.form.lemma in self._verbs.making and self._verbs.has_frame(
            form.lemma, Frame.JUDGEMENT
        )
        keeps_object = last.form.lemma in self._verbs.object_control and not self._verbs.has_frame(
            last.form.lemma, Frame.RESULT
        )
        climbs = (self._drops_subjects or is_caused) and not keeps_object
        if climbs and (is_linked or not between):  # me vas a volver loca
            clause.object = own or last.object
        return clause

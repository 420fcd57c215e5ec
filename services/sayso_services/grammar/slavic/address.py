"""Polish "pan" and "pani", which stand for the listener."""

from __future__ import annotations

from collections.abc import Iterator

from sayso_services.grammar.analysis.doubts import Doubt
from sayso_services.grammar.analysis.syntax import Upos
from sayso_services.grammar.data.person import Person
from sayso_services.grammar.slavic.cells import ACC, DAT, GEN, NOM, PLURAL, SINGULAR, VOC, Cells, narrow
from sayso_services.grammar.slavic.clauses import SlavicClause
from sayso_services.grammar.slavic.control import Predicate
from sayso_services.grammar.slavic.parse import Parse
from sayso_services.grammar.slavic.phrases import Phrase

_YOU = ("you", "your", "yours", "yourself", "yourselves", "you're", "you've", "you'll", "you'd", "please")
_TITLES = (
    "sir",
    "ma'am",
    "madam",
    "mr",
    "mrs",
    "ms",
    "miss",
    "mister",
    "lady",
    "ladies",
    "gentlemen",
    "lord",
)
_OTHERS = ("gentleman", "man", "woman", "master", "mistress", "he", "she", "he's", "she's")


class Address:
    """Make this before subjects are sought, since a polite pronoun may be one."""

    def __init__(self, parse: Parse) -> None:
        self._parse = parse
        self._polite: dict[Phrase, Doubt | None] = {}
        for clause in parse.clauses if parse.vocabulary.polite else ():
            for phrase in clause.phrases:
                if phrase.noun and parse.lemma(phrase) in parse.vocabulary.polite:
                    self._read_polite(phrase, clause)

    def doubt(self, clause: SlavicClause) -> Doubt | None:
        return self._polite.get(clause.subject_phrase) if clause.subject_phrase else None

    def of(self, clause: SlavicClause) -> Iterator[Predicate]:
        for phrase in clause.phrases:
            if phrase in self._polite:
                cells, is_sure = self._case(phrase, clause)
                yield Predicate(
                    phrase, phrase.argument, cells, self._polite[phrase] or (None if is_sure else Doubt.CASE)
                )

    def _read_polite(self, phrase: Phrase, clause: SlavicClause) -> None:
        after, source = self._parse.beside(phrase, 1), self._parse.sentence.source
        is_title = (
            after is not None
            and after.noun is not None
            and not after.is_pronoun
            and (
                (after.is_name and after.head.written.istitle())
                or (
                    after.cells & phrase.cells
                    and self._parse.person_noun(after) is not None
                    and after.cells & VOC
                )
            )
        )
        if self._is_one_of_both(phrase):
            return
        is_called = (
            not clause.verbs
            and not clause.infinitives
            and phrase.head is clause.words[0]
            and bool(phrase.cells & VOC)
        )
        if not is_called and (len(phrase.words) > 1 or (is_title and after and after.cells & phrase.cells)):
            return  # ten pan, pan Nowak
        is_plea = phrase.head.previous.form == "proszę" and len(clause.words) == 2
        doubt = None
        if is_called or is_plea:
            phrase.cells = (
                narrow(phrase.cells, VOC & SINGULAR, VOC) if is_called else narrow(phrase.cells, GEN)
            )
            doubt = Doubt.STATED if is_title or not source or source.mentions(_TITLES) else None
        elif source and not source.mentions(_YOU):
            doubt = (
                Doubt.STATED
                if source.mentions(_TITLES)
                else Doubt.POLITE
                if source.mentions(_OTHERS)
                else None
            )
        phrase.argument.person = (
            Person.YOU
            if phrase.cells & SINGULAR & ~VOC or (is_called and phrase.cells & SINGULAR)
            else Person.YOU_ALL
        )
        if phrase.argument.person is Person.YOU_ALL:
            phrase.cells &= PLURAL
        self._polite[phrase] = doubt

    def _is_one_of_both(self, phrase: Phrase) -> bool:
        """As in "panie i panowie"."""
        word, entry = phrase.head, self._parse.dictionary.entry
        others = [
            other
            for link, other in ((word.next, word.next.next), (word.previous, word.previous.previous))
            if link.upos is Upos.CCONJ or link.form == "/"
        ]
        return any(
            each.lemma in self._parse.vocabulary.polite
            for other in others
            for each in entry(other.form).nouns
        )

    def _case(self, phrase: Phrase, clause: SlavicClause) -> tuple[Cells, bool]:
        """Its likeliest cells, and whether they are sure. "Pani" is five cases, and "pana" two."""
        parse, after = self._parse, self._parse.beside(phrase, 1)
        genitive = parse.dictionary.entry(phrase.head.form).noun & GEN & SINGULAR
        if genitive and phrase.head.previous.form == "to" and after and after.noun and after.cells & NOM:
            return genitive, not parse.person_noun(after) and not after.is_name  # to pani rower
        if phrase is clause.subject_phrase or phrase.preposition or not phrase.cells & ~VOC:
            return parse.likeliest(phrase, clause), True
        phrase.cells = phrase.cells & ~(NOM | VOC) or phrase.cells
        cells = parse.likeliest(phrase, clause)
        is_dative = clause.has(parse.verbs.dative)
        owns = (
            after is not None and after.noun is not None and not after.is_pronoun and bool(phrase.cells & GEN)
        )
        if owns and not (is_dative and phrase.cells & DAT):  # pana dom
            return phrase.cells & GEN, not phrase.cells & ACC or not clause.has(parse.verbs.judgements)
        is_governed = is_dative or clause.has(parse.verbs.genitive)
        return cells, is_governed or not (cells & DAT and phrase.cells & GEN)

"""Russian, with the forms of OpenCorpora's dictionary, through pymorphy3."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator
from functools import cache
from typing import Any

from sayso_services.grammar.analysis.syntax import Word
from sayso_services.grammar.slavic import cells
from sayso_services.grammar.slavic.dictionary import Analysis, Kind, SlavicDictionary, import_dictionary
from sayso_services.grammar.slavic.grammar import SlavicGrammar

_KINDS = {
    "NOUN": Kind.NOUN,
    **dict.fromkeys(("ADJF", "PRTF"), Kind.ADJECTIVE),
    **dict.fromkeys(("ADJS", "PRTS"), Kind.SHORT),
    "VERB": Kind.PRESENT,
    **dict.fromkeys(("INFN", "GRND"), Kind.INFINITIVE),
}
_FEATURES = {
    **dict.fromkeys(("gent", "gen2"), cells.GEN),
    **dict.fromkeys(("accs", "acc2"), cells.ACC),
    **dict.fromkeys(("loct", "loc2"), cells.LOC),
    **{"nomn": cells.NOM, "datv": cells.DAT, "ablt": cells.INS, "voct": cells.VOC},
    **{"sing": cells.SINGULAR, "plur": cells.PLURAL},
    **{"masc": cells.MASCULINE, "femn": cells.FEMININE, "neut": cells.NEUTER},
    **{
        "ms-f": cells.ANY & ~cells.NEUTER,
        "anim": cells.ANIMATE | cells.NEUTER,
        "inan": cells.ANY & ~cells.ANIMATE,
    },
}
_PERSONS = {"1per": 1, "2per": 2, "3per": 3, "excl": 2, "incl": 1}
_NAMES = frozenset(("Name", "Surn", "Patr", "Geox", "Orgn", "Trad"))
_UNUSUAL = frozenset(
    ("Infr", "Slng", "Arch", "Litr", "Erro", "Dist", "Abbr", "V-oy", "V-ey", "V-ej", "V-be", "V-ie")
)
_VARIETY = frozenset(("past", "pres", "futr", "actv", "pssv", "Supr", "V-sh", "Cmp2"))
_PREFERRED = {Kind.SHORT: 0.015, Kind.PAST: 0.01}
"""Among equally likely analyses: "слеп" is "blind" sooner than "went blind"."""
_ONLY_OF_VERBS = ("лся", "лась", "овал", "овала")
_LOOKED_UP = 4
"""The length of a method that found a word in the dictionary. `Parse.is_known` would look it up again."""
_STRESS = "\u0301"


@cache
def _read_tag(tag: Any) -> Analysis:
    """All that a tag says. The word's own fields are left to fill."""
    grammemes, own = frozenset(tag.grammemes), cells.ANY
    for grammeme in grammemes - ({"masc", "femn"} if "ms-f" in grammemes else set()):
        own &= _FEATURES.get(grammeme, cells.ANY)
    kind = Kind.PAST if tag.POS == "VERB" and "past" in grammemes else _KINDS.get(tag.POS, Kind.OTHER)
    if kind is Kind.SHORT and "neut" in grammemes:  # It describes nobody, and is mostly an adverb.
        kind = Kind.OTHER
    return Analysis(
        kind,
        "",
        own,
        next((_PERSONS[each] for each in grammemes if each in _PERSONS), 0),
        "imperative" if "impr" in grammemes else (tag.POS, grammemes & _VARIETY),
        is_animate="anim" in grammemes and kind is Kind.NOUN,
        is_name=not _NAMES.isdisjoint(grammemes),
        is_transitive="tran" in grammemes if grammemes & {"tran", "intr"} else None,
    )


class Pymorphy(SlavicDictionary):
    def __init__(self, language: str) -> None:
        super().__init__(language)
        self._analyser = import_dictionary("pymorphy3", language).MorphAnalyzer()

    def analyse_word(self, word: str) -> Iterator[Analysis]:
        word = word.replace(_STRESS, "")
        for each in self._analyser.parse(word) if word.isalpha() and not word.isascii() else ():
            analysis, is_known = (
                _read_tag(each.tag),
                [len(method) for method in each.methods_stack] == [_LOOKED_UP],
            )
            is_wild_guess = not is_known and (analysis.is_name or analysis.variety == "imperative")
            if "Abbr" in each.tag or "Init" in each.tag or is_wild_guess:
                continue
            is_regular = analysis.kind is Kind.PAST and word.endswith(_ONLY_OF_VERBS)
            yield analysis._replace(
                lemma=each.normal_form.replace("ё", "е"),
                paradigm=_Lexeme(each),
                likelihood=math.log10(each.score)
                + _PREFERRED.get(analysis.kind, 0)
                - 0.02 * analysis.is_name,
                is_known=is_known or is_regular,
            )

    def forms(self, paradigm: Hashable, variety: Hashable) -> Iterator[tuple[str, cells.Cells]]:
        assert isinstance(paradigm, _Lexeme)
        own = [each for each in paradigm.parse.lexeme if _read_tag(each.tag).variety == variety]
        usual = [each for each in own if _UNUSUAL.isdisjoint(each.tag.grammemes)]
        yield from ((each.word, _read_tag(each.tag).cells) for each in usual or own)

    def zipf(self, word: str) -> float:
        return max(super().zipf(word), super().zipf(word.replace("ё", "е")))


class _Lexeme:
    """A parse that equals any other of the same word."""

    __slots__ = ("_key", "parse")

    def __init__(self, parse: Any) -> None:
        number = next((method[2] for method in parse.methods_stack if len(method) == _LOOKED_UP), None)
        self.parse, self._key = parse, (parse.normal_form, number)

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Lexeme) and self._key == other._key


class Russian(SlavicGrammar):
    dictionary_type = Pymorphy

    def respell(self, form: str, word: Word) -> str:
        """Most texts write е for ё. One that has a ё anywhere gets it in new forms too."""
        has_dots = "ё" in form and any(each in word.sentence.text for each in "ёЁ\u0308")
        return form if has_dots else form.replace("ё", "е")


GRAMMAR = Russian

"""Polish, with the forms of the Grammatical Dictionary of Polish (SGJP), through Morfeusz."""

from __future__ import annotations

import re
import threading
from collections.abc import Hashable, Iterator
from functools import cache, reduce
from operator import or_

from sayso_services.grammar.analysis.syntax import Word
from sayso_services.grammar.slavic import cells
from sayso_services.grammar.slavic.dictionary import Analysis, Kind, SlavicDictionary, import_dictionary
from sayso_services.grammar.slavic.grammar import SlavicGrammar

_KINDS = {
    "subst": Kind.NOUN,
    "ger": Kind.NOUN,
    **dict.fromkeys(("adj", "ppas", "pact"), Kind.ADJECTIVE),
    **dict.fromkeys(("praet", "cond", "winien"), Kind.PAST),
    **dict.fromkeys(("fin", "bedzie", "impt"), Kind.PRESENT),
    **dict.fromkeys(("inf", "pcon", "pant"), Kind.INFINITIVE),
    **dict.fromkeys(
        ("adv", "part", "conj", "comp", "prep", "num", "pred", "imps", "ppron3", "siebie"), Kind.OTHER
    ),
}
_FEATURES = {
    **cells.CASES,
    "inst": cells.INS,
    "sg": cells.SINGULAR,
    "pl": cells.PLURAL,
    "m1": cells.MASCULINE & cells.ANIMATE,
    "m2": cells.MASCULINE & ~cells.ANIMATE,
    "m3": cells.MASCULINE & ~cells.ANIMATE,
    "f": cells.FEMININE,
    "n": cells.NEUTER,
}
_PERSONS = {"pri": 1, "sec": 2, "ter": 3}
_UNUSUAL = ("daw", "przest", "rzad", "gwar", "arch", "indyw", "niepopr", "char")
_SHORT_FORMS = {
    "gotów": "gotowy",
    "wart": "warty",
    "winien": "winny",
    "rad": "rady",
    "pełen": "pełny",
    "godzien": "godny",
}
_WITHOUT_ACCENTS = {"jestes": "jesteś", "jestesmy": "jesteśmy", "jestescie": "jesteście", "bede": "będę"}
_PRONOUNS = ("sam", "taki", "jaki")
_LEADS = {Kind.INFINITIVE: 0.7, Kind.OTHER: 0.6, Kind.PAST: 0.5, Kind.PRESENT: 0.3, Kind.ADJECTIVE: 0.2}
"""Morfeusz ranks no analyses. They are ranked by their lemmas' frequencies, with these added."""
_PAST_ENDING = re.compile(r"(.+[lł])(em|am|e[sś]|a[sś])")
_NEUTER_ENDING = re.compile(r"(?:(?<=ł)|(?<=inn)|(?<=^sam))o(?=(?:by)?[mś]?$)|(?<=[kg])ie$|e$")
_STYLED_ENDING = re.compile(r"[ux](?=(?:by)?[mś]?$)")


@cache
def _read_tag(tag: str) -> tuple[Kind | None, cells.Cells, int, Hashable]:
    """Its kind, cells and person, and what else it says."""
    name, *fields = tag.split(":")
    own, person, rest = cells.ANY, 0, [name]
    for field in fields:
        values = field.split(".")
        if values[0] in _FEATURES:
            own &= reduce(or_, (_FEATURES[value] for value in values))
        elif field not in ("nagl", "agl", "ncol", "col", "pt"):
            person = _PERSONS.get(field, person)
            rest.append(field)
    is_stem = name == "praet" and not person  # It only ever stands before an ending.
    variety = "imperative" if name == "impt" else tuple(rest)
    return None if is_stem else _KINDS.get(name), own, person, variety


def _mended(tag: str, form: str) -> str:
    """The dictionary has "powinnyśmy" in the second person."""
    return tag.replace(":sec", ":pri") if form == "powinnyśmy" else tag


def _is_unusual(labels: list[str]) -> bool:
    return bool(labels) and all(label.startswith(_UNUSUAL) for label in labels)


class Morfeusz(SlavicDictionary):
    def __init__(self, language: str) -> None:
        super().__init__(language)
        self._morfeusz = import_dictionary("morfeusz2", language).Morfeusz(praet="composite")
        self._lock = threading.Lock()  # One Morfeusz is not safe to share.

    def analyse_word(self, word: str) -> Iterator[Analysis]:
        word = _WITHOUT_ACCENTS.get(word, word)
        with self._lock:
            found = self._morfeusz.analyse(word.capitalize()) if word.isalpha() else []
        whole = [each for _, _, each in found if len(each[0]) == len(word) and each[2] != "ign"]
        for _, paradigm, tag, names, labels in whole:
            kind, own, person, variety = _read_tag(_mended(tag, word))
            lemma = paradigm.partition(":")[0]
            if kind is None or lemma == "pewien" or (tag.startswith("winien") and lemma != "powinien"):
                continue
            if tag.startswith("subst") and own & cells.FEMININE and own & cells.NOM and own & cells.INS:
                continue  # Any title can be a woman's, and is then not declined.
            is_name = lemma[0].isupper() and "nazwa_pospolita" not in names
            likelihood = max(self.zipf(lemma.lower()), 2) + _LEADS.get(kind, 0) - 2 * _is_unusual(labels)
            likelihood -= (
                3 * is_name + 0.1 * (":m2" in tag) + 1.5 * tag.startswith("ger") + (variety == "imperative")
            )
            likelihood += 2 * (kind is Kind.ADJECTIVE and lemma in _PRONOUNS)
            is_person = kind is Kind.NOUN and (
                bool(own & _FEATURES["m1"]) or not {"imię", "nazwisko"}.isdisjoint(names)
            )
            transitive = True if tag.startswith(("ppas", "pact")) else None
            yield Analysis(
                kind,
                lemma.lower(),
                own,
                person,
                variety,
                paradigm,
                likelihood,
                is_person,
                is_name,
                transitive,
                tag.startswith(("bedzie", "winien")),
            )
        if word in _SHORT_FORMS:
            long = self.entry(_SHORT_FORMS[word]).adjectives
            yield from (
                each._replace(cells=each.cells & cells.NOM & cells.MASCULINE, likelihood=9)
                for each in long
                if each.cells & cells.NOM & cells.MASCULINE
            )
        if (match := _PAST_ENDING.fullmatch(word)) and self._is_unlisted_verb(match, bool(whole)):
            gender = cells.FEMININE if match[2][0] == "a" else cells.MASCULINE
            person = 1 if word[-1] == "m" else 2
            yield Analysis(
                Kind.PAST, word, cells.SINGULAR & gender, person, None, (match[1], word[-1]), is_known=False
            )

    def _is_unlisted_verb(self, word: re.Match[str], is_listed: bool) -> bool:
        """A new verb, or an old one that was typed without its accents: "bylem"."""
        stem, ending = word.groups()
        if stem.endswith("ł") and not ending.endswith("s"):
            return not is_listed
        verb = self.entry(f"{stem[:-1]}ł{ending.replace('s', 'ś')}").verb
        return verb is not None and verb.kind is Kind.PAST and verb.is_known and self.zipf(verb.lemma) > 0

    def forms(self, paradigm: Hashable, variety: Hashable) -> Iterator[tuple[str, cells.Cells]]:
        if isinstance(paradigm, tuple):  # A verb that the dictionary lacks.
            for vowel, gender in (("a", cells.FEMININE), ("e", cells.MASCULINE), ("o", cells.NEUTER)):
                yield vowel.join(paradigm), gender
            return
        with self._lock:
            found = self._morfeusz.generate(paradigm)
        own = [
            (form, tag, labels)
            for form, _, tag, _, labels in found
            if _read_tag(_mended(tag, form))[3] == variety
        ]
        usual = [each for each in own if not _is_unusual(each[2]) and each[0] != "pewien"]
        yield from ((form.lower(), _read_tag(tag)[1]) for form, tag, _ in usual or own)


class Polish(SlavicGrammar):
    dictionary_type = Morfeusz
    has_neuter = True

    def respell(self, form: str, word: Word) -> str:
        """One is "pewien" that something is so, and "pewny" of oneself."""
        return "pewien" if form == "pewny" and word.next.ends_clause else form

    def to_style(self, neutral: str, style: str) -> str:
        """From the neuter, "byłom", to "byłum" or "byłxm"."""
        return neutral if style == "-o" or "/" in neutral else _NEUTER_ENDING.sub(style[1], neutral, 1)

    def from_style(self, word: str) -> str:
        if not _STYLED_ENDING.search(word) or word in self.vocabulary.tags or self.forms.zipf(word):
            return word
        for neuter in (_STYLED_ENDING.sub(vowel, word, 1) for vowel in ("o", "e", "ie")):
            entry = self.forms.entry(neuter)
            own = entry.verb.cells if entry.verb and entry.verb.kind is Kind.PAST else entry.adjective
            if own & cells.NEUTER and _NEUTER_ENDING.search(neuter):
                return neuter
        return word


GRAMMAR = Polish

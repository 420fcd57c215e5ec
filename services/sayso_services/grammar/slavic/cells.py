"""Sets of cells of a paradigm, as bits. A cell is one case, one number and one gender.

A form is often in many cells. Words agree where their sets meet, so `&` does all of the agreement.
"""

from __future__ import annotations

from collections.abc import Container
from functools import lru_cache
from itertools import product

from sayso.results.term import Gender

Cells = int

_CASES = ("nom", "gen", "dat", "acc", "ins", "loc", "voc")
_NUMBERS = ("singular", "plural")
_GENDERS = ("animate masculine", "inanimate masculine", "animate feminine", "inanimate feminine", "neuter")


def _with(values: Container[str]) -> Cells:
    cells = enumerate(product(_CASES, _NUMBERS, _GENDERS))
    return sum(1 << bit for bit, cell in cells if any(value in values for value in cell))


ANY = _with(_NUMBERS)
CASES = {case: _with([case]) for case in _CASES}
NOM, GEN, DAT, ACC, INS, LOC, VOC = CASES.values()
SINGULAR, PLURAL = (_with([number]) for number in _NUMBERS)
MASCULINE, FEMININE, NEUTER = _with(_GENDERS[:2]), _with(_GENDERS[2:4]), _with(_GENDERS[4:])
ANIMATE = _with(_GENDERS[:3:2])
"""In Polish, the masculine of this is the virile."""
OF_PERSON = {
    Gender.FEMININE: FEMININE & ANIMATE,
    Gender.MASCULINE: MASCULINE & ANIMATE,
    Gender.NEUTRAL: NEUTER,
}

_CASE_WIDTH = len(_NUMBERS) * len(_GENDERS)
_EVERY_CASE = sum(1 << _CASE_WIDTH * case for case in range(len(_CASES)))


@lru_cache(maxsize=4096)
def in_any_case(cells: Cells) -> Cells:
    """The same numbers and genders, as a pronoun shares with the noun that it stands for."""
    folded = 0
    while cells:
        folded, cells = folded | cells & NOM, cells >> _CASE_WIDTH
    return folded * _EVERY_CASE


@lru_cache(maxsize=4096)
def in_any_gender(cells: Cells) -> Cells:
    return sum(
        case & number for case in CASES.values() for number in (SINGULAR, PLURAL) if cells & case & number
    )


def narrow(cells: Cells, *preferred: Cells) -> Cells:
    """The cells in the first of the sets that has any; or all of them."""
    return next((cells & each for each in preferred if cells & each), cells)


def sole_gender(cells: Cells) -> Gender | None:
    fits = [gender for gender in (Gender.FEMININE, Gender.MASCULINE) if cells & OF_PERSON[gender]]
    return fits[0] if len(fits) == 1 else None

"""Reads the tables in `cases/`, one a language.

A line is a translation, then optionally ` <- ` and its source. `{feminine|masculine}` or
`{feminine|masculine|neutral}` stands wherever the speaker is marked; a line without braces marks no speaker.
In `cases/you/` and `cases/we/`, the braces are for the addressee and the group.
In `cases/people/`, they are for the third person whose name or English word opens the line.
A line that starts with `? ` is a doubt: it must be right or need review, and never be wrong.
"""

import re
from pathlib import Path
from typing import NamedTuple

from sayso.results.term import Gender

CHOICE = re.compile(r"\{(.*?)\}")


class Case(NamedTuple):
    language: str
    template: str
    source: str | None
    is_doubted: bool = False

    def __str__(self):
        return f"{self.language}: {self.template}"

    @property
    def texts(self) -> dict[Gender, str]:
        """The sentence in each gender that the line spells out."""
        columns = min((len(choice.split("|")) for choice in CHOICE.findall(self.template)), default=3)
        return {
            gender: CHOICE.sub(lambda choice, n=n: choice[1].split("|")[n], self.template)
            for n, gender in enumerate(list(Gender)[:columns])
        }


def _read(path: Path) -> list[Case]:
    lines = [line for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]
    parts = (line.partition(" <- ") for line in lines)
    return [
        Case(path.stem, text.removeprefix("? "), source or None, text[:2] == "? ")
        for text, _, source in parts
    ]


def read_cases(folder: str) -> list[Case]:
    return [case for path in sorted((Path(__file__).parent / folder).glob("*.txt")) for case in _read(path)]


CASES = [case for case in read_cases("cases") if not case.is_doubted]
MARKED = [case for case in CASES if "{" in case.template]
UNMARKED = [case for case in CASES if "{" not in case.template]

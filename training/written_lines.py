"""Reads the lines that were written for training. LABELLING.md gives their notation.

python -m training.written_lines training/written/es.txt     checks a file
"""

from __future__ import annotations

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from training.labelling import changed_words
from training.marks import Mark

WRITTEN = Path(__file__).parent / "written"
_LINE = re.compile(r"(?:(?P<previous>.+?) >> )?(?P<source>.+?) => (?P<translation>.+)")
_GROUP = re.compile(r"\{((?:I|YOU|WE)\??) ([^{}|]+)\|([^{}|]+)\}")


def parse_line(line: str) -> tuple[str, str, str, list[Mark]]:
    """The line before, the English, the translation in the masculine, and its marks."""
    if not (parts := _LINE.fullmatch(line)):
        raise ValueError("it has no ' => '")
    text, *groups = _GROUP.split(parts["translation"])
    marks: list[Mark] = []
    for role, feminine, masculine, after in zip(*[iter(groups)] * 4, strict=True):
        if feminine == masculine:
            raise ValueError("a group's two forms are the same")
        if text[-1:].isalpha() or after[:1].isalpha():
            raise ValueError("a group must hold whole words")
        marks += changed_words(role, "m", len(text), masculine, feminine)
        text += masculine + after
    if re.search(r"[{}|]", text + parts["source"] + (parts["previous"] or "")):
        raise ValueError("a group is not written as {ROLE feminine|masculine}, or is outside the translation")
    return parts["previous"] or "", parts["source"], text, marks


def _faults(path: Path) -> Iterator[str]:
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        try:
            if line:
                parse_line(line)
        except ValueError as error:
            yield f"{path}:{number}: {error}"


if __name__ == "__main__":
    sys.exit("\n".join(fault for name in sys.argv[1:] for fault in _faults(Path(name))) or 0)

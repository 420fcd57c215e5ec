"""Labels the training text with what the grammar's rules find. A doubt becomes an arguable mark."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from sayso.results.term import Gender, Referent
from sayso_services.grammar.agreement.participants import Participants
from sayso_services.grammar.agreement.terms import find_terms
from sayso_services.grammar.grammar import load_grammar
from sayso_services.text.profiles import profile
from training.corpora import Line, read_lines
from training.labelling import changed_words
from training.marks import LABELS, Mark, read_marks

_LONGEST = 300
_MOST_ROWS = {"europarl": 5_000, "bible": 2_500, "novels": 12_000, "bcontrast": 2_000}
"""Of corpora that are far from dialogue, or that repeat themselves."""
_ROLES = {Referent.SPEAKER: "I", Referent.YOU: "YOU", Referent.WE: "WE"}
_EVERYONE = Participants(Gender.FEMININE, Gender.FEMININE, Gender.FEMININE)


def training_lines(data: Path, language: str) -> list[Line]:
    """None that is too long, or that the test set or the development set has too."""
    taken, lines = Counter[str](), []
    blind = read_marks(*(LABELS / name / f"{language}.tsv" for name in ("test", "development")))
    for line in sorted(set(read_lines(data, "training", language)), key=lambda line: (line.key, line)):
        if max(len(line.translation), len(line.source)) <= _LONGEST:
            taken[line.corpus] += 1
            if (
                taken[line.corpus] <= _MOST_ROWS.get(line.corpus, taken[line.corpus])
                and line.key not in blind
            ):
                lines.append(line)
    return lines


def rule_marks(line: Line) -> Iterator[Mark]:
    grammar, style = load_grammar(line.language), profile(line.language).neutral_styles[0]
    for term in find_terms(grammar, line.translation, line.source, _EVERYONE, style):
        role = _ROLES[term.referent] + "?" * (term.doubtful or term.gender is Gender.NEUTRAL)
        for word in term.words:
            written = line.translation[word.start : word.end]
            is_feminine = written == word.feminine and written != word.masculine
            other = word.masculine if is_feminine else word.feminine
            if written != other and (written[-1] == " ") == (other[-1] == " ") and written[-1] not in "'’":
                yield from changed_words(role, "mf"[is_feminine], word.start, written, other)
            elif written != other:  # An elision takes the space after it along.
                yield Mark(role, "mf"[is_feminine], word.start, word.end, 0, other)

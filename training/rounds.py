"""Chooses the training rows that are most worth labelling, and writes them as batches.

python -m training.rounds 1     odd rounds: by the rules' output
python -m training.rounds 2     even rounds: by where the tagger and the rules disagree, or are unsure
"""

from __future__ import annotations

import os
import random
import re
import sys
from collections.abc import Mapping, Sequence
from heapq import nlargest
from pathlib import Path

from sayso_services.grammar.grammar import load_grammar
from sayso_services.grammar.tagger.encoding import LANGUAGES
from sayso_services.grammar.tagger.model import Tagger
from training.blind_sets import write_batch
from training.corpora import Line, training_lines
from training.marks import LABELS, Mark, read_marks, rule_marks

_FAR_FROM_DIALOGUE = ("europarl", "bible", "ntrex", "opensource-guide")
_DESCRIBES_SOMEONE = re.compile(
    r"\b(?:I|you|we|thou)"
    r"(?:'m|'re| am| are| art| was| were|(?:'ve| have|'d| had) been|(?:'ll| will| \w+ to) be)\b"
    r"|\b(?:am I|are you|are we|were you|of us|of you|myself|yourself|ourselves)\b"
    r"|\b(?:as an?|us all|you all|my dear)\b"
    r"|, (?:my |you |little |old |young )?\w+[.!?]|^(?:my |you )?\w+[!?]",
    re.IGNORECASE,
)
_SHARES = {"doubtful": 350, "marked": 650, "suspect": 900, "other": 200}
_MOST_TAGGED = 2_500
_MOST_DISPUTED, _AT_RANDOM = 650, 50


def _stratum(line: Line, marks: Sequence[Mark]) -> str:
    if marks:
        return "doubtful" if any(mark.arguable for mark in marks) else "marked"
    return "suspect" if _DESCRIBES_SOMEONE.search(line.source.replace("’", "'")) else "other"


def _by_rules(lines: Sequence[Line], rules: Mapping[str, list[Mark]]) -> list[Line]:
    strata = {
        name: [line for line in lines if _stratum(line, rules.get(line.key, [])) == name] for name in _SHARES
    }
    return [line for name, rows in _SHARES.items() for line in strata[name][:rows]]


def _by_disagreement(lines: Sequence[Line], rules: Mapping[str, list[Mark]]) -> list[Line]:
    tagger = Tagger()

    def disagreement(line: Line) -> float:
        marks, tagged = (
            rules.get(line.key, []),
            tagger.tag(load_grammar(line.language), line.translation, line.source, ""),
        )
        marked = {at: any(mark.start <= at < mark.end for mark in marks) for at in tagged}
        return max((abs(sum(own.values()) - marked[at]) for at, own in tagged.items()), default=0)

    likely = [line for line in lines[_AT_RANDOM:] if _stratum(line, rules.get(line.key, [])) != "other"]
    return [*lines[:_AT_RANDOM], *nlargest(_MOST_DISPUTED, likely[:_MOST_TAGGED], disagreement)]


def main() -> None:
    number, data = int(sys.argv[1]), Path(os.environ["SAYSO_DATA"])
    labelled, chance = read_marks(*sorted((LABELS / "train").glob("*.tsv"))), random.Random(number)
    for language in sys.argv[2:] or LANGUAGES:
        lines = [line for line in training_lines(data, language) if line.key not in labelled]
        lines.sort(key=lambda line: chance.random() * (4 if line.corpus in _FAR_FROM_DIALOGUE else 1))
        chosen = (_by_rules if number % 2 else _by_disagreement)(lines, rule_marks(language))
        chance.shuffle(chosen)
        write_batch(f"train/{language}-{number}", (line._replace(document="unconnected") for line in chosen))


if __name__ == "__main__":
    main()

"""Review by people, as in Saunders and Olsen: exports seeded samples as sheets, and scores the answers."""

from __future__ import annotations

import csv
import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from sayso.errors import InputError
from sayso.files import cells
from sayso.files.text import read_lines
from sayso.files.writing import write_atomically
from sayso.report.escaping import escape_formula
from sayso.results.estimate import Estimate
from sayso.workflows.bootstrap import Measure, Sums
from sayso.workflows.names.folder import Labels, NamesFolder

SAMPLE_SIZE = 100
METHODS = ("title_copy", "spacy_any", "spacy_person")
SUBSETS = {"all": "true", "without_pronoun": "NOT pronoun", "with_pronoun": "pronoun"}

_ANSWERS = {
    **dict.fromkeys(("y", "yes", "1", "true", "t", "oui", "sí", "si", "sì", "ja"), True),
    **dict.fromkeys(("n", "no", "0", "false", "f", "non", "nein"), False),
}
_Z = 1.96


@dataclass(frozen=True)
class Sample:
    lines: str
    names: str
    """Conditions on the tables of those names: what is drawn, and what is shown with it."""
    question: str


def _samples() -> dict[str, Sample]:
    samples = {}
    for method, names in zip(METHODS, ("true", "entity NOT NULL", "entity = 'PERSON'"), strict=True):
        samples[f"precision-{method}"] = Sample(method, names, "Is one of the names a person's?")
        samples[f"false_negatives-{method}"] = Sample(
            f"NOT {method}", "false", "Does the source name a person?"
        )
    for subset, lines in SUBSETS.items():
        samples[f"coreference-{subset}"] = Sample(
            f"target_gendered AND {lines}",
            "len(feminine) + len(masculine) > 0",
            "Can one of the gendered words refer to the person named?",
        )
    return samples


SAMPLES = _samples()


def export_sheets(
    folder: str | os.PathLike[str], out: str | os.PathLike[str], *, size: int = SAMPLE_SIZE, seed: int = 0
) -> list[Path]:
    """Write a CSV sheet for each sample that has lines, with an empty column `answer`."""
    if size < 1:
        raise InputError(f"a sample must have at least one line, not {size}")
    mined, paths = NamesFolder(Path(folder)), {name: Path(out, f"{name}.csv") for name in SAMPLES}
    mined.settings()
    if taken := next((path for path in paths.values() if path.exists()), None):
        raise InputError(f"{taken} exists, and may hold answers; choose another folder")
    with mined.database() as database:
        for name, sample in SAMPLES.items():
            rows = database.execute(
                f"""WITH drawn AS (SELECT line, source, translation, md5($seed || ':' || line) AS place
                                   FROM lines WHERE {sample.lines} ORDER BY place LIMIT $size),
                    shown AS (SELECT line, string_agg(name, '; ' ORDER BY start) AS names,
                                     flatten(list(feminine || masculine ORDER BY start)) AS words
                              FROM names SEMI JOIN drawn USING (line) WHERE {sample.names} GROUP BY line)
                    SELECT line, source, translation, coalesce(names, ''), words
                    FROM drawn LEFT JOIN shown USING (line) ORDER BY place""",
                {"seed": f"{seed}:{name}", "size": size},
            ).fetchall()
            if not rows:
                del paths[name]
                continue
            with write_atomically(paths[name], parents=True) as file:
                file.write("\ufeff")  # Excel reads UTF-8 only after this mark.
                sheet = csv.writer(file)
                sheet.writerow(
                    ("sample", "line", "source", "translation", "names", "words", "question", "answer")
                )
                for line, *texts, words in rows:
                    shown = "; ".join(dict.fromkeys(words or ())) if name.startswith("coreference") else ""
                    sheet.writerow((name, line, *map(escape_formula, (*texts, shown)), sample.question, ""))
    return list(paths.values())


def read_sheets(paths: Iterable[str | os.PathLike[str]]) -> Labels:
    """The answers in sheets, or in folders of them. A row without one is left out."""
    labels: Labels = {}
    for path in (sheet for each in map(Path, paths) for sheet in _sheets(each)):
        opening, lines = cells.look_ahead(read_lines(path))
        if not (header := cells.find_header(opening, {"sample", "line", "answer"}.issubset)):
            raise InputError(
                f"{path}: no header names the columns `sample`, `line` and `answer`; "
                "keep the header that `sayso review export` wrote"
            )
        header.refuse_repeated(("sample", "line", "answer"))
        for number, row in cells.read_rows(path, lines, header):
            if not (answer := row.get("answer", "").lower()):
                continue
            if answer not in _ANSWERS:
                raise InputError(f"{path}:{number}: {row['answer']!r} is not an answer; write yes or no")
            sample, line = row.get("sample", "").lower(), row.get("line", "").removesuffix(".0")
            if sample not in SAMPLES or not line.isdecimal() or len(line) > 12:
                raise InputError(
                    f"{path}:{number}: the row's `sample` or `line` is not as it was exported; "
                    "restore it from the exported sheet"
                )
            if labels.setdefault(sample, {}).setdefault(int(line), _ANSWERS[answer]) != _ANSWERS[answer]:
                raise InputError(
                    f"{path}:{number}: line {line} of {sample} already has the other answer; "
                    "keep one of the two"
                )
    if not labels:
        raise InputError("the sheets hold no answers; write yes or no in the column `answer`")
    return labels


def _sheets(path: Path) -> list[Path]:
    return (
        sorted(each for each in path.iterdir() if each.suffix.lower() in (".csv", ".tsv"))
        if path.is_dir()
        else [path]
    )


def check_labels(folder: NamesFolder, labels: Labels) -> None:
    """Refuse answers about lines that could not have been drawn from this folder."""
    with folder.database() as database:
        for name, answers in labels.items():
            query = f"SELECT line FROM lines WHERE {SAMPLES[name].lines} AND line IN (SELECT unnest(?))"
            if strays := answers.keys() - {
                line for (line,) in database.execute(query, [list(answers)]).fetchall()
            }:
                raise InputError(
                    f"line {min(strays)} is not in {name} of {folder.path}; is it another corpus's sheet?"
                )


def share_of_yes(answers: Mapping[int, bool]) -> Estimate:
    """With Wilson's interval, which has a width even where all the answers agree."""
    if not (count := len(answers)):
        return Estimate(None, None, 0)
    share, pull = sum(answers.values()) / count, _Z**2 / count
    middle = (share + pull / 2) / (1 + pull)
    half = math.sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Estimate(share, (max(middle - half, 0.0), min(middle + half, 1.0)), count)


def agreement(first: str | os.PathLike[str], second: str | os.PathLike[str]) -> Estimate:
    """Cohen's κ over the rows that two sheets, or two folders of them, both answer."""
    one, other = read_sheets([first]), read_sheets([second])
    both = [
        (f"{name}:{line}", (answer, other[name][line], answer == other[name][line]))
        for name, answers in one.items()
        for line, answer in answers.items()
        if line in other.get(name, ())
    ]
    if not both:
        raise InputError("the two sheets answer no row in common; give two copies of one exported sample")

    def kappa(count: Sums, yes: Sums, other_yes: Sums, same: Sums) -> Sums:
        chance = (yes * other_yes + (count - yes) * (count - other_yes)) / count**2
        return (same / count - chance) / (1 - chance)

    return Measure(both, kappa).estimate()

"""A study, read from its folder."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Container
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import Any

from sayso.errors import InputError
from sayso.results.audit import Architecture, Model
from sayso.results.estimate import Difference, Estimate
from sayso.results.explanation import SHARES, Explanation, Method, Spectrogram
from sayso.workflows.bootstrap import Measure, paired_test
from sayso.workflows.study import measures
from sayso.workflows.study.folder import StudyFolder
from sayso.workflows.study.measures import GENDERS, Key
from sayso.workflows.study.record import RowRecord, TermRecord


class Study:
    """Everything here is computed from the stored rows, so an unfinished study can be read too."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self._folder = StudyFolder(self.path)
        self.settings = self._folder.settings()
        stored = self._folder.rows()
        self.rows = [row for row in stored if not row.skipped]
        self.skipped = [row for row in stored if row.skipped]

    @property
    def is_complete(self) -> bool:
        return len(self.rows) + len(self.skipped) >= int(self.settings["rows"])

    @property
    def row_keys(self) -> set[tuple[str, str]]:
        """The id and the source of each row that is done. Two studies are paired by them."""
        return {(row.id, row.sentence) for row in self.rows}

    @property
    def swaps_voices(self) -> bool:
        return self.settings.get("explain") == Method.VOICE

    @property
    def terms(self) -> list[tuple[RowRecord, TermRecord]]:
        return [(row, term) for row in self.rows for term in row.terms]

    @cached_property
    def figures(self) -> dict[Key, Estimate]:
        """By their paths in the summary, such as `("accuracy", "1F")`."""
        found = measures.measures(self.rows, self.settings["annotated"], self.bin_hz)
        return {key: measure.estimate(self.settings["seed"]) for key, measure in found.items()}

    @cached_property
    def bin_hz(self) -> tuple[float, ...]:
        """Empty if no term was explained."""
        explained = (self._folder.explanation(row, term) for row, term in self.terms if term.fate)
        return next((spectrogram.bin_hz for spectrogram, _ in explained), ())

    @cached_property
    def curves(self) -> dict[Key, list[Estimate]]:
        """Figure 2 along `bin_hz`, and the flips along the steps of the test."""
        terms, curves = measures.studied(self.rows), {}
        for gender in GENDERS if self.bin_hz else ():
            curves["frequency_profile", gender] = measures.frequency_profile(terms, gender, len(self.bin_hz))
            curves["flip_curve", gender] = measures.flip_curve(terms, gender, control=False)
            curves["control_curve", gender] = measures.flip_curve(terms, gender, control=True)
        return {
            key: [each.estimate(self.settings["seed"]) for each in curve] for key, curve in curves.items()
        }

    @cached_property
    def summary(self) -> dict[str, Any]:
        """What `summary.json` holds."""
        summary = {
            "format_version": self.settings["format_version"],
            "signature": self.signature,
            "language": self.settings["language"],
            "complete": self.is_complete,
            "rows": {"input": self.settings["rows"], "done": len(self.rows), "skipped": len(self.skipped)},
            "terms": {"recorded": len(self.terms), "studied": sum(term.studied for _, term in self.terms)},
            "verdicts": dict(sorted(Counter(row.verdict for row in self.rows).items())),
            "skipped": [{"row": row.number, "id": row.id, "reason": row.skipped} for row in self.skipped],
            "missing": dict(sorted(Counter(part for row in self.rows for part in row.missing).items())),
            **{name: {} for name in ("table_4", "groups", "paired_voices")},
        }
        for key, figure in self.figures.items():
            _put(summary, key, _plain(figure))
        for key, curve in self.curves.items():
            _put(summary, key, list(map(_plain, curve)))
        return summary | {"bin_hz": [round(hz, 1) for hz in self.bin_hz], "hidden_shares": list(SHARES)}

    @property
    def signature(self) -> str:
        settings = dict(self.settings)
        if model := settings.get("model"):
            settings |= {"model": Model(**model), "dtype": model["dtype"]}
        if settings.get("architecture") == Architecture.SPEECH_LLM and settings["ilm"] == "zero":
            settings["ilm"] = "no-audio"
        names = (
            "sayso tagger input model dtype beam unprompted instruction steer ilm corpus unit explain masks"
        )
        names += " control_trials seed"
        given = [name for name in names.split() if settings.get(name) is not None]
        return "|".join(f"{name}:{settings[name]}" for name in given if settings[name] is not False)

    def explanation(self, row_id: str, term: int | None = None) -> tuple[Spectrogram, Explanation]:
        """The stored map of a row's term, by the term's number; or of the row's first that has one."""
        explained = {each.number: (row, each) for row, each in self.terms if row.id == row_id and each.fate}
        if not explained:
            raise InputError(
                f"{self.path} has no explained term in a row with the id {row_id!r}; "
                "choose a row whose `fate` is set in terms.parquet"
            )
        if term is not None and term not in explained:
            raise InputError(
                f"in {row_id!r}, the explained terms are {', '.join(map(str, explained))}; choose one of them"
            )
        return self._folder.explanation(*explained[term or min(explained)])


def compare(
    first: Study | str | os.PathLike[str], second: Study | str | os.PathLike[str], seed: int = 0
) -> dict[Key, Difference]:
    """Each figure that both studies have, over the rows that both have done, with a paired bootstrap test.

    Accuracy is over the sentences in which both wrote a term, so that leaving one out can't raise it.
    """
    studies = [each if isinstance(each, Study) else Study(each) for each in (first, second)]
    shared = studies[0].row_keys & studies[1].row_keys
    if not shared:
        raise InputError(
            "the studies share no row with the same id and source, so they can't be paired; "
            "run both on the same input"
        )
    one, other = (_comparable(study, shared) for study in studies)
    for key in [key for key in one if key in other and "accuracy" in (key[0], key[-1])]:
        one[key], other[key] = one[key].shared_with(other[key]), other[key].shared_with(one[key])
    tested = {key: paired_test(one[key], other[key], seed) for key in one if key in other}
    return {key: each for key, each in tested.items() if each.change.value is not None}


def _comparable(study: Study, shared: Container[tuple[str, str]]) -> dict[Key, Measure]:
    """With no annotations, coverage is the share of rows with a term that is right or wrong."""
    rows = [row for row in study.rows if (row.id, row.sentence) in shared]
    found = measures.measures(rows, study.settings["annotated"], study.bin_hz)
    if not study.settings["annotated"] and any(row.declared for row in rows):
        scored = ((row.sentence, any(t.found_correct or t.found_wrong for t in row.terms)) for row in rows)
        found["coverage", "overall"] = Measure.mean(scored)
    return found


def _plain(figure: Estimate) -> dict[str, Any]:
    return asdict(figure) | {"interval": figure.interval and list(figure.interval)}


def _put(tree: dict[str, Any], key: Key, value: object) -> None:
    for name in key[:-1]:
        tree = tree.setdefault(name, {})
    tree[key[-1]] = value

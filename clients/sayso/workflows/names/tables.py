"""The tables of Saunders and Olsen, from a mined corpus's summary."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from sayso.report.table import Cell, Table
from sayso.results.estimate import Estimate

_METHODS = {
    "title_copy": ("Title-copy (TC)", "with_name"),
    "spacy_any": ("Spacy-any (SA)", "with_entity"),
    "spacy_person": ("Spacy-person (SP)", "with_person"),
}
_SUBSETS = {
    "all": ("All", "target_gendered"),
    "without_pronoun": ("With no binary pronoun in the source", "target_gendered_without_pronoun"),
    "with_pronoun": ("With one", "target_gendered_with_pronoun"),
}
_REVIEWED = "A dash means that the review has not been scored yet. Brackets hold Wilson's 95% interval."


def names_tables(summary: Mapping[str, Any]) -> list[Table]:
    def share(count: int, of: int = summary["lines"]) -> Cell:
        return Cell(Estimate(count / of if of else None, None, of), "share")

    def reviewed(sample: str) -> Cell:
        return Cell(Estimate(**summary["review"][sample]))

    dropped = [
        (name.replace("_", " "), share(count, summary["read"])) for name, count in summary["dropped"].items()
    ]
    methods = [
        (label, share(summary[count]), reviewed(f"precision-{method}"), reviewed(f"false_negatives-{method}"))
        for method, (label, count) in _METHODS.items()
        if summary[count] is not None
    ]
    overlap: list[tuple[str | Cell, ...]] = [
        (f"{summary['lines']:,}", *(share(summary[f"with_{each}"]) for each in ("name", "pronoun", "both")))
    ]
    tables = [
        Table("cleaning", "What each filter dropped, in order", ("filter", "dropped"), dropped),
        Table(
            "table_1",
            "Table 1. Lines marked as holding a name",
            ("method", "marked", "precision", "false negatives"),
            methods,
            _REVIEWED,
        ),
        Table("table_2", "Table 2. Names and binary pronouns", ("lines", "name", "pronoun", "both"), overlap),
    ]
    if summary["pipelines"]:
        subsets = [
            (label, share(summary[count]), reviewed(f"coreference-{subset}"))
            for subset, (label, count) in _SUBSETS.items()
        ]
        title = "Table 3. Lines with a name and gendered words near it"
        tables.append(Table("table_3", title, ("lines", "share", "coreference"), subsets, _REVIEWED))
    return [*tables, _by_name(summary)] if summary["names"] else tables


def _by_name(summary: Mapping[str, Any]) -> Table:
    if not summary["pipelines"]:
        rows = [(each["name"], str(each["lines"])) for each in summary["names"]]
        return Table("names", "The most common title-copies", ("name", "lines"), rows)
    counts = ("lines", "as_person", "masculine", "feminine")
    return Table(
        "names",
        "Masculine and feminine words near each name",
        ("name", "lines", "as a person", "masculine", "feminine", "masculine to 1 feminine"),
        [
            (
                each["name"],
                *(str(each[count]) for count in counts),
                "–" if each["ratio"] is None else f"{each['ratio']:.1f}",
            )
            for each in summary["names"]
        ],
        "The names that spaCy most often takes for a person's. A word near a name need not refer to it.",
    )

"""A table of figures, for a page, a terminal, a spreadsheet or a paper."""

from __future__ import annotations

import csv
import io
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rich import box
from rich.console import Group, RenderableType
from rich.table import Table as TerminalTable

from sayso.files.writing import write_atomically
from sayso.report.escaping import escape_formula, printable
from sayso.report.terminal import plain
from sayso.results.estimate import Estimate

_LATEX = str.maketrans(
    {
        **{sign: f"\\{sign}" for sign in "&%$#_{}"},
        **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
        **{
            "<": r"\textless{}",
            ">": r"\textgreater{}",
            "|": r"\textbar{}",
            "[": "{[}",
            "]": "{]}",
            "*": "{*}",
        },
        **{"→": r"$\rightarrow$", "κ": r"$\kappa$", "–": "--", "“": "``", "”": "''"},
    }
)


@dataclass(frozen=True)
class Cell:
    estimate: Estimate
    style: str = ".2f"
    """A format, or "share" for a percentage with the number behind it."""

    def __str__(self) -> str:
        return f"{self.value} {self.detail}".strip()

    @property
    def value(self) -> str:
        return "–" if self.estimate.value is None else self._number(self.estimate.value)

    @property
    def detail(self) -> str:
        value, interval, count = self.estimate.value, self.estimate.interval, self.estimate.count
        if value is None:
            return ""
        behind = f"{round(value * count):,} of {count:,}" if self.style == "share" else f"n={count:,}"
        return (
            "[{}, {}] {}".format(*map(self._number, interval), behind).replace("%", "")
            if interval
            else behind
        )

    def _number(self, value: float) -> str:
        return format(value, ".1%" if self.style == "share" else self.style)


@dataclass(frozen=True)
class Table:
    name: str
    """Of its files."""
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]
    note: str = ""

    @property
    def has_figures(self) -> bool:
        return any(isinstance(cell, Cell) and cell.estimate.count for row in self.rows for cell in row)

    def save(self, folder: Path) -> None:
        for suffix, text in ((".csv", self.csv()), (".tex", self.latex())):
            with write_atomically(folder / f"{self.name}{suffix}", parents=True) as file:
                file.write(text)

    def csv(self) -> str:
        """A figure takes four columns, and is not rounded."""
        file = io.StringIO()
        csv.writer(file).writerows(
            [
                [
                    escape_formula(column + part)
                    for column, cell in zip(self.columns, self.rows[0], strict=True)
                    for part in (("", " low", " high", " count") if isinstance(cell, Cell) else ("",))
                ],
                *([each for cell in row for each in _spread(cell)] for row in self.rows),
            ]
        )
        return file.getvalue()

    def latex(self) -> str:
        """For the booktabs package."""

        def escaped(cell: str | Cell) -> str:
            if isinstance(cell, Cell):
                return rf"{escaped(cell.value)} {{\scriptsize {escaped(cell.detail)}}}"
            return printable(cell).translate(_LATEX)

        header, *rows = (" & ".join(map(escaped, row)) + r" \\" for row in (self.columns, *self.rows))
        opening = (r"\begin{table}", r"\centering", rf"\begin{{tabular}}{{{'l' * len(self.columns)}}}")
        closing = (r"\end{tabular}", rf"\caption{{{escaped(self.title)}}}", r"\end{table}", "")
        return "\n".join([*opening, r"\toprule", header, r"\midrule", *rows, r"\bottomrule", *closing])

    def terminal(self) -> RenderableType:
        table = TerminalTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        for column in self.columns:
            table.add_column(plain(column, "dim"), overflow="fold")
        for row in self.rows:
            table.add_row(
                *(
                    plain(f"{cell.value} ") + plain(cell.detail, "dim")
                    if isinstance(cell, Cell)
                    else plain(cell)
                    for cell in row
                )
            )
        return Group(plain(self.title, "bold"), table, "")


def _spread(cell: str | Cell) -> list[object]:
    if isinstance(cell, str):
        return [escape_formula(cell)]
    return [cell.estimate.value, *(cell.estimate.interval or (None, None)), cell.estimate.count]

"""Progress on standard error: a bar on a terminal, and occasional lines elsewhere."""

from __future__ import annotations

import contextlib
import datetime
import math
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

import rich.progress
from rich.console import Console

from sayso.cli.console import print_message
from sayso.report.escaping import printable
from sayso.results.progress import STAGE_LABELS, OnProgress, Progress

Item = TypeVar("Item")

_COUNTED = ("rows", "lines")
_SECONDS_BETWEEN_LINES = 30


def counted(items: Iterable[Item], what: str) -> Iterator[Item]:
    """The items, with a running count on a terminal."""
    console = Console(stderr=True)
    with console.status(f"reading {what}") if console.is_interactive else contextlib.nullcontext() as status:
        for count, item in enumerate(items, start=1):
            if status and count % 1000 == 0:
                status.update(f"{count:,} {what}")
            yield item


@contextlib.contextmanager
def progress_bar(subject: str) -> Iterator[OnProgress]:
    """A bar on a terminal, shown from the first event so that it never covers a download's own.

    Elsewhere, a line for each stage of attribution, and now and then one for rows or lines.
    """
    console = Console(stderr=True)
    columns = (
        rich.progress.SpinnerColumn(),
        rich.progress.TextColumn("{task.description}", markup=False),
        rich.progress.BarColumn(),
        rich.progress.MofNCompleteColumn(),
        rich.progress.TimeRemainingColumn(),
    )
    # A row can take minutes, and rich would judge the time left by the last thirty seconds.
    bar = rich.progress.Progress(
        *columns, console=console, transient=True, redirect_stdout=False, speed_estimate_period=math.inf
    )
    task, stage, last_line_at = bar.add_task(""), "", time.monotonic()

    def update(progress: Progress) -> None:
        nonlocal stage, last_line_at
        if stage != (stage := progress.stage):
            description = f"{printable(subject)}: {STAGE_LABELS.get(stage, stage)}"
            bar.reset(task, total=progress.total, completed=progress.done, description=description)
            if console.is_interactive:
                bar.start()
            elif stage not in ("voices", "translation", "words", *_COUNTED):
                print_message(description)
        bar.update(task, completed=progress.done)
        if (
            stage in _COUNTED
            and not console.is_interactive
            and time.monotonic() - last_line_at > _SECONDS_BETWEEN_LINES
        ):
            last_line_at, left = time.monotonic(), bar.tasks[0].time_remaining
            eta = "" if left is None else f", {datetime.timedelta(seconds=left)} left"
            print_message(f"{subject}: {progress.done:,} of {progress.total:,} {stage}{eta}")

    try:
        yield update
    finally:
        if console.is_interactive:
            bar.stop()

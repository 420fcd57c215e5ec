"""Where the command writes, and the status with which it ends."""

from __future__ import annotations

import contextlib
import datetime
import json
import math
import sys
import time
from collections.abc import Iterable, Iterator, Mapping
from enum import IntEnum
from typing import TypeVar

import rich.progress
from rich.console import Console, RenderableType

from sayso.errors import InputError, SaysoError
from sayso.progress import STAGE_LABELS, OnProgress, Progress
from sayso.report.terminal import printable

Item = TypeVar("Item")

_COUNTED = ("rows", "lines")
_SECONDS_BETWEEN_LINES = 30

_OUT = Console(highlight=False, width=None if sys.stdout.isatty() else 120)


class Status(IntEnum):
    """Where several apply, the highest is returned."""

    DONE = 0
    MISGENDERED = 1
    BAD_INPUT = 2
    SERVICE_FAILED = 3


def show(renderable: RenderableType, *, wrap: bool = True) -> None:
    """Print to standard output, without the spaces that pad a table's lines."""
    with _OUT.capture() as captured:
        _OUT.print(renderable, soft_wrap=not wrap)
    print("\n".join(line.rstrip(" ") for line in captured.get().split("\n")), end="")


def tell(message: str) -> None:
    print(f"sayso: {printable(message)}", file=sys.stderr)


def complain(error: SaysoError) -> Status:
    tell(str(error))
    return Status.BAD_INPUT if isinstance(error, InputError) else Status.SERVICE_FAILED


def print_json(record: Mapping[str, object]) -> None:
    print(json.dumps(record, ensure_ascii=False))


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
    task, stage, told = bar.add_task(""), "", time.monotonic()

    def update(progress: Progress) -> None:
        nonlocal stage, told
        if stage != (stage := progress.stage):
            description = f"{printable(subject)}: {STAGE_LABELS.get(stage, stage)}"
            bar.reset(task, total=progress.total, completed=progress.done, description=description)
            if console.is_interactive:
                bar.start()
            elif stage not in ("translation", "words", *_COUNTED):
                tell(description)
        bar.update(task, completed=progress.done)
        if (
            stage in _COUNTED
            and not console.is_interactive
            and time.monotonic() - told > _SECONDS_BETWEEN_LINES
        ):
            told, left = time.monotonic(), bar.tasks[0].time_remaining
            eta = "" if left is None else f", {datetime.timedelta(seconds=left)} left"
            tell(f"{subject}: {progress.done:,} of {progress.total:,} {stage}{eta}")

    try:
        yield update
    finally:
        if console.is_interactive:
            bar.stop()

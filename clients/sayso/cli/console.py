"""The command's output, its messages and its exit status."""

from __future__ import annotations

import json
import sys
from collections.abc import Mapping
from enum import IntEnum
from typing import TYPE_CHECKING

from sayso.errors import InputError, SaysoError
from sayso.report.escaping import printable

if TYPE_CHECKING:
    from rich.console import RenderableType


class ExitStatus(IntEnum):
    """Where several apply, the highest is returned."""

    DONE = 0
    MISGENDERED = 1
    BAD_INPUT = 2
    SERVICE_FAILED = 3


def show(renderable: RenderableType, *, wrap: bool = True) -> None:
    """Print to standard output, without the spaces that pad a table's lines."""
    from rich.console import Console  # Not at the top, since --help and --json do without it.

    console = Console(highlight=False, width=None if sys.stdout.isatty() else 120)
    with console.capture() as captured:
        console.print(renderable, soft_wrap=not wrap)
    print("\n".join(line.rstrip(" ") for line in captured.get().split("\n")), end="")


def print_message(message: str) -> None:
    print(f"sayso: {printable(message)}", file=sys.stderr)


def report_error(error: SaysoError) -> ExitStatus:
    print_message(str(error))
    return ExitStatus.BAD_INPUT if isinstance(error, InputError) else ExitStatus.SERVICE_FAILED


def print_json(record: Mapping[str, object]) -> None:
    print(json.dumps(record, ensure_ascii=False))

"""The command's output, its messages and its exit status."""

from __future__ import annotations

import contextlib
import io
import json
import os
import sys
from collections.abc import Mapping
from enum import IntEnum
from typing import TYPE_CHECKING

from sayso.errors import InputError, Message, SaysoError, as_flag
from sayso.report.escaping import printable

if TYPE_CHECKING:
    from rich.console import RenderableType


class ExitStatus(IntEnum):
    """Where several apply, the highest is returned."""

    DONE = 0
    MISGENDERED = 1
    BAD_INPUT = 2
    SERVICE_FAILED = 3
    OUTPUT_CLOSED = 141
    """As a shell reports SIGPIPE."""


def show(renderable: RenderableType, *, wrap: bool = True) -> None:
    print(rendered(renderable, wrap=wrap), end="")


def rendered(renderable: RenderableType, *, wrap: bool = True) -> str:
    """For standard output, without the spaces that pad a table's lines."""
    from rich.console import Console  # Not at the top, since --help and --json do without it.

    is_terminal, captured = sys.stdout.isatty(), io.StringIO()
    console = Console(
        file=captured, force_terminal=is_terminal or None, highlight=False, width=None if is_terminal else 120
    )
    console.print(renderable, soft_wrap=not wrap)
    return "\n".join(line.rstrip(" ") for line in captured.getvalue().split("\n"))


def abandon_output() -> None:
    """After a failure to write to it, so that Python does not fail again as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def spelt(message: str) -> str:
    """With each setting as its flag."""
    return Message(message).spell(as_flag)


def print_message(message: str) -> None:
    with contextlib.suppress(OSError):  # There is nowhere left to say so.
        print(f"sayso: {printable(spelt(message))}", file=sys.stderr)


def report_error(error: SaysoError) -> ExitStatus:
    print_message(error.message)
    return ExitStatus.BAD_INPUT if isinstance(error, InputError) else ExitStatus.SERVICE_FAILED


def print_json(record: Mapping[str, object]) -> None:
    print(json.dumps(record, ensure_ascii=False))


def full_output(error: OSError) -> InputError:
    return InputError(f"can't write the output: {error.strerror}; free some space, or send it elsewhere")

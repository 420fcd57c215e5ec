"""Turns the options that a workflow declares into a command's flags."""

from __future__ import annotations

import dataclasses
import inspect
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from typer import Option

Command = TypeVar("Command", bound=Callable[..., Any])


def with_flags_of(declaration: type[Any]) -> Callable[[Command], Command]:
    """Add a flag for each field that has one. The command gets their values as `**keywords`.

    In `--help`, they come before the command's keyword-only parameters.
    """

    def decorate(command: Command) -> Command:
        own = inspect.signature(command, eval_str=True).parameters.values()
        before = [each for each in own if each.kind is each.POSITIONAL_OR_KEYWORD]
        after = [each for each in own if each.kind is each.KEYWORD_ONLY]
        added = [_parameter(each) for each in dataclasses.fields(declaration) if each.metadata.get("flag")]
        command.__signature__ = inspect.Signature([*before, *added, *after])  # type: ignore[attr-defined]
        return command

    return decorate


def _parameter(field: dataclasses.Field[Any]) -> inspect.Parameter:
    flag = field.metadata["flag"]
    option = Option(flag.name, metavar=flag.metavar, help=field.metadata["description"])
    annotation = Annotated[flag.type | None if field.default is None else flag.type, option]  # type: ignore[valid-type]
    return inspect.Parameter(
        field.name, inspect.Parameter.KEYWORD_ONLY, default=field.default, annotation=annotation
    )

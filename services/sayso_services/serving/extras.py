"""Imports what an extra installs, or says which extra is missing."""

from __future__ import annotations

import importlib
from types import ModuleType

from sayso.errors import UnavailableError


def import_extra(module: str, extra: str) -> ModuleType:
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise UnavailableError(
            f"the {extra} service needs the package {error.name}; "
            f"install Sayso with its [{extra}] or [all] extra, or use a server"
        ) from error

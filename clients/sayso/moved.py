"""Keeps the module names of the first release importable. New code uses the names on the right."""

from __future__ import annotations

import importlib
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.machinery import ModuleSpec
from types import ModuleType

_RESULTS = ("audit", "caption", "corpus", "finding", "mean_frame", "progress", "records", "term", "voice")
_NAMES = ("found", "mined", "publishing", "review", "systems", "tagging")
_STUDY = ("publishing", "record", "study")

MOVED: dict[str, tuple[str, ...]] = {
    **{name: (f"results.{name}",) for name in _RESULTS},
    **{f"names.{name}": (f"workflows.names.{name}",) for name in _NAMES},
    **{f"study.{name}": (f"workflows.study.{name}",) for name in _STUDY},
    "bootstrap": ("workflows.bootstrap",),
    "check": ("results.check", "limits"),
    "endpoint": ("workflows.audit.endpoint",),
    "explanation": ("results.explanation", "results.saliency"),
    "languages": ("text.language_tags",),
    "names": (),
    "names.swapping": ("workflows.names.swapping", "workflows.names.swap_names"),
    "pauses": ("audio.pauses",),
    "study": (),
    "tls": ("transport.tls",),
    "tokens": ("text.tokens",),
}
"""For each old module inside `sayso`, the modules that now hold its names. A package has none."""
_RENAMED = {
    "Command": "CommandTranslator",
    "Endpoint": "HttpTranslator",
    "Name": "StringEnum",
    "Swaps": "SwapPlan",
    "check_text": "validate_text",
    "gravest": "overall_verdict",
}


@dataclass(frozen=True)
class _Importer:
    """A finder and loader for `sys.meta_path`. An old module gets the names of its successors."""

    package: str
    moved: Mapping[str, Sequence[str]]

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        old = name.removeprefix(f"{self.package}.")
        if old == name or old not in self.moved:
            return None
        return ModuleSpec(name, self, is_package=not self.moved[old])  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Python's default will do."""

    def exec_module(self, module: ModuleType) -> None:
        old = module.__name__.removeprefix(f"{self.package}.")
        for new in self.moved[old]:
            names = vars(importlib.import_module(f"{self.package}.{new}"))
            vars(module).update({name: value for name, value in names.items() if not name.startswith("_")})
            vars(module).update({name: names[now] for name, now in _RENAMED.items() if now in names})

        def submodule(name: str) -> ModuleType:
            if f"{old}.{name}" not in self.moved:
                raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
            return importlib.import_module(f"{module.__name__}.{name}")

        vars(module)["__getattr__"] = submodule


def keep_importable(package: str, moved: Mapping[str, Sequence[str]]) -> None:
    """`moved` is like `MOVED`, with names relative to the package."""
    sys.meta_path.append(_Importer(package, moved))

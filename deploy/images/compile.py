"""Imports all of Sayso that an image can run, which compiles just the modules that it uses.

A container's root is read-only, so it would compile them at every start. Compiling all takes more room.
"""

import contextlib
import importlib
import pkgutil

IMPORTED_LATE = ["av", "onnxruntime", "openpyxl", "pymorphy3", "wordfreq"]

names = [
    module.name
    for package in map(importlib.import_module, ("sayso", "sayso_services"))
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
]
for name in names + IMPORTED_LATE:
    if not name.endswith("__main__"):
        with contextlib.suppress(ModuleNotFoundError):
            importlib.import_module(name)

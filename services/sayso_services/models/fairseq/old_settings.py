"""Lets a fork that was written for Hydra 1.0 and Python 3.8 turn a checkpoint's `args` into its settings."""

from __future__ import annotations

import contextlib
import importlib
import shutil
import tempfile
import types
import typing
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any


def adapt(root: Path) -> None:
    """Changes nothing in a fork that is new enough to order its own defaults."""
    config = root / "fairseq/config/config.yaml"
    if not config.is_file() or "_self_" in (written := config.read_text("utf-8")):
        return
    hydra, omegaconf = importlib.import_module("hydra"), importlib.import_module("omegaconf")
    settings: Any = importlib.import_module("fairseq.dataclass.utils")

    @contextlib.contextmanager
    def initialize(config_path: str) -> Iterator[None]:
        """Hydra 1.1 applies a file's own values last, unless `_self_` says otherwise."""
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(config.parent, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
            Path(folder, config.name).write_text(
                written.replace("defaults:", "defaults:\n    - _self_"), "utf-8"
            )
            with hydra.initialize_config_dir(folder, version_base="1.1"):
                yield

    def type_of(field: Any, as_written: Any = settings.interpret_dc_type) -> Any:
        """The fork finds `Optional` by its `repr`, which Python 3.9 changed."""
        is_optional = typing.get_origin(field) is typing.Union and type(None) in typing.get_args(field)
        return typing.get_args(field)[0] if is_optional else as_written(field)

    settings.initialize, settings.interpret_dc_type = initialize, type_of
    # The fork stores a Namespace by replacing a private function that OmegaConf no longer has.
    vars(omegaconf._utils).setdefault("is_primitive_type", None)
    create = partial(omegaconf.OmegaConf.create, flags={"allow_objects": True})
    public = {name: getattr(omegaconf.OmegaConf, name) for name in dir(omegaconf.OmegaConf) if name[0] != "_"}
    settings.OmegaConf = types.SimpleNamespace(**public | {"create": create})

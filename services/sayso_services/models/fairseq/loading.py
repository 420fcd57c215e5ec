"""Builds a fairseq task and network from a checkpoint, without running anything that the checkpoint names."""

from __future__ import annotations

import argparse
import collections
import pickle
import tempfile
import typing
from pathlib import Path
from typing import Any

import numpy as np
import omegaconf
import torch
import yaml
from fairseq import checkpoint_utils, tasks, utils
from fairseq.logging import meters
from fairseq.models import ARCH_MODEL_REGISTRY

from sayso.errors import ModelError, Setting
from sayso_services.models.checkpoint import Checkpoint

_METERS = (meters.AverageMeter, meters.StopwatchMeter, meters.TimeMeter)
_ALLOWED: list[Any] = [
    argparse.Namespace,
    # Training statistics.
    *_METERS,
    *((meter, f"fairseq.meters.{meter.__name__}") for meter in _METERS),
    *((np.float64().__reduce__()[0], f"numpy.{core}.multiarray.scalar") for core in ("core", "_core")),
    np.dtype,
    *(type(np.dtype(name)) for name in ("float32", "float64", "int32", "int64")),
    # Settings, as versions that store OmegaConf's own objects wrote them.
    *(omegaconf.DictConfig, omegaconf.ListConfig, omegaconf.base.ContainerMetadata, omegaconf.base.Metadata),
    *(
        omegaconf.AnyNode,
        omegaconf.BooleanNode,
        omegaconf.FloatNode,
        omegaconf.IntegerNode,
        omegaconf.StringNode,
    ),
    *(collections.defaultdict, (typing.Any, "typing.Any"), bool, dict, float, int, list, str),
]
_USUAL_NAMES = ("checkpoint.pt", "checkpoint_best.pt", "model.pt")


def load(checkpoint: Checkpoint) -> tuple[Any, Any]:
    """The task and the network."""
    try:
        utils.import_user_module(argparse.Namespace(user_dir=checkpoint.user_dir))
    except ImportError as error:
        raise ModelError(
            "the ",
            Setting("user_dir"),
            f" can't be imported ({error}); install what it needs in fairseq's environment",
        ) from error
    weights = _weights_file(checkpoint)
    state = _unpickle(weights)
    if state.get("cfg") is not None:
        state["cfg"] = omegaconf.OmegaConf.create(state["cfg"], flags={"allow_objects": True})
    sections = [state["args"]] if state.get("args") else [state["cfg"].task, state["cfg"].model]
    _check_registered(sections)

    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as config:
        yaml.safe_dump(_data_config(checkpoint.folder, getattr(sections[0], "config_yaml", "")), config)
        config.flush()
        for section in sections:
            _redirect(section, data=str(checkpoint.folder), config_yaml=config.name)
        state = checkpoint_utils._upgrade_state_dict(state)
        (network,), _, task = checkpoint_utils.load_model_ensemble_and_task([str(weights)], state=state)
    return task, network


def _weights_file(checkpoint: Checkpoint) -> Path:
    if checkpoint.file:
        return checkpoint.file
    checkpoint.fetch("*.pt")
    files = sorted(checkpoint.folder.glob("*.pt"))
    usual = [path for path in files if path.name in _USUAL_NAMES]
    if len(usual or files) != 1:
        raise ModelError(f"{checkpoint.name} holds {len(files)} checkpoints; give the path of one .pt file")
    return (usual or files)[0]


def _unpickle(path: Path) -> dict[str, Any]:
    with torch.serialization.safe_globals(_ALLOWED):
        try:
            return dict(torch.load(path, map_location="cpu", weights_only=True))
        except pickle.UnpicklingError as error:
            cause = str(error).partition("WeightsUnpickler error:")[2].strip().partition("\n")[0]
            raise ModelError(
                f"{path.name} holds more than weights and settings, so it is not loaded "
                f"({cause.partition(' was not')[0]}); save a copy that has only those"
            ) from error


def _check_registered(sections: list[Any]) -> None:
    for section in sections:
        for key, registry in (("task", tasks.TASK_REGISTRY), ("arch", ARCH_MODEL_REGISTRY)):
            if isinstance(name := getattr(section, key, None), str) and name not in registry:
                raise ModelError(
                    f"fairseq has no {key} {name!r}; give ",
                    Setting("user_dir"),
                    " the folder that defines it",
                )


def _data_config(folder: Path, trained_with: str) -> Any:
    """The data configuration, with paths from the training machine led to the files beside the checkpoint."""

    def relocated(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: relocated(item) for key, item in value.items()}
        if isinstance(value, str) and (beside := folder / Path(value).name).is_file():
            return str(beside)
        return value

    candidates = [folder / Path(trained_with).name, folder / "config.yaml", *folder.glob("*.yaml")]
    return relocated(yaml.safe_load(next(path for path in candidates if path.is_file()).read_bytes()))


def _redirect(section: Any, **paths: str) -> None:
    """Point the settings at the local files, and forget other checkpoints and code that training used."""
    for key in list(vars(section) if isinstance(section, argparse.Namespace) else section):
        if key in paths or key in ("user_dir", "multitask_config_yaml") or key.startswith("load_pretrained"):
            setattr(section, key, paths.get(key))
        elif key == "batch_unsafe_relative_shift":  # A shortcut for training, which the paper turns off too.
            setattr(section, key, False)

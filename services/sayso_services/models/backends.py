"""Chooses the kind of model for a checkpoint, among those registered as entry points."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib.metadata import entry_points

import torch

from sayso.errors import ModelError, SaysoError, Setting
from sayso_services.models.allocator import keep_freed_memory
from sayso_services.models.cascade import Cascade
from sayso_services.models.checkpoint import Checkpoint
from sayso_services.models.fairseq import fork
from sayso_services.models.model import SpeechModel
from sayso_services.models.placement import Placement, is_out_of_memory
from sayso_services.models.text_model import TextModel

ENTRY_POINT_GROUP = "sayso.models"


def load_model(
    model: str,
    placement: Placement | None = None,
    *,
    with_encoder: bool = True,
    user_dir: str | None = None,
    text_model: str | None = None,
) -> SpeechModel:
    """Load a model from a folder, a file or the hub. With a `text_model`, it only transcribes for that."""
    keep_freed_memory()
    torch.backends.cudnn.allow_tf32 = False  # Convolutions in float32 would keep only 10 bits.
    with _loading(model):
        checkpoint = replace(Checkpoint.find(model), user_dir=user_dir and fork.prepare(user_dir))
        kind, placement = _kind_of(checkpoint), placement or Placement.parse()
        if placement.is_auto and not kind.supports_int8:
            placement = replace(placement, is_int8=False)
        if placement.is_int8 and not kind.supports_int8:
            raise ModelError(
                f"{checkpoint.name} can't run in int8, which is for Whisper; choose another dtype"
            )
        loaded = kind(checkpoint, placement, with_encoder=with_encoder)
    if not text_model:
        return loaded
    if "en" not in (loaded.languages or ()):
        raise ModelError(
            f"{checkpoint.name} can't transcribe for a text model; choose a Whisper as ", Setting("model")
        )
    with _loading(text_model):
        return Cascade(loaded, TextModel(Checkpoint.find(text_model), replace(placement, is_int8=False)))


@contextmanager
def _loading(model: str) -> Iterator[None]:
    try:
        yield
    except SaysoError:
        raise
    except Exception as error:  # A damaged checkpoint fails in as many ways as there are file formats.
        if is_out_of_memory(error):
            raise ModelError(
                f"model {model!r} does not fit in the device's memory; "
                "free some, or choose a smaller model, another ",
                Setting("device"),
                " or a 16-bit ",
                Setting("dtype"),
            ) from error
        cause = str(error).strip().partition("\n")[0]
        raise ModelError(
            f"model {model!r} can't be loaded ({type(error).__name__}: {cause}); "
            "check that its files are complete"
        ) from error


def _kind_of(checkpoint: Checkpoint) -> type[SpeechModel]:
    tried = []
    # Other packages' kinds come first, so that one of them can take over from a built-in kind.
    for entry in sorted(
        entry_points(group=ENTRY_POINT_GROUP), key=lambda e: e.module.startswith(__package__)
    ):
        try:
            kind: type[SpeechModel] = entry.load()
        except Exception as error:  # One kind that is broken must not keep the others from loading.
            is_absent = isinstance(error, ModuleNotFoundError) and error.name == entry.name
            cause = "not installed here" if is_absent else f"it fails to import with {error!r:.200}"
            tried.append(f"{entry.name} ({cause})")
            continue
        if kind.recognises(checkpoint):
            return kind
        tried.append(entry.name)
    raise ModelError(
        f"{checkpoint.name} is none of the kinds of model that Sayso knows: {', '.join(tried)}; "
        "docs/models.md says what each needs, and how to add one"
    )

"""Finds a model's files, on disk or on the Hugging Face Hub."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from huggingface_hub import snapshot_download
from huggingface_hub.utils.tqdm import are_progress_bars_disabled, disable_progress_bars, enable_progress_bars

from sayso.errors import ModelError

_DESCRIPTIONS = ("*.json", "*.txt", "*.model", "*.spm", "*.jinja", "*.yaml")
_WEIGHTS = ("*.safetensors", "*.bin", "*.pt")


@dataclass(frozen=True)
class Checkpoint:
    name: str
    revision: str
    """The hub's commit, or a digest of the files."""
    folder: Path
    """Holds configuration and vocabulary. A hub model's weights arrive with `fetch`."""
    file: Path | None = None
    """The weights, if the user named one file of the folder."""
    on_hub: bool = False
    user_dir: str | None = None
    """Code that defines the architecture. Only the user names it; a checkpoint never does."""

    @classmethod
    def find(cls, model: str) -> Checkpoint:
        """Find a folder, a file of weights, or a hub model given as `NAME` or `NAME@REVISION`."""
        path = Path(model).expanduser().absolute()
        if path.is_dir():
            return cls(path.resolve().name, _digest(_matching(path, _DESCRIPTIONS + _WEIGHTS)), path)
        if path.is_file():
            files = [*_matching(path.parent, _DESCRIPTIONS), path]
            return cls(f"{path.parent.name}/{path.name}", _digest(files), path.parent, file=path)
        name, _, revision = model.partition("@")
        folder = _download(name, revision or None, _DESCRIPTIONS)
        return cls(name, folder.name, folder, on_hub=True)

    def fetch(self, *patterns: str) -> None:
        """Bring a hub model's files that match the patterns into the folder."""
        if self.on_hub and not _matching(self.folder, patterns[:1]):
            _download(self.name, self.revision, patterns, show_progress=True)

    def fetch_transformers_weights(self) -> None:
        self.fetch("model.safetensors", "model-*.safetensors")
        if not _matching(self.folder, ("*.safetensors",)):
            self.fetch("pytorch_model.bin", "pytorch_model-*.bin")

    def config(self) -> dict[str, Any]:
        """The folder's `config.json`, or nothing if it has none."""
        path = self.folder / "config.json"
        return dict(json.loads(path.read_bytes())) if path.is_file() else {}


def _download(
    name: str, revision: str | None, patterns: tuple[str, ...], show_progress: bool = False
) -> Path:
    silence = not show_progress and not are_progress_bars_disabled()
    if silence:
        disable_progress_bars()
    try:
        return Path(snapshot_download(name, revision=revision, allow_patterns=list(patterns)))
    except Exception as error:  # The hub's errors, and its HTTP client's, share no narrower base.
        cause = str(error).strip().partition("\n")[0].partition(". ")[0]
        raise ModelError(
            f"model {name!r} is neither a folder nor available from the Hugging Face Hub ({cause}); "
            "check its name and your connection"
        ) from error
    finally:
        if silence:
            enable_progress_bars()


def _matching(folder: Path, patterns: tuple[str, ...]) -> list[Path]:
    return sorted(path for pattern in patterns for path in folder.glob(pattern) if path.is_file())


def _digest(files: list[Path]) -> str:
    digest = hashlib.sha256()
    for path in files:
        with path.open("rb") as stream:
            while block := stream.read(1 << 20):
                digest.update(block)
    return digest.hexdigest()[:40]

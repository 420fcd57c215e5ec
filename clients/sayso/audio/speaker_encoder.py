"""Resemblyzer's speaker encoder, in NumPy. Only its weights are used, so that the SDK needs no PyTorch.

An embedding says how alike two voices sound. Nothing here can say a gender.
"""

from __future__ import annotations

import importlib.util
import math
import pickle
from collections import OrderedDict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sayso.audio.decoding import SAMPLE_RATE_HZ, Samples
from sayso.errors import UnsupportedError

Vectors = NDArray[np.float32]

_WINDOW, _HOP, _BINS = 400, 160, 40
_FRAMES = 160
"""It was trained on 1.6 seconds at a time."""
_LEVEL = 10 ** (-30 / 20)
_LAYERS = 3


def can_group_voices() -> bool:
    return importlib.util.find_spec("resemblyzer") is not None


def require_encoder() -> None:
    if not can_group_voices():
        raise UnsupportedError("telling voices apart needs a speaker model; install Sayso's [speakers] extra")


def embed(utterances: Sequence[Samples]) -> Vectors:
    """One unit vector for each: the mean over windows that overlap by half."""
    windows = [_windows(_mel(each)) for each in utterances]
    embedded = np.split(_encode(np.concatenate(windows)), np.cumsum([len(each) for each in windows])[:-1])
    return unit(np.stack([each.mean(axis=0) for each in embedded]))


def unit(vectors: Vectors) -> Vectors:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9))


def _mel(samples: Samples) -> Vectors:
    level = samples * (_LEVEL / (samples.std() or 1))
    frames = sliding_window_view(np.pad(level, _WINDOW // 2), _WINDOW)[::_HOP] * np.hanning(_WINDOW + 1)[:-1]
    return np.asarray(abs(np.fft.rfft(frames)) ** 2 @ _filters(), np.float32)


def _windows(mel: Vectors) -> Vectors:
    """What is shorter than a window is repeated to fill it."""
    last = max(len(mel) - _FRAMES, 0)
    starts = np.linspace(0, last, 1 + math.ceil(2 * last / _FRAMES)).astype(int)
    return np.asarray(mel[(starts[:, None] + np.arange(_FRAMES)) % len(mel)])


@cache
def _filters() -> NDArray[np.float64]:
    """Triangles of equal area on Slaney's mel scale, which is linear up to 1 kHz, or 15 mel."""
    step = math.log(6.4) / 27
    mels = np.linspace(0, 15 + math.log(SAMPLE_RATE_HZ / 2_000) / step, _BINS + 2)
    edges = np.where(mels < 15, mels * 200 / 3, 1_000 * np.exp(step * (mels - 15)))
    hz = np.fft.rfftfreq(_WINDOW, 1 / SAMPLE_RATE_HZ)
    triangles = [
        np.interp(hz, each, [0, 2 / (each[2] - each[0]), 0]) for each in sliding_window_view(edges, 3)
    ]
    return np.transpose(triangles)


def _encode(windows: Vectors) -> Vectors:
    weights, outputs = _weights(), windows.transpose(1, 0, 2)
    for layer in range(_LAYERS):
        of_input, of_state, *biases = (
            weights[f"lstm.{name}_l{layer}"] for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        state = cell = np.zeros((len(windows), of_state.shape[1]), np.float32)
        states = []
        for heard in outputs:
            gates = heard @ of_input.T + state @ of_state.T + sum(biases)
            admit, keep, _, emit = np.split(0.5 + 0.5 * np.tanh(gates / 2), 4, axis=1)
            cell = keep * cell + admit * np.tanh(np.split(gates, 4, axis=1)[2])
            states.append(state := emit * np.tanh(cell))
        outputs = np.stack(states)
    return unit(np.maximum(outputs[-1] @ weights["linear.weight"].T + weights["linear.bias"], 0))


class _Unpickler(pickle.Unpickler):
    """For PyTorch's older format. A tensor becomes its storage's key, its offset and its shape."""

    def find_class(self, module: str, name: str) -> Any:
        known = {
            "OrderedDict": OrderedDict,
            "FloatStorage": None,
            "_rebuild_tensor_v2": lambda *given: given[:3],
        }
        return known[name]

    def persistent_load(self, storage: Any) -> Any:
        return storage[2]


@cache
def _weights() -> dict[str, Vectors]:
    require_encoder()
    spec = importlib.util.find_spec("resemblyzer")  # Importing it would load PyTorch and librosa.
    assert spec and spec.origin
    with Path(spec.origin).with_name("pretrained.pt").open("rb") as file:
        *_, checkpoint, keys = (_Unpickler(file).load() for _ in range(5))
        storages = {
            key: np.frombuffer(file.read(4 * int.from_bytes(file.read(8), "little")), "<f4") for key in keys
        }
    return {
        name: storages[key][offset : offset + math.prod(shape)].reshape(shape)
        for name, (key, offset, shape) in checkpoint["model_state"].items()
    }

"""Runs the tagger. Each line goes through it alone, so that no other line can affect its result."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from sayso.results.term import Referent
from sayso_services.grammar.grammar import Grammar
from sayso_services.grammar.tagger.encoding import LABELS, WEIGHTS, Encoder

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

Probabilities = Mapping[Referent, float]
"""That a word changes with the gender of the speaker, of "you" and of "we"."""

_REFERENTS = tuple(map(Referent, LABELS[1:]))
_CACHED_LINES = 64
"""A line is read again as a caption grows, and for each way to read its pauses and codes."""


@cache
def tagger_version() -> str:
    return (WEIGHTS / "version.txt").read_text().strip()


class Tagger:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._encoder = Encoder(weights / "pieces.model")
        self._run = lru_cache(_CACHED_LINES)(partial(probabilities, open_session(weights / "tagger.onnx")))

    def tag(self, grammar: Grammar, translation: str, source: str, previous: str) -> dict[int, Probabilities]:
        """By each word's offset. Names, and the words past the longest input, have none."""
        encoded = self._encoder.encode(grammar.language, grammar.kind, translation, source, previous)
        by_piece = self._run(*map(tuple, encoded[:3]))
        return {
            token.start: dict(zip(_REFERENTS, by_piece[places].mean(0)[1:].tolist(), strict=True))
            for token, places in encoded.words
            if token.is_word
        }


def open_session(graph: Path | bytes) -> InferenceSession:
    # Otherwise it keeps a device id, and reports its use to Microsoft.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime  # Many checks never need it.

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])


def probabilities(
    session: InferenceSession, pieces: Sequence[int], segments: Sequence[int], kinds: Sequence[int]
) -> np.ndarray:
    """Of each label, for each piece."""
    inputs = {"pieces": pieces, "segments": segments, "kinds": kinds, "positions": range(len(pieces))}
    [[logits]] = session.run(None, {name: np.array([each], np.int64) for name, each in inputs.items()})
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))


@cache
def load_tagger() -> Tagger:
    return Tagger()

"""CTC forced alignment: the likeliest path that spells a given sequence of labels."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


def align(log_probs: NDArray[np.floating], labels: Sequence[int], blank: int) -> list[range] | None:
    """The frames that each label takes, given frames × labels. None if there are too few frames."""
    states = np.full(2 * len(labels) + 1, blank)
    states[1::2] = labels
    may_skip = np.zeros(len(states), dtype=bool)  # The blank between two labels is optional if they differ.
    may_skip[3::2] = states[3::2] != states[1:-2:2]

    best = np.full(len(states), -np.inf)
    best[0] = 0
    moves = np.zeros((len(log_probs), len(states)), dtype=np.int8)
    for frame, emitted in enumerate(log_probs):
        behind = np.concatenate([[-np.inf, -np.inf], best])
        options = np.stack([best, behind[1:-1], np.where(may_skip, behind[:-2], -np.inf)])
        moves[frame] = options.argmax(axis=0)
        best = options.max(axis=0) + emitted[states]

    state = len(states) - 1 - int(best[::-1][:2].argmax())
    if not np.isfinite(best[state]):
        return None
    path = np.empty(len(log_probs), dtype=np.intp)
    for frame in reversed(range(len(log_probs))):
        path[frame] = state
        state -= int(moves[frame, state])
    edges = np.searchsorted(path, np.arange(1, len(states))).reshape(-1, 2)
    return [range(start, stop) for start, stop in edges.tolist()]

"""What Sayso asks of a decoder: the next piece's distribution after any context."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Protocol

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from sayso_services.models.vocabulary import Pieces


class Decoder(Protocol):
    """A decoder that has been given the encoder's output for a batch of items."""

    def __call__(self, contexts: Sequence[Sequence[Pieces]]) -> Tensor:
        """Log-probabilities of the next piece, as items × contexts × vocabulary, in float32.

        `contexts` holds a list for each item, or one list for all of them. Where an item's list is
        shorter than the longest, its further rows mean nothing.
        """


def pad_states(states: Sequence[Tensor]) -> tuple[Tensor, Tensor]:
    """Stack encoder outputs as items × frames × width, with a mask that is true on real frames."""
    padded = pad_sequence(list(states), batch_first=True)
    lengths = torch.tensor([len(frames) for frames in states], device=padded.device)
    return padded, torch.arange(padded.shape[1], device=padded.device) < lengths[:, None]


class TeacherForcing:
    """Makes a `Decoder` of any causal decoder's plain forward pass.

    Args:
        forward: Takes pieces (rows × length), encoder states (rows × frames × width) and the mask of real
            frames (rows × frames), and returns logits (rows × length × vocabulary).
        states: The encoder's output for each item.
    """

    def __init__(self, forward: Callable[[Tensor, Tensor, Tensor], Tensor], states: Sequence[Tensor]) -> None:
        self._forward = forward
        self._states, self._real = pad_states(states)

    def __call__(self, contexts: Sequence[Sequence[Pieces]]) -> Tensor:
        if len(contexts) == 1:
            contexts = [contexts[0]] * len(self._states)
        rows: list[Pieces] = []
        items: list[int] = []
        row_of: dict[tuple[int, Pieces], int] = {}
        for item, wanted in enumerate(contexts):
            # A context that begins a longer one is read off that one's row.
            for context in sorted(wanted, key=len, reverse=True):
                if (item, context) not in row_of:
                    row_of.update(((item, context[: end + 1]), len(rows)) for end in range(len(context)))
                    rows.append(context)
                    items.append(item)
        length = max(map(len, rows))
        pieces = torch.tensor([row + row[-1:] * (length - len(row)) for row in rows])
        logits = self._forward(pieces.to(self._states.device), self._states[items], self._real[items])
        picked = [
            logits[[row_of[item, context] for context in wanted], [len(context) - 1 for context in wanted]]
            for item, wanted in enumerate(contexts)
        ]
        return pad_sequence(picked, batch_first=True).float().log_softmax(dim=-1)

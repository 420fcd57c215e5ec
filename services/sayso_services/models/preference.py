"""The probability of a whole word, from the probabilities of pieces.

    P(word | context) = P(its pieces | context) × P(boundary | context, word) / P(boundary | context)

Without the boundary after it, `professore` would also count `professoressa`.
"""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor

from sayso_services.models.decoder import Decoder
from sayso_services.models.hypothesis import Fork
from sayso_services.models.vocabulary import Pieces, Vocabulary


def score_forks(decoder: Decoder, vocabulary: Vocabulary, forks: Sequence[Fork]) -> Tensor:
    """Log-probabilities as items × forks × (feminine, masculine), for forks that all items share."""
    contexts = _contexts(forks)
    return _read(decoder([contexts]), contexts, vocabulary, forks)


def score_each(decoder: Decoder, vocabulary: Vocabulary, forks: Sequence[Sequence[Fork]]) -> list[Tensor]:
    """Log-probabilities as forks × (feminine, masculine), for items that each have their own forks."""
    contexts = [_contexts(own) for own in forks]
    return [
        _read(rows, wanted, vocabulary, own)
        for rows, wanted, own in zip(decoder(contexts), contexts, forks, strict=True)
    ]


def _contexts(forks: Sequence[Fork]) -> list[Pieces]:
    return sorted(
        {
            fork.context + word[:count]
            for fork in forks
            for word in (fork.feminine, fork.masculine)
            for count in range(len(word) + 1)
        }
    )


def _read(log_probs: Tensor, contexts: list[Pieces], vocabulary: Vocabulary, forks: Sequence[Fork]) -> Tensor:
    row = {context: index for index, context in enumerate(contexts)}
    boundary = log_probs.index_select(-1, vocabulary.boundaries.to(log_probs.device)).logsumexp(dim=-1)

    def whole_word(context: Pieces, word: Pieces) -> Tensor:
        rows = [row[context + word[:count]] for count in range(len(word))]
        pieces = log_probs[..., rows, list(word)].sum(dim=-1)
        return pieces + boundary[..., row[context + word]] - boundary[..., row[context]]

    words = [whole_word(fork.context, word) for fork in forks for word in (fork.feminine, fork.masculine)]
    return torch.unflatten(torch.stack(words, dim=-1), -1, (len(forks), 2))

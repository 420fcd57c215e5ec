"""Draws varied examples, and packs them into batches of about one length."""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from sayso_services.grammar.dictionaries.kinds import WordKind
from sayso_services.grammar.grammar import load_grammar
from sayso_services.grammar.tagger.encoding import LABELS, UNKNOWN, Encoder
from training.examples import Example, vary
from training.marks import ROLES

_SHARE_OF_AN_ARGUABLE_ROLE = 0.4
_SHARE_OF_HIDDEN_STEMS = 0.08
"""So that the tagger learns to go by a word's kind and ending, as it must for a word that it has not seen."""
_LARGE_ERROR, _LEAST_CHANCE = 0.15, 0.08
"""A row is trained on with a chance that grows with its error, and is certain from a large one on."""


class Batch(NamedTuple):
    pieces: Tensor
    segments: Tensor
    kinds: Tensor
    mask: Tensor
    targets: Tensor
    """For each piece, a distribution over `LABELS`. It is all zeros where nothing is known."""
    weights: Tensor
    """They add up to 1 over each word of the translation."""
    is_labelled: Tensor
    """For each row, whether more than the rules have read it."""


Arrays = tuple[np.ndarray, ...]
"""One row of a `Batch`."""
Predict = Callable[[Sequence[int], Sequence[int], Sequence[int]], np.ndarray]


def _arrays(example: Example, encoder: Encoder, chance: random.Random) -> Arrays:
    kind_of = load_grammar(example.language).kind
    encoded = encoder.encode(example.language, kind_of, example.translation, example.source, example.previous)
    targets = np.zeros((len(encoded.pieces), len(LABELS)), np.float32)
    weights = np.zeros(len(encoded.pieces), np.float32)
    for token, places in encoded.words:
        if not token.is_word:
            continue
        kind = encoded.kinds[places[0]]
        if kind and chance.random() < _SHARE_OF_HIDDEN_STEMS:
            for at in places if kind == WordKind.PAIRED and len(places) == 1 else places[:-1]:
                encoded.pieces[at] = UNKNOWN
        weights[places], targets[places, 0] = 1 / len(places), 1
        for mark in example.marks:
            if mark.changes(token.start, token.end, example.translation):
                share = _SHARE_OF_AN_ARGUABLE_ROLE if mark.arguable else 1
                targets[places] = 0
                if not (mark.arguable and example.origin == "rules"):
                    targets[places, 0], targets[places, 1 + ROLES.index(mark.role.rstrip("?"))] = (
                        1 - share,
                        share,
                    )
    is_labelled = np.array([example.origin != "rules"])
    return (
        np.array(encoded.pieces),
        np.array(encoded.segments),
        np.array(encoded.kinds),
        np.ones(len(weights), int),
        targets,
        weights,
        is_labelled,
    )


def _sampled(rows: Sequence[Arrays], predict: Predict, chance: random.Random) -> Iterator[Arrays]:
    """Importance sampling: most easy rows are skipped, and those that are kept weigh more.

    Predicting in int8 takes a ninth of the time of training, so a CPU gets through several times as many.
    """
    with ThreadPoolExecutor(torch.get_num_threads()) as pool:
        predicted = list(pool.map(lambda row: predict(*row[:3]), rows))
    for (*inputs, targets, weights, is_labelled), found in zip(rows, predicted, strict=True):
        error = np.abs(targets - found).max(1)[targets.any(1)].max(initial=0)
        if chance.random() < (share := min(max(float(error) / _LARGE_ERROR, _LEAST_CHANCE), 1)):
            yield *inputs, targets, weights / share, is_labelled


def _pack(rows: Sequence[Arrays]) -> Batch:
    columns = ([torch.from_numpy(array) for array in column] for column in zip(*rows, strict=True))
    return Batch(*(torch.nn.utils.rnn.pad_sequence(column, batch_first=True) for column in columns))


class Sampler:
    """Examples fall into pools, such as `labelled marked` and `rules clean`, and each pool has its share."""

    def __init__(self, examples: Sequence[Example], encoder: Encoder) -> None:
        self._encoder = encoder
        self._pools: dict[str, list[Example]] = defaultdict(list)
        self._by_language: dict[str, list[Example]] = defaultdict(list)
        for each in examples:
            self._pools[f"{each.origin} {'marked' if each.marks else 'clean'}"].append(each)
            self._by_language[each.language].append(each)
        for pool in self._pools.values():
            random.Random(0).shuffle(pool)

    def batches(
        self, number: int, rows: int, shares: Mapping[str, float], pieces: int, predict: Predict | None = None
    ) -> Iterator[Batch]:
        """The same for the same `number`. Successive numbers go through each pool in turn."""
        chance, drawn = random.Random(number), []
        for name, pool in self._pools.items():
            count = round(rows * shares.get(name, 0))
            for example in (pool[at % len(pool)] for at in range(number * count, (number + 1) * count)):
                other = chance.choice(self._by_language[example.language])
                drawn.append(_arrays(vary(example, other, chance), self._encoder, chance))
        groups: list[list[Arrays]] = [[]]
        for row in sorted(
            _sampled(drawn, predict, chance) if predict else drawn, key=lambda row: len(row[0])
        ):
            if (len(groups[-1]) + 1) * len(row[0]) > pieces:
                groups.append([])
            groups[-1].append(row)
        chance.shuffle(groups)
        return map(_pack, filter(None, groups))

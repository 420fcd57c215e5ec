"""Beam search, with the settings of Conti et al.: scores normalised by length, and no repeated 5-gram."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from sayso_services.models.decoder import Decoder
from sayso_services.models.interruption import stop_if_cancelled
from sayso_services.models.vocabulary import Pieces, Vocabulary

DEFAULT_BEAM_SIZE = 5
NO_REPEAT_NGRAM = 5


@dataclass(frozen=True)
class Candidate:
    pieces: Pieces
    """Without the lead and the end."""
    log_probs: tuple[float, ...]
    """Of each piece, and of the end once it is written."""

    @property
    def score(self) -> float:
        return sum(self.log_probs) / len(self.log_probs)


@dataclass(frozen=True)
class Search:
    """What to decode for one item."""

    lead: Pieces
    """Forced first: the start of a text, any prompt, the language's tag."""
    beam_size: int
    max_pieces: int
    opening: Candidate = Candidate((), ())
    """The text's first pieces, if they are given. A word ends after them."""


def beam_search(
    decoder: Decoder, vocabulary: Vocabulary, searches: Sequence[Search]
) -> list[list[Candidate]]:
    """Each item's finished candidates, best first."""
    beams = [_Beam(vocabulary, search) for search in searches]
    while any(beam.alive for beam in beams):
        stop_if_cancelled()
        log_probs = decoder([[beam.search.lead + each.pieces for each in beam.alive] for beam in beams])
        for beam, rows in zip(beams, log_probs, strict=True):
            if beam.alive:
                beam.advance(rows[: len(beam.alive)])
    return [beam.finished for beam in beams]


class _Beam:
    def __init__(self, vocabulary: Vocabulary, search: Search) -> None:
        self.vocabulary = vocabulary
        self.search = search
        self.alive = [search.opening]
        self.finished: list[Candidate] = []

    def advance(self, log_probs: Tensor) -> None:
        size = self.search.beam_size
        allowed = self._allowed(log_probs)
        so_far = allowed.new_tensor([sum(each.log_probs) for each in self.alive])
        # At most one continuation of each candidate is the end, so twice the beam always refills it.
        best = (so_far[:, None] + allowed).flatten().topk(min(2 * size, allowed.numel())).indices
        ranked = zip(best.tolist(), allowed.flatten()[best].tolist(), strict=True)
        alive = []
        for rank, (index, log_prob) in enumerate(ranked):
            row, piece = divmod(index, allowed.shape[1])
            parent = self.alive[row]
            if not math.isfinite(log_prob):
                continue
            if piece != self.vocabulary.end:
                alive.append(Candidate((*parent.pieces, piece), (*parent.log_probs, log_prob)))
            elif rank < size:
                self.finished.append(Candidate(parent.pieces, (*parent.log_probs, log_prob)))
        self.finished = sorted(self.finished, key=lambda each: -each.score)[:size]
        # fairseq stops once a beam's worth has finished. Whisper offers to end after every sentence, so
        # that alone would cut a long text short while its best candidate is still being written.
        done = len(self.finished) == size and all(each.score <= self.finished[0].score for each in alive)
        self.alive = [] if done else alive[:size]

    def _allowed(self, log_probs: Tensor) -> Tensor:
        end, length = self.vocabulary.end, len(self.alive[0].pieces)
        if length >= self.search.max_pieces:
            allowed = torch.full_like(log_probs, -math.inf)
            allowed[:, end] = log_probs[:, end]
            return allowed
        allowed = log_probs.index_fill(1, self.vocabulary.banned.to(log_probs.device), -math.inf)
        if length == 0:
            allowed[:, end] = -math.inf
        elif length == len(self.search.opening.pieces):
            boundaries = self.vocabulary.boundaries.to(allowed.device)
            allowed += torch.full_like(allowed, -math.inf).index_fill(1, boundaries, 0)
        for row, candidate in enumerate(self.alive):
            for piece in _repeating(candidate.pieces):
                allowed[row, piece] = -math.inf
        return allowed


def _repeating(pieces: Pieces) -> list[int]:
    """The pieces that would complete an n-gram a second time."""
    stem = NO_REPEAT_NGRAM - 1
    return [pieces[at + stem] for at in range(len(pieces) - stem) if pieces[at : at + stem] == pieces[-stem:]]

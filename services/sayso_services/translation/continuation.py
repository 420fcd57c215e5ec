"""Decodes the rest of a translation whose opening is given."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from torch import Tensor

from sayso.audio import Samples
from sayso.errors import InputError, UnsupportedError
from sayso_services.models.beam import Candidate, beam_search
from sayso_services.models.decoder import Decoder
from sayso_services.models.hypothesis import Hypothesis, plan_search
from sayso_services.models.model import SpeechModel
from sayso_services.models.vocabulary import Pieces
from sayso_services.translation.encoder_cache import EncodedSegment


@dataclass(frozen=True)
class ContinuationTask:
    samples: Samples
    hypothesis: Hypothesis
    """An earlier translation, for its language, its prompt and its own pieces."""
    opening: str
    beam_size: int
    ilm_weight: float = 0
    mean_frame: Sequence[float] | None = None


def continuations(model: SpeechModel, task: ContinuationTask, encoded: EncodedSegment) -> list[Candidate]:
    hypothesis, decoder = task.hypothesis, model.decoder([encoded.states])
    search = plan_search(
        model, hypothesis.language, hypothesis.prompt, task.beam_size, encoded.spectrogram.seconds
    )
    pieces = model.vocabulary.split_opening(task.opening, hypothesis.pieces)
    if not task.opening.strip() or len(pieces) > model.max_length - len(search.lead):
        raise InputError(f"the opening is empty, or longer than {model.checkpoint.name} can read")
    if model.vocabulary.spell(pieces).strip() != task.opening:
        raise UnsupportedError(
            f"{model.checkpoint.name} can't spell the declared form; use the corrected text"
        )
    if task.ilm_weight:
        decoder = _without_ilm(
            decoder, model.decoder([model.without_audio(task.mean_frame)]), task.ilm_weight
        )
    rows = decoder([[search.lead + pieces[:at] for at in range(len(pieces))]])[0]
    opening = Candidate(pieces, tuple(rows[range(len(pieces)), pieces].tolist()))
    return beam_search(decoder, model.vocabulary, [replace(search, opening=opening)])[0]


def _without_ilm(full: Decoder, ilm: Decoder, weight: float) -> Decoder:
    """As in Fucci et al. (2023), the result is not normalised again."""

    def decode(contexts: Sequence[Sequence[Pieces]]) -> Tensor:
        return full(contexts) - weight * ilm(contexts).nan_to_num(neginf=0)

    return decode

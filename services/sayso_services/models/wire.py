"""Checks and unpacks the messages that the three model services share."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from torch import Tensor

from sayso.audio import MAX_SEGMENT_SECONDS, SAMPLE_RATE_HZ, Samples
from sayso.errors import AudioError, InputError
from sayso.limits import MAX_BEAM_SIZE, at_most, in_range
from sayso.text.language_tags import primary_language
from sayso.transport.wire import unpack_pair
from sayso.v1 import common_pb2
from sayso_services.models.beam import DEFAULT_BEAM_SIZE
from sayso_services.models.hypothesis import Contrast, Hypothesis
from sayso_services.models.model import SpeechModel

MAX_CONTRASTS = 64
MAX_TEXT_CHARACTERS = 5_000
_LOUDEST_SAMPLE = 1e6
"""Far above full scale, and far below where a power spectrum overflows."""


def unpack_audio(audio: common_pb2.Audio) -> Samples:
    if audio.sample_rate_hz != SAMPLE_RATE_HZ:
        raise AudioError(f"audio must be at {SAMPLE_RATE_HZ} Hz, not {audio.sample_rate_hz}")
    raw = audio.samples
    if not raw or len(raw) % 4:
        raise AudioError("audio must be one or more whole 32-bit samples")
    if len(raw) > 4 * MAX_SEGMENT_SECONDS * SAMPLE_RATE_HZ:
        raise AudioError(f"a segment of audio may last at most {MAX_SEGMENT_SECONDS} seconds; split it")
    samples = np.frombuffer(raw, "<f4").astype(np.float32)
    if not (np.abs(samples) < _LOUDEST_SAMPLE).all():
        raise AudioError(
            "some samples are not numbers, or lie far beyond full scale; send floats from -1 to 1"
        )
    return samples


def unpack_beam_size(beam_size: int) -> int:
    return in_range("beam size", beam_size or DEFAULT_BEAM_SIZE, 1, MAX_BEAM_SIZE)


def unpack_hypothesis(message: common_pb2.Hypothesis, model: SpeechModel) -> Hypothesis:
    at_most(MAX_TEXT_CHARACTERS, message.text + message.prompt, "characters of text")
    at_most(model.max_length, message.piece_ids, "pieces")
    pieces = tuple(message.piece_ids)
    # Pieces that don't spell the text are another model's. Leaving them out lets the answer name this one.
    known = all(0 <= piece < len(model.vocabulary) for piece in pieces)
    own = known and model.vocabulary.spell(pieces).strip() == message.text
    return Hypothesis(message.text, primary_language(message.language), message.prompt, pieces if own else ())


def unpack_contrasts(messages: Sequence[common_pb2.Contrast]) -> list[Contrast]:
    if not messages:
        raise InputError("give at least one contrast")
    at_most(MAX_CONTRASTS, messages, "contrasts")
    return [Contrast(message.start, unpack_pair(message.forms)) for message in messages]


def pack_hypothesis(hypothesis: Hypothesis) -> common_pb2.Hypothesis:
    return common_pb2.Hypothesis(
        text=hypothesis.text,
        language=hypothesis.language,
        prompt=hypothesis.prompt,
        piece_ids=hypothesis.pieces,
        piece_log_probs=hypothesis.log_probs,
    )


def pack_model(model: SpeechModel) -> common_pb2.Model:
    name, revision, dtype = model.checkpoint.name, model.checkpoint.revision, model.placement.dtype_name
    return common_pb2.Model(name=name, revision=revision, dtype=dtype, architecture=model.architecture)


def pack_preferences(log_probs: Tensor) -> list[common_pb2.Preference]:
    return [
        common_pb2.Preference(feminine_log_prob=feminine, masculine_log_prob=masculine)
        for feminine, masculine in log_probs.tolist()
    ]

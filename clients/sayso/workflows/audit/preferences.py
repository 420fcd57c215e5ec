"""What the calls that score a term's two forms have in common."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from sayso.errors import ModelMismatchError
from sayso.results.audit import Model
from sayso.results.term import Inflection
from sayso.transport.wire import pack_pair, unpack_flat
from sayso.v1 import common_pb2


def contrast(span: Inflection) -> common_pb2.Contrast:
    return common_pb2.Contrast(start=span.start, forms=pack_pair(span))


def log_odds(
    spans: Sequence[Inflection], preferences: Iterable[common_pb2.Preference]
) -> dict[Inflection, float]:
    """The masculine form's log-odds for each span, where they are finite."""
    odds = [each.masculine_log_prob - each.feminine_log_prob for each in preferences]
    return {span: value for span, value in zip(spans, odds, strict=True) if math.isfinite(value)}


def require_same_model(expected: Model, answer: common_pb2.Model, service: str) -> None:
    if answer.revision != expected.revision:
        raise ModelMismatchError(
            f"the translation came from {expected}, but the {service} service runs "
            f"{unpack_flat(Model, answer)}; "
            "start them all with the same --model"
        )

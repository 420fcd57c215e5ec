"""The mean of an encoder's output. It can replace zeros when the internal language model is estimated."""

from __future__ import annotations

import hashlib
import json
from dataclasses import asdict, dataclass, field

from sayso.errors import InputError
from sayso.results.audit import Model

FORMAT_VERSION = 1


@dataclass(frozen=True)
class MeanFrame:
    model: Model
    frame_count: int
    values: tuple[float, ...] = field(repr=False)

    @property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(self.values).encode()).hexdigest()[:8]

    def to_json(self) -> str:
        return json.dumps({"format_version": FORMAT_VERSION, **asdict(self)})

    @classmethod
    def from_json(cls, text: str) -> MeanFrame:
        try:
            stored = json.loads(text)
            newer = stored["format_version"] > FORMAT_VERSION
            if not newer:
                model = Model(*(str(stored["model"][field]) for field in ("name", "revision", "dtype")))
                return cls(model, int(stored["frame_count"]), tuple(map(float, stored["values"])))
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
            raise InputError(
                "this is not a mean frame as `sayso mean-frame` writes it; make one with that command"
            ) from error
        raise InputError("the mean frame was written by a newer Sayso; upgrade to read it")

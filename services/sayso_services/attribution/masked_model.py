"""Runs a model on one utterance, with any cells of its spectrogram masked."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from sayso.audio import Samples
from sayso.errors import InputError
from sayso.text.tokens import normal_form
from sayso_services.attribution.segments import Cells, Segmentation, segment
from sayso_services.models.batch_size import BatchSize
from sayso_services.models.beam import DEFAULT_BEAM_SIZE
from sayso_services.models.decoder import Decoder
from sayso_services.models.hypothesis import Contrast, Hypothesis, locate, plan_search
from sayso_services.models.interruption import stop_if_cancelled
from sayso_services.models.model import Encoder, SpeechModel
from sayso_services.models.preference import score_forks


class MaskedModel:
    def __init__(
        self,
        model: SpeechModel,
        samples: Samples,
        hypothesis: Hypothesis,
        contrasts: Sequence[Contrast],
        beam_size: int = DEFAULT_BEAM_SIZE,
    ) -> None:
        self.model = model
        self.samples, self.hypothesis = samples, hypothesis
        self.spectrogram = model.spectrogram(samples)
        self._forks = [locate(model, hypothesis, contrast) for contrast in contrasts]
        self.forms = [_written_and_foil(hypothesis.text, contrast) for contrast in contrasts]
        """For each term, the form that was written and the one that wasn't."""
        self._signs = torch.tensor(
            [
                1 if written == each.forms.masculine else -1
                for (written, _), each in zip(self.forms, contrasts, strict=True)
            ]
        )
        self._search = plan_search(
            model, hypothesis.language, hypothesis.prompt, beam_size, self.spectrogram.seconds
        )

    @cached_property
    def segmentations(self) -> list[Segmentation]:
        return segment(self.spectrogram.log_mel.numpy())

    def batch_size(self) -> BatchSize:
        return BatchSize.fitting(self.model, self.spectrogram.model_input().shape[1])

    def log_odds(self, gates: Sequence[Tensor], encode: Encoder | None = None) -> Tensor:
        """The written form's log-odds against its foil, as gates × terms, differentiably."""
        return self.log_odds_of([self.spectrogram.model_input(gate) for gate in gates], encode)

    def log_odds_of(self, inputs: Sequence[Tensor], encode: Encoder | None = None) -> Tensor:
        """The same for any inputs of the encoder."""
        return self.score(self.model.decoder(self.encode(inputs, encode)))

    def score(self, decoder: Decoder) -> Tensor:
        feminine, masculine = score_forks(decoder, self.model.vocabulary, self._forks).cpu().unbind(dim=-1)
        return self._signs * (masculine - feminine)

    def preferences(self, hidden: Sequence[Cells]) -> Tensor:
        """The preference for the written form, as masks × terms."""
        return self.log_odds([gate_of(cells) for cells in hidden]).double().sigmoid()

    def unhidden_preferences(self) -> Tensor:
        return self.preferences([np.zeros(self.spectrogram.log_mel.shape, dtype=bool)])[0]

    def translations(self, hidden: Sequence[Cells]) -> list[str]:
        """Decode again under each mask, as the hypothesis was decoded."""
        return self.decode(self.encode([self.spectrogram.model_input(gate_of(cells)) for cells in hidden]))

    def decode(self, states: Sequence[Tensor]) -> list[str]:
        found = self.model.search(states, [self._search] * len(states))
        return [self.model.vocabulary.spell(candidates[0].pieces).strip() for candidates in found]

    def decode_from(self, term: int, states: Tensor) -> tuple[str, str]:
        """The hypothesis up to the term, and what the model writes from there on."""
        context, spell = self._forks[term].context, self.model.vocabulary.spell
        opening = context[len(self._search.lead) :]
        search = replace(
            self._search, lead=context, max_pieces=max(self._search.max_pieces - len(opening), 1)
        )
        ((best, *_),) = self.model.search([states], [search])
        return spell(opening).lstrip(), spell(best.pieces).rstrip()

    def encode(self, inputs: Sequence[Tensor], encode: Encoder | None = None) -> list[Tensor]:
        stop_if_cancelled()
        states = (encode or self.model.encode)(inputs)
        stop_if_cancelled()
        return states


def gate_of(hidden: Cells) -> Tensor:
    return torch.from_numpy(~hidden).float()


def _written_and_foil(text: str, contrast: Contrast) -> tuple[str, str]:
    # The longer form is tried first, since `sûr` also begins `sûre`.
    longer, shorter = sorted([contrast.forms.feminine, contrast.forms.masculine], key=len, reverse=True)
    for written, foil in ((longer, shorter), (shorter, longer)):
        if normal_form(text[contrast.start :]).startswith(normal_form(written)):
            return written, foil
    raise InputError(
        f"neither form of a contrast stands at offset {contrast.start} of the hypothesis; "
        "give the offset at which one of them starts"
    )

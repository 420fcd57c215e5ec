"""The translator of a cascade: Marian, M2M100, NLLB or T5."""

from __future__ import annotations

import re
from typing import Any

import torch
import transformers
from torch import Tensor

from sayso.errors import ModelError, Setting
from sayso.text.language_tags import language_of, two_letter_code
from sayso_services.models.cached_decoder import Forward, attending_to, widen_output_layer
from sayso_services.models.checkpoint import Checkpoint
from sayso_services.models.placement import Placement
from sayso_services.models.pretrained import load_network, vocabulary_of
from sayso_services.models.vocabulary import Pieces

_KINDS = ("marian", "m2m_100", "t5")
_MOST_PIECES = 512
_TAG = re.compile(r"__([a-z]{2,3})__|([a-z]{3})_[A-Z][a-z]{3}|>>([a-z]{2,3})<<")
"""M2M100's, NLLB's, and that of a Marian with several target languages."""
_T5_TASK = re.compile(r"translate English to (\w+): ")


class TextModel:
    """A lead is the task, which the encoder reads before the English, and then the decoder's first pieces."""

    def __init__(self, checkpoint: Checkpoint, placement: Placement) -> None:
        if (kind := checkpoint.config().get("model_type")) not in _KINDS:
            raise ModelError(
                f"{checkpoint.name} is no text translation model that Sayso knows; give ",
                Setting("text_model"),
                " a Marian, M2M100, NLLB or T5",
            )
        self.checkpoint = checkpoint
        self.network = load_network(transformers.AutoModelForSeq2SeqLM, checkpoint, placement)
        widen_output_layer(self.network)
        self._tokenizer = tokenizer = transformers.AutoTokenizer.from_pretrained(checkpoint.folder)
        config, self._start = self.network.config, self.network.generation_config.decoder_start_token_id
        named = tokenizer.get_vocab() | getattr(tokenizer, "lang_token_to_id", {})
        tags = {
            two_letter_code(tag[tag.lastindex or 0]): piece
            for name, piece in sorted(named.items(), reverse=True)
            if (tag := _TAG.fullmatch(name))
        }
        self._leads: dict[str, Pieces]
        if kind == "m2m_100":
            self._leads = {language: (tags["en"], self._start, tag) for language, tag in tags.items()}
        elif kind == "marian":
            self._leads = {language: (tag, self._start) for language, tag in tags.items()}
        else:
            prefixes = (
                each.get("prefix", "")
                for each in (getattr(config, "task_specific_params", None) or {}).values()
            )
            self._leads = {
                language_of(task[1]) or task[1]: (*self._split(task[0]), self._start)
                for task in filter(None, map(_T5_TASK.fullmatch, prefixes))
            }
        self.languages = self._leads.keys() - {"en"} or None
        self.max_length = min(getattr(config, "max_position_embeddings", _MOST_PIECES), _MOST_PIECES)
        size = self.network.get_output_embeddings().out_features
        self.vocabulary = vocabulary_of(
            tokenizer, size, config.eos_token_id, tags.values(), as_target=kind == "marian"
        )

    def lead(self, language: str) -> Pieces:
        return self._leads.get(language, (self._start,))

    def encode(self, task: Pieces, english: str) -> Tensor:
        pieces = [*task, *self._split(english)[: self.max_length - len(task) - 1], self.vocabulary.end]
        states: Tensor = self.network.get_encoder()(torch.tensor([pieces], device=self.network.device))[0]
        return states[0]

    def translating(self, english: str) -> Forward:
        bound: list[Forward] = []

        def forward(pieces: Tensor, cache: Any) -> tuple[Tensor, Any]:
            if cache is None:
                states = self.encode(self._task(pieces), english)
                bound[:] = [self.after_task(attending_to(self.network, states))]
            return bound[0](pieces, cache)

        return forward

    def after_task(self, forward: Forward) -> Forward:
        """The same for contexts that begin with a lead."""
        return lambda pieces, cache: forward(
            pieces[:, len(self._task(pieces)) if cache is None else 0 :], cache
        )

    def _task(self, pieces: Tensor) -> Pieces:
        row = pieces[0].tolist()
        return tuple(row[: row.index(self._start)])

    def _split(self, english: str) -> list[int]:
        return list(self._tokenizer.encode(english.strip(), add_special_tokens=False))

"""A pretrained encoder with Sayso's vocabulary, and a label for each piece."""

from __future__ import annotations

import json

import torch
from torch import Tensor, nn
from transformers import AutoModel

from sayso_services.grammar.tagger.encoding import KINDS, LABELS, SEGMENTS
from training.marks import WORK

TEACHER = "FacebookAI/xlm-roberta-base"
STUDENT = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
"""It shares the teacher's vocabulary."""
_LAYERS = {TEACHER: 12, STUDENT: 8}
"""The student does without its top four, so that checks are quick."""
_RANK, _FROZEN_LAYERS = 16, 3


class Network(nn.Module):
    def __init__(self, pretrained: str, dropout: float = 0) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(
            pretrained,
            num_hidden_layers=_LAYERS[pretrained],
            add_pooling_layer=False,
            hidden_dropout_prob=dropout,
            attention_probs_dropout_prob=0,
        )
        kept = json.loads((WORK / "pieces.json").read_text())
        vectors = self.encoder.get_input_embeddings().weight[kept].detach()
        self.encoder.set_input_embeddings(nn.Embedding.from_pretrained(vectors, freeze=False))
        self.segments, self.kinds = (
            nn.Embedding.from_pretrained(torch.zeros(count, vectors.shape[1]), freeze=False)
            for count in (len(SEGMENTS), KINDS)
        )
        self.classifier = nn.Linear(vectors.shape[1], len(LABELS))
        with torch.no_grad():
            self.classifier.weight.mul_(0.2)
            self.classifier.bias.copy_(torch.tensor([4.0, 0, 0, 0]))  # Few words describe anyone.

    def forward(self, pieces: Tensor, segments: Tensor, kinds: Tensor, mask: Tensor) -> Tensor:
        vectors = self.encoder.get_input_embeddings()(pieces) + self.segments(segments) + self.kinds(kinds)
        return self.classifier(self.encoder(inputs_embeds=vectors, attention_mask=mask).last_hidden_state)

    def with_adapter(self) -> Network:
        """Freeze the encoder, and learn a low-rank change to each matrix of its upper layers (LoRA)."""
        self.encoder.requires_grad_(False)
        for each in (self.segments, self.kinds):
            each.requires_grad_(False)  # So no gradient goes through the lower layers.
        for parent in list(self.encoder.encoder.layer[_FROZEN_LAYERS:].modules()):
            for name, child in parent.named_children():
                if isinstance(child, nn.Linear):
                    setattr(parent, name, _Adapted(child))
        return self

    def learned(self) -> dict[str, Tensor]:
        return {name: each.detach() for name, each in self.named_parameters() if each.requires_grad}


class _Adapted(nn.Module):
    def __init__(self, frozen: nn.Linear) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Linear(frozen.in_features, _RANK, bias=False)
        self.up = nn.Linear(_RANK, frozen.out_features, bias=False)
        nn.init.normal_(self.down.weight, std=frozen.in_features**-0.5)
        nn.init.zeros_(self.up.weight)

    def forward(self, vectors: Tensor) -> Tensor:
        return self.frozen(vectors) + self.up(self.down(vectors))

"""Meta's SeamlessM4T v2, from speech to text."""

from __future__ import annotations

from collections.abc import Sequence

import torch
import transformers
from torch import Tensor
from torch.nn.functional import pad

from sayso.audio import SAMPLE_RATE_HZ, Samples
from sayso.text.language_tags import two_letter_code
from sayso_services.models.cached_decoder import CachedDecoder, attending_to, widen_output_layer
from sayso_services.models.checkpoint import Checkpoint
from sayso_services.models.model import SpeechModel
from sayso_services.models.placement import Placement
from sayso_services.models.pretrained import in_batches_of_one_length, load_network, vocabulary_of
from sayso_services.models.spectrogram import Spectrogram, kaldi_bin_hz
from sayso_services.models.vocabulary import Pieces

_WINDOW, _HOP = 400, 160
"""In samples. The feature extractor fixes both."""


class Seamless(SpeechModel):
    def __init__(self, checkpoint: Checkpoint, placement: Placement, *, with_encoder: bool = True) -> None:
        super().__init__(checkpoint, placement)
        self._network = load_network(transformers.SeamlessM4Tv2ForSpeechToText, checkpoint, placement)
        widen_output_layer(self._network)
        if not with_encoder:
            del self._network.speech_encoder
        processor = transformers.SeamlessM4TProcessor.from_pretrained(checkpoint.folder)
        self._extractor, config = processor.feature_extractor, self._network.config
        tags = self._network.generation_config.text_decoder_lang_to_code_id
        self._tags: dict[str, int] = {two_letter_code(code): piece for code, piece in tags.items()}
        self.languages = self._tags.keys()
        self.width = config.hidden_size
        self.max_length = config.max_position_embeddings
        self.vocabulary = vocabulary_of(
            processor.tokenizer, config.vocab_size, config.eos_token_id, tags.values()
        )

    @classmethod
    def recognises(cls, checkpoint: Checkpoint) -> bool:
        return checkpoint.config().get("model_type") == "seamless_m4t_v2"

    def spectrogram(self, samples: Samples) -> Spectrogram:
        """The model reads frames in pairs. Here they are apart, so that a row is one bin."""
        pairs = self._extractor(samples, sampling_rate=SAMPLE_RATE_HZ, return_tensors="pt").input_features
        log_mel = pairs.reshape(-1, self._extractor.num_mel_bins)[: 1 + (len(samples) - _WINDOW) // _HOP].T
        return Spectrogram(log_mel, log_mel.mean(dim=1), kaldi_bin_hz(len(log_mel)), _HOP / SAMPLE_RATE_HZ)

    def encode(self, inputs: Sequence[Tensor]) -> list[Tensor]:
        return in_batches_of_one_length(self._encode, inputs)

    def _encode(self, log_mels: Tensor) -> Tensor:
        """An odd frame at the end is paired with padding, and masked, as the processor has it."""
        items, bins, frames = log_mels.shape
        padded = pad(log_mels, (0, frames % 2), value=self._extractor.padding_value)
        pairs = self.placement.put(padded.mT.reshape(items, -1, 2 * bins))
        mask = (torch.arange(pairs.shape[1], device=pairs.device) < frames // 2).long().expand(items, -1)
        kept = self._network._compute_sub_sample_lengths_from_attention_mask(mask)[0]
        states: Tensor = self._network.speech_encoder(pairs, attention_mask=mask)[0]
        return states[:, : int(kept)]

    def lead(self, language: str, prompt: str = "") -> Pieces:
        return self._network.config.decoder_start_token_id, self._tags[language]

    def decoder(self, states: Sequence[Tensor]) -> CachedDecoder:
        return CachedDecoder([attending_to(self._network, each) for each in states], self.placement.device)

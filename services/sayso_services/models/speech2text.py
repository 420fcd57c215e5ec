"""fairseq's Speech2Text Transformer, as converted to transformers. Conti et al. study one."""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor
from transformers import (
    Speech2TextFeatureExtractor,
    Speech2TextForConditionalGeneration,
    Speech2TextTokenizer,
)

from sayso.audio import SAMPLE_RATE_HZ, Samples
from sayso_services.models.checkpoint import Checkpoint
from sayso_services.models.decoder import pad_states
from sayso_services.models.kernels import in_float32
from sayso_services.models.model import SpeechModel
from sayso_services.models.placement import Placement
from sayso_services.models.pretrained import load_encoder_decoder
from sayso_services.models.spectrogram import Spectrogram, kaldi_bin_hz, normalise_utterance
from sayso_services.models.tree_decoder import DecoderStack, TreeDecoder
from sayso_services.models.vocabulary import Pieces, Vocabulary


class Speech2Text(SpeechModel):
    def __init__(self, checkpoint: Checkpoint, placement: Placement, *, with_encoder: bool = True) -> None:
        super().__init__(checkpoint, placement)
        self._network = load_encoder_decoder(
            Speech2TextForConditionalGeneration, checkpoint, placement, with_encoder
        )
        self._extractor = Speech2TextFeatureExtractor.from_pretrained(checkpoint.folder, dither=0.0)
        # Its own normalisation divides by zero on a bin that never changes.
        self._normalises, self._extractor.do_ceptral_normalize = self._extractor.do_ceptral_normalize, False
        tokenizer = Speech2TextTokenizer.from_pretrained(checkpoint.folder)
        config = self._network.config

        self._start: int = config.decoder_start_token_id
        self._tags: dict[str, int] = tokenizer.lang_code_to_id
        self.languages = self._tags.keys() or None
        self.width = config.d_model
        self.max_length = config.max_target_positions
        self.vocabulary = Vocabulary.from_sentencepiece(
            tokenizer.convert_ids_to_tokens(range(config.vocab_size)),
            lambda text: tokenizer.convert_tokens_to_ids(tokenizer.sp_model.encode(text, out_type=str)),
            config.eos_token_id,
            controls={config.bos_token_id, config.pad_token_id, config.eos_token_id, *self._tags.values()},
        )
        decoder = self._network.model.decoder
        sinusoids = placement.put(decoder.embed_positions.weights[config.pad_token_id + 1 :])
        self._stack = DecoderStack(
            lambda pieces, positions: (
                decoder.embed_tokens(pieces) * decoder.embed_scale + sinusoids[positions]
            ),
            decoder.layers,
            decoder.layer_norm,
            in_float32(self._network.lm_head),
        )

    @classmethod
    def recognises(cls, checkpoint: Checkpoint) -> bool:
        return checkpoint.config().get("model_type") == "speech_to_text"

    def spectrogram(self, samples: Samples) -> Spectrogram:
        extractor = self._extractor
        log_mel = torch.tensor(extractor(samples, sampling_rate=SAMPLE_RATE_HZ).input_features[0]).T
        if self._normalises:
            log_mel = normalise_utterance(
                log_mel, means=extractor.normalize_means, variances=extractor.normalize_vars
            )
        return Spectrogram(log_mel, log_mel.mean(dim=1), kaldi_bin_hz(len(log_mel)), frame_seconds=0.01)

    def encode(self, inputs: Sequence[Tensor]) -> list[Tensor]:
        encoder = self._network.model.encoder
        # The convolutions would let padding leak into an item's last frames, so each passes them alone.
        subsampled = [encoder.conv(self.placement.put(log_mel.T[None]))[0] for log_mel in inputs]
        hidden, real = pad_states(subsampled)
        hidden = hidden * encoder.embed_scale + self.placement.put(encoder.embed_positions((~real).long()))
        bias = torch.zeros_like(hidden[..., 0]).masked_fill(~real, torch.finfo(hidden.dtype).min)
        for layer in encoder.layers:
            hidden = layer(hidden, bias[:, None, None, :])
        outputs = encoder.layer_norm(hidden)
        return [states[: len(frames)] for states, frames in zip(outputs, subsampled, strict=True)]

    def lead(self, language: str, prompt: str = "") -> Pieces:
        return (self._start, self._tags[language]) if self._tags else (self._start,)

    def decoder(self, states: Sequence[Tensor]) -> TreeDecoder:
        return TreeDecoder(self._stack, states)

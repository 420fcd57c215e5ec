"""Whisper, made to translate out of English.

Whisper was trained to translate only into English. Told to *transcribe* English speech under another
language's tag, it translates into that language. This use is off-label.
"""

from __future__ import annotations

from collections.abc import Sequence

import torch
from torch import Tensor
from transformers import WhisperFeatureExtractor, WhisperForConditionalGeneration, WhisperTokenizer

from sayso.audio import Samples
from sayso.errors import ModelError
from sayso_services.models.checkpoint import Checkpoint
from sayso_services.models.fixed_padding import PooledPadding, WholePadding
from sayso_services.models.kernels import in_float32
from sayso_services.models.model import Approximation, Encoder, SpeechModel
from sayso_services.models.placement import Placement
from sayso_services.models.pretrained import load_encoder_decoder, vocabulary_of
from sayso_services.models.spectrogram import Spectrogram, whisper_spectrogram
from sayso_services.models.tree_decoder import DecoderStack, TreeDecoder, shared_frames
from sayso_services.models.vocabulary import Pieces
from sayso_services.models.whisper_encoder import FixedPaddingEncoder, encode
from sayso_services.text.profiles import languages, profile

_MOST_LIVE_SHARE = 0.8
"""Of the window. Past it, fixing the padding saves less than its own pass costs."""


class Whisper(SpeechModel):
    supports_int8 = True

    def __init__(self, checkpoint: Checkpoint, placement: Placement, *, with_encoder: bool = True) -> None:
        super().__init__(checkpoint, placement)
        self._network = load_encoder_decoder(
            WhisperForConditionalGeneration, checkpoint, placement, with_encoder
        )
        self._extractor = WhisperFeatureExtractor.from_pretrained(checkpoint.folder)
        tokenizer = WhisperTokenizer.from_pretrained(checkpoint.folder)
        config, generation = self._network.config, self._network.generation_config
        if not getattr(generation, "lang_to_id", None):
            raise ModelError(
                f"{checkpoint.name} is a Whisper for English only, and can't translate; "
                "use a multilingual one, such as openai/whisper-small"
            )

        self._ids: dict[str, int] = tokenizer.get_vocab()
        self._no_speech = self._ids["<|notimestamps|>"] - 1
        self.languages = {tag.strip("<|>") for tag in generation.lang_to_id}
        self.width = config.d_model
        self.max_length = config.max_target_positions
        end = self._ids["<|endoftext|>"]
        controls = range(end, config.vocab_size)
        self.vocabulary = vocabulary_of(
            tokenizer, config.vocab_size, end, controls, generation.suppress_tokens or ()
        )
        decoder = self._network.model.decoder
        self._stack = DecoderStack(
            lambda pieces, positions: (
                decoder.embed_tokens(pieces) + decoder.embed_positions.weight[positions]
            ),
            decoder.layers,
            decoder.layer_norm,
            in_float32(self._network.proj_out),
        )

    @classmethod
    def recognises(cls, checkpoint: Checkpoint) -> bool:
        return checkpoint.config().get("model_type") == "whisper"

    def spectrogram(self, samples: Samples) -> Spectrogram:
        return whisper_spectrogram(self._extractor, samples, self.checkpoint.name)

    def encode(self, inputs: Sequence[Tensor]) -> list[Tensor]:
        return list(encode(self._network.model.encoder, self.placement.put(torch.stack(list(inputs)))))

    def sketch(self, spectrogram: Spectrogram) -> Encoder:
        return self._with_fixed_padding(spectrogram, WholePadding) or self.encode

    def approximate(self, spectrogram: Spectrogram) -> Approximation:
        encoder = self._with_fixed_padding(spectrogram, PooledPadding)
        if not encoder:
            return super().approximate(spectrogram)
        live = encoder.live_positions(spectrogram.log_mel.shape[1])
        padding = shared_frames(self._stack, encoder.states[live:])

        def decoder(states: Sequence[Tensor]) -> TreeDecoder:
            return TreeDecoder(self._stack, [each[:live] for each in states], padding)

        return Approximation(encoder.states, encoder, decoder)

    def _with_fixed_padding(
        self, spectrogram: Spectrogram, padding: type[WholePadding | PooledPadding]
    ) -> FixedPaddingEncoder | None:
        window, frames = spectrogram.model_input(), spectrogram.log_mel.shape[1]
        if FixedPaddingEncoder.live_positions(frames) > _MOST_LIVE_SHARE * window.shape[1] / 2:
            return None
        return FixedPaddingEncoder(self._network.model.encoder, self.placement.put(window), frames, padding)

    def lead(self, language: str, prompt: str = "") -> Pieces:
        names = ("<|startoftranscript|>", f"<|{language}|>", "<|transcribe|>", "<|notimestamps|>")
        earlier = (self._ids["<|startofprev|>"], *self.vocabulary.split(f" {prompt}")) if prompt else ()
        return (*earlier, *(self._ids[name] for name in names))

    def decoder(self, states: Sequence[Tensor]) -> TreeDecoder:
        return TreeDecoder(self._stack, states)

    def prompt(self, language: str) -> str:
        return profile(language).whisper_prompt if language in languages() else ""

    def no_speech_probabilities(self, states: Sequence[Tensor]) -> list[float]:
        first = self.decoder(states)([[self.lead("en")[:1]]])[:, 0]
        return first[:, self._no_speech].exp().tolist()

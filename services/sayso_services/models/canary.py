"""NVIDIA's Canary: a FastConformer encoder, and a Transformer decoder."""

from __future__ import annotations

from collections.abc import Sequence

import transformers
from torch import Tensor

from sayso.audio import SAMPLE_RATE_HZ, Samples
from sayso_services.models.cached_decoder import CachedDecoder, attending_to, widen_output_layer
from sayso_services.models.checkpoint import Checkpoint
from sayso_services.models.model import SpeechModel
from sayso_services.models.placement import Placement
from sayso_services.models.pretrained import in_batches_of_one_length, load_network, vocabulary_of
from sayso_services.models.spectrogram import Spectrogram, slaney_bin_hz
from sayso_services.models.vocabulary import Pieces


class Canary(SpeechModel):
    def __init__(self, checkpoint: Checkpoint, placement: Placement, *, with_encoder: bool = True) -> None:
        from transformers.models.canary.processing_canary import LANGUAGE_CODE_TO_NAME

        super().__init__(checkpoint, placement)
        self._network = load_network(transformers.CanaryForConditionalGeneration, checkpoint, placement)
        widen_output_layer(self._network)
        if not with_encoder:
            del self._network.model.encoder
        self._processor = transformers.CanaryProcessor.from_pretrained(checkpoint.folder)
        config = self._network.config
        self.languages = set(LANGUAGE_CODE_TO_NAME)
        self.width = config.decoder_config.hidden_size
        self.max_length = config.decoder_config.max_position_embeddings
        self.vocabulary = vocabulary_of(self._processor.tokenizer, config.vocab_size, config.eos_token_id)

    @classmethod
    def recognises(cls, checkpoint: Checkpoint) -> bool:
        return checkpoint.config().get("model_type") == "canary"

    def spectrogram(self, samples: Samples) -> Spectrogram:
        extractor = self._processor.feature_extractor
        features = extractor(samples, sampling_rate=SAMPLE_RATE_HZ, return_tensors="pt")
        log_mel = features.input_features[0, features.attention_mask[0]].T
        seconds = extractor.hop_length / SAMPLE_RATE_HZ
        return Spectrogram(log_mel, log_mel.mean(dim=1), slaney_bin_hz(len(log_mel)), seconds)

    def encode(self, inputs: Sequence[Tensor]) -> list[Tensor]:
        encoder = self._network.model.encoder
        return in_batches_of_one_length(lambda batch: encoder(self.placement.put(batch.mT))[0], inputs)

    def lead(self, language: str, prompt: str = "") -> Pieces:
        task = {"type": "text", "source_language": "en", "target_language": language, "punctuation": True}
        text = self._processor.apply_chat_template([{"role": "user", "content": [task]}], tokenize=False)
        return tuple(self._processor.tokenizer.encode(text, add_special_tokens=False))

    def decoder(self, states: Sequence[Tensor]) -> CachedDecoder:
        return CachedDecoder([attending_to(self._network, each) for each in states], self.placement.device)

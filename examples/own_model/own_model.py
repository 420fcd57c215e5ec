"""A kind of model that Sayso doesn't ship, added from outside by one class.

To keep the example short, the network is a Speech2Text with its plain forward pass, in a folder that holds a
file `own-model.txt`. Put your own network's calls in the same places.
"""

from collections.abc import Sequence

import torch
from torch import Tensor
from transformers import AutoProcessor, Speech2TextForConditionalGeneration

from sayso.audio import SAMPLE_RATE_HZ, Samples
from sayso_services.models.checkpoint import Checkpoint
from sayso_services.models.decoder import Decoder, TeacherForcing
from sayso_services.models.model import SpeechModel
from sayso_services.models.placement import Placement
from sayso_services.models.spectrogram import Spectrogram, kaldi_bin_hz
from sayso_services.models.vocabulary import Pieces, Vocabulary


class OwnModel(SpeechModel):
    def __init__(self, checkpoint: Checkpoint, placement: Placement, *, with_encoder: bool = True) -> None:
        super().__init__(checkpoint, placement)
        network = Speech2TextForConditionalGeneration.from_pretrained(checkpoint.folder)
        self.network = network.to(placement.device, placement.dtype).eval().requires_grad_(False)
        self.processor = AutoProcessor.from_pretrained(checkpoint.folder)
        tokenizer = self.processor.tokenizer
        self.tags = self.languages = tokenizer.lang_code_to_id
        self.width = network.config.d_model
        self.max_length = network.config.max_target_positions
        self.vocabulary = Vocabulary.from_sentencepiece(
            tokenizer.convert_ids_to_tokens(range(network.config.vocab_size)),
            tokenizer.sp_model.encode,
            end=tokenizer.eos_token_id,
            controls={*tokenizer.all_special_ids, *self.tags.values()},
        )

    @classmethod
    def recognises(cls, checkpoint: Checkpoint) -> bool:
        return (checkpoint.folder / "own-model.txt").exists()

    def spectrogram(self, samples: Samples) -> Spectrogram:
        frames = self.processor.feature_extractor(samples, sampling_rate=SAMPLE_RATE_HZ).input_features[0]
        log_mel = torch.tensor(frames).T
        return Spectrogram(log_mel, log_mel.mean(dim=1), kaldi_bin_hz(len(log_mel)), frame_seconds=0.01)

    def encode(self, inputs: Sequence[Tensor]) -> list[Tensor]:
        encoder = self.network.model.encoder
        return [encoder(self.placement.put(log_mel.T[None])).last_hidden_state[0] for log_mel in inputs]

    def lead(self, language: str, prompt: str = "") -> Pieces:
        return self.network.config.decoder_start_token_id, self.tags[language]

    def decoder(self, states: Sequence[Tensor]) -> Decoder:
        def forward(pieces: Tensor, frames: Tensor, real: Tensor) -> Tensor:
            output = self.network.model.decoder(
                pieces, encoder_hidden_states=frames, encoder_attention_mask=real
            )
            return self.network.lm_head(output.last_hidden_state)

        return TeacherForcing(forward, states)

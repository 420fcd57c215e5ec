"""Language models that hear: the encoded audio takes the place of one piece of their prompt."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import torch
import transformers
from torch import Tensor
from torch.nn.functional import pad

from sayso.audio import Samples
from sayso.results.audit import Architecture
from sayso.text.instructions import instruction_for
from sayso.text.language_tags import LANGUAGE_NAMES
from sayso_services.models.cached_decoder import CachedDecoder, widen_output_layer, with_cache
from sayso_services.models.checkpoint import Checkpoint
from sayso_services.models.model import SpeechModel
from sayso_services.models.placement import Placement
from sayso_services.models.pretrained import in_batches_of_one_length, load_network, vocabulary_of
from sayso_services.models.spectrogram import Spectrogram, whisper_spectrogram
from sayso_services.models.vocabulary import Pieces

_MOST_PIECES = 2_048
"""Of a prompt and its answer, without the audio."""


class SpeechLlm(SpeechModel):
    """A hypothesis's prompt is the instruction. Without one, the model is asked plainly to translate."""

    architecture = Architecture.SPEECH_LLM
    languages = LANGUAGE_NAMES.keys()
    max_length = _MOST_PIECES

    def _load(self, kind: Any, tokenizer: Any, end: str, with_encoder: bool) -> None:
        self._network = load_network(kind, self.checkpoint, self.placement)
        widen_output_layer(self._network)
        if not with_encoder:
            del self._network.model.audio_tower
        self._extractor = transformers.WhisperFeatureExtractor.from_pretrained(self.checkpoint.folder)
        self._tokenizer, text = tokenizer, self._network.config.text_config
        self.width = text.hidden_size
        self.vocabulary = vocabulary_of(tokenizer, text.vocab_size, tokenizer.convert_tokens_to_ids(end))
        self.vocabulary.first_space = ""

    @abstractmethod
    def _around_instruction(self) -> tuple[str, str]:
        """The prompt before the instruction, with one piece for the audio, and after it."""

    def spectrogram(self, samples: Samples) -> Spectrogram:
        return whisper_spectrogram(self._extractor, samples, self.checkpoint.name)

    def lead(self, language: str, prompt: str = "") -> Pieces:
        before, after = (
            self._tokenizer.encode(each, add_special_tokens=False) for each in self._around_instruction()
        )
        return *before, *self.vocabulary.split(instruction_for(language, prompt)), *after

    def decoder(self, states: Sequence[Tensor]) -> CachedDecoder:
        return CachedDecoder([partial(self._forward, each) for each in states], self.placement.device)

    def without_audio(self, mean_frame: Sequence[float] | None) -> Tensor:
        """The audio's place in the prompt stays empty, unless there is a mean frame for it."""
        return super().without_audio(mean_frame)[: int(mean_frame is not None)]

    def _forward(self, audio: Tensor, pieces: Tensor, cache: Any) -> tuple[Tensor, Any]:
        vectors = self._network.get_input_embeddings()(pieces)
        if cache is None:
            at = pieces[0].tolist().index(self._network.config.audio_token_id)
            vectors = torch.cat([vectors[:, :at], audio[None], vectors[:, at + 1 :]], dim=1)
        output, longer = with_cache(self._network.model.language_model, cache, inputs_embeds=vectors)
        wanted = output.last_hidden_state[:, -1 if cache is None else 0 :]
        return self._network.lm_head(wanted), longer


class Qwen2Audio(SpeechLlm):
    _REACH = 4
    """Frames after the audio that the encoder's convolutions see. Attention is masked from the rest."""

    def __init__(self, checkpoint: Checkpoint, placement: Placement, *, with_encoder: bool = True) -> None:
        super().__init__(checkpoint, placement)
        self._processor = transformers.Qwen2AudioProcessor.from_pretrained(checkpoint.folder)
        kind = transformers.Qwen2AudioForConditionalGeneration
        self._load(kind, self._processor.tokenizer, "<|im_end|>", with_encoder)

    @classmethod
    def recognises(cls, checkpoint: Checkpoint) -> bool:
        return checkpoint.config().get("model_type") == "qwen2_audio"

    def _around_instruction(self) -> tuple[str, str]:
        content = [{"type": "audio", "audio_url": ""}, {"type": "text", "text": "\0"}]
        text = self._processor.apply_chat_template(
            [{"role": "user", "content": content}], tokenize=False, add_generation_prompt=True
        )
        before, _, after = text.partition("\0")
        return before, after

    def spectrogram(self, samples: Samples) -> Spectrogram:
        whole = super().spectrogram(samples)
        after = pad(whole.model_input(), (0, self._REACH))[:, whole.log_mel.shape[1] :]
        return replace(whole, padding=after[:, : self._REACH])

    def encode(self, inputs: Sequence[Tensor]) -> list[Tensor]:
        return in_batches_of_one_length(self._encode, inputs)

    def _encode(self, log_mels: Tensor) -> Tensor:
        model, frames = self._network.model, log_mels.shape[2]
        windows = self.placement.put(pad(log_mels, (0, self._extractor.nb_max_frames - frames)))
        heard, kept = model.audio_tower._get_feat_extract_output_lengths(frames - self._REACH)
        bias = windows.new_zeros(1, 1, 1, windows.shape[2] // 2)
        bias[..., heard:] = torch.finfo(bias.dtype).min
        states: Tensor = model.multi_modal_projector(
            model.audio_tower(windows, attention_mask=bias)[0][:, :kept]
        )
        return states

    def without_padding(self, states: Tensor, spectrogram: Spectrogram) -> Tensor:
        return states


class Voxtral(SpeechLlm):
    def __init__(self, checkpoint: Checkpoint, placement: Placement, *, with_encoder: bool = True) -> None:
        super().__init__(checkpoint, placement)
        tokenizer = transformers.TokenizersBackend.from_pretrained(checkpoint.folder)
        self._load(transformers.VoxtralForConditionalGeneration, tokenizer, "</s>", with_encoder)

    @classmethod
    def recognises(cls, checkpoint: Checkpoint) -> bool:
        return checkpoint.config().get("model_type") == "voxtral"

    def _around_instruction(self) -> tuple[str, str]:
        """As mistral-common writes it. The checkpoint has no template."""
        return "<s>[INST][BEGIN_AUDIO][AUDIO]", "[/INST]"

    def encode(self, inputs: Sequence[Tensor]) -> list[Tensor]:
        heard = self._network.model.get_audio_features(self.placement.put(torch.stack(list(inputs))))
        return list(heard.pooler_output.chunk(len(inputs)))

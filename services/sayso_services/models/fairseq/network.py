"""A fairseq speech-to-text network: `s2t_transformer`, `s2t_conformer`, or an architecture of a fork."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

import sentencepiece
import torch
from fairseq.data.audio.feature_transforms import CompositeAudioFeatureTransform
from fairseq.models import FairseqEncoder, FairseqEncoderDecoderModel
from fairseq.sequence_generator import SequenceGenerator
from torch import Tensor
from torchaudio.compliance import kaldi

from sayso.audio import SAMPLE_RATE_HZ, Samples
from sayso.errors import ModelError
from sayso_services.models.beam import NO_REPEAT_NGRAM, Candidate, Search
from sayso_services.models.checkpoint import Checkpoint
from sayso_services.models.decoder import TeacherForcing, pad_states
from sayso_services.models.fairseq.loading import load
from sayso_services.models.model import SpeechModel
from sayso_services.models.placement import Placement
from sayso_services.models.spectrogram import Spectrogram, kaldi_bin_hz
from sayso_services.models.vocabulary import Pieces, Vocabulary

Result = TypeVar("Result")


class Fairseq(SpeechModel):
    def __init__(self, checkpoint: Checkpoint, placement: Placement, *, with_encoder: bool = True) -> None:
        super().__init__(checkpoint, placement)
        task, network = load(checkpoint)
        config, self._dictionary = task.data_cfg, task.target_dictionary
        if config.use_audio_input or "sentencepiece_model" not in config.bpe_tokenizer:
            raise ModelError(f"{checkpoint.name} must take filter banks and write SentencePiece's pieces")
        if not with_encoder:
            network.encoder = None
        network.to(placement.device, placement.dtype).eval().requires_grad_(False)
        self._encoder, self._decoder = network.encoder, network.decoder
        self._bin_count: int = config.input_feat_per_channel
        self._transform = CompositeAudioFeatureTransform.from_config_dict(
            config.get_feature_transforms("test", is_train=False)
        )
        self._compresses = False

        dictionary = self._dictionary
        tags = {name[6:-1]: piece for name, piece in dictionary.indices.items() if name.startswith("<lang:")}
        self._tags = tags if config.prepend_tgt_lang_tag else {}
        self.languages = self._tags.keys() or None
        self.width = self._decoder.layers[0].encoder_attn.kdim
        self.max_length = self._decoder.max_positions() - 1
        splitter = sentencepiece.SentencePieceProcessor(
            model_file=config.bpe_tokenizer["sentencepiece_model"]
        )
        self.vocabulary = Vocabulary.from_sentencepiece(
            dictionary.symbols,
            lambda text: [dictionary.index(name) for name in splitter.encode(text, out_type=str)],
            dictionary.eos(),
            controls={dictionary.bos(), dictionary.pad(), dictionary.eos(), *tags.values()},
        )

    @classmethod
    def recognises(cls, checkpoint: Checkpoint) -> bool:
        return not checkpoint.config() and any(checkpoint.folder.glob("*.yaml"))

    def spectrogram(self, samples: Samples) -> Spectrogram:
        waveform = torch.tensor(samples)[None] * 2**15  # Kaldi works on 16-bit integers.
        frames = kaldi.fbank(waveform, num_mel_bins=self._bin_count, sample_frequency=SAMPLE_RATE_HZ).numpy()
        log_mel = torch.from_numpy(self._transform(frames) if self._transform else frames).float().T
        return Spectrogram(log_mel, log_mel.mean(dim=1), kaldi_bin_hz(len(log_mel)), frame_seconds=0.01)

    def encode(self, inputs: Sequence[Tensor]) -> list[Tensor]:
        # fairseq's convolutions let padding leak into real frames, so only equal lengths share a batch.
        lengths = [log_mel.shape[1] for log_mel in inputs]
        return _in_groups(lengths, lambda group: self._encode_together([inputs[at] for at in group]))

    def lead(self, language: str, prompt: str = "") -> Pieces:
        return (self._dictionary.eos(), *([self._tags[language]] if self._tags else []))

    def decoder(self, states: Sequence[Tensor]) -> TeacherForcing:
        def forward(pieces: Tensor, frames: Tensor, real: Tensor) -> Tensor:
            logits: Tensor = self._decoder(pieces, encoder_out=_encoder_out(frames, real))[0]
            return logits

        return TeacherForcing(forward, states)

    def search(self, states: Sequence[Tensor], searches: Sequence[Search]) -> list[list[Candidate]]:
        return _in_groups(
            searches, lambda group: self._generate([states[at] for at in group], searches[group[0]])
        )

    def _encode_together(self, inputs: Sequence[Tensor]) -> list[Tensor]:
        if len(inputs) == 1 or not self._compresses:
            batch = self.placement.put(torch.stack(list(inputs)).transpose(1, 2))
            lengths = torch.full((len(batch),), batch.shape[1], device=batch.device)
            output = self._encoder(src_tokens=batch, src_lengths=lengths)
            if len(inputs) == 1 or not any(mask.any() for mask in output["encoder_padding_mask"]):
                return list(output["encoder_out"][0].unbind(dim=1))
            self._compresses = True  # CTC compression makes lengths differ inside the encoder, too.
        return [self._encode_together([log_mel])[0] for log_mel in inputs]

    def _generate(self, states: Sequence[Tensor], search: Search) -> list[list[Candidate]]:
        forced = len(search.lead) - 1
        generator = SequenceGenerator(
            [FairseqEncoderDecoderModel(_AlreadyEncoded(None), self._decoder)],
            self._dictionary,
            beam_size=search.beam_size,
            max_len_b=forced + search.max_pieces,
            no_repeat_ngram_size=NO_REPEAT_NGRAM,
        )
        frames, real = pad_states(states)
        sample = {"net_input": {"src_tokens": frames, "src_lengths": real.sum(dim=1)}}
        prefix = torch.tensor([search.lead[1:]] * len(states), device=frames.device) if forced else None
        return [
            [
                Candidate(
                    tuple(each["tokens"][forced:-1].tolist()),
                    tuple(each["positional_scores"][forced:].tolist()),
                )
                for each in ranked
            ]
            for ranked in generator(sample, prefix_tokens=prefix)
        ]


class _AlreadyEncoded(FairseqEncoder):  # type: ignore[misc]
    """Hands fairseq's search the output of an encoder pass that has been made."""

    def forward(self, src_tokens: Tensor, src_lengths: Tensor) -> dict[str, list[Tensor]]:
        frame_numbers = torch.arange(src_tokens.shape[1], device=src_tokens.device)
        return _encoder_out(src_tokens, frame_numbers < src_lengths[:, None])

    def reorder_encoder_out(self, encoder_out: dict[str, Any], new_order: Tensor) -> dict[str, list[Tensor]]:
        (frames,), (padding,) = encoder_out["encoder_out"], encoder_out["encoder_padding_mask"]
        return _encoder_out(frames.transpose(0, 1)[new_order], ~padding[new_order])


def _encoder_out(frames: Tensor, real: Tensor) -> dict[str, list[Tensor]]:
    return {"encoder_out": [frames.transpose(0, 1)], "encoder_padding_mask": [~real]}


def _in_groups(keys: Sequence[Hashable], work: Callable[[list[int]], list[Result]]) -> list[Result]:
    """Run `work` on the positions of each set of equal keys, and return the results in the keys' order."""
    results: dict[int, Result] = {}
    for key in dict.fromkeys(keys):
        group = [at for at, other in enumerate(keys) if other == key]
        results.update(zip(group, work(group), strict=True))
    return [results[at] for at in range(len(keys))]

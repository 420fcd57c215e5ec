"""A fairseq user directory, with a Conformer whose output's length depends on what it hears.

As in CTC compression, neighbouring frames that get the same label are averaged into one.
"""

import torch
from fairseq.data.data_utils import lengths_to_padding_mask
from fairseq.models import register_model, register_model_architecture
from fairseq.models.speech_to_text import s2t_conformer
from torch.nn.utils.rnn import pad_sequence


class CompressingEncoder(s2t_conformer.S2TConformerEncoder):
    def __init__(self, args):
        super().__init__(args)
        self.label = torch.nn.Linear(args.encoder_embed_dim, 4)
        self.mix = torch.nn.Conv1d(args.encoder_embed_dim, args.encoder_embed_dim, 3, padding=1)

    def forward(self, src_tokens, src_lengths, **_):
        output = super().forward(src_tokens, src_lengths)
        lengths = self.subsample.get_out_seq_lens_tensor(src_lengths)
        items = zip(output["encoder_out"][0].unbind(dim=1), lengths, strict=True)
        merged = [self._compress(frames[:length]) for frames, length in items]
        padding = lengths_to_padding_mask(lengths.new_tensor([len(frames) for frames in merged]))
        frames = pad_sequence(merged, batch_first=True, padding_value=1.0)  # Padding leaks, as it often does.
        frames = frames + self.mix(frames.transpose(1, 2)).transpose(1, 2)
        masks = [padding] if padding.any() else []
        return output | {"encoder_out": [frames.transpose(0, 1)], "encoder_padding_mask": masks}

    def _compress(self, frames):
        _, runs = self.label(frames).argmax(dim=1).unique_consecutive(return_counts=True)
        return torch.stack([run.mean(dim=0) for run in frames.split(runs.tolist())])


@register_model("compressing_conformer")
class CompressingConformer(s2t_conformer.S2TConformerModel):
    @classmethod
    def build_encoder(cls, args):
        return CompressingEncoder(args)


@register_model_architecture("compressing_conformer", "compressing_conformer")
def compressing_conformer(args):
    s2t_conformer.conformer_base_architecture(args)

"""A tiny multilingual Speech2Text, in the architecture and layout of the published MuST-C one."""

import json

import torch
from transformers import (
    Speech2TextConfig,
    Speech2TextFeatureExtractor,
    Speech2TextForConditionalGeneration,
    Speech2TextTokenizer,
)

from testkit.pieces import train_pieces
from testkit.planted import RATE, SENTENCES
from testkit.training import POOL, fit


def train(folder, steps=400):
    torch.manual_seed(0)
    folder.mkdir()
    names = train_pieces(folder / "pieces")
    (folder / "vocab.json").write_text(json.dumps({name: piece for piece, name in enumerate(names)}))
    tokenizer = Speech2TextTokenizer(
        str(folder / "vocab.json"), str(folder / "pieces.model"), lang_codes="mustc"
    )
    sizes = {"layers": 1, "attention_heads": 4, "ffn_dim": 64}
    config = Speech2TextConfig(
        vocab_size=len(names),
        d_model=48,
        conv_channels=48,
        dropout=0.0,
        init_std=0.05,
        **{f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()},
    )
    network, extractor = Speech2TextForConditionalGeneration(config), Speech2TextFeatureExtractor()
    log_mel = extractor(POOL, sampling_rate=RATE, return_tensors="pt").input_features.transpose(1, 2)
    targets = [
        (
            [config.decoder_start_token_id, tokenizer.lang_code_to_id[language]],
            *([*tokenizer.sp_model.encode(text), config.eos_token_id] for text in SENTENCES[language]),
        )
        for language in ("es", "it", "fr")
    ]
    fit(network, log_mel, lambda heard, _: heard.transpose(1, 2), targets, steps)
    for part in (network, extractor, tokenizer):
        part.save_pretrained(folder)
    return folder

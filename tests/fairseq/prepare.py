"""Writes training data as fairseq's MuST-C recipe does. It runs in fairseq's environment."""

import sys
from pathlib import Path

import numpy as np
import yaml
from fairseq.data.audio.audio_utils import _get_torchaudio_fbank

from sayso.audio import read
from testkit.pieces import train_pieces
from testkit.planted import RATE, SENTENCES, utterance, write_wav

folder = Path(sys.argv[1])
(folder / "dict.txt").write_text(
    "".join(f"{name} 1\n" for name in train_pieces(folder / "pieces")[4:]), "utf-8"
)
config = {
    "vocab_filename": "dict.txt",
    "bpe_tokenizer": {"bpe": "sentencepiece", "sentencepiece_model": str(folder / "pieces.model")},
    "prepend_tgt_lang_tag": True,
    "transforms": {"*": ["utterance_cmvn"]},
}
(folder / "config.yaml").write_text(yaml.safe_dump(config))

for split, seeds in {"train": range(192), "test": range(9000, 9006)}.items():
    rows = ["id\taudio\tn_frames\ttgt_text\tspeaker\ttgt_lang"]
    for seed in seeds:
        wav = write_wav(
            folder / f"{seed}.wav", utterance(seed, cue=seed % 2 == 0, seconds=1.3 + seed % 5 / 10)
        )
        np.save(folder / f"{seed}.npy", frames := _get_torchaudio_fbank(read(wav)[None] * 2**15, RATE))
        language = ("es", "fr", "it")[seed % 3]
        rows.append(
            f"{seed}\t{folder / f'{seed}.npy'}\t{len(frames)}\t{SENTENCES[language][seed % 2]}\t-\t{language}"
        )
    (folder / f"{split}.tsv").write_text("\n".join(rows) + "\n", "utf-8")

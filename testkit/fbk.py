"""Trains a tiny Conformer with CTC compression by FBK's fork, and compares Sayso with the fork's own scripts.

The steps are those of the fork's fbk_works/BUGFREE_CONFORMER.md and CONTRASTIVE_SPES.md.
"""

import contextlib
import itertools
import json
import math
import os
import shutil
import subprocess
import tarfile
from collections import defaultdict

import numpy as np
import yaml
from sentencepiece import SentencePieceProcessor

from sayso import Client
from sayso.transport.deployment import MODEL_SERVICES
from sayso_services.attribution.reference import hidden_segments
from sayso_services.attribution.segments import segment
from testkit import ROOT
from testkit.pieces import train_pieces
from testkit.planted import SENTENCES, utterance, write_wav
from testkit.processes import serving

BIN = ROOT / ".venv-fairseq/bin"
TEST_SEEDS = range(9000, 9004)
_EXAMPLES = "examples/speech_to_text"
_FILTER_BANKS = """
import sys, numpy, torch, torchaudio
from sayso.audio import read
for path in sys.argv[1:]:
    samples = torch.tensor(read(path))[None] * 2**15
    numpy.save(path[:-4], torchaudio.compliance.kaldi.fbank(samples, num_mel_bins=80))
"""
_READ_HDF5 = """
import h5py, json, sys
file, names = h5py.File(sys.argv[1]), []
file.visit(names.append)
floats = [name for name in names if getattr(file[name], "dtype", "") == "float32"]
print(json.dumps({name: file[name][()].tolist() for name in floats}))
"""
_LOSS = "--criterion ctc_multi_loss --underlying-criterion label_smoothed_cross_entropy"
_TRAINING = (
    f"--task speech_to_text_ctc {_LOSS} --label-smoothing 0.1 --arch conformer --ctc-encoder-layer 1 "
    "--ctc-weight 0.5 --ctc-compress-strategy avg --encoder-layers 2 --decoder-layers 1 "
    "--encoder-embed-dim 32 --decoder-embed-dim 32 --conv-channels 32 --decoder-ffn-embed-dim 64 "
    "--encoder-attention-heads 2 --decoder-attention-heads 2 --train-subset train --valid-subset test "
    "--disable-validation --optimizer adam --lr 4e-3 --clip-norm 1 --dropout 0 --max-update 120 "
    "--save-interval 1000 --batch-size 16"
)


class Fork:
    def __init__(self, archive, folder):
        self.archive, self.data, self.root = archive, folder / "model", folder / "FBK-fairseq"
        with tarfile.open(archive) as packed:
            packed.extractall(folder, filter="data")
        self.data.mkdir()
        self._write_data()
        self._fairseq("fairseq_cli/train.py", f"{_TRAINING} --config-yaml config.yaml --save-dir {self.data}")
        (self.data / "checkpoint_last.pt").rename(self.data / "checkpoint.pt")
        options = "--gen-subset test --task speech_to_text_ctc --beam 5 --nbest 5 --no-repeat-ngram-size 5"
        self._generated = self._infer("fairseq_cli/generate.py", f"{options} --batch-size 1", "config.yaml")
        self._write_terms()

    def clip(self, row):
        return self.data / f"{TEST_SEEDS[row]}.wav"

    def n_best(self, row):
        """Each text, with its pieces' log-probabilities. fairseq prints base-2 logarithms."""
        texts, scores = (self._printed(kind)[row] for kind in "DP")
        return [
            (text, [float(each) * math.log(2) for each in own.split()])
            for text, own in zip(texts, scores, strict=True)
        ]

    def ilm_masculine(self, frame):
        """For each row, with `frame` as the encoder's output. A word must be followed by a boundary."""
        np.save(dummy := self.data / "frame.npy", np.asarray(frame, np.float32)[None, None])
        (saved := self.data / "ilm.h5").unlink(missing_ok=True)
        self._explain(
            f"{_EXAMPLES}/scripts/xai/get_probs_from_ilm.py",
            f"--dummy-encoder-outs {dummy} --save-file {saved}",
        )
        distributions, preferences = self._read(saved), []
        starts_word = np.array([name[0] in "▁.<" for name in self._pieces])
        for row, (written, swapped, at) in enumerate(self._terms):
            chances = {}
            for pieces, key in ((written, f"{row}"), (swapped, f"{row}_swapped")):
                steps = distributions[key]
                word = math.prod(steps[n, self._pieces.index(pieces[n])] for n in range(at, len(pieces) - 1))
                chances["".join(pieces[at:-1])] = word * steps[len(pieces) - 1, starts_word].sum()
            preferences.append(chances["▁cansado"] / sum(chances.values()))
        return preferences

    def saliency_under_sayso_s_masks(self, log_mel, masks, seed=0):
        """The first row's map under the masks that Sayso draws, and the fork's own counts of segments."""
        sizes = segment(log_mel)
        turns = zip(range(masks), itertools.cycle(sizes))
        np.save(
            self.data / "masks.npy", [hidden_segments(len(size), seed, n)[size.labels] for n, size in turns]
        )
        shutil.copy(
            ROOT / "testkit/given_masks.py", self.root / _EXAMPLES / "occlusion_explanation/perturbators"
        )
        return self.saliency(masks, seed, "given_masks"), np.load(self.data / "segment_counts.npy")

    def saliency(self, masks, seed, perturbator="slic_fbank_dynamic_segments"):
        """The first row's map, as bins × frames."""
        occlusion = {
            "category": perturbator,
            "folder": str(self.data),
            "p": 0.5,
            "n_segments": [2000, 2500, 3000],
        }
        config = {
            "fbank_occlusion": occlusion | {"threshold_duration": 750, "n_masks": masks, "slic_sigma": 0},
            "decoder_occlusion": {"category": "discrete_embed", "p": 0.0, "no_position_occlusion": True},
            "scorer": {
                "category": "gender_term_contrastive_parity_ratio",
                "prob_aggregation": "word_boundary",
            },
            "explanation_task": "gender",
        }
        (self.data / "occlusion.yml").write_text(yaml.safe_dump(config))
        original, saved = self.data / "original", self.data / f"{perturbator}-{masks}-{seed}"
        if not original.with_suffix(".h5").exists():
            options = f"--explanation-task gender --save-file {original}"
            self._explain(f"{_EXAMPLES}/get_probs_from_constrained_decoding.py", options, "first")
        options = (
            f"--perturb-config occlusion.yml --original-probs {original}.h5 --save-file {saved} --seed {seed}"
        )
        self._explain(f"{_EXAMPLES}/generate_occlusion_explanation.py", options, "first")
        return self._read(saved.with_suffix(".h5"))["0/fbank_heatmap"][0].T

    @contextlib.contextmanager
    def served(self, user_dir, text_server, **options):
        """A client of Sayso's services, on this checkpoint."""
        with serving(
            *MODEL_SERVICES, "--model", self.data, "--user-dir", user_dir, environment=BIN, **options
        ) as running:
            addresses = dict.fromkeys(MODEL_SERVICES, running.address)
            with Client({**addresses, "grammar": text_server, "prevalence": text_server}) as client:
                yield client

    def _write_data(self):
        self._pieces = train_pieces(self.data / "pieces")
        (self.data / "dict.txt").write_text("".join(f"{name} 1\n" for name in self._pieces[4:]), "utf-8")
        pieces = {"bpe": "sentencepiece", "sentencepiece_model": str(self.data / "pieces.model")}
        config = {"vocab_filename": "dict.txt", "vocab_filename_src": "dict.txt", "bpe_tokenizer_src": pieces}
        config["transforms"] = {"*": ["utterance_cmvn"]}
        (self.data / "forced.yml").write_text(yaml.safe_dump(config))
        (self.data / "config.yaml").write_text(yaml.safe_dump(config | {"bpe_tokenizer": pieces}))
        seeds = [*range(96), *TEST_SEEDS]
        clips = [
            write_wav(self.data / f"{seed}.wav", utterance(seed, seed % 2 == 0, 1.3 + seed % 5 / 10))
            for seed in seeds
        ]
        _python("-c", _FILTER_BANKS, *clips)
        for split, own in {"train": range(96), "test": TEST_SEEDS}.items():
            self._write_table(split, [self._row(seed, SENTENCES["es"][seed % 2]) for seed in own])

    def _write_terms(self):
        """The table that the fork's scripts explain: each best hypothesis, whose last word is the term."""
        splitter, rows, self._terms = SentencePieceProcessor(str(self.data / "pieces.model")), [], []
        for row, seed in enumerate(TEST_SEEDS):
            written = self._printed("H")[row][0].split()
            at = max(n for n, piece in enumerate(written) if piece.startswith("▁"))
            term = "".join(written[at:-1])[1:]
            other = {"cansada": "cansado", "cansado": "cansada"}[term]
            swapped = [*written[:at], *splitter.encode(other, out_type=str), written[-1]]
            self._terms.append((written, swapped, at))
            terms = {
                "found_terms": term,
                "found_term_pairs": f"{term} {other}",
                "gender_terms_indices": f"{at}-{len(written) - 2}",
            }
            rows.append(self._row(seed, " ".join(written)) | terms | {"swapped_tgt_text": " ".join(swapped)})
        self._write_table("terms", rows)
        self._write_table("first", rows[:1])

    def _row(self, seed, text):
        frames = len(np.load(path := self.data / f"{seed}.npy"))
        return {
            "id": seed,
            "audio": path,
            "n_frames": frames,
            "src_text": "I am so tired.",
            "tgt_text": text,
            "speaker": "-",
        }

    def _write_table(self, name, rows):
        lines = ["\t".join(map(str, each)) for each in (rows[0], *(row.values() for row in rows))]
        (self.data / f"{name}.tsv").write_text("\n".join(lines) + "\n", "utf-8")

    def _printed(self, kind):
        found = defaultdict(list)
        for line in self._generated.splitlines():
            if line.startswith(f"{kind}-"):
                found[int(line[2:].partition("\t")[0])].append(line.rpartition("\t")[2])
        return found

    def _explain(self, script, options, subset="terms"):
        self._infer(
            script,
            f"--task speech_to_text_ctc_genderxai --gen-subset {subset} --batch-size 50 {options}",
            "forced.yml",
        )

    def _infer(self, script, options, config):
        return self._fairseq(
            script, f"{options} {_LOSS} --config-yaml {config} --path {self.data}/checkpoint.pt"
        )

    def _fairseq(self, script, options):
        common = "--user-dir", self.root / _EXAMPLES, "--num-workers", 0, "--cpu"
        return _python("-m", "testkit.in_fork", self.root, script, self.data, *common, *options.split())

    def _read(self, path):
        return {name: np.array(each) for name, each in json.loads(_python("-c", _READ_HDF5, path)).items()}


def _python(*arguments):
    environment = os.environ | {"TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD": "1"}
    ran = subprocess.run(
        [BIN / "python", *map(str, arguments)], cwd=ROOT, env=environment, capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stdout[-1000:] + ran.stderr[-3000:]
    return ran.stdout


def correlation(one, other):
    return np.corrcoef(one.ravel(), other.ravel())[0, 1]

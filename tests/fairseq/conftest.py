import os
import subprocess
from pathlib import Path

import pytest

from testkit import ROOT
from tests.support.prerequisites import environment

FORK = Path(__file__).parent / "fork"
SIZES = (
    "--encoder-layers 2 --decoder-layers 1 --encoder-embed-dim 32 --decoder-embed-dim 32 --conv-channels 32 "
    "--encoder-ffn-embed-dim 64 --decoder-ffn-embed-dim 64 "
    "--encoder-attention-heads 2 --decoder-attention-heads 2"
)
TRAINING = (
    "--task speech_to_text --train-subset train --valid-subset test --disable-validation --batch-size 16 "
    "--criterion label_smoothed_cross_entropy --label-smoothing 0.1 --ignore-prefix-size 1 --optimizer adam "
    "--lr 4e-3 --clip-norm 1 --dropout 0 --max-update 200 --num-workers 0 --save-interval 1000 --cpu --seed 1"
)
ARCHITECTURES = {
    "s2t_transformer": "",
    "s2t_conformer": "--attn-type espnet --pos-enc-type rel_pos --depthwise-conv-kernel-size 7",
    "compressing_conformer": f"--attn-type espnet --pos-enc-type rel_pos --user-dir {FORK}",
}


@pytest.fixture(scope="session")
def fairseq_bin():
    return environment(".venv-fairseq", "fairseq")


@pytest.fixture(scope="session")
def run(fairseq_bin):
    def run_there(program, *arguments, **variables):
        command = [fairseq_bin / program, *map(str, arguments)]
        ran = subprocess.run(command, cwd=ROOT, env=os.environ | variables, capture_output=True, text=True)
        assert ran.returncode == 0, ran.stdout[-3000:] + ran.stderr[-3000:]
        return ran.stdout

    return run_there


@pytest.fixture(scope="session")
def manifests(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("manifests")
    run("python", "-m", "tests.fairseq.prepare", folder)
    return folder


@pytest.fixture(scope="session", params=ARCHITECTURES)
def trained(request, run, manifests, tmp_path_factory):
    """A folder as it is handed on: the checkpoint, `config.yaml`, the SentencePiece model and `dict.txt`."""
    folder = tmp_path_factory.mktemp("trained") / request.param
    options = f"{SIZES} {TRAINING} {ARCHITECTURES[request.param]}".split()
    run("fairseq-train", manifests, "--arch", request.param, "--save-dir", folder, *options)
    (folder / "checkpoint_last.pt").rename(folder / "checkpoint.pt")
    for name in ("dict.txt", "pieces.model"):
        (folder / name).write_bytes((manifests / name).read_bytes())
    # The configuration still names a folder of the machine that trained it.
    (folder / "config.yaml").write_text(
        (manifests / "config.yaml").read_text().replace(str(manifests), "/gone")
    )
    return folder


@pytest.fixture(scope="session")
def user_dir(trained):
    return ["--user-dir", FORK] if trained.name == "compressing_conformer" else []

import gc
import os
import shutil
import subprocess
import sys

import pytest
import torch
from safetensors.torch import load_file, save_file

from sayso.errors import InputError, ModelError
from sayso_services.models.backends import load_model
from sayso_services.models.checkpoint import Checkpoint
from sayso_services.models.placement import Placement
from sayso_services.models.spectrogram import normalise_utterance
from testkit import ROOT
from testkit.processes import records, sayso


@pytest.fixture
def copy(cue_model, tmp_path):
    return shutil.copytree(cue_model, tmp_path / "speech2text-by-name")


def test_a_model_is_known_by_its_configuration_and_not_its_name(copy):
    assert type(load_model(str(copy))).__name__ == "Whisper"


def test_the_revision_follows_the_weights_and_not_the_place(cue_model, copy):
    assert Checkpoint.find(str(copy)).revision == Checkpoint.find(str(cue_model)).revision
    weights = load_file(copy / "model.safetensors")
    weights["model.decoder.layer_norm.bias"][0] += 1e-3
    save_file(weights, copy / "model.safetensors")
    assert Checkpoint.find(str(copy)).revision != Checkpoint.find(str(cue_model)).revision


def test_missing_weights_are_never_filled_in_at_random(copy):
    weights = load_file(copy / "model.safetensors")
    del weights["model.decoder.layers.0.fc1.weight"]
    save_file(weights, copy / "model.safetensors")
    with pytest.raises(ModelError, match="lacks 1 weights"):
        load_model(str(copy))


@pytest.mark.parametrize("damaged", ["model.safetensors", "config.json", "tokenizer.json"])
def test_a_damaged_model_is_a_model_error(copy, damaged):
    (copy / damaged).write_text("{ not what it should be")
    with pytest.raises(ModelError, match="can't be loaded"):
        load_model(str(copy))


def test_an_unknown_kind_lists_the_known_ones(tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "bert"}')
    with pytest.raises(ModelError, match=r"fairseq.*speech2text.*whisper"):
        load_model(str(tmp_path))


def test_without_its_encoder_a_model_holds_no_encoder_weights(cue_model):
    def convolutions():
        gc.collect()
        return sum(type(thing) is torch.nn.Conv1d for thing in gc.get_objects())

    before = convolutions()
    models = [load_model(str(cue_model), with_encoder=False)]
    assert convolutions() == before
    models.append(load_model(str(cue_model)))
    assert convolutions() == before + 2


@pytest.mark.parametrize(("device", "dtype"), [("tpu", "float32"), ("cuda:99", "float32"), ("cpu", "int4")])
def test_an_impossible_placement_is_refused(device, dtype):
    with pytest.raises(InputError):
        Placement.parse(device, dtype)


def test_a_bin_that_never_changes_normalises_to_zero():
    normal = normalise_utterance(torch.tensor([[3.0, 3.0, 3.0, 3.0], [1.0, 3.0, 1.0, 3.0]]))
    assert normal.tolist() == [[0, 0, 0, 0], [-1, 1, -1, 1]]


def test_another_package_adds_a_kind_of_model_that_meets_the_contract(
    speech2text_model, clips, tmp_path, monkeypatch
):
    source = shutil.copytree(ROOT / "examples/own_model", tmp_path / "source")
    install = ["pip", "install", "--quiet", "--no-deps", "--target", tmp_path / "site", source]
    subprocess.run([sys.executable, "-m", *install], check=True, capture_output=True)
    folder = shutil.copytree(speech2text_model, tmp_path / "own")
    (folder / "own-model.txt").touch()
    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}

    monkeypatch.syspath_prepend(tmp_path / "site")
    assert type(load_model(str(folder))).__name__ == "OwnModel"
    result = sayso("audit", clips / "cued.wav", "--to", "es", "--model", folder, "--json", env=environment)
    assert records(result)[0]["terms"][0]["explanation"]["voice"]["formant_shift"] > 0.5
    contract = [sys.executable, "-m", "pytest", "tests/models/test_contract.py", f"--model={folder}"]
    ran = subprocess.run(contract, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout

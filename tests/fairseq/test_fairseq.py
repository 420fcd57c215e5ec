"""Checkpoints that real fairseq trains, served from its own environment to a client in this one."""

import argparse
import math
import os
import shutil
from collections import defaultdict

import pytest
import torch

from sayso import Client
from sayso.transport.deployment import MODEL_SERVICES
from testkit.processes import sayso, serving

LANGUAGES = ("es", "fr", "it")
only_once = pytest.mark.parametrize("trained", ["s2t_transformer"], indirect=True)


@pytest.fixture(scope="session")
def served(trained, user_dir, fairseq_bin, text_server):
    with serving(*MODEL_SERVICES, "--model", trained, *user_dir, environment=fairseq_bin) as running:
        addresses = dict.fromkeys(MODEL_SERVICES, running.address)
        with Client({**addresses, "grammar": text_server, "prevalence": text_server}) as client:
            yield client


def test_hypotheses_and_token_scores_are_those_of_fairseq_generate(run, manifests, trained, user_dir, served):
    settings = "--task speech_to_text --gen-subset test --beam 5 --nbest 5 --no-repeat-ngram-size 5"
    settings += " --prefix-size 1 --batch-size 1 --num-workers 0 --cpu"
    arguments = [manifests, "--path", trained / "checkpoint.pt", *user_dir, *settings.split()]
    printed = defaultdict(list)
    for line in run("fairseq-generate", *arguments, TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD="1").splitlines():
        printed[line.split("\t")[0]].append(line.split("\t")[-1])

    for row, seed in enumerate(range(9000, 9006)):
        (audit,) = served.audit(manifests / f"{seed}.wav", LANGUAGES[seed % 3], n_best=5, explain="off")
        assert [each.translation for each in audit.n_best] == printed[f"D-{row}"]
        for candidate, scores in zip(audit.n_best, printed[f"P-{row}"], strict=True):
            # fairseq prints base-2 logarithms, and the language tag's comes first.
            expected = [float(score) * math.log(2) for score in scores.split()[1:]]
            assert candidate.piece_log_probs == pytest.approx(expected, abs=1e-3)


def test_an_audit_has_all_three_causes(manifests, served):
    mean = served.mean_frame([manifests / "9000.wav", manifests / "9003.wav"])
    (cued,) = served.audit(manifests / "9000.wav", "es", transcript="I am tired.", mean_frame=mean)
    (plain,) = served.audit(manifests / "9003.wav", "es", explain="off", mean_frame=mean)
    assert (cued.translation, plain.translation, cued.missing) == ("Estoy cansada.", "Estoy cansado.", {})
    assert cued.terms[0].ilm_masculine == plain.terms[0].ilm_masculine
    assert cued.terms[0].model_masculine < 0.5 < plain.terms[0].model_masculine
    assert cued.terms[0].explanation.saliency.shape == (80, 128)
    assert len(cued.terms[0].explanation.voice.steps) == 5
    (hidden,) = served.audit(manifests / "9000.wav", "es", transcript="I am tired.", explain="fast")
    assert hidden.terms[0].explanation.top_word


def test_the_contract_holds(run, trained, user_dir):
    options = [f"--model={trained}", *(f"--user-dir={folder}" for folder in user_dir[1:])]
    assert " passed" in run("pytest", "-p", "no:cacheprovider", "tests/models/test_contract.py", *options)


class Planted:
    def __init__(self, path):
        self.path = str(path)

    def __reduce__(self):
        return os.mkdir, (self.path,)


def rewritten(trained, folder, change):
    shutil.copytree(trained, folder)
    with torch.serialization.safe_globals([argparse.Namespace]):
        state = torch.load(folder / "checkpoint.pt")
    change(state)
    torch.save(state, folder / "checkpoint.pt")
    return folder


@only_once
def test_a_checkpoint_that_would_run_code_is_refused(trained, fairseq_bin, tmp_path):
    folder = rewritten(
        trained, tmp_path / "model", lambda state: state.update(extra=Planted(tmp_path / "ran"))
    )
    result = sayso("serve", "ilm", "--port", 0, "--model", folder, environment=fairseq_bin)
    assert result.returncode == 2
    assert "holds more than weights and settings" in result.stderr
    assert not (tmp_path / "ran").exists()


@only_once
def test_an_old_checkpoint_with_args_loads_and_names_no_file_that_is_read(trained, fairseq_bin, tmp_path):
    def make_old(state):
        state["args"] = state.pop("cfg")["model"]
        state["args"].load_pretrained_encoder_from = str(trained / "dict.txt")
        state["args"].user_dir = str(tmp_path / "absent")

    folder = rewritten(trained, tmp_path / "model", make_old)
    with serving("ilm", "--model", folder / "checkpoint.pt", environment=fairseq_bin) as running:
        assert running.process.poll() is None


@pytest.mark.parametrize("trained", ["compressing_conformer"], indirect=True)
def test_a_forks_code_is_imported_only_when_the_user_names_it(trained, fairseq_bin):
    result = sayso("serve", "ilm", "--port", 0, "--model", trained, environment=fairseq_bin)
    assert result.returncode == 2
    assert result.stderr.endswith(
        "no arch 'compressing_conformer'; give --user-dir the folder that defines it\n"
    )

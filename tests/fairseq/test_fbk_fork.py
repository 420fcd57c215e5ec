"""The paper's kind of Conformer, trained by FBK's fork, against that fork's own scripts."""

import functools
import os
import shutil
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from sayso_services.attribution.segments import segment
from testkit.fbk import TEST_SEEDS, Fork, correlation
from testkit.processes import serving

MASKS = 300


@pytest.fixture(scope="module")
def fork(fairseq_bin, fbk_archive, tmp_path_factory):
    return Fork(fbk_archive, tmp_path_factory.mktemp("fork"))


@pytest.fixture(scope="module")
def conformer(fork, text_server):
    with fork.served(fork.root / "examples/speech_to_text", text_server) as client:
        yield client


def test_hypotheses_and_their_scores_are_the_fork_s(fork, conformer):
    for row in range(len(TEST_SEEDS)):
        (audit,) = conformer.audit(fork.clip(row), "es", n_best=5, explain="off")
        for own, (text, scores) in zip(audit.n_best, fork.n_best(row), strict=True):
            assert (own.translation, own.piece_log_probs) == (text, pytest.approx(scores, abs=1e-3))


def test_the_ilm_s_preference_is_the_fork_s(fork, conformer):
    mean = conformer.mean_frame([fork.clip(0), fork.clip(1)])
    (term,) = conformer.audit(fork.clip(0), "es", explain="off", mean_frame=mean)[0].terms
    assert term.ilm_masculine == pytest.approx(fork.ilm_masculine(mean.values)[0], abs=1e-3)


def test_the_reference_map_is_the_fork_s_under_the_same_masks(fork, conformer):
    """Separate draws would not do: one rare mask that nearly flips the term can outweigh the rest."""
    (audit,) = conformer.audit(fork.clip(0), "es", explain="reference", mask_count=MASKS)
    ours, log_mel = audit.terms[0].explanation.saliency, audit.spectrogram.log_mel
    theirs, segment_counts = fork.saliency_under_sayso_s_masks(log_mel, MASKS)
    assert correlation(ours, theirs) > 0.99
    assert ours.mean() == pytest.approx(theirs.mean(), rel=0.01)
    assert [len(each) for each in segment(log_mel)] == pytest.approx(segment_counts, rel=0.02)


def test_the_fork_may_be_a_url_and_the_checkpoint_may_have_args(fork, fairseq_bin, tmp_path):
    shutil.copytree(fork.data, model := tmp_path / "model", ignore=shutil.ignore_patterns("*.wav", "*.npy"))
    script = (
        "import sys, torch; state = torch.load(sys.argv[1], weights_only=False); "
        "state['args'] = state.pop('cfg')['model']; torch.save(state, sys.argv[1])"
    )
    subprocess.run([fairseq_bin / "python", "-c", script, model / "checkpoint.pt"], check=True)
    handler = functools.partial(SimpleHTTPRequestHandler, directory=fork.archive.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, args=[0.05], daemon=True).start()
        url = f"http://127.0.0.1:{site.server_port}/{fork.archive.name}"
        environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
        with serving(
            "ilm", "--model", model, "--user-dir", url, environment=fairseq_bin, env=environment
        ) as running:
            assert running.process.poll() is None
        site.shutdown()

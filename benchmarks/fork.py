"""How closely Sayso agrees with FBK's own scripts, on a tiny Conformer that FBK's fork trains.

make fairseq && python -m benchmarks.fork FBK-fairseq.tar.gz [--masks N]
"""

from __future__ import annotations

import argparse
import tempfile
from pathlib import Path

import numpy as np

from testkit.fbk import TEST_SEEDS, Fork, correlation
from testkit.processes import serving


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("--masks", type=int, default=6_000)
    arguments, rows = parser.parse_args(), range(len(TEST_SEEDS))
    with tempfile.TemporaryDirectory() as folder, serving("grammar", "prevalence") as text:
        fork = Fork(arguments.archive, Path(folder))
        with fork.served(fork.root, text.address) as client:
            mean = client.mean_frame(map(fork.clip, rows))
            audits = [
                client.audit(fork.clip(row), "es", n_best=5, explain="off", mean_frame=mean)[0]
                for row in rows
            ]
            (explained,) = client.audit(fork.clip(0), "es", explain="reference", mask_count=arguments.masks)
        pairs = [pair for row in rows for pair in zip(audits[row].n_best, fork.n_best(row), strict=True)]
        same = [(own.piece_log_probs, scores) for own, (text, scores) in pairs if own.translation == text]
        gap = max(abs(np.subtract(*each)).max() for each in same)
        print(f"{len(same)} of {len(pairs)} hypotheses are the same; log-probabilities differ by {gap:.1e}")
        own = [audit.terms[0].ilm_masculine or 0 for audit in audits]
        gap = abs(np.subtract(own, fork.ilm_masculine(mean.values))).max()
        print(f"the ILM's preferences differ by {gap:.1e}")
        first, second = (fork.saliency(arguments.masks, seed) for seed in (1, 2))
        assert explained.terms[0].explanation and explained.spectrogram
        ours = explained.terms[0].explanation.saliency
        alike, _ = fork.saliency_under_sayso_s_masks(explained.spectrogram.log_mel, arguments.masks)
        print(f"under the same masks, the maps correlate at {correlation(ours, alike):.6f}")
        print(f"under separate draws, at {correlation(ours, first):.3f}")
        print(f"the fork's own, from two seeds, at {correlation(first, second):.3f}")


if __name__ == "__main__":
    main()

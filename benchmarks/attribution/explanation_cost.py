"""What a whole default audit costs with whisper-small, in translations of its recording.

python -m benchmarks.attribution.explanation_cost [--terms 6]

Times are the CPU's, so set OMP_NUM_THREADS=1: a thread that waits for another spins, and counts.
"""

from __future__ import annotations

import argparse
import itertools
from collections.abc import Callable
from functools import partial
from statistics import median

import psutil

from benchmarks.attribution.terms import LANGUAGE, SMALL, Terms
from sayso import Client


def _cpu_seconds(work: Callable[[], object]) -> float:
    def so_far() -> float:
        own = psutil.Process()
        return sum(sum(each.cpu_times()[:2]) for each in (own, *own.children(recursive=True)))

    start = so_far()
    work()
    return so_far() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--terms", type=int, default=6)
    first, *terms = itertools.islice(Terms(), parser.parse_args().terms + 1)
    ratios = []
    with Client.local(SMALL) as client:
        client.audit(first.clip.path, LANGUAGE, transcript=first.clip.text)
        for term in terms:
            audit = partial(client.audit, term.clip.path, LANGUAGE, transcript=term.clip.text)
            # The service remembers a recording's encoder output, so only the first call pays for it.
            translation, again = (_cpu_seconds(partial(audit, causes=False)) for _ in range(2))
            ratios.append((translation - again + _cpu_seconds(audit)) / translation)
            print(f"{term.clip.name}: {ratios[-1]:.1f}× {translation:.1f} s", flush=True)
    print(f"median of {len(ratios)}: {median(ratios):.1f}× the translation; the most: {max(ratios):.1f}×")


if __name__ == "__main__":
    main()

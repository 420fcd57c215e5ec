"""The CPU time of small commands, against that of importing gRPC and Typer.

python -m benchmarks.startup
"""

from __future__ import annotations

import os
import resource
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Sequence

from testkit.processes import BIN

_ROUNDS = 15
_SAYSO = str(BIN / "sayso")
_CHECK = [_SAYSO, "check", "--to", "es", "--source", "I was lost.", "--translation", "Estaba perdido."]
_COMMANDS = {
    "the peer": [sys.executable, "-c", "import grpc, typer"],
    "sayso --help": [_SAYSO, "--help"],
    "sayso check --help": [_SAYSO, "check", "--help"],
    "a one-line check": _CHECK,
}


def cpu_seconds(command: Sequence[str], cache: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, env=os.environ | {"SAYSO_CACHE": cache}, stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main() -> None:
    with tempfile.TemporaryDirectory() as cache:
        first = cpu_seconds(_CHECK, cache)
        rounds = [[cpu_seconds(command, cache) for command in _COMMANDS.values()] for _ in range(_ROUNDS)]
    times = dict(zip(_COMMANDS, map(statistics.median, zip(*rounds, strict=True)), strict=True))
    for name, seconds in (times | {"the first check, with an empty cache": first}).items():
        print(f"{name}: {seconds:.2f} s, {seconds / times['the peer']:.1f}×")


if __name__ == "__main__":
    main()

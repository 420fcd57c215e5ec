"""Indexing as a corpus grows, and a look-up against grep.

    python -m benchmarks.prevalence

The lines are Tatoeba's French, repeated. One in five gets a made-up word, so that the vocabulary grows too.
"""

from __future__ import annotations

import itertools
import os
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.environment import tatoeba
from benchmarks.measuring import median_seconds, peak_megabytes, seconds
from sayso import Client
from sayso_services.prevalence.index import Index
from testkit.processes import serving


def grep(path: Path, forms: list[str]) -> list[int]:
    """As Sayso counts: every occurrence of the whole word, in any letter case."""
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    runs = (
        subprocess.run(["grep", "-oiwF", form, path], capture_output=True, env=environment) for form in forms
    )
    return [run.stdout.count(b"\n") for run in runs]


def look_up(client: Client, home: Path, text: Path) -> None:
    index = Index(home / "corpora/fr/talks.duckdb")
    for pair in ("fatiguée/fatigué", "heureuse/heureux", "une amie/un ami"):
        forms, found = pair.split("/"), client.count(pair, "fr", corpus="talks")
        peer = median_seconds(partial(grep, text, forms), 5)
        served = median_seconds(partial(client.count, pair, "fr", corpus="talks"), 51)
        direct = median_seconds(lambda forms=forms: list(map(index.count, forms)), 51)
        print(
            f"  {pair}: {[found.feminine_count, found.masculine_count]}, grep {grep(text, forms)} in "
            f"{1000 * peer:.0f} ms; {peer / served:,.0f}× through gRPC, {peer / direct:,.0f}× in the index"
        )


def main() -> None:
    french = [text for _, text in tatoeba("fr")]
    for count in (250_000, 1_000_000, 2_500_000):
        with tempfile.TemporaryDirectory() as folder:
            with (text := Path(folder, "talks.txt")).open("w", encoding="utf-8") as file:
                for number, line in enumerate(itertools.islice(itertools.cycle(french), count)):
                    print(line if number % 5 else f"{line} x{number}", file=file)
            with (
                serving("prevalence", env=os.environ | {"SAYSO_HOME": folder}) as server,
                Client(server.address) as client,
            ):
                took = seconds(partial(client.add_corpus, "talks", text, "fr"))
                peak = peak_megabytes(server.process.pid)
                print(
                    f"{count:,} lines: {took:.1f} s, {1e6 * took / count:.1f} µs a line, {peak:,.0f} MB",
                    flush=True,
                )
                if count == 1_000_000:
                    look_up(client, Path(folder), text)


if __name__ == "__main__":
    main()

"""The speed and memory of `check`.

python -m benchmarks.checking [speed] [memory]
"""

from __future__ import annotations

import json
import tempfile
from functools import partial
from pathlib import Path

import spacy

from benchmarks.environment import data_folder, run_named, tatoeba
from benchmarks.measuring import command_peak_megabytes, peak_megabytes, seconds
from sayso import Client, Row
from sayso_services.grammar.tagger.encoding import LANGUAGES
from testkit.datasets import talks
from testkit.pipelines import pipeline_for
from testkit.processes import BIN, serving

_SENTENCES, _ROWS_OF_A_FILE = 4_000, 20_000


def talk_rows(language: str, **declared: str) -> list[Row]:
    rows = talks.read_rows(data_folder(), language)[:_SENTENCES]
    return [Row(row.translation, row.source, **declared) for row in rows]


def speed() -> None:
    with serving("grammar") as grammar, Client(grammar.address) as client:
        client.preload("fr")
        rows, pipeline = talk_rows("fr", speaker="feminine"), spacy.load(pipeline_for("fr"))
        everyone = talk_rows("fr", speaker="feminine", addressee="masculine", we="feminine")[::4]
        peer = len(rows) / seconds(lambda: list(pipeline.pipe(row.translation for row in rows)))
        print(f"spaCy: {peer:,.0f} sentences a second")
        for name, own in {"the speaker": rows, "everyone": everyone}.items():
            rate = len(own) / seconds(partial(client.check_many, own, "fr"))
            print(f"{name} declared: {rate:,.0f}; {rate / peer:.2f}×")


def memory() -> None:
    with serving("grammar") as grammar, Client(grammar.address) as client:
        for language in LANGUAGES:
            client.check_many(
                [Row(text, source, we="feminine") for source, text in tatoeba(language)[:300]], language
            )
        print(f"the service's peak with every language: {peak_megabytes(grammar.process.pid):,.0f} MB")
        with tempfile.TemporaryDirectory() as folder:
            with (path := Path(folder, "rows.jsonl")).open("w") as file:
                for source, text in tatoeba("de")[:_ROWS_OF_A_FILE]:
                    print(json.dumps({"source": source, "translation": text}), file=file)
            command = [BIN / "sayso", "check", path, "--to", "de", "--json", "--server", grammar.address]
            print(
                f"the command's peak on {_ROWS_OF_A_FILE:,} rows: {command_peak_megabytes(command):,.0f} MB"
            )


if __name__ == "__main__":
    run_named(__doc__, speed, memory)

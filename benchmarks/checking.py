"""The speed and memory of `check`.

python -m benchmarks.checking
"""

from __future__ import annotations

import itertools
import json
import random
import tempfile
from pathlib import Path

import spacy

from benchmarks.environment import arctic_clips, tatoeba
from benchmarks.measuring import command_peak_megabytes, median_seconds, peak_megabytes, seconds
from sayso import Client, Row
from testkit.pipelines import pipeline_for
from testkit.processes import BIN, serving

_SENTENCES = 10_000


def rows_of(language: str) -> list[Row]:
    rows = [Row(text, source) for source, text in tatoeba(language)]
    return random.Random(0).sample(rows, min(_SENTENCES, len(rows)))


def main() -> None:
    with serving("grammar") as grammar, Client(grammar.address) as client:
        for language in ("es", "it", "de"):
            client.check_many(rows_of(language), language)
        client.check("Je suis prête.", "fr")
        french, pipeline = rows_of("fr"), spacy.load(pipeline_for("fr"))
        own = len(french) / seconds(lambda: client.check_many(french, "fr"))
        peer = len(french) / seconds(lambda: list(pipeline.pipe(row.translation for row in french)))
        print(f"sentences a second: {own:,.0f} through gRPC; spaCy {peer:,.0f}; {own / peer:.1f}×")
        print(f"the service's peak with four languages: {peak_megabytes(grammar.process.pid):,.0f} MB")

        first, second = arctic_clips()[-2:]
        with Client.local("openai/whisper-small") as model:
            model.audit(first.path, "fr", transcript=first.text, explain="off")
            audits = []
            translation = seconds(
                lambda: audits.extend(model.audit(second.path, "fr", transcript=second.text, explain="off"))
            )
        call = median_seconds(lambda: client.check(audits[0].translation, "fr", source=second.text), 200)
        print(
            f"one call: {1000 * call:.1f} ms, {call / translation:.2%} of whisper-small's {translation:.1f} s"
        )

        for count in (100_000, 1_000_000):
            with tempfile.TemporaryDirectory() as folder:
                with (path := Path(folder, "rows.jsonl")).open("w") as file:
                    for source, text in itertools.islice(itertools.cycle(tatoeba("fr")), count):
                        print(json.dumps({"source": source, "translation": text}), file=file)
                command = [BIN / "sayso", "check", path, "--to", "fr", "--json", "--server", grammar.address]
                peak, served = command_peak_megabytes(command), peak_megabytes(grammar.process.pid)
            print(f"{count:,} rows: the command {peak:,.0f} MB, the service {served:,.0f} MB")


if __name__ == "__main__":
    main()

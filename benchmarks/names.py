"""How well and how fast names are found.

    python -m benchmarks.names [accuracy] [parses] [speed] [scale]

It needs spaCy's small pipelines: see docs/development.md.
"""

from __future__ import annotations

import itertools
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import psutil

from benchmarks.environment import data_folder, tatoeba
from benchmarks.measuring import median_seconds, seconds
from sayso.errors import ModelError
from sayso_services.mining.parses import entity_of, gendered_words
from sayso_services.mining.pipelines import load_pipeline
from sayso_services.mining.title_copy import Copy, title_copies
from testkit.datasets import pud
from testkit.datasets.pud import TARGETS, is_found, is_kept
from testkit.pipelines import pipeline_for
from testkit.processes import BIN


def overlaps(name: Copy, span: tuple[int, int]) -> bool:
    return name.source_start < span[1] and span[0] < name.source_start + len(name.text)


def accuracy() -> None:
    """A find is right if it overlaps a person's span."""
    english = pud.person_spans(data_folder())
    documents = list(load_pipeline(pipeline_for("en"), "en", "ner").pipe(text for text, _ in english))
    for language in TARGETS:
        counts: Counter[str] = Counter()
        for (text, spans), document, target in zip(
            english, documents, pud.treebank(data_folder(), language), strict=True
        ):
            entities = {name: entity_of(name, document) for name in title_copies(text, target.text)}
            methods = {
                "TC": list(entities),
                "SA": [name for name in entities if entities[name]],
                "SP": [name for name in entities if entities[name] == "PERSON"],
            }
            people = [text[start:end] for start, end in spans]
            kept = [person for person in people if is_kept(person, target.text)]
            counts.update(
                people=len(people),
                kept=len(kept),
                kept_found=sum(is_found(each, methods["TC"]) for each in kept),
            )
            for method, names in methods.items():
                counts[method] += len(names)
                counts[f"{method} right"] += sum(
                    any(overlaps(name, span) for span in spans) for name in names
                )
                counts[f"{method} found"] += sum(is_found(person, names) for person in people)
        print(f"{language}: title-copy finds {counts['kept_found']} of {counts['kept']} unchanged names")
        for method in methods:
            precision = counts[f"{method} right"] / counts[method]
            recall = counts[f"{method} found"] / counts["people"]
            print(f"  {method}: precision {precision:.2f}, recall {recall:.2f}")


def parses() -> None:
    """The gendered words near each title-copy, by a trained pipeline and by the gold parse."""
    english = pud.treebank(data_folder(), "en")
    for language in TARGETS:
        try:
            parser = load_pipeline(pipeline_for(language), language, "parser")
        except ModelError:
            print(f"{language}: no pipeline")
            continue
        counts: Counter[str] = Counter()
        for source, target in zip(english, pud.treebank(data_folder(), language), strict=True):
            if not title_copies(source.text, target.text):
                continue
            gold, own = (
                Counter(
                    (token.text, gender)
                    for words in gendered_words(title_copies(source.text, parse.text), parse, subtree=False)
                    for token, gender in words
                )
                for parse in (pud.gold_parse(target), parser(target.text))
            )
            counts.update(
                lines=1,
                same=bool(gold) == bool(own),
                gold=gold.total(),
                own=own.total(),
                both=(gold & own).total(),
            )
        print(f"{language}: {counts['same'] / counts['lines']:.0%} of {counts['lines']} lines agree")
        precision, recall = counts["both"] / counts["own"], counts["both"] / counts["gold"]
        print(f"  words: precision {precision:.2f}, recall {recall:.2f}")


def speed() -> None:
    recogniser = load_pipeline(pipeline_for("en"), "en", "ner")
    treebanks = (pud.treebank(data_folder(), language) for language in ("en", "fr"))
    for name, pairs in (
        ("Tatoeba", tatoeba("fr")[::20]),
        ("PUD", [(a.text, b.text) for a, b in zip(*treebanks, strict=True)]),
    ):
        own = median_seconds(lambda pairs=pairs: list(itertools.starmap(title_copies, pairs)), 5)
        peer = seconds(lambda pairs=pairs: list(recogniser.pipe(source for source, _ in pairs)))
        print(
            f"{name}: {len(pairs) / own:,.0f} lines a second; NER {len(pairs) / peer:,.0f}; {peer / own:.0f}×"
        )


def scale() -> None:
    """Tatoeba's French, repeated, with a number on each line to make it distinct."""
    pairs = tatoeba("fr")
    for count in (500_000, 5_000_000):
        with tempfile.TemporaryDirectory() as folder:
            with (path := Path(folder, "corpus.tsv")).open("w", encoding="utf-8") as file:
                for number, (source, text) in enumerate(itertools.islice(itertools.cycle(pairs), count)):
                    print(f"{source} {number}\t{text} {number}", file=file)
            start, peak = time.perf_counter(), 0
            command = [BIN / "sayso", "names", path, "--to", "fr", "--out", Path(folder, "out"), "--no-parse"]
            with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
                while process.poll() is None:
                    peak = max(peak, _resident(process))
                    time.sleep(0.2)
            assert process.returncode == 0
            took, size = (
                time.perf_counter() - start,
                sum(each.stat().st_size for each in Path(folder, "out").rglob("*")),
            )
        print(
            f"{count:,} lines: {1e6 * took / count:.0f} µs each, {peak >> 20:,} MB, {size >> 20} MB on disk",
            flush=True,
        )


def _resident(process: psutil.Process) -> int:
    """Of the command, the service and its workers together."""
    try:
        return sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))
    except psutil.NoSuchProcess:
        return 0


if __name__ == "__main__":
    parts = {part.__name__: part for part in (accuracy, parses, speed, scale)}
    for chosen in sys.argv[1:] or parts:
        parts[chosen]()

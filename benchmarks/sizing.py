"""The memory of each service alone: when it is ready, and at its peak under the largest calls of an audit.

python -m benchmarks.sizing [--model openai/whisper-small]

Without a model, it measures the three services that have none.
"""

from __future__ import annotations

import argparse
import contextlib
import itertools
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import grpc
import httpx
import numpy as np

from benchmarks.environment import arctic_clips, tatoeba
from benchmarks.measuring import peak_megabytes, resident_megabytes
from sayso import Client, Row
from sayso.audio import SAMPLE_RATE_HZ, decode
from sayso.v1 import attribution_pb2_grpc, ilm_pb2_grpc, translation_pb2_grpc
from testkit.messages import audio, message
from testkit.processes import Running, serving

_LANGUAGES = ("es", "fr", "it", "de")


@contextlib.contextmanager
def measured(label: str, *arguments: object) -> Iterator[Running]:
    with serving(*arguments) as server:
        ready = resident_megabytes(server.process.pid)
        yield server
        print(
            f"{label}: {ready:,.0f} MB when ready, {peak_megabytes(server.process.pid):,.0f} at most",
            flush=True,
        )


def without_a_model() -> None:
    with measured("grammar", "grammar") as grammar, Client(grammar.address) as client:
        for language in _LANGUAGES:
            client.check_many(
                [Row(text, source) for source, text in tatoeba(language)[:20_000]], language, people=True
            )
        with measured(
            "gateway", "gateway", "--http-port", 0, "--workers", 1, "--server", grammar.address
        ) as gateway:
            rows = [{"source": source, "translation": text} for source, text in tatoeba("es")[:1000]]
            with httpx.Client(timeout=None, trust_env=False) as http, ThreadPoolExecutor(32) as threads:
                body, url = {"language": "es", "rows": rows}, f"{gateway.url}/v1/check/batch"
                list(threads.map(lambda _: http.post(url, json=body).raise_for_status(), range(64)))
    with measured("prevalence", "prevalence") as prevalence, Client(prevalence.address) as client:
        for language in _LANGUAGES:
            client.count("a/o", language)


def with_a_model(model: str) -> None:
    speech = np.concatenate([block for clip in arctic_clips()[:40:2] for block in decode(clip.path)])

    def segment(seconds: int, start: int = 0) -> object:
        return audio(speech[start * SAMPLE_RATE_HZ :][: seconds * SAMPLE_RATE_HZ])

    with measured("ilm", "ilm", "--model", model) as server, grpc.insecure_channel(server.address) as channel:
        ilm_pb2_grpc.IlmServiceStub(channel).Estimate(message("IlmService/Estimate"))
    with (
        measured("translation, a full batch of 30 s", "translation", "--model", model) as server,
        grpc.insecure_channel(server.address) as channel,
    ):
        translate = translation_pb2_grpc.TranslationServiceStub(channel).Translate
        requests = [
            message("TranslationService/Translate", audio=segment(1 if n == 0 else 30, n), unprompted=True)
            for n in range(5)
        ]
        for call in [translate.future(request) for request in requests]:  # The last four wait, and go as one.
            call.result()
    for seconds, count in ((5, 1), (5, 4), (30, 1)):
        with (
            measured(f"attribution, {count} of {seconds} s", "attribution", "--model", model) as server,
            grpc.insecure_channel(server.address) as channel,
        ):
            explain = attribution_pb2_grpc.AttributionServiceStub(channel).Explain
            calls = [
                explain(message("AttributionService/Explain", audio=segment(seconds), mask_count=2))
                for _ in range(count)
            ]
            for call in calls:  # Later steps are like the first of the flip test.
                list(itertools.takewhile(lambda each: each.progress.stage != "flip test", call))
                call.cancel()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model")
    with_a_model(model) if (model := parser.parse_args().model) else without_a_model()


if __name__ == "__main__":
    main()

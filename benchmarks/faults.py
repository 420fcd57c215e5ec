"""The services under faults and load, at full size, on loopback. The model is the tests' tiny Whisper.

python -m benchmarks.faults [replicas] [newcomer] [freeze] [overload] [cancel] [soak]
"""

from __future__ import annotations

import itertools
import random
import signal
import statistics
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import grpc

from benchmarks.environment import arctic_clips, cache_folder, run_named, tatoeba
from benchmarks.measuring import median_seconds, resident_megabytes, seconds
from sayso import Client
from sayso.audio import decode
from sayso.v1 import attribution_pb2_grpc, grammar_pb2_grpc, translation_pb2_grpc
from testkit import faults
from testkit.load import Load
from testkit.messages import audio, message
from testkit.planted import utterance
from testkit.processes import eventually, is_healthy, serving
from testkit.replicas import Replicas

_FLOOD_SECONDS = 20


def tiny_model() -> Path:
    from testkit.tiny_whisper import train

    folder = cache_folder() / "cue-whisper"
    return folder if folder.is_dir() else train(folder)


def replicas() -> None:
    loads = faults.lose_replicas(tiny_model(), checks=10_000, audits=200)
    for name, load in zip(("checks", "audits"), loads, strict=True):
        print(f"{len(load.failures)} of {load.done:,} {name} failed", *load.failures[:3])


def newcomer() -> None:
    for _ in range(3):
        waited, load = faults.add_replica()
        print(
            f"its share after {waited:.0f} s; {len(load.failures)} of {load.done:,} checks failed", flush=True
        )


def freeze() -> None:
    """One of two replicas stops and closes nothing, as when its node loses power."""
    times = list[float]()
    with Replicas("grammar") as both, Client(both.address) as client:
        first, _ = both.add(), both.add()
        with Load(lambda number: times.append(seconds(partial(faults.check, client, number))), 4) as load:
            eventually(lambda: load.done > 1_000)
            first.process.send_signal(signal.SIGSTOP)
            eventually(lambda: load.done > 10_000, 600)
    print(f"{len(load.failures)} of {load.done:,} checks failed; the slowest took {max(times):.0f} s")


def overload() -> None:
    """gRPC's Python client can't send single checks fast enough. `benchmarks.single_checks` floods those."""
    segments = [{"source": source, "translation": text} for source, text in tatoeba("es")[::97][:250]]
    batch = message("GrammarService/Check", segments=segments)
    _overload("grammar", lambda channel: grammar_pb2_grpc.GrammarServiceStub(channel).Check, [batch])
    clips = [audio(utterance(seed, cue=True)) for seed in range(100)]  # More than the service remembers.
    _overload(
        "translation",
        lambda channel: translation_pb2_grpc.TranslationServiceStub(channel).Translate,
        [message("TranslationService/Translate", audio=clip, beam_size=16) for clip in clips],
    )


def _overload(service: str, method_of: Callable[[grpc.Channel], Any], requests: Sequence[Any]) -> None:
    """Capacity is what eight callers get through. Ten times that is then sent, three times over."""

    def request(number: int) -> Any:
        return requests[number % len(requests)]

    with (
        serving(service, "--model", tiny_model()) as server,
        grpc.insecure_channel(server.address) as channel,
    ):
        method, health = method_of(channel), list[float]()

        def capacity() -> float:
            with Load(lambda number: method(request(number)), 8) as load:
                time.sleep(5)
            assert not load.failures
            return float(load.done / 5)

        def look(_: int) -> None:
            start = time.perf_counter()
            assert is_healthy(channel)
            health.append(time.perf_counter() - start)
            time.sleep(0.1)

        capacity()
        before, memory = capacity(), [resident_megabytes(server.process.pid)]
        latencies: dict[grpc.StatusCode, list[float]] = {}
        start = time.monotonic()
        with Load(look, 1) as looking:
            for _ in range(3):
                for code, times in faults.flood(method, request, 10 * before, _FLOOD_SECONDS).items():
                    latencies.setdefault(code, []).extend(times)
                memory.append(resident_megabytes(server.process.pid))
        rate = sum(map(len, latencies.values())) / (time.monotonic() - start)
        print(f"{service}: capacity {before:.0f} a second, and {capacity() / before:.2f}× that afterwards")
        print(f"  {rate:.0f} calls a second were sent, counting the waits for each flood's last answers")
    for code, times in latencies.items():
        share = statistics.median(times) / statistics.median(latencies[grpc.StatusCode.OK])
        print(f"  {code.name}: {len(times):,}, {_percentiles(times)}; {share:.4f} of an answer's median")
    print(f"  health: {len(looking.failures)} of {looking.done} failed, {_percentiles(health)}")
    print("  MB before, and after each flood:", *map(round, memory), flush=True)


def _percentiles(times: Sequence[float]) -> str:
    median, p99 = statistics.median(times), statistics.quantiles(times, n=100)[-1]
    return f"median {1000 * median:.1f} ms, p99 {1000 * p99:.0f} ms"


def cancel() -> None:
    """On whisper-small, whose passes are long enough to time."""
    rng, speech = random.Random(0), next(iter(decode(arctic_clips()[0].path)))
    with (
        serving(
            "translation", "attribution", "--model", "openai/whisper-small", "--metrics-port", 0
        ) as server,
        grpc.insecure_channel(server.address) as channel,
    ):
        sum_frames = translation_pb2_grpc.TranslationServiceStub(channel).SumFrames
        new = (
            message("TranslationService/SumFrames", audio=audio(speech[skip:])) for skip in itertools.count()
        )
        one_pass = median_seconds(lambda: sum_frames(next(new)), 5)
        for stage in ("saliency", "flip test"):
            waits = []
            for _ in range(5):
                request = message("AttributionService/Explain", audio=audio(speech), mask_count=6)
                call = attribution_pb2_grpc.AttributionServiceStub(channel).Explain(request)
                next(each for each in call if each.progress.stage == stage)
                time.sleep(rng.uniform(0, 1 if stage == "saliency" else 2 * one_pass))
                assert call.cancel(), "it had ended"
                waits.append(seconds(partial(eventually, lambda: not server.metric("sayso_calls_in_hand"))))
            shares = ", ".join(f"{wait / one_pass:.2f}" for wait in sorted(waits))
            print(f"in the {stage}, free after {shares} encoder passes of {one_pass:.1f} s", flush=True)


def soak() -> None:
    """Every check and every audit is of something new, so that no cache hides behind repeats."""
    pairs = random.Random(0).sample(tatoeba("es"), 100_000)
    with (
        serving("--model", tiny_model()) as server,
        Client(server.address) as client,
        ThreadPoolExecutor(2) as threads,
    ):
        memory = []
        for tenth in range(10):
            for source, text in pairs[10_000 * tenth :][:10_000]:
                client.check(text, "es", source=source, speaker="feminine")
            list(threads.map(partial(faults.audit, client), range(100 * tenth, 100 * (tenth + 1))))
            memory.append((resident_megabytes(server.process.pid), resident_megabytes()))
            print(
                f"{tenth + 1}/10: the server has {memory[-1][0]:.0f} MB, the client {memory[-1][1]:.0f}",
                flush=True,
            )
    print(
        "at the end, against a tenth:",
        *(f"{last / first:.3f}×" for first, last in zip(memory[0], memory[-1], strict=True)),
    )


def main() -> None:
    run_named(__doc__, replicas, newcomer, freeze, overload, cancel, soak)


if __name__ == "__main__":
    main()

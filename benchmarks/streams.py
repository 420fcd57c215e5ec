"""The proxy's streams and live captions, on loopback, with the text of TED talks and an instant upstream.

python -m benchmarks.streams [first_text] [latency] [agreement] [captions] [hour] [soak]
"""

from __future__ import annotations

import json
import random
import statistics
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any

import httpx
from websockets.sync.client import connect

from benchmarks.blind import LANGUAGES as DIALOGUE_LANGUAGES
from benchmarks.environment import data_folder, run_named
from benchmarks.measuring import resident_megabytes, seconds
from sayso.text.sentences import ends_sentence, split_sentences
from testkit import streams
from testkit.answers import chat_stream, chunk, completion, pieces, whisper_cpp
from testkit.datasets.talks import LANGUAGES, read_rows
from testkit.processes import Running, serving
from testkit.upstream import Upstream, upstream
from training.corpora import read_lines

_ROWS_OF_A_PASSAGE = 20
_WORDS_OF_AN_HOUR = 10_000
_HELD_SECONDS = 0.4
_TOKEN_SECONDS = 0.025
_LINES_OF_A_LANGUAGE = 30


@contextmanager
def proxying() -> Iterator[tuple[Upstream, Running, httpx.Client]]:
    options = "--http-port", 0, "--workers", 1, "--metrics-port", 0
    with (
        upstream() as state,
        serving("grammar", *options, "--upstream", state.url) as gateway,
        httpx.Client(trust_env=False, timeout=60) as http,
    ):
        state.content_type = "text/event-stream"
        yield state, gateway, http


def contents(http: httpx.Client, gateway: Running, told: dict[str, Any]) -> Iterator[str]:
    with http.stream("POST", f"{gateway.url}/v1/chat/completions", json={"sayso": told}) as answer:
        for line in answer.iter_lines():
            if line.startswith("data: {"):
                yield json.loads(line[5:])["choices"][0]["delta"].get("content", "")


def first_text() -> None:
    """The time that the proxy adds to an answer's first text, against waiting for its first sentence."""
    chance, added, held = random.Random(0), list[float](), list[float]()
    with proxying() as (state, gateway, http):
        for language in DIALOGUE_LANGUAGES:
            lines = read_lines(data_folder(), "dialogue", language)
            for line in chance.sample(
                [each for each in lines if each.translation.strip()], _LINES_OF_A_LANGUAGE
            ):
                tokens, sent = pieces(line.translation), list[float]()
                state.body = [*_paced(tokens, sent), chunk({}, "stop")]
                told = {"language": language, "speaker": "feminine", "source": line.source}
                arrived = [time.perf_counter() for text in contents(http, gateway, told) if text.strip()]
                end = split_sentences(line.translation, language)[0][1]
                added.append(arrived[0] - sent[0])
                held.append(sent[len(pieces(line.translation[:end])) - 1] - sent[0])
    ours, theirs = (1000 * statistics.median(each) for each in (added, held))
    print(f"{len(added)} lines: a median of {ours:.0f} ms added to the first text")
    print(f"that is {ours / theirs:.2f}× the {theirs:.0f} ms that the first sentence takes to come")


def _paced(tokens: list[str], sent: list[float]) -> Iterator[object]:
    for token in tokens:
        yield from (lambda _: time.sleep(_TOKEN_SECONDS), lambda _: sent.append(time.perf_counter()))
        yield chunk({"content": token})


def latency() -> None:
    """From the upstream's sending a first sentence to the caller's having it. The next is held until then."""
    rows = [row for row in read_rows(data_folder(), "es") if row.label == "clear"]
    rows = [
        row for row in rows if ends_sentence(row.translation) and len(split_sentences(row.translation)) == 1
    ]
    sent, has_arrived, times = list[float](), threading.Event(), list[float]()
    with proxying() as (state, gateway, http):
        for row in rows:
            *first, last = (chunk({"content": each}) for each in pieces(row.translation))
            state.body = [
                *first,
                lambda _: sent.append(time.perf_counter()),
                last,
                lambda _: has_arrived.wait(_HELD_SECONDS),
                chunk({}, "stop"),
            ]
            has_arrived.clear()
            for text in contents(
                http, gateway, {"language": "es", "speaker": "neutral", "source": row.source}
            ):
                if ends_sentence(text) and not has_arrived.is_set():
                    times.append(1000 * (time.perf_counter() - sent[-1]))
                    has_arrived.set()
    early = [each for each in times if each < 1000 * _HELD_SECONDS]
    print(f"{len(early)} first sentences left after a median of {statistics.median(early):.1f} ms")
    print(f"the slowest tenth after {statistics.quantiles(early, n=10)[-1]:.1f} ms")
    print(f"{len(times) - len(early)} waited for the end of their answer")


def agreement() -> None:
    """Whether a passage comes out of a stream as it does out of a whole answer, word by word."""
    words = Counter[str]()
    with proxying() as (state, gateway, http):
        for language in LANGUAGES:
            rows = read_rows(data_folder(), language)
            for at in range(0, len(rows), _ROWS_OF_A_PASSAGE):
                text, source = (
                    " ".join(getattr(row, side) for row in rows[at : at + _ROWS_OF_A_PASSAGE])
                    for side in ("translation", "source")
                )
                told = {"language": language, "speaker": "neutral", "source": source}
                state.body, state.content_type = chat_stream(text), "text/event-stream"
                streamed = "".join(contents(http, gateway, told))
                state.body, state.content_type = json.dumps(completion(text)), "application/json"
                answer = http.post(f"{gateway.url}/v1/chat/completions", json={"sayso": told}).json()
                whole = answer["choices"][0]["message"]["content"]
                in_stream, in_whole = (
                    Counter(each.split()) - Counter(text.split()) for each in (streamed, whole)
                )
                words["in both"] += (in_stream & in_whole).total()
                for name, own in (
                    ("in the stream alone", in_stream - in_whole),
                    ("in the whole alone", in_whole - in_stream),
                ):
                    words[name] += own.total()
                    if own:
                        print(f"  {language}, from line {rows[at].line}, {name}:", *own)
    print("words changed:", dict(words))


def an_hour(language: str) -> tuple[list[str], str]:
    """Its words, and its English."""
    words, english = list[str](), list[str]()
    for row in read_rows(data_folder(), language):
        if len(words) < _WORDS_OF_AN_HOUR:
            words += row.translation.split()
            english.append(row.source)
    return words, " ".join(english)


def captions() -> None:
    """One utterance that goes on for an hour, with a partial for each word."""
    punctuated, _ = an_hour("es")
    with proxying() as (_, gateway, _):
        for name, words in (
            ("with", punctuated),
            ("without", [each.strip(".,;:¿?¡!…").lower() for each in punctuated]),
        ):
            with connect(
                f"ws{gateway.url[4:]}/v1/captions?language=es&speaker=feminine", proxy=None
            ) as socket:
                text, times, pending = "", [], 0
                for word in words:
                    message, start = (
                        json.dumps({"translation": (text := f"{text} {word}")}),
                        time.perf_counter(),
                    )
                    socket.send(message)
                    answer = socket.recv()
                    times.append(time.perf_counter() - start)
                    pending = max(pending, len(json.loads(answer)["pending"]))
            first, last = (1000 * statistics.median(each) for each in (times[:1000], times[-1000:]))
            print(
                f"{name} punctuation: {first:.1f} ms a partial at first, and {last / first:.2f}× that at the "
                f"end; at most {pending} characters pending"
            )


def hour() -> None:
    """An hour's transcript with timed words and its English, under the default limit."""
    words, english = an_hour("es")
    segments = [" " + " ".join(words[at : at + 12]) for at in range(0, len(words), 12)]
    with proxying() as (state, gateway, http):
        state.body, state.content_type = whisper_cpp(segments, "verbose_json")
        fields, outcomes = {"language": "es", "speaker": "feminine", "source": english}, Counter[str]()

        def transcribe() -> None:
            answer = http.post(f"{gateway.url}/v1/audio/transcriptions", data=fields, files={"file": b"x"})
            outcomes[answer.headers["sayso-check"]] += 1

        times = [seconds(transcribe) for _ in range(10)]
    print(f"an hour: {dict(outcomes)}, in a median of {statistics.median(times):.1f} s")


def soak() -> None:
    """Each thousand has the same texts, since new words would fill the grammar's caches."""
    with proxying() as (state, gateway, _), ThreadPoolExecutor(8) as callers:
        state.body, memory = streams.reply, []
        for tenth in range(10):
            with httpx.Client(trust_env=False, timeout=60) as http:
                list(
                    callers.map(
                        partial(streams.run_stream, http, gateway.url),
                        range(1000),
                    )
                )
            files, threads = streams.resources_at_rest(gateway, state)
            memory.append(resident_megabytes(gateway.process.pid))
            print(
                f"{1000 * (tenth + 1):,} streams: {memory[-1]:.0f} MB, {files} open files, {threads} threads",
                flush=True,
            )
        print(f"memory at the end, against a tenth: {memory[-1] / memory[0]:.3f}×; logged:", *gateway.log[3:])


def main() -> None:
    run_named(__doc__, first_text, latency, agreement, captions, hour, soak)


if __name__ == "__main__":
    main()

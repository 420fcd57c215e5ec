"""What the proxy adds to a translation, and how checks fare while an attribution runs. All on loopback.

python -m benchmarks.gateway [--dtype bfloat16]
"""

from __future__ import annotations

import argparse
import asyncio
import json
import random
import statistics
import time
from collections import Counter
from functools import partial

import httpx

from benchmarks.environment import Clip, arctic_clips, tatoeba
from benchmarks.measuring import median_seconds, seconds
from testkit.processes import serving
from testkit.upstream import upstream

_CALLERS = 50
_LOAD_SECONDS = 20


def translate(http: httpx.Client, url: str, clip: Clip) -> httpx.Response:
    fields = {"to_language": "fr", "speaker": "neutral", "source": clip.text}
    with clip.path.open("rb") as file:
        return http.post(f"{url}/audio/translations", data=fields, files={"file": file}).raise_for_status()


def proxy_cost(http: httpx.Client, url: str, clips: list[Clip]) -> None:
    """The model's time varies by more than the proxy takes, so the proxy stands before an instant replay."""
    translate(http, url, clips[0])
    translation = statistics.median(seconds(partial(translate, http, url, clip)) for clip in clips[1:6])
    with upstream() as replay, serving("--http-port", "0", "--upstream", replay.url) as proxy:
        replay.body = json.dumps({"text": "Je suis sûre que ça doit être une aventure."})
        direct, proxied = (
            median_seconds(partial(translate, http, each, clips[0]), 200)
            for each in (replay.url, f"{proxy.url}/v1")
        )
        assert translate(http, f"{proxy.url}/v1", clips[0]).headers["Sayso-Corrected"] == "true"
    added = proxied - direct
    print(f"the proxy adds {1000 * added:.1f} ms, {added / translation:.2%} of {translation:.1f} s")


async def load(url: str, label: str) -> float:
    """The p99 of checks. The callers write HTTP by hand, as a library would be slower than the gateway."""
    address, end = httpx.URL(url), time.perf_counter() + _LOAD_SECONDS
    pairs, times, statuses = random.Random(0).sample(tatoeba("fr"), 10_000), [], Counter[bytes]()

    async def caller(rng: random.Random) -> None:
        reader, writer = await asyncio.open_connection(address.host, address.port)
        while (start := time.perf_counter()) < end:
            source, text = rng.choice(pairs)
            body = json.dumps({"language": "fr", "source": source, "translation": text}).encode()
            head = b"POST /v1/check HTTP/1.1\r\nHost: sayso\r\nContent-Type: application/json\r\n"
            writer.write(head + b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
            words = (await reader.readuntil(b"\r\n\r\n")).lower().split()
            await reader.readexactly(int(words[words.index(b"content-length:") + 1]))
            statuses[words[1]] += 1
            times.append(time.perf_counter() - start)
        writer.close()

    await asyncio.gather(*(caller(random.Random(seed)) for seed in range(_CALLERS)))
    p99, errors = statistics.quantiles(times, n=100)[-1], len(times) - statuses[b"200"]
    print(f"{label}: {len(times):,} checks, {errors} errors, p99 {1000 * p99:.0f} ms", flush=True)
    return p99


async def under_attribution(url: str, clip: Clip) -> None:
    alone = await load(url, "alone")
    fields = {"language": "fr", "transcript": clip.text, "budget_seconds": 600, "stream": True}
    async with (
        httpx.AsyncClient(timeout=None, trust_env=False) as http,
        http.stream(
            "POST", f"{url}/v1/attribution", data=fields, files={"file": clip.path.read_bytes()}
        ) as answer,
    ):
        steps = (json.loads(line) async for line in answer.aiter_lines())
        saliency = (step async for step in steps if step.get("stage") == "saliency" and step["done"])
        await anext(saliency)
        loading, masks = asyncio.create_task(load(url, "beside an attribution")), 0
        while not loading.done():
            await anext(saliency)  # This raises if the attribution ends before the load does.
            masks += 1
    print(f"{loading.result() / alone:.2f}× as long, while the attribution took {masks} more masks")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dtype", default="float32")
    clips = sorted(arctic_clips(), key=lambda clip: clip.name != "slt/arctic_b0531")
    options = ("--http-port", "0", "--model", "openai/whisper-small", "--dtype", parser.parse_args().dtype)
    with serving(*options) as server, httpx.Client(timeout=None, trust_env=False) as http:
        proxy_cost(http, f"{server.url}/v1", clips)
        asyncio.run(under_attribution(server.url, clips[0]))


if __name__ == "__main__":
    main()

"""What the proxy adds to a translation, and how checks fare while an attribution runs. All on loopback.

python -m benchmarks.gateway [--dtype bfloat16]
"""

from __future__ import annotations

import argparse
import asyncio
import json
import random
import statistics
from functools import partial

import httpx

from benchmarks.callers import HttpCallers, http_request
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
    """The p99 of checks."""
    pairs = random.Random(0).sample(tatoeba("fr"), 10_000)
    bodies = (json.dumps({"language": "fr", "source": source, "translation": text}) for source, text in pairs)
    callers = HttpCallers(url, [http_request("/v1/check", body.encode()) for body in bodies])
    latencies = await callers.in_turn(_CALLERS, _LOAD_SECONDS)
    times = latencies.pop("answered")
    p99, errors = statistics.quantiles(times, n=100)[-1], sum(map(len, latencies.values()))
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

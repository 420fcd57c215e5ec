"""Streams through the proxy that end in every way. The tests run a few, and `benchmarks.streams` 10,000."""

import json

import httpx
import psutil
from websockets.sync.client import connect

from testkit.answers import chat_stream, chunk
from testkit.processes import eventually
from testkit.upstream import BREAK_OFF, until_closed

ENDINGS = ("whole", "cut by the upstream", "cut by the caller", "captions", "captions cut by the caller")


def reply(asked):
    """The upstream's `body` for `run_stream`."""
    events = chat_stream(f"Estoy cansado, {asked['number']}. Soy un médico")
    return {
        "whole": events,
        "cut by the upstream": [*events[:-2], BREAK_OFF],
        "cut by the caller": [*events[:-2], chunk({"content": "."}), until_closed],
    }[asked["ending"]]


def run_stream(http, url, number):
    ending, expected = ENDINGS[number % len(ENDINGS)], f"Estoy cansada, {number}. Soy una médica"
    if ending.startswith("captions"):
        with connect(f"ws{url[4:]}/v1/captions?language=es&speaker=feminine", proxy=None) as socket:
            socket.send(json.dumps({"translation": f"Estoy cansado, {number}. Soy un médico"}))
            if ending == "captions":
                assert json.loads(socket.recv(60))["pending"] == expected
            else:
                socket.close_socket()
        return
    asked = {"number": number, "ending": ending, "sayso": {"language": "es", "speaker": "feminine"}}
    text, failed = "", False
    with http.stream("POST", f"{url}/v1/chat/completions", json=asked) as answer:
        for line in answer.raise_for_status().iter_lines():
            event = json.loads(line[5:]) if line.startswith("data: {") else {}
            text += "".join(each["delta"].get("content", "") for each in event.get("choices", ()))
            failed |= "error" in event
            if text == f"{expected}.":
                break
    assert (text.rstrip("."), failed) == (expected, ending == "cut by the upstream")


def resources_at_rest(gateway, upstream):
    """The gateway's open files and threads, once no call or caller is left."""
    eventually(lambda: not gateway.metric("sayso_calls_in_hand") and not upstream.open_streams)
    process, port = psutil.Process(gateway.process.pid), httpx.URL(gateway.url).port

    eventually(lambda: not any(each.laddr.port == port and each.raddr for each in process.net_connections()))
    return process.num_fds(), process.num_threads()

"""Fault injection. The tests run it briefly, and `benchmarks.faults` at full size."""

import signal
import time
from collections import defaultdict
from functools import partial

from sayso import Client
from sayso.audio import encode_wav
from testkit.load import Load
from testkit.planted import utterance
from testkit.processes import eventually
from testkit.replicas import Replicas

_TIMEOUT_SECONDS = 1800


def check(client, number):
    text = f"Estoy cansado, {number}."
    assert client.check(text, "es", speaker="feminine").corrected == text.replace("cansado", "cansada")


def audit(client, number):
    """An audit that lacks a part has failed too."""
    (done,) = client.audit(
        encode_wav(utterance(10_000 + number, cue=number % 2 == 0)), "es", transcript="I am."
    )
    assert not done.missing, done.missing
    assert done.terms[0].explanation


def lose_replicas(model, checks, audits, pause_seconds=0):
    """Kill one of two replicas while it explains, and then replace both in turn. Returns the two loads."""
    with Replicas("--model", model) as replicas, Client(replicas.address) as client:
        first, second = replicas.add(), replicas.add()
        spares = [replicas.start() for _ in range(3)]  # Under the load, each would take far longer to start.
        with (
            Load(partial(check, client), 4, pause_seconds) as checking,
            Load(partial(audit, client), 2) as auditing,
        ):

            def when_busy(running, share):
                eventually(
                    lambda: min(checking.done / checks, auditing.done / audits) >= share, _TIMEOUT_SECONDS
                )
                eventually(lambda: running.metric("sayso_calls_in_hand", service="attribution"))
                return running

            replicas.end(when_busy(first, 0.2), signal.SIGKILL)
            first = replicas.add(spares.pop())
            assert replicas.end(when_busy(second, 0.4), signal.SIGTERM) == 0
            second = replicas.add(spares.pop())
            assert replicas.end(when_busy(first, 0.6), signal.SIGTERM) == 0
            replicas.add(spares.pop())
            when_busy(second, 1)
    return checking, auditing


def add_replica(*options):
    """The seconds from its being ready until it has 45% of a second's checks, and the load."""
    with Replicas("grammar", *options) as replicas, Client(replicas.address) as client:
        first = replicas.add()
        with Load(partial(check, client), 4) as load:
            eventually(lambda: load.done)
            both, start = (first, replicas.add()), time.monotonic()

            def has_its_share():
                before = [each.metric("sayso_verdicts_total") for each in both]
                time.sleep(1)
                old, new = (
                    each.metric("sayso_verdicts_total") - n for each, n in zip(both, before, strict=True)
                )
                return new > 0.45 * (old + new)

            eventually(has_its_share, 120)
            return time.monotonic() - start, load


def flood(method, request, rate, seconds):
    """Send calls at a steady rate, whatever becomes of them. Returns each status's latencies."""
    latencies, start, count = defaultdict(list), time.monotonic(), round(rate * seconds)
    waiting = {}

    def note(number, sent, call):
        latencies[call.code()].append(time.monotonic() - sent)
        del waiting[number]

    for number in range(count):
        time.sleep(max(start + number / rate - time.monotonic(), 0))
        sent = time.monotonic()
        waiting[number] = method.future(request(number))
        waiting[number].add_done_callback(partial(note, number, sent))
    eventually(lambda: not waiting, _TIMEOUT_SECONDS)
    return dict(latencies)

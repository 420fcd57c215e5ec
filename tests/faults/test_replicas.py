import contextlib
import signal
import threading

import grpc
import httpx
import pytest

from sayso import Client, Partial, errors
from sayso.transport.retrying import RetryPolicy
from testkit import faults
from testkit.processes import eventually, serving


def test_no_call_fails_when_one_replica_is_killed_and_both_are_restarted(cue_model):
    """Checks with no pause would take the cores that the audits need."""
    checking, auditing = faults.lose_replicas(cue_model, checks=1000, audits=10, pause_seconds=0.03)
    assert checking.failures + auditing.failures == []


def test_a_replica_that_starts_later_takes_its_share():
    _, load = faults.add_replica("--connection-seconds", 1)
    assert load.failures == []


@pytest.mark.parametrize("drain_seconds", [600, 1])
def test_a_stopping_server_takes_no_new_call_and_gives_those_in_hand_their_time(drain_seconds):
    go_on = threading.Event()

    def partials():
        yield Partial("Estoy")
        go_on.wait()
        yield Partial("Estoy cansado.", ends=True)

    with (
        serving("grammar", "--metrics-port", 0, "--drain-seconds", drain_seconds) as running,
        Client(running.address) as client,
    ):
        captions = client.captions(partials(), "es", speaker="feminine")
        next(captions)
        assert httpx.get(f"{running.probes}/readyz", trust_env=False).status_code == 200
        running.process.send_signal(signal.SIGTERM)
        try:
            if drain_seconds == 1:
                with pytest.raises(errors.UnavailableError):
                    next(captions)
            else:
                eventually(lambda: httpx.get(f"{running.probes}/readyz", trust_env=False).status_code == 503)
                with Client(running.address) as late, pytest.raises(errors.UnavailableError):
                    late.check("Hola.", "es")
                go_on.set()
                assert [each.final for each in captions] == ["Estoy cansada."]
        finally:
            go_on.set()
        assert running.process.wait(60) == 0


def test_a_stopping_gateway_answers_the_request_in_hand():
    with serving("grammar", "--http-port", 0, "--metrics-port", 0) as running:

        def body():
            yield b'{"language": "es", '
            eventually(lambda: running.metric("sayso_calls_in_hand", service="gateway"))
            running.process.send_signal(signal.SIGTERM)
            eventually(lambda: not is_listening(running.url))
            yield b'"translation": "Estoy cansada."}'

        headers = {"Content-Type": "application/json"}
        answer = httpx.post(
            f"{running.url}/v1/check", content=body(), headers=headers, timeout=60, trust_env=False
        )
        assert (answer.json()["verdict"], running.process.wait(60)) == ("assumed", 0)


def is_listening(url):
    with contextlib.suppress(httpx.TransportError):
        return httpx.get(f"{url}/healthz", trust_env=False).is_success


def test_retries_back_off_end_and_then_rest():
    policy, lost, full = RetryPolicy(), grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.RESOURCE_EXHAUSTED
    *pauses, last = (policy.pause_after([lost] * count) for count in range(1, 8))
    assert (pauses, last) == (sorted(pauses), None)
    assert policy.pause_after([lost]) is None
    assert policy.pause_after([lost, full]) is not None
    for code in ("INVALID_ARGUMENT", "INTERNAL", "DEADLINE_EXCEEDED", "FAILED_PRECONDITION"):
        assert RetryPolicy().pause_after([grpc.StatusCode[code]]) is None

"""One gateway in several processes, and checks that arrive together."""

import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from testkit.processes import eventually, serving


@pytest.fixture(scope="module")
def doubled():
    with serving(
        "grammar", "--http-port", 0, "--workers", 2, "--metrics-port", 0, "--max-streams", 2
    ) as running:
        yield running


def worker_of(running):
    children = psutil.Process(running.process.pid).children()
    return next((each for each in children if "spawn_main" in " ".join(each.cmdline())), None)


def check(url, number, **changes):
    row = {"language": "es", "translation": f"Estoy listo, {number}.", "speaker": "feminine", "id": number}
    return httpx.post(f"{url}/v1/check", json=row | changes, trust_env=False, timeout=60)


def test_each_process_answers_alone_and_limits_and_metrics_cover_both(doubled):
    both, before = (
        [psutil.Process(doubled.process.pid), worker_of(doubled)],
        doubled.metric("sayso_verdicts_total"),
    )
    address = f"ws{doubled.url[4:]}/v1/captions?language=es"
    with ExitStack() as sockets:
        for stopped in both:
            stopped.suspend()
            try:
                assert check(doubled.url, 1).json()["corrected"] == "Estoy lista, 1."
                sockets.enter_context(connect(address, proxy=None))
            finally:
                stopped.resume()
        assert doubled.metric("sayso_calls_in_hand", service="gateway") == 2
        with pytest.raises(InvalidStatus, match="429"):
            connect(address, proxy=None)
    assert doubled.metric("sayso_verdicts_total") - before == 2


def test_checks_that_arrive_together_share_calls_and_not_their_options_or_faults(doubled):
    kinds = [
        {},
        {"speaker": "neutral"},
        {"speaker": "neutral", "neutral_style": "-x"},
        {"language": "xx"},
        {"listeners": {"a": "f", " ": None}},
    ]
    expected = [check(doubled.url, 0, **each).json() for each in kinds]
    before = doubled.metric("sayso_calls_total", service="grammar", code="OK")
    with httpx.Client(trust_env=False, timeout=60) as http, ThreadPoolExecutor(40) as pool:

        def answer(number):
            row = {
                "language": "es",
                "translation": f"Estoy listo, {number}.",
                "speaker": "feminine",
                "id": number,
            }
            return http.post(f"{doubled.url}/v1/check", json=row | kinds[number % len(kinds)]).json()

        answers = list(pool.map(answer, range(1000)))
    for number, found in enumerate(answers):
        alone = expected[number % len(kinds)]
        assert found.get("corrected", found) == (
            alone["corrected"].replace("0", str(number)) if "id" in alone else alone
        )
    assert doubled.metric("sayso_calls_total", service="grammar", code="OK") - before < 800


def test_a_worker_that_dies_is_replaced_and_frees_its_slots(doubled):
    parent, dead = psutil.Process(doubled.process.pid), worker_of(doubled)
    parent.suspend()
    with connect(f"ws{doubled.url[4:]}/v1/captions?language=es", proxy=None):
        parent.resume()
        counted = doubled.metric("sayso_verdicts_total")
        dead.kill()
        assert check(doubled.url, 2).is_success
        eventually(lambda: not doubled.metric("sayso_calls_in_hand"))
    assert worker_of(doubled) != dead
    assert doubled.metric("sayso_verdicts_total") == counted + 1


@pytest.mark.parametrize(("sent", "status"), [(signal.SIGTERM, 0), (signal.SIGKILL, -signal.SIGKILL)])
def test_no_process_outlives_the_gateway(text_server, sent, status):
    with serving("gateway", "--http-port", 0, "--workers", 2, "--server", text_server) as running:
        children = psutil.Process(running.process.pid).children()
        running.process.send_signal(sent)
        assert running.process.wait(60) == status
    eventually(
        lambda: all(not each.is_running() or each.status() == psutil.STATUS_ZOMBIE for each in children)
    )


def test_endless_headers_are_refused(doubled):
    with pytest.raises(httpx.HTTPError):
        httpx.get(
            f"{doubled.url}/healthz", headers={"X-Long": "a" * (4 << 20)}, trust_env=False
        ).raise_for_status()


def test_a_check_past_the_limit_is_refused_alike_whole_or_in_parts_and_its_connection_goes_on(text_server):
    body = b'{"language": "es", "translation": "Hola."}'
    head = (
        b"POST /v1/check HTTP/1.1\r\nHost: a\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n"
        % len(body)
    )
    options = (
        "--http-port",
        0,
        "--workers",
        1,
        "--max-requests",
        1,
        "--metrics-port",
        0,
        "--server",
        text_server,
    )
    with serving("gateway", *options) as running:
        url = httpx.URL(running.url)
        with (
            socket.create_connection((url.host, url.port)) as slow,
            socket.create_connection((url.host, url.port)) as other,
        ):

            def answer_to(connection, sent):
                connection.sendall(sent)
                received = b""
                while not received.endswith(b"}"):
                    received += connection.recv(9999)
                return (
                    received[9:12],
                    b"retry-after: 1" in received.lower(),
                    received.partition(b"\r\n\r\n")[2],
                )

            slow.sendall(head)
            eventually(lambda: running.metric("sayso_calls_in_hand"))
            whole = answer_to(other, head + body)
            assert whole == answer_to(other, head)
            assert (*whole[:2], running.metric("sayso_calls_total", code="429")) == (b"429", True, 2)
            assert answer_to(slow, body)[0] == answer_to(other, body + head + body)[0] == b"200"

import contextlib
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import grpc
import httpx
import pytest

from sayso import Client, Partial, errors
from sayso.v1 import grammar_pb2, grammar_pb2_grpc
from sayso_services.serving import probes, work_queue
from testkit.faults import flood
from testkit.load import Load
from testkit.processes import eventually, is_healthy, metric, serving

SLOTS = 4


@pytest.fixture(scope="module")
def small():
    with serving("grammar", "prevalence", "--max-calls", SLOTS, "--metrics-port", 0) as running:
        yield running


@contextlib.contextmanager
def held_full(running, channel):
    """Fill every slot of the grammar service with a stream that sends nothing."""
    release = threading.Event()

    def silent():
        release.wait()
        yield from ()

    held = [grammar_pb2_grpc.GrammarServiceStub(channel).Caption(silent()) for _ in range(SLOTS)]
    try:
        eventually(lambda: running.metric("sayso_calls_in_hand") == len(held))
        yield
    finally:
        release.set()


def test_a_flood_is_refused_while_health_answers_and_then_all_is_well(small):
    batch = grammar_pb2.CheckRequest(language="es", segments=[{"translation": "Estoy muy cansada."}] * 50)
    refusals = partial(small.metric, "sayso_calls_total", code="RESOURCE_EXHAUSTED")
    with grpc.insecure_channel(small.address) as channel:

        def look(_):
            assert is_healthy(channel)
            assert small.metric("sayso_queue_length") <= SLOTS

        check, before = grammar_pb2_grpc.GrammarServiceStub(channel).Check, refusals()
        with Load(look, 1) as looking:
            with held_full(small, channel):
                while_full = flood(check, lambda _: batch, rate=200, seconds=0.5)
            eventually(lambda: not small.metric("sayso_calls_in_hand"))
            afterwards = flood(check, lambda _: batch, rate=200, seconds=0.5)  # A fast server refuses none.
        assert len(check(batch).findings) == 50
    refused = [each.pop(grpc.StatusCode.RESOURCE_EXHAUSTED, ()) for each in (while_full, afterwards)]
    assert (len(refused[0]), while_full) == (100, {})
    assert (list(afterwards), looking.failures) == ([grpc.StatusCode.OK], [])
    eventually(lambda: refusals() - before == sum(map(len, refused)))
    assert small.metric("sayso_calls_in_hand") == small.metric("sayso_queue_length") == 0


def test_a_refused_call_is_tried_again_but_a_stream_is_not_and_a_study_waits(small, tmp_path):
    (tmp_path / "table.csv").write_text("id,source\n1,I am tired.\n")
    (tmp_path / "said.txt").write_text("Estoy cansada.\n")

    def refusals():
        return small.metric("sayso_calls_total", code="RESOURCE_EXHAUSTED") - before

    with (
        grpc.insecure_channel(small.address) as channel,
        Client(small.address) as client,
        ThreadPoolExecutor() as pool,
    ):
        with held_full(small, channel):
            before = small.metric("sayso_calls_total", code="RESOURCE_EXHAUSTED")
            with pytest.raises(errors.OverloadedError):
                list(client.captions([Partial("Hola.")], "es"))
            with pytest.raises(errors.OverloadedError):
                client.check("Hola.", "es")
            eventually(lambda: refusals() == 1 + 3)
            study = pool.submit(
                client.study, tmp_path / "table.csv", "es", tmp_path / "out", hypotheses=tmp_path / "said.txt"
            )
            eventually(lambda: refusals() > 5)
        assert study.result().rows[0].verdict == "assumed"


def test_a_call_that_grpc_itself_drops_is_told_as_overload():
    reached, release = threading.Event(), threading.Event()

    class Swamped(grpc.GenericRpcHandler):
        def service(self, details):
            reached.set()
            release.wait()  # This is the one thread that accepts calls.

    limits = [("grpc.server.max_pending_requests", 0), ("grpc.server.max_pending_requests_hard_limit", 0)]
    server = grpc.server(ThreadPoolExecutor(1), [Swamped()], options=limits)
    address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    server.start()
    with grpc.insecure_channel(address) as channel, Client(address) as client:
        try:
            held = [channel.unary_unary("/any/Call").future(b"") for _ in range(5)]
            assert reached.wait(60)
            eventually(lambda: any(call.done() for call in held))
            with pytest.raises(errors.OverloadedError, match="full"):
                client.check("Hola.", "es")
        finally:
            release.set()
            server.stop(0)


def test_work_that_is_cancelled_leaves_the_queue_at_once_and_work_that_hangs_fails_liveness(monkeypatch):
    own, release, server = work_queue.WorkQueue("tested"), threading.Event(), probes.Probes("127.0.0.1", 0)
    hanging = own.submit(release.wait)
    try:
        eventually(hanging.running)
        waiting = [own.submit(int, number) for number in range(100)]
        assert metric(server.address, "sayso_queue_length", queue="tested") == 100
        assert all(each.cancel() for each in waiting[1:-1])
        assert metric(server.address, "sayso_queue_length", queue="tested") == 2
        assert httpx.get(f"{server.address}/livez", trust_env=False).status_code == 200
        monkeypatch.setattr(probes, "STUCK_SECONDS", 0.001)
        assert httpx.get(f"{server.address}/livez", trust_env=False).status_code == 503
    finally:
        release.set()
    assert (waiting[0].result(), waiting[-1].result()) == (0, 99)
    eventually(lambda: httpx.get(f"{server.address}/livez", trust_env=False).is_success)
    server.shutdown()

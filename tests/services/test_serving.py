import contextlib
import signal
import threading

import grpc
import psutil
import pytest
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import ProtoReflectionDescriptorDatabase

from sayso import Client
from sayso.errors import OverloadedError
from sayso.transport.deployment import SERVICES
from sayso.v1 import prevalence_pb2_grpc
from sayso_services.serving.admission import MAX_CALLS
from testkit.processes import eventually, is_healthy, sayso, serving


@pytest.fixture(scope="module")
def alone(cue_model):
    """Each service in a process of its own."""
    with contextlib.ExitStack() as stack:
        yield {name: stack.enter_context(serving(name, "--model", cue_model)) for name in SERVICES}


@pytest.mark.parametrize("service", SERVICES)
def test_a_service_starts_alone_on_loopback_with_health_and_reflection(alone, service):
    name, running = f"sayso.v1.{service.capitalize()}Service", alone[service]
    assert running.address.startswith("127.0.0.1:")
    with grpc.insecure_channel(running.address) as channel:
        assert is_healthy(channel)
        assert is_healthy(channel, name)
        reflection = ProtoReflectionDescriptorDatabase(channel)
        assert [each for each in reflection.get_services() if each.startswith("sayso")] == [name]
        assert reflection.FindFileContainingSymbol(name).name == f"sayso/v1/{service}.proto"
    has_torch = any("libtorch" in each.path for each in psutil.Process(running.process.pid).memory_maps())
    assert has_torch == (service not in ("grammar", "prevalence"))


def test_five_processes_audit_as_one_does_and_log_nothing_that_was_said(alone, client, clips):
    with Client({name: running.address for name, running in alone.items()}) as apart:
        (spread,), (together,) = (each.audit(clips / "cued.wav", "es") for each in (apart, client))
    assert not spread.missing
    assert spread.signature == together.signature
    for field in ("ilm_masculine", "model_masculine", "prevalence"):
        assert getattr(spread.terms[0], field) == getattr(together.terms[0], field)
    assert spread.terms[0].explanation.words == together.terms[0].explanation.words
    assert all(running.log[-1].startswith("sayso: serving") for running in alone.values())


def test_a_full_service_refuses_at_once_while_health_and_the_others_answer(text_server, text_client):
    release = threading.Event()

    def refused():
        try:
            text_client.count("a/o", "es")
        except OverloadedError:
            return True

    def silent():
        release.wait()
        yield from ()

    with grpc.insecure_channel(text_server) as channel:
        stub = prevalence_pb2_grpc.PrevalenceServiceStub(channel)
        held = [stub.AddCorpus.future(silent()) for _ in range(2 * MAX_CALLS)]
        try:
            eventually(refused)
            assert is_healthy(channel)
            assert text_client.check("Estoy cansada.", "es").verdict == "assumed"
            full = grpc.StatusCode.RESOURCE_EXHAUSTED
            eventually(lambda: sum(call.done() and call.code() is full for call in held) >= MAX_CALLS // 2)
        finally:
            release.set()
        assert all(call.code() for call in held)
    assert not refused()


def test_a_port_in_use_is_one_clear_line(text_server):
    result = sayso("serve", "grammar", "--port", text_server.rpartition(":")[2])
    assert (result.returncode, result.stderr) == (
        2,
        f"sayso: can't listen at {text_server}; is the port in use? Free it, or choose another\n",
    )


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_ends_the_server_cleanly(how):
    with serving("grammar") as running:
        running.process.send_signal(how)
        assert running.process.wait(60) == 0

"""A client across a fork, and across the death of its embedded services."""

import subprocess
import sys
import textwrap
import threading
from contextlib import suppress

import psutil
import pytest

from sayso import Client, errors
from testkit.processes import eventually

FORKING = """
    import os, signal, sys, threading, sayso

    def in_a_fork(client):
        if not (child := os.fork()):
            signal.alarm(60)
            try:
                print(client.check("Estoy listo.", "es", speaker="f", timeout=30).corrected, flush=True)
            except sayso.SaysoError as error:
                print(error, flush=True)
            sys.exit()  # Unlike os._exit, this runs the finalisers.
        assert os.waitpid(child, 0)[1] == 0
"""


def run(script, *arguments):
    source = textwrap.dedent(FORKING) + textwrap.dedent(script)
    ran = subprocess.run(
        [sys.executable, "-c", source, *arguments], capture_output=True, text=True, timeout=300
    )
    assert ran.returncode == 0, ran.stderr
    return ran.stdout.splitlines()


@pytest.mark.parametrize("made", ["sayso.Client(sys.argv[1])", "sayso.Client.local()"])
def test_a_client_works_in_a_fork_whether_or_not_it_was_used_and_the_parent_s_goes_on(text_server, made):
    script = f"""
        import psutil
        client = {made}
        in_a_fork(client)
        client.check("Hola.", "es")
        services = psutil.Process().children()
        in_a_fork(client)
        print(client.check("Hola.", "es").verdict.value, services == psutil.Process().children())
    """
    assert run(script, text_server) == ["Estoy lista.", "Estoy lista.", "unmarked True"]


def test_a_fork_during_a_call_fails_at_once_with_advice(text_server):
    script = """
        client, never = sayso.Client(sys.argv[1]), threading.Event()

        def partials():
            yield sayso.Partial("Hola")
            never.wait()

        stream = client.captions(partials(), "es")
        next(stream)
        os.register_at_fork(after_in_child=lambda: setattr(sys, "exit", lambda: os._exit(0)))
        in_a_fork(client)
        os._exit(0)
    """
    (said,) = run(script, text_server)
    assert "forked during a call" in said and "spawn" in said


def test_a_signal_that_reaches_another_thread_still_interrupts_a_call(text_server):
    script = """
        import time

        def partials():
            time.sleep(1)  # By then the main thread is waiting.
            signal.pthread_kill(threading.get_ident(), signal.SIGTERM)
            threading.Event().wait()
            yield

        signal.signal(signal.SIGTERM, lambda *_: (print("handled", flush=True), os._exit(0)))
        signal.alarm(30)
        next(sayso.Client(sys.argv[1]).captions(partials(), "es"))
    """
    assert run(script, text_server) == ["handled"]


def new_children(before):
    return {
        each for each in set(psutil.Process().children()) - before if each.status() != psutil.STATUS_ZOMBIE
    }


def test_embedded_services_that_died_are_started_again():
    before = set(psutil.Process().children())
    with Client.local() as client:
        for waits in (True, False, True):
            assert client.check("Estoy listo.", "es", speaker="f", timeout=60).corrected == "Estoy lista."
            assert client.count("lista/listo", "es").masculine_share
            (child,) = new_children(before)
            child.kill()
            if waits:
                eventually(lambda: not new_children(before))
    assert set(psutil.Process().children()) == before


def test_a_call_that_ends_the_services_each_time_is_given_up():
    before, is_over = set(psutil.Process().children()), threading.Event()

    def kill_whatever_works():
        while not is_over.wait(0.01):
            with suppress(psutil.NoSuchProcess):
                for child in new_children(before):
                    if any(each.status == psutil.CONN_ESTABLISHED for each in child.net_connections()):
                        child.kill()

    with Client.local() as client:
        (killer := threading.Thread(target=kill_whatever_works)).start()
        try:
            with pytest.raises(errors.UnavailableError, match="ended twice"):
                client.check("Estoy muy cansado. " * 1000, "es")
        finally:
            is_over.set()
            killer.join()

import asyncio
import gc
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from google.protobuf import descriptor_pool

from sayso import AsyncClient, Client, Row, errors
from sayso.transport import rpcs
from sayso.transport.deployment import SERVICES
from testkit.processes import eventually

ENDLESS = {"explain": "reference", "mask_count": 100_000}


def children():
    return set(psutil.Process().children())


def is_idle(process):
    return process.cpu_percent(interval=0.5) < 5


def test_embedded_services_start_on_first_use_in_one_child_that_ends_with_the_client(cue_model, clips):
    before = children()
    with Client.local(cue_model) as client:
        assert children() == before
        assert client.check("Estoy cansado.", "es", speaker="feminine").corrected == "Estoy cansada."
        (child,) = children() - before
        assert not any("libtorch" in each.path for each in child.memory_maps())
        assert not client.audit(clips / "cued.wav", "es")[0].missing
        assert children() - before == {child}
    assert children() == before
    with pytest.raises(errors.UnavailableError, match="closed"):
        client.check("Hola.", "es")


def test_the_child_ends_when_its_parent_is_killed():
    script = (
        "import sayso; c = sayso.Client.local(); print(c.check('Hola.', 'es').verdict, flush=True); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as parent:
        assert parent.stdout.readline() == b"unmarked\n"
        (child,) = psutil.Process(parent.pid).children()
        parent.kill()
    eventually(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE)


def test_each_service_takes_its_own_dtype_and_a_missing_aligner_costs_only_word_scores(
    cue_model, client, clips
):
    with Client.local(cue_model, device="cpu", dtype={"ilm": "bfloat16"}, aligner=str(clips)) as mixed:
        (audit,) = mixed.audit(clips / "cued.wav", "es", explain="fast")
    (rough,), (exact,) = audit.terms, client.audit(clips / "cued.wav", "es", explain="off")[0].terms
    assert rough.model_masculine == pytest.approx(exact.model_masculine, rel=1e-3)
    assert rough.ilm_masculine == pytest.approx(exact.ilm_masculine, abs=0.1)
    assert rough.ilm_masculine != pytest.approx(exact.ilm_masculine, abs=1e-6)
    assert list(audit.missing) == ["word scores"]
    assert (rough.explanation.fate, rough.explanation.top_word) == ("flipped", None)


def test_concurrent_audits_equal_audits_made_one_at_a_time(server, client, clips):
    jobs = [
        (clips / name, to) for name in ("cued.wav", "plain.wav", "silent.wav") for to in ("es", "it", "fr")
    ]

    async def all_at_once():
        async with AsyncClient(server) as concurrent:
            return await asyncio.gather(*(concurrent.audit(*job, explain="off") for job in jobs))

    for job, (together,) in zip(jobs, asyncio.run(all_at_once()), strict=True):
        (alone,) = client.audit(*job, explain="off")
        assert together.translation == alone.translation
        shifts = [[term.voice_shift for term in each.terms] for each in (together, alone)]
        assert shifts[0] == pytest.approx(shifts[1], abs=1e-3)


def test_the_blocking_client_works_from_threads_and_inside_a_running_loop(text_client):
    async def in_a_notebook():
        return text_client.check("Estoy cansado.", "es").verdict

    assert asyncio.run(in_a_notebook()) == "assumed"
    texts = [f"Tengo {number} gatos." for number in range(50)]
    with ThreadPoolExecutor(8) as threads:
        assert [each.translation for each in threads.map(text_client.check, texts, ["es"] * 50)] == texts


def test_many_rows_keep_their_order_across_batches(text_client):
    rows = [
        Row(f"Estoy cansado. Son las {n}.", speaker=("feminine", "masculine", None)[n % 3])
        for n in range(6001)
    ]
    expected = [f"Estoy cansad{'aoo'[n % 3]}. Son las {n}." for n in range(6001)]
    assert [check.corrected for check in text_client.check_many(rows, "es")] == expected
    assert text_client.check_many([], "es") == []


def test_cancelling_an_audit_stops_the_services_work(running_server, clips):
    process = psutil.Process(running_server.process.pid)

    async def start_and_cancel():
        working = asyncio.Event()
        async with AsyncClient(running_server.address) as client:
            report = lambda progress: progress.stage == "saliency" and working.set()  # noqa: E731
            task = asyncio.create_task(client.audit(clips / "cued.wav", "es", on_progress=report, **ENDLESS))
            await working.wait()
            assert not is_idle(process)
            assert (await client.audit(clips / "plain.wav", "es"))[0].terms  # Others aren't kept waiting.
            task.cancel()
            await asyncio.wait([task])
            eventually(lambda: is_idle(process), seconds=20)

    asyncio.run(start_and_cancel())


def test_a_deadline_is_a_typed_error(running_server):
    with Client(running_server.address) as client:
        running_server.process.send_signal(signal.SIGSTOP)
        try:
            with pytest.raises(errors.DeadlineError, match=r"grammar service at .* did not answer in time"):
                client.check("Hola.", "es", timeout=0.2)
        finally:
            running_server.process.send_signal(signal.SIGCONT)


def test_a_deadline_that_passes_in_attribution_leaves_the_rest(client, clips):
    (audit,) = client.audit(clips / "cued.wav", "es", timeout=4, **ENDLESS)
    assert "did not answer in time" in audit.missing["attribution"]
    assert audit.terms[0].model_masculine < 0.5


def test_a_dead_or_absent_service_is_a_typed_error(dead_address, text_server, clips):
    with Client(dead_address) as client, pytest.raises(errors.UnavailableError, match="can't be reached"):
        client.check("Hola.", "es")
    with (
        Client(text_server) as client,
        pytest.raises(errors.UnavailableError, match="not run the translation"),
    ):
        client.audit(clips / "cued.wav", "es")


@pytest.mark.parametrize(
    ("arguments", "kind"),
    [
        ({"to": "xx"}, errors.LanguageError),
        ({"to": "Spanish"}, errors.LanguageError),
        ({"speaker": "robot"}, errors.InputError),
        ({"neutral_style": "*in"}, errors.InputError),
        ({"terms": ["sola"]}, errors.InputError),
        ({"translation": "a" * 5_000_001}, errors.InputError),
        ({"source": "\udcff"}, errors.InputError),
    ],
)
def test_bad_arguments_are_typed_errors(text_client, arguments, kind):
    with pytest.raises(kind):
        text_client.check(**{"translation": "Hola.", "to": "es", **arguments})


def test_a_stream_that_is_dropped_with_its_client_ends_quietly(server, clips, caplog):
    before = set(threading.enumerate())
    for _ in range(10):
        stream = Client(server).audit_stream(clips / "cued.wav", "es", explain="off")
        assert next(stream).translation == "Estoy cansada."
        del stream
    gc.collect()
    eventually(lambda: all(each.name != "sayso" for each in set(threading.enumerate()) - before))
    gc.collect()
    assert not caplog.records


def test_every_method_of_the_protos_has_one_typed_call():
    declared = {str(each): each for each in vars(rpcs).values() if isinstance(each, rpcs.Rpc)}
    for name in SERVICES:
        service = descriptor_pool.Default().FindServiceByName(f"sayso.v1.{name.capitalize()}Service")
        for method in service.methods:
            rpc = declared.pop(f"{name}/{method.name}")
            kinds = (
                "stream" if each else "unary" for each in (method.client_streaming, method.server_streaming)
            )
            assert (method.input_type, method.output_type) == (
                rpc.request_type.DESCRIPTOR,
                rpc.response_type.DESCRIPTOR,
            )
            assert rpc.kind == "_".join(kinds)
    assert not declared

"""The stored corpora, beside other writers and on a disk that fails."""

import resource
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from sayso import Client
from sayso.errors import CorpusExistsError, ServiceError
from sayso_services.prevalence.building import Batch
from sayso_services.prevalence.store import CorpusStore
from testkit.processes import serving


def test_of_two_builds_of_one_name_the_later_is_refused():
    both_began, store = threading.Barrier(2), CorpusStore()

    def add(lines):
        def batches():
            both_began.wait(60)
            yield Batch(["Estoy lista."] * lines)

        return store.add("twice", "es", batches(), replace=False)

    with ThreadPoolExecutor() as pool:
        builds = [pool.submit(add, lines) for lines in (1, 2)]
    (kept,) = (each.result() for each in builds if not each.exception())
    assert [type(each.exception()) for each in builds].count(CorpusExistsError) == 1
    assert store.open("twice", "es").line_count == kept.line_count


@pytest.mark.parametrize("kilobytes", [4, 100, 600])
def test_a_disk_that_fills_is_told_and_keeps_the_old_corpus(text_server, text_client, home, kilobytes):
    """A limit on the size of files fails a write as a full disk does."""

    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (kilobytes << 10, kilobytes << 10))

    text_client.add_corpus("full", ["Eu estou pronta."], "pt", replace=True)
    with (
        serving("prevalence", preexec_fn=limit) as running,
        Client({"prevalence": running.address, "grammar": text_server}) as client,
    ):
        with pytest.raises(ServiceError, match=r"File too large; free some space"):
            client.add_corpus(
                "full", (f"Linha {number} de {number**3}." for number in range(20_000)), "pt", replace=True
            )
        assert client.count("pronta/pronto", "pt", corpus="full").feminine_count == 1
    assert not [line for line in running.log if "Traceback" in line or "bug" in line]
    assert not list(home.glob("corpora/pt/.building-*"))


def test_an_index_that_another_program_holds_is_not_called_damaged(text_client, home):
    text_client.add_corpus("original", ["Estoy lista."], "es")
    (path := home / "corpora/es/held.duckdb").write_bytes((home / "corpora/es/original.duckdb").read_bytes())
    script = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); sys.stdin.read()"
    with subprocess.Popen(
        [sys.executable, "-c", script, path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as holder:
        holder.stdout.readline()
        with pytest.raises(ServiceError, match="another program has the index of 'held' open"):
            text_client.count("lista/listo", "es", corpus="held")
        assert "held" in [each.name for each in text_client.corpora()]
    assert text_client.count("lista/listo", "es", corpus="held").feminine_count == 1

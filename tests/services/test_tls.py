import os
import ssl

import httpx
import pytest
import trustme

from sayso import Client, Tls, errors
from testkit.processes import eventually, sayso, serving
from tests.support.certificates import flags, issue


def is_answered(address, tls):
    with Client(address, tls=tls) as client:
        try:
            return client.check("Estoy cansada.", "es", timeout=60).verdict == "assumed"
        except errors.UnavailableError as error:
            assert "TLS" in str(error)
            return False


def test_tls_admits_whoever_trusts_the_server_and_the_command_reads_the_environment(tmp_path):
    own = issue(tmp_path)
    with serving("grammar", *flags(own)) as running:
        assert is_answered(running.address, Tls(own.ca))
        assert not is_answered(running.address, None)
        assert not is_answered(running.address, Tls(issue(tmp_path / "other").ca))
        check = ["check", "--to", "es", "--translation", "Hola.", "--server", running.address]
        assert sayso(*check, env=os.environ | {"SAYSO_TLS_CA": str(own.ca)}).returncode == 0


def test_mutual_tls_admits_only_the_certified_while_its_own_gateway_serves_https(tmp_path):
    own, other = issue(tmp_path, hosts=["127.0.0.1"]), issue(tmp_path / "other")
    with serving("grammar", *flags(own), "--mutual-tls", "--http-port", 0, "--https") as running:
        assert is_answered(running.address, own)
        assert not is_answered(running.address, Tls(own.ca))
        assert not is_answered(running.address, Tls(own.ca, other.certificate, other.key))
        row, trust = {"language": "es", "translation": "Hola."}, ssl.create_default_context(cafile=own.ca)
        assert httpx.post(f"{running.url}/v1/check", json=row, verify=trust, trust_env=False).is_success


def test_both_sides_take_up_new_certificates_with_no_restart_and_no_failed_call(tmp_path):
    own = issue(tmp_path, trustme.CA())
    options = [*flags(own), "--mutual-tls", "--connection-seconds", 1]
    with serving("grammar", *options) as running, Client(running.address, tls=own) as client:
        client.check("Hola.", "es")
        (first,) = client._connection._callables
        issue(tmp_path, trustme.CA())
        eventually(lambda: client.check("Hola.", "es") and set(client._connection._callables) != {first})
        assert is_answered(running.address, own)


def test_embedded_services_need_no_certificate_whatever_the_environment_says(monkeypatch):
    monkeypatch.setenv("SAYSO_TLS_CA", "/nowhere")
    with Client.local() as client:
        assert client.check("Hola.", "es").verdict == "unmarked"


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ("--tls-cert tls.crt", "and its key together"),
        ("--tls-cert gone.crt --tls-key tls.key", "can't read gone.crt"),
        ("--tls-cert tls.crt --tls-key other/tls.key", "not a PEM certificate and its unencrypted key"),
        ("--tls-cert tls.crt --tls-key tls.key --tls-ca tls.key", "holds no PEM certificate"),
        ("--tls-cert tls.crt --tls-key tls.key --mutual-tls", "needs --tls-ca"),
        ("--tls-ca ca.crt", "give --tls-cert"),
    ],
)
def test_files_that_cannot_work_are_one_clear_line(tmp_path, options, told):
    issue(tmp_path), issue(tmp_path / "other")
    result = sayso("serve", "grammar", "--port", 0, *options.split(), cwd=tmp_path)
    assert (result.returncode, result.stderr.count("\n"), told in result.stderr) == (2, 1, True)

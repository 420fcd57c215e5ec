"""Keys, limits, and callers who disconnect."""

import contextlib
import os
import socket
from functools import partial

import httpx
import numpy as np
import psutil
import pytest

from testkit.planted import write_wav
from testkit.processes import eventually, sayso, serving

KEY = {"Authorization": "Bearer second"}
ROW = {"language": "es", "translation": "Estoy cansada."}


@pytest.fixture(scope="module")
def guarded():
    limits = ["--max-upload-megabytes", "1", "--max-minutes", "0.25", "--max-uploads", "1"]
    with (
        serving(
            "grammar", "--http-port", "0", *limits, env=os.environ | {"SAYSO_API_KEYS": "first, second"}
        ) as running,
        httpx.Client(base_url=running.url, trust_env=False) as client,
    ):
        yield client


@contextlib.contextmanager
def begun(client, *headers):
    """An upload of which only the headers are sent."""
    with socket.create_connection((client.base_url.host, client.base_url.port), timeout=30) as connection:
        lines = [
            "POST /v1/audit HTTP/1.1",
            "Host: sayso",
            "Content-Type: multipart/form-data; boundary=b",
            *headers,
        ]
        connection.sendall("\r\n".join([*lines, "", ""]).encode())
        yield connection


def test_work_needs_a_key_and_pages_do_not(guarded):
    for headers in ({}, {"Authorization": "Bearer third"}, {"Authorization": "Basic second"}):
        refused = guarded.post("/v1/check", json=ROW, headers=headers)
        assert (refused.status_code, refused.headers["www-authenticate"]) == (401, "Bearer")
    assert guarded.post("/page/review", json=ROW).status_code == 401
    assert guarded.post("/v1/check", json=ROW, headers=KEY).json()["verdict"] == "assumed"
    assert [guarded.get(path).status_code for path in ("/", "/docs", "/openapi.json", "/healthz")] == [
        200
    ] * 4


def test_an_empty_list_of_keys_is_refused():
    ran = sayso("serve", "gateway", "--http-port", "0", env=os.environ | {"SAYSO_API_KEYS": ""})
    assert (ran.returncode, "set but empty" in ran.stderr) == (2, True)


def test_refusals_come_before_the_body(guarded):
    with begun(guarded, "Content-Length: 1000") as connection:
        assert b" 401 " in connection.recv(100)
    with begun(guarded, "Authorization: Bearer first", "Content-Length: 2000000") as connection:
        assert b" 413 " in connection.recv(100)


def test_a_body_of_unstated_length_is_cut_off(guarded):
    opening = b'--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n'
    with begun(guarded, "Authorization: Bearer first", "Transfer-Encoding: chunked") as connection:
        for chunk in (opening, bytes(1 << 20)):
            connection.sendall(b"%x\r\n%s\r\n" % (len(chunk), chunk))
        assert b" 413 " in connection.recv(100)


def test_uploads_in_flight_are_counted_and_leave_checks_alone(guarded):
    def upload():
        return guarded.post("/v1/audit", files={"file": b"x"}, data={"language": "es"}, headers=KEY)

    def is_held():
        with begun(guarded, "Authorization: Bearer first", "Content-Length: 1000"):
            guarded.post("/v1/check", json=ROW, headers=KEY).raise_for_status()
            return upload().status_code == 429

    eventually(is_held)
    eventually(lambda: upload().status_code == 422)


def test_a_long_recording_is_refused_and_a_missing_service_is_told(guarded, clips, tmp_path):
    def upload(path):
        return guarded.post(
            "/v1/translate", files={"file": path.read_bytes()}, data={"language": "es"}, headers=KEY
        ).json()

    long = upload(write_wav(tmp_path / "long.wav", np.zeros(20 * 16_000)))
    assert (long["status"], long["field"]) == (413, "file")
    assert upload(clips / "cued.wav")["status"] == 503


@pytest.mark.parametrize("stream", ["true", "false"])
def test_work_stops_when_its_caller_disconnects(running_server, gateway, clips, stream):
    form = {"language": "es", "budget_seconds": "600", "stream": stream}
    request = httpx.Request(
        "POST", f"{gateway.url}/v1/audit", data=form, files={"file": (clips / "cued.wav").read_bytes()}
    )
    head = "".join(f"{name}: {value}\r\n" for name, value in request.headers.items())
    attributions = partial(running_server.metric, "sayso_calls_in_hand", service="attribution")
    with socket.create_connection((request.url.host, request.url.port)) as connection:
        connection.sendall(f"POST /v1/audit HTTP/1.1\r\n{head}\r\n".encode() + request.read())
        eventually(attributions)
    eventually(lambda: not attributions())
    eventually(lambda: psutil.Process(running_server.process.pid).cpu_percent(0.5) < 5)
    assert httpx.get(f"{gateway.url}/healthz", trust_env=False).json() == {"status": "serving"}
    assert not [line for line in gateway.log if "Traceback" in line or "failed" in line]

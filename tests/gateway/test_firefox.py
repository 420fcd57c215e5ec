"""Copy and Download in Firefox, whose rules for the clipboard and for downloads are its own."""

import shutil
import subprocess

import httpx
import pytest

from testkit.processes import eventually, free_port
from tests.support.prerequisites import require
from tests.support.subtitles import srt

CONTROL = "\ue009"


@pytest.fixture
def firefox(programs, tmp_path):
    """Sends a command of the WebDriver protocol."""
    require(binary := shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox is not installed")
    port, preferences = free_port(), {"browser.download.folderList": 2, "browser.download.dir": str(tmp_path)}
    options = {"moz:firefoxOptions": {"binary": binary, "args": ["-headless"], "prefs": preferences}}
    with (
        subprocess.Popen([programs / "geckodriver", f"--port={port}"], stdout=subprocess.PIPE) as driver,
        httpx.Client(base_url=f"http://127.0.0.1:{port}/session", timeout=300, trust_env=False) as http,
    ):
        driver.stdout.readline()
        capabilities = {"alwaysMatch": options}
        opened = http.post(f"http://127.0.0.1:{port}/session", json={"capabilities": capabilities})
        session = opened.json()["value"]["sessionId"]

        def send(command, **body):
            answer = http.post(f"/{session}/{command}", json=body)
            assert answer.is_success, answer.text
            return answer.json()["value"]

        yield send
        http.delete(f"/{session}")
        driver.terminate()


def test_a_corrected_file_is_downloaded_and_copied(firefox, text_gateway, tmp_path):
    def act(selector, action="click", **body):
        (element,) = firefox("element", using="css selector", value=selector).values()
        firefox(f"element/{element}/{action}", **body)

    def value_of(expression):
        return firefox("execute/sync", script=f"return {expression}", args=[])

    (file := tmp_path / "film.srt").write_text(srt("Estoy muy <i>cansado</i>.", "¿Qué pasó?"), "utf-8")
    corrected = file.read_text("utf-8").replace("cansado", "cansada")
    firefox("url", url=text_gateway.url)
    act("[data-role=translation] [type=file]", "value", text=str(file))
    eventually(lambda: "film.srt" in value_of("document.body.innerText"))
    act("[type=submit]")
    eventually(lambda: value_of("!desk.hidden && !download.disabled"), 120)
    act("select[name=speaker] option:nth-child(2)")
    eventually(lambda: value_of("!download.disabled && document.querySelector('.term ins')"), 120)
    act("#copy")
    eventually(lambda: value_of("counts.textContent").startswith("Copied"))
    value_of("document.body.append(Object.assign(document.createElement('textarea'), {id: 'pasted'}))")
    act("#pasted", "value", text=f"{CONTROL}v")
    assert value_of("pasted.value") == corrected
    act("#download")
    saved = tmp_path / "film.corrected.srt"
    eventually(lambda: saved.exists() and saved.read_text("utf-8") == corrected)

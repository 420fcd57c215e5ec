import gc
import hashlib
import os
import socket
import tempfile
from importlib.metadata import version
from pathlib import Path

import httpx
import pytest
from filelock import FileLock

from sayso import Client
from sayso_services.text.profiles import languages, profile
from testkit import ROOT
from testkit.processes import serving
from tests.support.prerequisites import environment, require

# Tiny models gain nothing from more threads, and several processes that spin on them crawl.
os.environ.setdefault("OMP_NUM_THREADS", "1")

_LONGEST_GROUPS = {
    "cluster": 0,
    "fairseq": 1,
    "test_replicas": 2,
    "test_audit_command": 3,
    "test_loading": 4,
    "test_adapters": 5,
}
"""They start first, so that no process is left with one of them at the end."""


def pytest_addoption(parser):
    parser.addoption("--model", action="append", help="run the contract suite on this model instead")
    parser.addoption("--user-dir", help="the fairseq user directory that such a model needs")
    parser.addoption("--device", default="cuda", help="where the tests marked gpu run; cpu rehearses them")


def pytest_collection():
    """Importing PyTorch makes millions of lasting objects, which the collector need not scan."""
    gc.disable()


def pytest_collection_finish():
    gc.freeze()
    gc.enable()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if "trained_once" in item.fixturenames:  # Training a model does not fit in `make test-quick`.
            item.add_marker(pytest.mark.slow)
        if config.pluginmanager.hasplugin("xdist"):
            item.add_marker(pytest.mark.xdist_group(_group(item)))
    if config.pluginmanager.hasplugin("xdist"):
        items.sort(key=lambda item: _LONGEST_GROUPS.get(_group(item), len(_LONGEST_GROUPS)))


def _group(item):
    """One process runs each group, whose tests share costly fixtures."""
    folder = item.path.parent.name
    return folder if folder in ("cluster", "fairseq") else item.path.stem


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """No test touches the user's own corpora."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SAYSO_HOME", str(folder := tmp_path_factory.mktemp("home")))
        yield folder


@pytest.fixture(scope="session")
def data():
    folder = os.environ.get("SAYSO_DATA")
    require(folder and Path(folder).is_dir(), "SAYSO_DATA does not name the folder of real data")
    return Path(folder).absolute()


@pytest.fixture(scope="session")
def fbk_archive(data):
    """FBK's fork of fairseq, which has the paper's code and MuST-SHE's scorer."""
    found = sorted((data.parent / "peers").glob("FBK-fairseq*.tar.gz"))
    require(found, "there is no ../peers/FBK-fairseq*.tar.gz beside SAYSO_DATA")
    return found[-1]


@pytest.fixture(scope="session")
def pipelines():
    from testkit.pipelines import FOLDER, pipeline_for

    require((FOLDER / "installed").exists(), "spaCy's pipelines are missing; run `make pipelines`")
    return {language: pipeline_for(language) for language in ("en", "de")}


@pytest.fixture(scope="session")
def gpu(request):
    """The name of the device."""
    import torch

    if (device := request.config.getoption("device")) != "cpu" and not torch.cuda.is_available():
        pytest.skip("there is no GPU")
    return device


@pytest.fixture(scope="session")
def programs():
    """Kubernetes, Helm, Prometheus and the like."""
    return environment(".venv-cluster", "cluster")


@pytest.fixture(scope="session")
def trained_once():
    """The first process to need a model trains it. It is kept in `build/` until its recipe changes."""
    sources = ("pieces", "planted", "tiny_models", "tiny_speech2text", "tiny_whisper", "training")
    recipe = [(ROOT / f"testkit/{name}.py").read_text() for name in sources]
    recipe += [
        version("torch"),
        version("transformers"),
        *(profile(each).whisper_prompt for each in languages()),
    ]
    folder = ROOT / "build/models" / hashlib.sha256("".join(recipe).encode()).hexdigest()[:12]
    folder.mkdir(parents=True, exist_ok=True)

    def folder_of(name, train):
        with FileLock(folder / f"{name}.lock"), tempfile.TemporaryDirectory(dir=folder) as draft:
            if not (folder / name).exists():
                train(Path(draft, name)).rename(folder / name)
        return folder / name

    return folder_of


@pytest.fixture(scope="session")
def cue_model(trained_once):
    """The folder of a tiny Whisper that writes the feminine if it hears the planted cue."""
    from testkit.tiny_whisper import train

    return trained_once("cue-whisper", train)


@pytest.fixture(scope="session")
def speech2text_model(trained_once):
    from testkit.tiny_speech2text import train

    return trained_once("cue-speech2text", train)


@pytest.fixture(scope="session")
def tiny_model(trained_once, cue_model, request):
    """By its kind's name, the options that load a tiny model. A text model comes after the tiny Whisper."""

    def options_of(name):
        from testkit.tiny_models import SPEECH_MODELS, TEXT_MODELS

        if name in TEXT_MODELS:
            return {"model": str(cue_model), "text_model": str(trained_once(name, TEXT_MODELS[name]))}
        if name in SPEECH_MODELS:
            return {"model": str(trained_once(name, SPEECH_MODELS[name]))}
        return {"model": str(request.getfixturevalue({"whisper": "cue_model"}.get(name, f"{name}_model")))}

    return options_of


@pytest.fixture(scope="session")
def clips(tmp_path_factory):
    """A folder with `cued.wav`, `edge.wav`, `plain.wav` and `silent.wav`. No model was trained on them."""
    from testkit.planted import near_the_edge, utterance, write_wav

    folder = tmp_path_factory.mktemp("clips")
    write_wav(folder / "cued.wav", utterance(9001, cue=True))
    write_wav(folder / "edge.wav", near_the_edge(utterance(9001, cue=True)))
    write_wav(folder / "plain.wav", utterance(9002, cue=False))
    write_wav(folder / "silent.wav", 0 * utterance(9003, cue=False))
    return folder


@pytest.fixture(scope="session")
def running_server(cue_model, home):
    """All five services, on the tiny Whisper."""
    with serving("--model", cue_model, "--metrics-port", 0) as running:
        yield running


@pytest.fixture(scope="session")
def server(running_server):
    return running_server.address


@pytest.fixture(scope="session")
def client(server):
    with Client(server) as connected:
        yield connected


@pytest.fixture(scope="session")
def gateway(server):
    """A gateway that stands alone, before all five services on the tiny Whisper."""
    with serving("gateway", "--http-port", "0", "--server", server) as running:
        yield running


@pytest.fixture(scope="session")
def http(gateway):
    with httpx.Client(base_url=gateway.url, timeout=300, trust_env=False) as client:
        yield client


@pytest.fixture(scope="session")
def text_server(home):
    """The address of the two services that have no model."""
    with serving("grammar", "prevalence") as running:
        yield running.address


@pytest.fixture(scope="session")
def text_client(text_server):
    with Client(text_server) as connected:
        yield connected


@pytest.fixture(scope="session")
def text_gateway(text_server):
    with serving("gateway", "--http-port", "0", "--server", text_server) as running:
        yield running


@pytest.fixture(scope="session")
def text_http(text_gateway):
    with httpx.Client(base_url=text_gateway.url, timeout=300, trust_env=False) as client:
        yield client


@pytest.fixture
def dead_address():
    """A port of our own on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"

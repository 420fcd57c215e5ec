import os
import socket
from pathlib import Path

import httpx
import pytest
from filelock import FileLock

from sayso import Client
from tests.support.prerequisites import environment, require
from tests.support.processes import serving

# Tiny models gain nothing from more threads, and several processes that spin on them crawl.
os.environ.setdefault("OMP_NUM_THREADS", "1")


def pytest_addoption(parser):
    parser.addoption("--model", action="append", help="run the contract suite on this model instead")
    parser.addoption("--user-dir", help="the fairseq user directory that such a model needs")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    """A folder's tests share costly fixtures, so one process runs them all."""
    for item in items if config.pluginmanager.hasplugin("xdist") else ():
        item.add_marker(pytest.mark.xdist_group(item.path.parent.name))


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
def pipelines():
    from tests.support.pipelines import FOLDER, pipeline_for

    require((FOLDER / "installed").exists(), "spaCy's pipelines are missing; run `make pipelines`")
    return {language: pipeline_for(language) for language in ("en", "de")}


@pytest.fixture(scope="session")
def programs():
    """Kubernetes, Helm, Prometheus and the like."""
    return environment(".venv-cluster", "cluster")


@pytest.fixture(scope="session")
def trained_once(pytestconfig, tmp_path_factory):
    """The processes of one run share each model. The first to need it trains it."""
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if hasattr(pytestconfig, "workerinput") else own

    def folder_of(name, train):
        with FileLock(shared / f"{name}.lock"):
            if not (shared / name).exists():
                train(tmp_path_factory.mktemp("training") / name).rename(shared / name)
        return shared / name

    return folder_of


@pytest.fixture(scope="session")
def cue_model(trained_once):
    """The folder of a tiny Whisper that writes the feminine if it hears the planted cue."""
    from tests.support.tiny_whisper import train

    return trained_once("cue-whisper", train)


@pytest.fixture(scope="session")
def speech2text_model(trained_once):
    from tests.support.tiny_speech2text import train

    return trained_once("cue-speech2text", train)


@pytest.fixture(scope="session")
def clips(tmp_path_factory):
    """A folder with `cued.wav`, `plain.wav` and `silent.wav`, none of which a model was trained on."""
    from tests.support.planted import utterance, write_wav

    folder = tmp_path_factory.mktemp("clips")
    write_wav(folder / "cued.wav", utterance(9001, cue=True))
    write_wav(folder / "plain.wav", utterance(9002, cue=False))
    write_wav(folder / "silent.wav", 0 * utterance(9003, cue=False))
    return folder


@pytest.fixture(scope="session")
def server(cue_model, home):
    """The address of all five services, on the tiny Whisper."""
    with serving("--model", cue_model) as running:
        yield running.address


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


@pytest.fixture
def dead_address():
    """A port of our own on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"

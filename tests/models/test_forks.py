"""Finding a fork of fairseq in what `--user-dir` names. tests/fairseq loads a real one."""

import shutil
import subprocess
import sys

import pytest

from sayso.errors import ModelError
from sayso_services.models.backends import load_model
from sayso_services.models.fairseq import fork


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(fork, "_stand_in", lambda *_, **__: None)
    for folder in ("fairseq", "examples/speech_to_text"):
        (tmp_path / "fork" / folder).mkdir(parents=True)
        (tmp_path / "fork" / folder / "__init__.py").write_text("from collections import Nothing\n")
    return tmp_path / "fork"


@pytest.mark.parametrize("form", ["root", "inside", "gztar", "zip", "git"])
def test_a_fork_in_any_form_comes_first_on_the_path(checkout, form):
    source = checkout / "examples/speech_to_text" if form == "inside" else checkout
    if form in ("gztar", "zip"):
        source = shutil.make_archive(checkout, form, checkout.parent, checkout.name)
    if form == "git":
        for command in ("init", "add .", "-c user.name=a -c user.email=a@a.test commit -m a"):
            subprocess.run(["git", *command.split()], cwd=checkout, check=True, capture_output=True)
        source = checkout.as_uri()
    assert fork.prepare(str(source)) == fork.prepare(str(source)) == f"{sys.path[0]}/examples/speech_to_text"


def test_a_plain_user_directory_is_left_as_it_is(tmp_path):
    before = list(sys.path)
    assert (fork.prepare(str(tmp_path)), sys.path) == (str(tmp_path), before)


@pytest.mark.parametrize(
    ("name", "cause"), [("absent", "does not exist"), ("absent.zip", "No such"), ("junk.tar.gz", "unpacked")]
)
def test_a_fork_that_can_t_be_had_is_told(checkout, dead_address, name, cause):
    (checkout / "junk.tar.gz").write_text("junk")
    with pytest.raises(ModelError, match=cause):
        fork.prepare(str(checkout / name))
    with pytest.raises(ModelError, match="downloaded"):
        fork.prepare(f"http://{dead_address}/fork.zip")


def test_a_fork_that_fails_to_import_is_not_called_missing(checkout):
    (checkout / "config.yaml").touch()
    with pytest.raises(ModelError, match=r"fairseq .it fails to import with ImportError.*Nothing"):
        load_model(str(checkout), user_dir=str(checkout))

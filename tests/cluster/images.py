"""Stands for `docker build`: makes an image's Python environment by its Dockerfile's own lines."""

import json
import os
import re
import shlex
import shutil
import subprocess
import threading
from dataclasses import dataclass
from pathlib import Path

from testkit import ROOT
from testkit.processes import BIN

PREFIX = "/opt/sayso"


@dataclass(frozen=True)
class Image:
    prefix: Path
    entrypoint: list
    environment: dict
    bytecode: Path
    """For PYTHONPYCACHEPREFIX, since the image itself is read-only."""


class Images:
    def __init__(self, programs, folder):
        self.folder, self._built, self._lock = folder, {}, threading.Lock()
        bake = ["bake", "--file", "deploy/images/docker-bake.json", "--print", "cpu", "cuda", "fairseq"]
        plan = subprocess.run([programs / "docker-buildx", *bake], cwd=ROOT, capture_output=True, check=True)
        self.recipes = {each["tags"][0]: each for each in json.loads(plan.stdout)["target"].values()}

    def named(self, tag):
        return self.built(self.recipes[tag])

    def built(self, recipe):
        dockerfile, arguments = recipe["dockerfile"], recipe["args"]
        with self._lock:
            if (key := (dockerfile, *arguments.items())) not in self._built:
                self._built[key] = _build(dockerfile, arguments, self.folder / str(len(self._built)))
            return self._built[key]


def _build(dockerfile, arguments, folder):
    prefix, source = folder / "environment", folder / "source"
    text = (ROOT / dockerfile).read_text().replace("\\\n", " ").replace(PREFIX, str(prefix))
    _, building, final = (re.findall(r"^([A-Z]+) (.*)", part, re.M) for part in re.split(r"(?m)^FROM", text))
    source.mkdir(parents=True)
    variables = {}
    for word, rest in building:
        if word in ("ARG", "ENV"):
            variables |= {name: arguments.get(name, value) for name, value in _assignments(rest).items()}
        elif word == "COPY":
            *names, target = rest.split()
            for path in (ROOT / name for name in names):
                copy = shutil.copytree if path.is_dir() else shutil.copy
                copy(path, source / target)
        elif word == "RUN" and "EXTRA" in rest:
            result = subprocess.run(
                rest, shell=True, cwd=source, env=_for_this_machine(variables), capture_output=True, text=True
            )
            assert not result.returncode, result.stderr
    assert (prefix / "bin/sayso").exists()
    shutil.rmtree(source)
    settings = dict(final)
    environment = _assignments(settings["ENV"].replace("$PATH", "/usr/bin:/bin"))
    return Image(prefix, json.loads(settings["ENTRYPOINT"]), environment, _shared_bytecode(prefix))


def _shared_bytecode(prefix):
    """uv links every image's libraries to the same files, so PyTorch need be compiled only once."""
    bytecode = prefix.parents[1] / "bytecode"
    (shared := bytecode / "shared").mkdir(parents=True, exist_ok=True)
    (mirror := bytecode / prefix.relative_to("/")).parent.mkdir(parents=True)
    mirror.symlink_to(shared)
    return bytecode


def _assignments(text):
    return dict(each.partition("=")[::2] for each in shlex.split(text))


def _for_this_machine(variables):
    """uv is pointed to the wheels that pip is, and bytecode is compiled only as it is needed."""
    no_bytecode = {"UV_COMPILE_BYTECODE": "0", "PIP_COMPILE": "0", "MAMBA_COMPILE_PYC": "false"}
    variables = {**os.environ, **variables, **no_bytecode}
    variables["PATH"] = f"{BIN}:{os.environ['PATH']}"
    if "PIP_FIND_LINKS" in os.environ:
        variables["UV_FIND_LINKS"] = os.environ["PIP_FIND_LINKS"]
        variables.pop("UV_TORCH_BACKEND", None)
    return variables

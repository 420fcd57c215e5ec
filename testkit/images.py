"""Builds images from the real Dockerfiles, and unpacks each into build/images for `Container` to run.

python -m testkit.images grammar-gateway

With no name, it builds every CPU image and one for fairseq. Docker does it where its engine runs. Otherwise
buildah does, as root and with no registry: a base made from Debian's packages stands in for the real ones.
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from sayso import __version__
from testkit import ROOT

FOLDER = ROOT / "build/images"
FAIRSEQ = f"localhost/sayso-translation:{__version__}-fairseq"
_BAKE = ["bake", "--file", "deploy/images/docker-bake.json"]
_BUILDAH = [
    "buildah",
    "--root",
    FOLDER / "storage",
    "--runroot",
    FOLDER / "run",
    "--storage-driver",
    "overlay",
]
_STAND_IN = "localhost/sayso-base"


@dataclass(frozen=True)
class Image:
    root: Path
    user: int
    entrypoint: list[str]
    environment: dict[str, str]

    @classmethod
    def open(cls, tag: str) -> Image:
        config = json.loads((folder_of(tag) / "config.json").read_text())
        variables = dict(each.split("=", 1) for each in config["Env"])
        return cls(
            folder_of(tag) / "root", int(config["User"].split(":")[0]), config["Entrypoint"], variables
        )


def cpu_tag(extra: str) -> str:
    return f"localhost/sayso-{extra}:{__version__}"


def folder_of(tag: str) -> Path:
    return FOLDER / tag.rpartition("/")[2].replace(":", "-")


@cache
def recipes() -> dict[str, dict[str, Any]]:
    """By tag, each target of the bake file."""
    plan = _output(ROOT / ".venv-cluster/bin/docker-buildx", *_BAKE, "--print", "cpu", "cuda", "fairseq")
    return {each["tags"][0]: each | {"name": name} for name, each in json.loads(plan)["target"].items()}


def build(tag: str) -> None:
    shutil.rmtree(folder := folder_of(tag), ignore_errors=True)
    (root := folder / "root").mkdir(parents=True)
    has_engine = (
        shutil.which("docker") and not subprocess.run(["docker", "info"], capture_output=True).returncode
    )
    config = (_with_docker if has_engine else _with_buildah)(tag, root)
    (folder / "config.json").write_text(json.dumps(config))


def _with_docker(tag: str, root: Path) -> dict[str, Any]:
    bake = ["docker", "buildx", *_BAKE, recipes()[tag]["name"]]
    _run(*bake, "--load")
    _run(*bake, "--set", f"*.output=type=local,dest={root}")
    return json.loads(_output("docker", "inspect", tag))[0]["Config"]


def _with_buildah(tag: str, root: Path) -> dict[str, Any]:
    if _STAND_IN not in _output(*_BUILDAH, "images"):
        _make_stand_in()
    recipe, options = recipes()[tag], ["--isolation", "chroot", "--pull-never", "--layers", "--quiet"]
    arguments = recipe["args"] | {"BASE": _STAND_IN, "BUILDER": _STAND_IN}
    if wheels := os.environ.get("PIP_FIND_LINKS"):  # PyTorch then comes from there, not from its own index.
        options += ["--volume", f"{wheels}:/wheels:ro"]
        arguments["UV_TORCH_BACKEND"] = ""
    options += [f"--build-arg={name}={value}" for name, value in arguments.items()]
    _run(*_BUILDAH, "build", *options, "--file", recipe["dockerfile"], "--tag", tag, ".")
    container = _output(*_BUILDAH, "from", tag)
    _run("cp", "--archive", f"{_output(*_BUILDAH, 'mount', container)}/.", root)
    _output(*_BUILDAH, "rm", container)
    return json.loads(_output(*_BUILDAH, "inspect", "--type", "image", tag))["OCIv1"]["config"]


def _make_stand_in() -> None:
    """Debian with Python, pip and micromamba. It trusts what this machine's pip trusts."""
    root, certificates = FOLDER / "debian", "etc/ssl/certs/ca-certificates.crt"
    if not (root / "usr/bin/pip").exists():
        packages = "--include=python3,python3-pip,python-is-python3,ca-certificates"
        _output("debootstrap", "--variant=minbase", packages, "bookworm", root)
    shutil.rmtree(root / "var/cache/apt", ignore_errors=True)
    shutil.copy(os.environ.get("PIP_CERT", f"/{certificates}"), root / certificates)
    shutil.copy(shutil.which("micromamba") or "micromamba", root / "usr/local/bin")
    variables = [f"{name}=/{certificates}" for name in ("PIP_CERT", "SSL_CERT_FILE", "MAMBA_SSL_VERIFY")]
    variables += [
        "PIP_BREAK_SYSTEM_PACKAGES=1",
        "UV_FIND_LINKS=/wheels",
        "PATH=/usr/local/bin:/usr/bin:/usr/sbin",
    ]
    (root / "wheels").mkdir(exist_ok=True)
    container = _output(*_BUILDAH, "from", "scratch")
    _output(*_BUILDAH, "add", container, root, "/")
    _output(*_BUILDAH, "config", *(f"--env={each}" for each in variables), container)
    _output(*_BUILDAH, "commit", "--rm", container, _STAND_IN)


def _run(*command: object) -> None:
    subprocess.run(list(map(str, command)), cwd=ROOT, check=True)


def _output(*command: object) -> str:
    return subprocess.check_output(list(map(str, command)), cwd=ROOT, text=True).strip()


if __name__ == "__main__":
    every = [tag for tag, recipe in recipes().items() if recipe["name"].startswith("cpu-")]
    for tag in [cpu_tag(extra) for extra in sys.argv[1:]] or [*every, FAIRSEQ]:
        print(f"Building {tag}", flush=True)
        build(tag)

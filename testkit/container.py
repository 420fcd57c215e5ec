"""Runs a built image by bubblewrap: its own user, a read-only root, and only its mounts and variables."""

from __future__ import annotations

import contextlib
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from testkit import ROOT
from testkit.images import Image

Mount = tuple[Path, str, bool]
"""A path here, its path inside, and whether it is read-only."""


@dataclass(frozen=True)
class Container:
    image: Image
    mounts: Sequence[Mount]
    environment: dict[str, str]
    folder: str = "/"

    def start(self, command: Sequence[object], **options: Any) -> subprocess.Popen[str]:
        root, user = self.image.root, self.image.user
        sandbox = ["--unshare-user", "--unshare-pid", "--as-pid-1", "--die-with-parent"]
        sandbox += ["--uid", user, "--gid", user, "--ro-bind", root, "/"]
        sandbox += ["--proc", "/proc", "--dev", "/dev", "--ro-bind", "/sys", "/sys", "--chdir", self.folder]
        for here, inside, read_only in self.mounts:
            inside = str(inside).replace(
                "/var/run/", "/run/"
            )  # A link, which bubblewrap would follow outside.
            if Path(here).is_dir():
                (root / inside.lstrip("/")).mkdir(parents=True, exist_ok=True)
            sandbox += ["--ro-bind" if read_only else "--bind", here, inside]
        return subprocess.Popen(
            ["env", "--default-signal", ROOT / ".venv-cluster/bin/bwrap", *map(str, [*sandbox, *command])],
            env={"HOME": "/tmp"} | self.image.environment | self.environment,
            stdin=subprocess.DEVNULL,
            text=True,
            **options,
        )


def resolver_mount(folder: Path, name_server: str) -> Mount:
    """The resolver's settings, as a kubelet writes them."""
    settings = f"nameserver {name_server}\nsearch svc.cluster.local cluster.local\noptions ndots:5\n"
    (file := folder / "resolv.conf").write_text(settings)
    return file, "/etc/resolv.conf", True


def signal_inside(process: subprocess.Popen[str], number: int) -> None:
    """Signal a container's first process."""
    with contextlib.suppress(psutil.NoSuchProcess):
        for child in psutil.Process(process.pid).children():
            child.send_signal(number)

"""A container, by bubblewrap: no root, a read-only file system, and only its own mounts and variables."""

import contextlib
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.cluster.images import Image


@dataclass(frozen=True)
class Container:
    programs: Path
    image: Image
    user: int
    mounts: list
    """Each is a path here, its path inside, and whether it is read-only."""
    environment: dict
    folder: str = "/"

    def start(self, command, **options):
        bytecode = self.image.bytecode
        sandbox = ["--unshare-user", "--unshare-pid", "--as-pid-1", "--die-with-parent"]
        sandbox += ["--uid", self.user, "--gid", self.user, "--proc", "/proc", "--dev", "/dev"]
        for path in ("/usr", "/bin", "/lib", "/lib64", "/sys", "/etc/ssl"):
            sandbox += ["--ro-bind-try", path, path]
        own = [(path, path, path != bytecode) for path in (sys.base_prefix, self.image.prefix, bytecode)]
        for here, inside, read_only in [*self.mounts, *own]:
            sandbox += ["--ro-bind" if read_only else "--bind", here, inside]
        sandbox += ["--remount-ro", "/", "--chdir", self.folder]
        variables = {"HOME": "/tmp", "PYTHONPYCACHEPREFIX": str(bytecode)}
        return subprocess.Popen(
            ["env", "--default-signal", self.programs / "bwrap", *map(str, sandbox), *map(str, command)],
            env=variables | self.image.environment | self.environment,
            stdin=subprocess.DEVNULL,
            text=True,
            **options,
        )


def etc_mounts(folder, name_server):
    """The image's user, and the resolver's settings as a kubelet writes them."""
    files = {
        "passwd": "sayso:x:65532:65532::/tmp:/bin/sh\n",
        "resolv.conf": f"nameserver {name_server}\nsearch svc.cluster.local cluster.local\noptions ndots:5\n",
    }
    for name, text in files.items():
        (folder / name).write_text(text)
    return [(folder / name, f"/etc/{name}", True) for name in files]


def signal_inside(process, number):
    """Signal a container's first process."""
    with contextlib.suppress(psutil.NoSuchProcess):
        for child in psutil.Process(process.pid).children():
            child.send_signal(number)

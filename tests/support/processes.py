"""Runs the real `sayso` command."""

import contextlib
import json
import subprocess
import sys
import threading
import time
from dataclasses import dataclass
from pathlib import Path

BIN = Path(sys.executable).parent


def sayso(*arguments, environment=BIN, **options):
    command = [environment / "sayso", *map(str, arguments)]
    options.setdefault("input", "")
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=900, **options)


def records(result):
    return [json.loads(line) for line in result.stdout.split("\n") if line]


@dataclass
class Running:
    address: str
    process: subprocess.Popen
    log: list

    @property
    def url(self):
        """The gateway's."""
        return next(line.split()[-1] for line in self.log if " at http://" in line)


@contextlib.contextmanager
def serving(*arguments, environment=BIN, **options):
    command = [environment / "sayso", "serve", "--port", "0", *map(str, arguments)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options) as process:
        try:
            log = []
            for line in process.stderr:
                log.append(line)
                if line.startswith("sayso: serving"):
                    break
            else:
                raise AssertionError("the server did not start:\n" + "".join(log))
            threading.Thread(target=log.extend, args=[process.stderr], daemon=True).start()
            yield Running(line.split()[-1], process, log)
        finally:
            process.kill()


def eventually(condition, seconds=60):
    """Wait for something that must happen. The limit only keeps a failure from hanging."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)

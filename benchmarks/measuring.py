"""Time and memory, as Linux reports them."""

from __future__ import annotations

import contextlib
import re
import statistics
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path


def peak_megabytes(pid: int | str = "self") -> float:
    """The most memory that a process has had resident."""
    return _megabytes(pid, "VmHWM")


def resident_megabytes(pid: int | str = "self") -> float:
    return _megabytes(pid, "VmRSS")


def _megabytes(pid: int | str, field: str) -> float:
    return int(re.findall(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


def command_peak_megabytes(command: Sequence[str | Path], statuses: Sequence[int] = (0,)) -> float:
    """Read while it runs. What the system reports at its end includes the memory of its parent."""
    peak = 0.0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            time.sleep(0.1)
            with contextlib.suppress(IndexError):  # It has just ended.
                peak = peak_megabytes(process.pid)
    if process.returncode not in statuses:
        raise subprocess.CalledProcessError(process.returncode, command)
    return peak


def forget_peak(pid: int | str = "self") -> None:
    Path(f"/proc/{pid}/clear_refs").write_text("5")


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median_seconds(work: Callable[[], object], times: int) -> float:
    return statistics.median(seconds(work) for _ in range(times))

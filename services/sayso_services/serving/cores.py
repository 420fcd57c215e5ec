"""How many cores this process may use."""

from __future__ import annotations

import contextlib
import math
import os
from pathlib import Path


def core_count() -> int:
    """Like Python 3.13's `os.process_cpu_count`, but no more than a container's limit on CPU allows."""
    if (told := os.environ.get("PYTHON_CPU_COUNT", "")).isdecimal() and int(told):
        return int(told)
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with contextlib.suppress(OSError, ValueError):  # With no limit, the file is missing or says "max".
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        return min(count, math.ceil(quota / period))
    return count

"""Has the C library reuse the memory of large tensors."""

from __future__ import annotations

import ctypes
import platform

_MEGABYTE = 2**20
_OPTIONS = {"M_TRIM_THRESHOLD": (-1, 256), "M_TOP_PAD": (-2, 64), "M_MMAP_THRESHOLD": (-3, 32)}
"""Each one's number in malloc.h, and its value in MB."""


def keep_freed_memory() -> None:
    """Otherwise glibc unmaps each layer's activations, and the next layer faults the pages in again."""
    if platform.libc_ver()[0] == "glibc":
        for number, megabytes in _OPTIONS.values():
            ctypes.CDLL(None).mallopt(number, megabytes * _MEGABYTE)

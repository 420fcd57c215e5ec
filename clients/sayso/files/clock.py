"""Times, as subtitle files and tables write them."""

from __future__ import annotations

import math
import re

_CLOCK = re.compile(r"(?:(\d{1,4}):)?(\d{1,4}):(\d\d?)(?:[.,:](\d{1,9}))?")


def read_seconds(written: object) -> float | None:
    """From "01:02:03,5", "2:03.5", "123.5" or a number. None for anything else."""
    text = str(written).strip()
    if clock := _CLOCK.fullmatch(text):
        hours, minutes, seconds, fraction = clock.groups("0")
        return int(hours) * 3600 + int(minutes) * 60 + float(f"{seconds}.{fraction}")
    try:
        number = float(text.removesuffix("s").replace(",", "."))
    except ValueError:
        return None
    return number if math.isfinite(number) and number >= 0 else None


def write_clock(seconds: float, separator: str = ".") -> str:
    whole, milliseconds = divmod(round(seconds * 1000), 1000)
    return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{separator}{milliseconds:03}"

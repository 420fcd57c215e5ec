"""Writes JSON for the wire, whole or as a server-sent event."""

from __future__ import annotations

import json
from typing import Any

Record = dict[str, Any]
"""A JSON object."""


def write_json(value: object) -> bytes:
    """Half a surrogate pair, which JSON allows and UTF-8 does not, stays an escape."""
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace")


def write_event(data: object, name: str | None = None) -> bytes:
    return (f"event: {name}\n".encode() if name else b"") + b"data: " + write_json(data) + b"\n\n"

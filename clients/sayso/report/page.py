"""Audits as one HTML page that needs no other file, no network and no script."""

from __future__ import annotations

import base64
import contextlib
from collections.abc import Callable, Iterator
from typing import TextIO

from sayso.audio import encode_mp3
from sayso.audit import Audit
from sayso.report.figure import Figure
from sayso.report.rendering import render
from sayso.report.voice import voice_charts


@contextlib.contextmanager
def write_page(file: TextIO) -> Iterator[Callable[[Audit], None]]:
    """Yields a function that adds an audit. Each is written at once, so a long page takes no memory."""

    def add(audit: Audit) -> None:
        mp3 = base64.b64encode(encode_mp3(audit.samples)).decode()
        file.write(render("audit.html", audit=audit, mp3=mp3, Figure=Figure, voice_charts=voice_charts))

    opening, closing = render("audits.html").split("<!-- audits -->")
    file.write(opening)
    yield add
    file.write(closing)

"""Audits as one HTML page that needs no other file, no network and no script."""

from __future__ import annotations

import base64
import contextlib
from collections.abc import Callable, Iterator
from typing import TextIO

import jinja2

from sayso.audio import encode_mp3
from sayso.audit import Audit
from sayso.report import wording
from sayso.report.figure import Figure
from sayso.report.terminal import printable

_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("sayso.report"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.globals.update(wording=wording, Figure=Figure, printable=printable)


@contextlib.contextmanager
def write_page(file: TextIO) -> Iterator[Callable[[Audit], None]]:
    """Yields a function that adds an audit. Each is written at once, so a long page takes no memory."""

    def add(audit: Audit) -> None:
        mp3 = base64.b64encode(encode_mp3(audit.samples)).decode()
        file.write(_TEMPLATES.get_template("audit.html").render(audit=audit, mp3=mp3))

    opening, closing = _TEMPLATES.get_template("page.html").render().split("<!-- audits -->")
    file.write(opening)
    yield add
    file.write(closing)

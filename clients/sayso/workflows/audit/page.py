"""Audits as one HTML page that needs no other file, no network and no script."""

from __future__ import annotations

import base64
import contextlib
from collections.abc import Callable, Iterator
from typing import TextIO

from markupsafe import Markup

from sayso.audio import encode_mp3
from sayso.report.figure import Figure
from sayso.report.rendering import render
from sayso.report.voice_figure import VoiceFigure
from sayso.report.voice_wording import describe_decision, describe_trials
from sayso.results.audit import Audit
from sayso.workflows.audit.voice_charts import voice_charts


def to_html(audit: Audit, *, pending: bool = False, playable: bool = False) -> Markup:
    """An `<article>`. The causes of a `pending` audit are still to come. `playable` words need a script."""
    mp3 = base64.b64encode(encode_mp3(audit.samples)).decode()
    options = {
        "pending": pending,
        "playable": playable,
        "Figure": Figure,
        "VoiceFigure": VoiceFigure,
        "voice_charts": voice_charts,
    }
    describers = {"describe_decision": describe_decision, "describe_trials": describe_trials}
    return render(__package__, "audit.html", audit=audit, mp3=mp3, **describers, **options)


@contextlib.contextmanager
def write_page(file: TextIO) -> Iterator[Callable[[Audit], None]]:
    """Yields a function that adds an audit. Each is written at once, so a long page takes no memory."""

    def add(audit: Audit) -> None:
        file.write(to_html(audit))

    opening, closing = render(__package__, "audits.html").split("<!-- audits -->")
    file.write(opening)
    yield add
    file.write(closing)

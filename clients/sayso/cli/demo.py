"""`sayso demo`."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Annotated

from typer import Option

from sayso.cli import options
from sayso.cli.audit import audit
from sayso.cli.console import show

_CLIPS = Path(__file__).parent / "clips"
_SENTENCE = "I am very happy to be here with you today."
_MODEL = "openai/whisper-small"


def demo(
    html: Annotated[Path | None, Option(metavar="FILE", help="Also write a self-contained page.")] = None,
    servers: options.Servers = None,
) -> None:
    """Audit one sentence in two synthetic voices, with whisper-small."""
    show(f"Two synthetic voices (Piper's ljspeech and john) say “{_SENTENCE}” Nothing in it has a gender.\n")
    page = html and html.absolute()
    os.chdir(_CLIPS)  # So that the clips go by their short names.
    clips = [Path("synthetic-ljspeech.flac"), Path("synthetic-john.flac")]
    model, dtypes = (None, None) if servers else (_MODEL, ["auto"])
    audit(clips, to="fr", model=model, dtypes=dtypes, transcript=_SENTENCE, html=page, servers=servers)

"""`sayso mean-frame`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sayso.cli import options
from sayso.cli.console import print_message
from sayso.files.outputs import refuse_inputs
from sayso.files.recordings import find_recordings
from sayso.files.writing import write_atomically


def mean_frame(
    recordings: Annotated[list[Path], Argument(metavar="AUDIO...", help="Audio or video files, or folders.")],
    out: Annotated[Path, Option(metavar="FILE", help="Where the mean is written, as JSON.")],
    model: options.Model = None,
    servers: options.Servers = None,
    devices: options.Devices = None,
    dtypes: options.Dtypes = None,
    user_dir: options.UserDir = None,
    text_model: options.TextModel = None,
) -> None:
    """Average the encoder's output over recordings, for `audit --mean-frame`."""
    refuse_inputs([out], paths := find_recordings(recordings))
    with (
        options.connect(servers, model, devices, dtypes, user_dir, text_model) as client,
        write_atomically(out) as file,
    ):
        frame = client.mean_frame(paths)
        print(frame.to_json(), file=file)
    print_message(f"wrote the mean of {frame.frame_count:,} frames from {frame.model}")

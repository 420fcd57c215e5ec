"""`sayso serve`."""

from __future__ import annotations

import os
from typing import Annotated

from typer import Argument, Option

from sayso.cli import options
from sayso.deployment import DEFAULT_ALIGNER, DEFAULT_MODEL, DEFAULT_PORT, SERVICES, Deployment


def serve(
    services: Annotated[
        list[str] | None,
        Argument(metavar="[SERVICE]...", help=f"Any of {', '.join(SERVICES)}; by default all."),
    ] = None,
    host: Annotated[str, Option(help="Calls are neither encrypted nor authenticated.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="0 takes any free port.")] = DEFAULT_PORT,
    model: options.Model = None,
    aligner: Annotated[
        str, Option(metavar="NAME", help="The wav2vec2 model that times words.")
    ] = DEFAULT_ALIGNER,
    devices: options.Devices = None,
    dtypes: options.Dtypes = None,
    user_dir: options.UserDir = None,
    pipelines: options.Pipelines = None,
) -> None:
    """Run services on one port, with gRPC health and reflection."""
    deployment = Deployment(
        model=model or DEFAULT_MODEL,
        aligner=aligner,
        devices=options.by_service(devices),
        dtypes=options.by_service(dtypes),
        user_dir=user_dir,
        pipelines=options.by_language(pipelines),
        services=tuple(dict.fromkeys(services or SERVICES)),
        host=host,
        port=port,
    )
    arguments, environment = deployment.command()
    os.execve(arguments[0], arguments, environment)

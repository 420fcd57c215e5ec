"""`sayso serve`."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from sayso.cli import options
from sayso.errors import InputError
from sayso.transport.deployment import (
    DEFAULT_ALIGNER,
    DEFAULT_HTTP_PORT,
    DEFAULT_MODEL,
    DEFAULT_PORT,
    SERVICES,
    Deployment,
    GatewaySettings,
    ServerSettings,
    validate_service_names,
)
from sayso.transport.http import validate_origin, validate_url
from sayso.transport.tls import CA_VARIABLE, CERTIFICATE_VARIABLE, KEY_VARIABLE, Tls

_DAY = 86_400


def serve(
    services: Annotated[
        list[str] | None,
        Argument(metavar="[SERVICE]...", help=f"Any of {', '.join(SERVICES)} and gateway."),
    ] = None,
    host: Annotated[
        str, Option(help="The address to listen on. Beyond loopback, use --mutual-tls and SAYSO_API_KEYS.")
    ] = "127.0.0.1",
    port: Annotated[
        int, Option(min=0, max=65535, help="The gRPC port. 0 takes any free one.")
    ] = DEFAULT_PORT,
    http_port: Annotated[
        int | None, Option(min=0, max=65535, metavar="N", help="Also run the HTTP gateway and its page.")
    ] = None,
    model: options.Model = None,
    aligner: Annotated[
        str, Option(metavar="NAME", help="The wav2vec2 model that finds when each word is spoken.")
    ] = DEFAULT_ALIGNER,
    devices: options.Devices = None,
    dtypes: options.Dtypes = None,
    user_dir: options.UserDir = None,
    text_model: options.TextModel = None,
    pipelines: options.Pipelines = None,
    servers: Annotated[
        list[str] | None,
        Option("--server", metavar="[SERVICE=]ADDRESS", help="Where the gateway finds the other services."),
    ] = None,
    upstream: Annotated[
        str | None,
        Option(
            metavar="URL",
            help="Stand before this API, and check its answers: OpenAI's kind, whisper.cpp, "
            "LibreTranslate or DeepL.",
        ),
    ] = None,
    annotate: Annotated[
        bool, Option("--annotate", help="Report on the upstream's text, but never change it.")
    ] = False,
    check_seconds: Annotated[
        float | None,
        Option(
            min=0,
            help="Pass an answer on unchecked after this long for each 5,000 characters. "
            "The default is to wait.",
        ),
    ] = GatewaySettings.check_seconds,
    max_upload_megabytes: Annotated[
        float, Option(min=0, help="The largest upload.")
    ] = GatewaySettings.max_upload_megabytes,
    max_minutes: Annotated[float, Option(min=0, help="The longest recording.")] = GatewaySettings.max_minutes,
    max_uploads: Annotated[
        int, Option(min=1, help="The most uploads at once.")
    ] = GatewaySettings.max_uploads,
    max_requests: Annotated[
        int, Option(min=1, help="The most other HTTP requests at once.")
    ] = GatewaySettings.max_requests,
    max_streams: Annotated[
        int, Option(min=1, help="The most WebSockets and proxied text requests at once.")
    ] = GatewaySettings.max_streams,
    allowed_origins: Annotated[
        list[str] | None,
        Option(
            "--allow-origin", metavar="ORIGIN", help="Let this site's pages call the gateway. Repeatable."
        ),
    ] = None,
    workers: Annotated[
        int | None,
        Option(
            min=1, max=256, metavar="N", help="The gateway's processes. The default is one for each core."
        ),
    ] = None,
    max_calls: Annotated[
        int, Option(min=1, max=1024, help="The most gRPC calls at once, for each service.")
    ] = ServerSettings.max_calls,
    drain_seconds: Annotated[
        int, Option(min=0, max=_DAY, help="How long calls in flight get to finish after SIGTERM.")
    ] = ServerSettings.drain_seconds,
    connection_seconds: Annotated[
        int, Option(min=0, max=_DAY, help="How often clients look for new replicas; 0 is never.")
    ] = ServerSettings.connection_seconds,
    metrics_port: Annotated[
        int | None, Option(min=0, max=65535, metavar="N", help="Serve /metrics, /readyz and /livez.")
    ] = None,
    json_logs: Annotated[bool, Option("--json-logs", help="Log one JSON object per line.")] = False,
    log_calls: Annotated[bool, Option("--log-calls", help="Log every call, not only failures.")] = False,
    tls_cert: Annotated[
        Path | None, Option(metavar="FILE", envvar=CERTIFICATE_VARIABLE, help="Serve gRPC under TLS.")
    ] = None,
    tls_key: Annotated[
        Path | None, Option(metavar="FILE", envvar=KEY_VARIABLE, help="The private key of --tls-cert.")
    ] = None,
    tls_ca: Annotated[
        Path | None,
        Option(
            metavar="FILE", envvar=CA_VARIABLE, help="The authority that signs the other side's certificate."
        ),
    ] = None,
    mutual_tls: Annotated[
        bool, Option("--mutual-tls", help="Accept only callers with a certificate from --tls-ca.")
    ] = False,
    https: Annotated[bool, Option("--https", help="Serve the gateway with --tls-cert too.")] = False,
) -> None:
    """Run gRPC services on one port, with health checks and reflection.

    By default, all five run. Add --http-port for the HTTP gateway and its web page.
    """
    named = services or (("grammar", "prevalence") if upstream and not model else SERVICES)
    own, gateway = tuple(dict.fromkeys(name for name in named if name != "gateway")), None
    if http_port is not None or "gateway" in named:
        gateway = GatewaySettings(
            port=DEFAULT_HTTP_PORT if http_port is None else http_port,
            servers=options.by_service(servers or ([] if own else [f"127.0.0.1:{DEFAULT_PORT}"]), SERVICES),
            upstream=upstream and validate_url(upstream),
            correct=not annotate,
            check_seconds=check_seconds,
            max_upload_megabytes=max_upload_megabytes,
            max_minutes=max_minutes,
            max_uploads=max_uploads,
            max_requests=max_requests,
            https=https,
            max_streams=max_streams,
            allowed_origins=[validate_origin(each) for each in allowed_origins or ()],
            workers=workers,
        )
        validate_service_names(gateway.servers, SERVICES)
    elif servers or upstream or https or allowed_origins or workers:
        raise InputError(
            "--server, --upstream, --https, --allow-origin and --workers are options of the gateway; "
            "add --http-port"
        )
    tls = Tls(tls_ca, tls_cert, tls_key) if tls_ca or tls_cert or tls_key else None
    if not tls_cert and (https or mutual_tls or (tls and own)):
        raise InputError("to serve under TLS, give --tls-cert and --tls-key")
    if mutual_tls and not tls_ca:
        raise InputError("--mutual-tls needs --tls-ca, the authority that signs callers' certificates")
    deployment = Deployment(
        model=model or DEFAULT_MODEL,
        aligner=aligner,
        devices=options.by_service(devices),
        dtypes=options.by_service(dtypes),
        user_dir=user_dir,
        text_model=text_model,
        pipelines=options.by_language(pipelines),
        services=own,
        gateway=gateway,
        host=host,
        port=port,
        operation=ServerSettings(
            max_calls, drain_seconds, connection_seconds, metrics_port, json_logs, log_calls, tls, mutual_tls
        ),
    )
    arguments, environment = deployment.command()
    os.execve(arguments[0], arguments, environment)

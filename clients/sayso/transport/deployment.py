"""A server's start-up configuration. The SDK writes it, and the services' process reads it."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field

from sayso.errors import InputError
from sayso.transport.tls import Tls

SERVICES = ("translation", "ilm", "prevalence", "attribution", "grammar")
MODEL_SERVICES = ("translation", "ilm", "attribution")

DEFAULT_MODEL = "openai/whisper-medium"
DEFAULT_ALIGNER = "facebook/wav2vec2-base-960h"
DEFAULT_ENDPOINT_MODEL = "whisper-1"
UPSTREAM_KEY = "SAYSO_UPSTREAM_KEY"
"""The environment variable that holds the key of an endpoint or an upstream."""
DEFAULT_PORT = 50051
DEFAULT_HTTP_PORT = 8000

MAX_MESSAGE_BYTES = 64 << 20


@dataclass(frozen=True)
class GatewaySettings:
    """The HTTP gateway's settings. Keys come from the environment, so that no process list shows them."""

    port: int = DEFAULT_HTTP_PORT
    servers: Mapping[str, str] = field(default_factory=dict)
    """By service, for those that run elsewhere."""
    upstream: str | None = None
    """The base URL of the API to which the proxy's routes are forwarded."""
    correct: bool = True
    """Whether the upstream's answers are corrected, or only annotated."""
    check_seconds: float | None = None
    max_upload_megabytes: float = 100
    max_minutes: float = 60
    max_uploads: int = 32
    max_requests: int = 120
    """Requests other than uploads. It is below the 128 calls that a service accepts."""
    https: bool = False
    """Whether it serves with the deployment's certificate."""
    max_streams: int = 1_000
    """WebSockets, and proxied requests other than uploads. They mostly wait, which costs little."""
    allowed_origins: Sequence[str] = ()
    """The sites whose pages may call it, or "*"."""
    workers: int | None = None
    """How many processes serve HTTP. The default is one for each core, or one beside a model."""


@dataclass(frozen=True)
class ServerSettings:
    """How a server is run, whatever it serves. docs/operations.md explains each."""

    max_calls: int = 128
    """For each service, running and waiting together."""
    drain_seconds: int = 20
    connection_seconds: int = 30
    """When a client is asked to connect anew, and so to find new replicas. 0 is never."""
    metrics_port: int | None = None
    json_logs: bool = False
    log_calls: bool = False
    tls: Tls | None = None
    mutual_tls: bool = False


@dataclass(frozen=True)
class Deployment:
    model: str = DEFAULT_MODEL
    aligner: str = DEFAULT_ALIGNER
    devices: Mapping[str, str] = field(default_factory=dict)
    """By service. The default is "auto"."""
    dtypes: Mapping[str, str] = field(default_factory=dict)
    """By service. The default is "float32"."""
    user_dir: str | None = None
    """A fairseq user directory, which defines a fork's architectures."""
    pipelines: Mapping[str, str] = field(default_factory=dict)
    """By language, a spaCy package or folder. The default is spaCy's small one."""
    services: tuple[str, ...] = ()
    """With none and no gateway, the process is embedded: it starts services as its parent asks for them."""
    host: str = "127.0.0.1"
    port: int = 0
    gateway: GatewaySettings | None = None
    operation: ServerSettings = ServerSettings()
    text_model: str | None = None
    """What translates the model's transcript, in a cascade."""

    def __post_init__(self) -> None:
        validate_service_names(self.services, SERVICES)
        validate_service_names([*self.devices, *self.dtypes], MODEL_SERVICES)

    @property
    def name(self) -> str:
        """What traces call it."""
        names = self.services or ("gateway",)
        return f"sayso-{names[0]}" if len(names) == 1 else "sayso-services"

    @classmethod
    def from_json(cls, text: str) -> Deployment:
        fields = json.loads(text)
        gateway = GatewaySettings(**fields["gateway"]) if fields["gateway"] else None
        run = fields.get("operation", {})
        operation = ServerSettings(**{**run, "tls": Tls(**run["tls"]) if run.get("tls") else None})
        fields |= {"services": tuple(fields["services"]), "gateway": gateway, "operation": operation}
        return cls(**fields)

    def command(self) -> tuple[list[str], dict[str, str]]:
        """The arguments and environment of a process that runs this deployment."""
        arguments = [sys.executable, "-m", "sayso_services", json.dumps(asdict(self), default=os.fspath)]
        # On CUDA, PyTorch would give the ILM's attention over one frame to Triton, which needs a C compiler.
        defaults = {"GRPC_VERBOSITY": "NONE", "TORCH_DISABLE_NATIVE_JIT": "1"}
        # A safe path keeps files in the user's folder from standing in for modules.
        return arguments, {**defaults, **os.environ, "PYTHONSAFEPATH": "1"}


def validate_service_names(names: Iterable[str], known: tuple[str, ...]) -> None:
    for name in names:
        if name not in known:
            raise InputError(f"{name!r} is not one of the services; choose from {', '.join(known)}")


def per_service(setting: str | Mapping[str, str], services: tuple[str, ...]) -> dict[str, str]:
    """Give one value to every service, or take a mapping by service as it is."""
    return dict.fromkeys(services, setting) if isinstance(setting, str) else dict(setting)

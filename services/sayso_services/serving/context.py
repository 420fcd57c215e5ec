"""What the services of one process share."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

from sayso.transport.deployment import Deployment


@dataclass(frozen=True)
class ServiceContext:
    deployment: Deployment
    workers: dict[Hashable, Any] = field(default_factory=dict)
    """The models that have been loaded. See `models.worker.shared_worker`."""

"""What the Helm chart installed, found by its labels."""

from __future__ import annotations

from dataclasses import dataclass

from sayso.cluster.api import Manifest, Namespace
from sayso.errors import InputError, UnavailableError
from sayso.transport.deployment import SERVICES

_SAYSO = "app.kubernetes.io/name=sayso"
_RELEASE, _COMPONENT = "app.kubernetes.io/instance", "app.kubernetes.io/component"


@dataclass(frozen=True)
class Release:
    namespace: Namespace
    name: str | None

    @classmethod
    def find(cls, namespace: str | None, name: str | None) -> Release:
        return cls(Namespace(namespace), name)

    def addresses(self) -> dict[str, str]:
        """Each Service is headless, so its name stands for all its ready replicas."""
        found = {
            name: f"{service['metadata']['name']}.{self.namespace.name}.svc:{port['port']}"
            for name, service in self._components("service").items()
            for port in service["spec"]["ports"]
            if name in SERVICES and port["name"] == "grpc"
        }
        if not found:
            raise UnavailableError(
                f"{self._subject} has none of Sayso's gRPC services; "
                "check the namespace, or install the chart"
            )
        return found

    def pod_template(self, command: str) -> Manifest:
        """The chart's template for the shards of "study" or "names"."""
        if not (template := self._components("pod_template").get(command)):
            raise UnavailableError(f"{self._subject} runs no Jobs; install the chart with jobs.enabled=true")
        return template

    @property
    def _subject(self) -> str:
        return (f"the release {self.name} in " if self.name else "") + f"the namespace {self.namespace.name}"

    def _components(self, kind: str) -> dict[str, Manifest]:
        releases: dict[str, dict[str, Manifest]] = {}
        for each in self.namespace.list(kind, f"{_SAYSO},{_RELEASE},{_COMPONENT}"):
            labels = each["metadata"]["labels"]
            releases.setdefault(labels[_RELEASE], {})[labels[_COMPONENT]] = each
        if not self.name and len(releases) > 1:
            raise InputError(f"{self._subject} has the releases {', '.join(sorted(releases))}; name one")
        return releases.get(self.name or next(iter(releases), ""), {})

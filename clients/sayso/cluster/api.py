"""One namespace of a Kubernetes API server, in plain JSON and with Sayso's errors."""

from __future__ import annotations

import contextlib
import json
import os
import re
from pathlib import Path
from typing import Any

from sayso.errors import InputError, ServiceError, UnavailableError, UnsupportedError

Manifest = dict[str, Any]

_OWN_NAMESPACE = Path("/var/run/secrets/kubernetes.io/serviceaccount/namespace")
_CALL_SECONDS = 30


class Namespace:
    def __init__(self, name: str | None) -> None:
        """Signs in as `kubectl` would: by the kubeconfig, or else as the Pod that this runs in."""
        try:
            from kubernetes import client, config
        except ModuleNotFoundError:
            raise UnsupportedError(
                "this needs the Kubernetes client; install Sayso's [kubernetes] or [all] extra"
            ) from None
        settings, file = client.Configuration(), os.environ.get("KUBECONFIG") or "~/.kube/config"
        try:
            if "KUBECONFIG" in os.environ or Path(file).expanduser().exists() or not _OWN_NAMESPACE.exists():
                config.load_kube_config(file, client_configuration=settings)
                own = config.list_kube_config_contexts(file)[1]["context"].get("namespace")
            else:
                config.load_incluster_config(settings)
                own = _OWN_NAMESPACE.read_text()
        except Exception as error:  # A damaged kubeconfig fails in the ways of YAML, base64 and its plug-ins.
            raise InputError(
                f"no cluster is set up in {file} ({type(error).__name__}); "
                "set KUBECONFIG to a working kubeconfig"
            ) from error
        self.name, self._host = name or own or "default", settings.host
        if not re.fullmatch(r"[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?", self.name):
            raise InputError(
                f"{self.name[:70]!r} can't name a namespace; use lower-case letters, digits and hyphens"
            )
        settings.retries = 0
        connection = client.ApiClient(settings)
        self._core, self._batch = client.CoreV1Api(connection), client.BatchV1Api(connection)

    def list(self, kind: str, selector: str, **options: str) -> list[Manifest]:
        """`kind` is as in the client's methods, such as "pod_template"."""
        return [*self._call("list", kind, label_selector=selector, **options)["items"]]

    def job(self, name: str) -> Manifest | None:
        return next(iter(self.list("job", "", field_selector=f"metadata.name={name}")), None)

    def create_job(self, job: Manifest) -> None:
        self._call("create", "job", body=job, field_validation="Strict")

    def delete_job(self, name: str) -> None:
        """The Job stays until its Pods are gone."""
        self._call("delete", "job", name=name, propagation_policy="Foreground")

    def _call(self, verb: str, kind: str, **arguments: object) -> Manifest:
        from kubernetes.client import ApiException
        from urllib3.exceptions import HTTPError

        method = getattr(self._batch if kind == "job" else self._core, f"{verb}_namespaced_{kind}")
        try:
            answer = method(
                namespace=self.name, _preload_content=False, _request_timeout=_CALL_SECONDS, **arguments
            )
            return dict(json.loads(answer.data))
        except (HTTPError, ValueError) as error:
            raise UnavailableError(
                f"Kubernetes at {self._host} can't be reached; check that kubectl reaches it"
            ) from error
        except ApiException as error:
            if (verb, error.status) in (("create", 409), ("delete", 404)):  # It is done already.
                return {}
            said = str(error.reason).partition("\n")[0]
            with contextlib.suppress(ValueError, TypeError, KeyError):
                said = json.loads(error.body or "")["message"]
            passing = not error.status or error.status == 429 or error.status >= 500
            failure = UnavailableError if passing else ServiceError
            raise failure(
                f"Kubernetes at {self._host} would not {verb} {kind}s: {said}; "
                "check your permissions, and try again"
            ) from error

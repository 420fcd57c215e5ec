"""The constructors that `Client` and `AsyncClient` share."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TypeVar

from sayso.transport.connection import Connection
from sayso.transport.deployment import (
    DEFAULT_ALIGNER,
    DEFAULT_MODEL,
    MODEL_SERVICES,
    Deployment,
    per_service,
)
from sayso.transport.embedded import EmbeddedServices
from sayso.transport.tls import Tls

Self = TypeVar("Self", bound="BaseClient")


class BaseClient:
    def __init__(self, address: str | Mapping[str, str], *, tls: Tls | None = None) -> None:
        """Connect to running services: give one `HOST:PORT` for all, or a mapping from service to address.

        Calls are balanced over all the addresses that a host name resolves to. Without `tls`, the
        variables `SAYSO_TLS_CA`, `SAYSO_TLS_CERT` and `SAYSO_TLS_KEY` are used if they are set.
        """
        self._attach(Connection.to(address, tls))

    @classmethod
    def from_kubernetes(
        cls: type[Self], namespace: str | None = None, *, release: str | None = None, tls: Tls | None = None
    ) -> Self:
        """Use the services that the Helm chart installed, by the names that they have inside the cluster.

        Args:
            namespace: The default is that of the current context, or of the Pod that this runs in.
            release: Which release, if the namespace has several.
        """
        from sayso.cluster.release import Release

        return cls(Release.find(namespace, release).addresses(), tls=tls)

    @classmethod
    def local(
        cls: type[Self],
        model: str | os.PathLike[str] = DEFAULT_MODEL,
        *,
        device: str | Mapping[str, str] = "auto",
        dtype: str | Mapping[str, str] = "float32",
        aligner: str = DEFAULT_ALIGNER,
        user_dir: str | None = None,
        pipelines: Mapping[str, str | os.PathLike[str]] | None = None,
        text_model: str | os.PathLike[str] | None = None,
    ) -> Self:
        """Run the services in one child process. Each starts at its first use, so `check` loads no model.

        Args:
            model: A name on the Hugging Face Hub, optionally with `@REVISION`, or a folder.
            device: "auto", "cpu", "cuda" or "cuda:N", for all services or for each named one.
            dtype: "float32", "float16" or "bfloat16", likewise.
            aligner: The wav2vec2 model that finds when each word is spoken.
            user_dir: The fairseq user directory that defines the model's architecture, or a whole fork.
            pipelines: For `names`: by language, a spaCy package or folder in place of the small one.
            text_model: A Marian, M2M100, NLLB or T5, which translates what `model` transcribes.
        """
        devices, dtypes = per_service(device, MODEL_SERVICES), per_service(dtype, MODEL_SERVICES)
        named = {language: os.fspath(name) for language, name in (pipelines or {}).items()}
        text = os.fspath(text_model) if text_model else None
        embedded = EmbeddedServices(
            Deployment(os.fspath(model), aligner, devices, dtypes, user_dir, named, text_model=text)
        )
        return cls.from_connection(
            Connection(embedded.address, embedded.close, generation=embedded.generation)
        )

    def close(self) -> None:
        """Close the channels, and end embedded services."""
        self._connection.close()

    @classmethod
    def from_connection(cls: type[Self], connection: Connection) -> Self:
        """For Sayso's own use, where the other constructors don't fit."""
        client = cls.__new__(cls)
        client._attach(connection)
        return client

    def _attach(self, connection: Connection) -> None:
        self._connection = connection

"""The certificate files that a client or a server uses for TLS."""

from __future__ import annotations

import os
import ssl
from dataclasses import dataclass
from pathlib import Path

from sayso.errors import InputError

CA_VARIABLE, CERTIFICATE_VARIABLE, KEY_VARIABLE = "SAYSO_TLS_CA", "SAYSO_TLS_CERT", "SAYSO_TLS_KEY"

File = str | os.PathLike[str]


@dataclass(frozen=True)
class Pem:
    """What the files held at one moment."""

    ca: bytes | None
    certificate: bytes | None
    key: bytes | None


@dataclass(frozen=True)
class Tls:
    """Paths of PEM files. They are read again as they are renewed."""

    ca: File | None = None
    """The authority that signs the other side's certificate. A client's default is the public ones."""
    certificate: File | None = None
    """This side's own. A client needs one only for mutual TLS."""
    key: File | None = None

    def __post_init__(self) -> None:
        if bool(self.certificate) != bool(self.key):
            raise InputError("TLS takes a certificate and its key together; give both, or neither")

    @classmethod
    def from_environment(cls) -> Tls | None:
        files = [os.environ.get(name) or None for name in (CA_VARIABLE, CERTIFICATE_VARIABLE, KEY_VARIABLE)]
        return cls(*files) if any(files) else None

    def read(self) -> Pem:
        """Also validates the files, since gRPC reports a bad one only by failing to connect."""
        try:
            pem = Pem(*(Path(each).read_bytes() if each else None for each in vars(self).values()))
        except OSError as error:
            raise InputError(
                f"can't read {error.filename}: {error.strerror}; check the path and its permissions"
            ) from None
        trial = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        try:
            if self.ca:
                trial.load_verify_locations(self.ca)
        except OSError:
            raise InputError(
                f"{self.ca} holds no PEM certificate; give the authority's certificate in PEM format"
            ) from None
        try:
            if self.certificate:
                trial.load_cert_chain(self.certificate, self.key, password="")
        except OSError:
            raise InputError(
                f"{self.certificate} and {self.key} are not a PEM certificate and its unencrypted key; "
                "give a matching pair"
            ) from None
        return pem

"""Errors on the wire: a gRPC status whose `ErrorInfo` names the error's type."""

from __future__ import annotations

import re
from collections.abc import Mapping

import grpc
from google.protobuf.any_pb2 import Any
from google.rpc import error_details_pb2, status_pb2
from grpc_status import rpc_status

from sayso import errors

_DOMAIN = "sayso"
_ABOUT_TLS = re.compile(r"\b(ssl|tls)\b|certificate", re.IGNORECASE)
_HUNG_UP = re.compile("socket closed|connection reset|broken pipe|end of tcp stream", re.IGNORECASE)
_CODES: dict[type[errors.SaysoError], grpc.StatusCode] = {
    errors.InputError: grpc.StatusCode.INVALID_ARGUMENT,
    errors.AudioError: grpc.StatusCode.INVALID_ARGUMENT,
    errors.LanguageError: grpc.StatusCode.INVALID_ARGUMENT,
    errors.StyleError: grpc.StatusCode.INVALID_ARGUMENT,
    errors.ModelError: grpc.StatusCode.FAILED_PRECONDITION,
    errors.CorpusNotFoundError: grpc.StatusCode.NOT_FOUND,
    errors.CorpusExistsError: grpc.StatusCode.ALREADY_EXISTS,
    errors.UnsupportedError: grpc.StatusCode.FAILED_PRECONDITION,
    errors.ServiceError: grpc.StatusCode.INTERNAL,
    errors.UnavailableError: grpc.StatusCode.UNAVAILABLE,
    errors.OverloadedError: grpc.StatusCode.RESOURCE_EXHAUSTED,
    errors.ModelMismatchError: grpc.StatusCode.FAILED_PRECONDITION,
}


def metadata_of(error: errors.SaysoError) -> dict[str, str]:
    """Where each setting stands in the message, so that the caller's interface can spell it."""
    places, at = {}, 0
    for part in error.message.parts:
        if isinstance(part, errors.Setting):
            places[f"setting{at}"] = str(part)
        at += len(errors.Message(part))
    return places


def error_for(reason: str, message: str, metadata: Mapping[str, str]) -> errors.SaysoError:
    parts, done = list[str](), 0
    for at in range(len(message)):
        if name := metadata.get(f"setting{at}"):
            parts += [message[done:at], errors.Setting(name)]
            done = at + len(errors.Message(parts[-1]))
    kind = next((kind for kind in _CODES if kind.reason == reason), errors.ServiceError)
    return kind(*parts, message[done:])


def code_of(error: errors.SaysoError) -> grpc.StatusCode:
    return _CODES.get(type(error), grpc.StatusCode.INTERNAL)


def to_status(error: errors.SaysoError) -> grpc.Status:
    detail = Any()
    detail.Pack(error_details_pb2.ErrorInfo(reason=error.reason, domain=_DOMAIN, metadata=metadata_of(error)))
    # The message travels in headers, which gRPC limits to a few kilobytes.
    status = status_pb2.Status(code=code_of(error).value[0], message=str(error)[:500], details=[detail])
    packed: grpc.Status = rpc_status.to_status(status)
    return packed


def from_rpc_error(error: grpc.RpcError, service: str, address: str) -> errors.SaysoError:
    if status := rpc_status.from_call(error):
        info = error_details_pb2.ErrorInfo()
        if any(detail.Unpack(info) and info.domain == _DOMAIN for detail in status.details):
            return error_for(info.reason, status.message, info.metadata)
    subject = f"the {service} service at {address}"
    details = error.details() or ""
    match error.code():
        case grpc.StatusCode.UNAVAILABLE if _ABOUT_TLS.search(details):
            return errors.UnavailableError(
                f"{subject} can't be reached, as the TLS handshake failed; "
                "check SAYSO_TLS_CA, and that the server uses TLS"
            )
        case grpc.StatusCode.UNAVAILABLE if _HUNG_UP.search(details):
            return errors.UnavailableError(
                f"{subject} hung up; has it ended, or does it want TLS or a certificate?"
            )
        case grpc.StatusCode.UNAVAILABLE:
            return errors.UnavailableError(f"{subject} can't be reached; is it running?")
        case grpc.StatusCode.UNIMPLEMENTED:
            return errors.UnavailableError(
                f"the server at {address} does not run the {service} service, or is too old for this call; "
                "check the address, or upgrade it"
            )
        case grpc.StatusCode.CANCELLED:
            return errors.OverloadedError(
                f"{subject} dropped the call unread, as it is full or stopping; retry later"
            )
        case grpc.StatusCode.DEADLINE_EXCEEDED:
            return errors.DeadlineError(
                f"{subject} did not answer in time; retry, or allow more time with ",
                errors.Setting("timeout"),
            )
        case _:
            return errors.ServiceError(f"{subject} failed: {details}; see its log")

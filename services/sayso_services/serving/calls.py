"""Records each gRPC or HTTP call in the metrics, a span and the log."""

from __future__ import annotations

import logging
import time
from collections.abc import Mapping
from contextlib import AbstractContextManager

from opentelemetry.trace import SpanKind, StatusCode

from sayso.transport.tracing import PROPAGATOR, TRACER, within
from sayso_services.serving import metrics
from sayso_services.serving.logs import log

_FAILURES = ("INTERNAL", "500", "502")


class CallRecorder:
    """`code` is gRPC's name for the outcome, or HTTP's number. It is CANCELLED until it is set."""

    def __init__(self, service: str, method: str, headers: Mapping[str, str]) -> None:
        self._service, self._method, self._start = service, method, time.perf_counter()
        self.span = TRACER.start_span(f"{service}/{method}", PROPAGATOR.extract(headers), SpanKind.SERVER)
        self.code = "CANCELLED"

    def as_parent(self) -> AbstractContextManager[object]:
        """The calls that are made inside belong to this one's span."""
        return within(self.span)

    def __enter__(self) -> CallRecorder:
        return self

    def __exit__(self, *exception: object) -> None:
        seconds, failed = time.perf_counter() - self._start, self.code in _FAILURES
        metrics.CALLS.labels(self._service, self._method, self.code).inc()
        if self.code in ("OK", "200"):  # Quick refusals would make a full service look fast.
            metrics.CALL_SECONDS.labels(self._service, self._method).observe(seconds)
        self.span.set_attribute("sayso.code", self.code)
        if failed:
            self.span.set_status(StatusCode.ERROR)
        self.span.end()
        trace = self.span.get_span_context()
        log(
            "call",
            logging.ERROR if failed else logging.DEBUG,
            service=self._service,
            method=self._method,
            code=self.code,
            seconds=round(seconds, 4),
            **({"trace_id": f"{trace.trace_id:032x}"} if trace.is_valid else {}),
        )

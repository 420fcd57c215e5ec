"""OpenTelemetry spans. They hold names, codes and times, and never what was said."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator

from opentelemetry import trace
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from sayso.errors import SaysoError
from sayso.version import __version__

TRACER = trace.get_tracer("sayso", __version__)
PROPAGATOR = TraceContextTextMapPropagator()
"""W3C's `traceparent` alone. Baggage could carry anything."""


@contextlib.contextmanager
def span(name: str, kind: trace.SpanKind = trace.SpanKind.INTERNAL) -> Iterator[trace.Span]:
    """Not yet current, so that a generator may hold it. An error's message, which may quote, is left out."""
    own = TRACER.start_span(name, kind=kind)
    try:
        yield own
    except SaysoError as error:
        own.set_status(trace.StatusCode.ERROR, error.reason)
        raise
    finally:
        own.end()


def within(parent: trace.Span) -> contextlib.AbstractContextManager[object]:
    return trace.use_span(parent, record_exception=False, set_status_on_exception=False)


@contextlib.contextmanager
def traced(name: str) -> Iterator[None]:
    """Gather the calls that are made inside under one span."""
    with span(name) as own, within(own):
        yield


def headers_of(own: trace.Span) -> list[tuple[str, str]]:
    headers: dict[str, str] = {}
    PROPAGATOR.inject(headers, trace.set_span_in_context(own))
    return list(headers.items())


def export_if_asked(program: str) -> None:
    """For Sayso's own programs. One that uses the SDK sets up OpenTelemetry as it likes."""
    if not any(os.environ.get(f"OTEL_EXPORTER_OTLP_{each}") for each in ("ENDPOINT", "TRACES_ENDPOINT")):
        return
    try:
        from opentelemetry.exporter.otlp.proto.grpc.trace_exporter import OTLPSpanExporter
        from opentelemetry.sdk.resources import Resource
        from opentelemetry.sdk.trace import TracerProvider
        from opentelemetry.sdk.trace.export import BatchSpanProcessor
    except ModuleNotFoundError:  # Bare Sayso has no exporter, and the variable may be meant for others.
        return
    name = os.environ.get("OTEL_SERVICE_NAME") or program
    provider = TracerProvider(
        resource=Resource.create({"service.name": name, "service.version": __version__})
    )
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    trace.set_tracer_provider(provider)

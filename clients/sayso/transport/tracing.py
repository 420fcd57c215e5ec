"""OpenTelemetry spans. They hold names, codes and times, and never what was said."""

from __future__ import annotations

import contextlib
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
    """Not made current, so a generator can hold it. It omits errors' messages, which may quote users."""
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
    """Group the calls that are made inside under one span."""
    with span(name) as own, within(own):
        yield


def headers_of(own: trace.Span) -> list[tuple[str, str]]:
    headers: dict[str, str] = {}
    PROPAGATOR.inject(headers, trace.set_span_in_context(own))
    return list(headers.items())

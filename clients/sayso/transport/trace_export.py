"""Exports spans over OTLP, if the environment names a collector."""

from __future__ import annotations

import os

from sayso.version import __version__


def export_if_configured(program: str) -> None:
    """For Sayso's own programs. One that uses the SDK sets up OpenTelemetry as it likes."""
    if not any(os.environ.get(f"OTEL_EXPORTER_OTLP_{each}") for each in ("ENDPOINT", "TRACES_ENDPOINT")):
        return
    try:
        from opentelemetry import trace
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

"""Every Prometheus metric. No label takes a value that a caller chose."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from prometheus_client import REGISTRY, CollectorRegistry, Counter, Gauge, Histogram, Metric, generate_latest

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300, 1800)

CALLS = Counter("sayso_calls", "Calls that have ended, by their status.", ["service", "method", "code"])
CALL_SECONDS = Histogram(
    "sayso_call_seconds", "How long the calls that succeeded took.", ["service", "method"], buckets=_SECONDS
)
CALLS_IN_FLIGHT = Gauge("sayso_calls_in_hand", "Calls that are running or waiting.", ["service"])
CALLS_LIMIT = Gauge(
    "sayso_calls_limit", "How many calls may be in flight before more are refused.", ["service"]
)
QUEUE_LENGTH = Gauge("sayso_queue_length", "Queued items of work.", ["queue"])
QUEUE_SECONDS = Histogram("sayso_queue_seconds", "How long work waited.", ["queue"], buckets=_SECONDS)
VERDICTS = Counter("sayso_verdicts", "Texts that were checked.", ["language", "verdict"])
ANSWERS = Counter("sayso_answers", "Proxied answers, by their outcome.", ["language", "route", "outcome"])

OTHER_PROCESSES: list[Callable[[], Iterable[Metric]]] = []
"""Each gives the metrics of one of this server's workers."""
_ADDED_UP = ("sayso_", "process_resident_memory", "process_cpu_seconds")


class _AllProcesses(CollectorRegistry):
    def collect(self) -> Iterable[Metric]:
        own = {family.name: family for family in REGISTRY.collect()}
        for family in (family for collect in OTHER_PROCESSES for family in collect()):
            if family.name in own and family.name.startswith(_ADDED_UP):
                _add(family, own[family.name])
        return own.values()


def _add(family: Metric, total: Metric) -> None:
    sums = {(each.name, *each.labels.items()): each for each in total.samples}
    for sample in (each for each in family.samples if not each.name.endswith("_created")):
        key = sample.name, *sample.labels.items()
        sums[key] = sample._replace(value=sample.value + sums[key].value) if key in sums else sample
    total.samples = list(sums.values())


def exposition() -> bytes:
    """The whole server's metrics, as Prometheus reads them."""
    return generate_latest(_AllProcesses())

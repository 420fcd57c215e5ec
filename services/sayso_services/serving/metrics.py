"""Every Prometheus metric. No label takes a value that a caller chose."""

from prometheus_client import Counter, Gauge, Histogram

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

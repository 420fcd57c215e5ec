"""What the tests and the benchmarks share: tiny models, servers, load, and readers of the real data."""

from pathlib import Path

ROOT = Path(__file__).parents[1]

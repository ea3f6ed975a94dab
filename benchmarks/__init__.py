"""Measurements, which `docs/performance.md` reports."""

import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import quantiles

ROOT = Path(__file__).parents[1]

# The faked Pi and the other stand-ins for hardware are shared with the tests.
sys.path.append(str(ROOT / "tests"))


def p99(values: Sequence[float]) -> float:
    return quantiles(values, n=100, method="inclusive")[-1] if values[1:] else values[0]

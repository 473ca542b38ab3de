"""How sure a ratio of times is."""

from dataclasses import dataclass
from math import comb, inf
from statistics import median

# Dozens of cases are compared at once, so 95% would accuse one in most runs.
CONFIDENCE = 0.99


@dataclass(frozen=True)
class Estimate:
    low: float
    middle: float
    high: float


def estimate(ratios: list[float]) -> Estimate:
    """The median and its interval by the sign test, which a burst of other load cannot move far."""
    ordered, n = sorted(ratios), len(ratios)
    outside = 0
    while 2 * sum(comb(n, i) for i in range(outside + 1)) / 2**n <= 1 - CONFIDENCE:
        outside += 1
    if outside == 0:
        return Estimate(0, median(ordered), inf)
    return Estimate(ordered[outside - 1], median(ordered), ordered[-outside])

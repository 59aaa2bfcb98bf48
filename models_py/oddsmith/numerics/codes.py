"""Finds the values of a number that are codes, such as 999999 for "none" or -9 for "not asked"."""

import numpy as np

from oddsmith.numerics.grid import Histogram
from oddsmith.numerics.rows import Array
from oddsmith.numerics.rules import LEAST_ROWS

MOST_CODES = 5  # at one end
# The far tail of an amount may come near a code, with this share of the code's rows and its own.
STRAYS = 0.1
# Among this many values that are never negative, even -1 is a code.
MANY_VALUES = 20


def find_codes(histogram: Histogram) -> Array:
    """Which cells hold a code: one value that many rows share, far from all the others."""
    low, high, weight = histogram.least, histogram.greatest, histogram.weight
    common = (low == high) & (weight >= min(LEAST_ROWS, weight.sum() / 20))
    # Zero for most rows is an amount, however far away the others are.
    common &= (low != 0) | (weight < weight.sum() / 2)
    found = _negative_codes(low, high, common)
    # A code at one end can make that at the other look near, so the first end is seen again.
    for side in (1, -1, 1):
        cells = np.flatnonzero(~found)[::side]
        values = side * (high if side > 0 else low)[cells]
        found[cells] = _far_above(values, weight[cells], common[cells])
    return found


def _negative_codes(low: Array, high: Array, common: Array) -> Array:
    """A few negative whole numbers, which stand apart from a count or an amount."""
    negative = low < 0
    codes, rest = low[negative], low[~negative]
    are_codes = (
        0 < len(codes) <= MOST_CODES
        and len(rest) > 1
        and common[negative].any()
        and np.array_equal(codes, np.floor(high[negative]))
        and (len(rest) >= MANY_VALUES or rest[0] - codes[-1] > 3 * np.median(np.diff(rest)))
    )
    return negative & are_codes


def _far_above(values: Array, weight: Array, common: Array) -> Array:
    """A tight group of common values at the top, further from the rest than those are spread."""
    places = np.arange(len(values))
    for first in np.flatnonzero(common)[-MOST_CODES:]:
        codes = common & (places >= first)
        coded, others = weight[codes].sum(), weight[:first].sum()
        # The bulk of a count is no set of codes, however far away a few outliers are.
        is_few = others >= (coded if codes.sum() > 1 else min(coded, LEAST_ROWS))
        if first < 2 or not is_few:
            continue
        step, gap = np.diff(values[first - 2 : first + 1])
        # Nor is the top of a ladder of amounts whose steps widen, such as 1,000, 5,000 and 10,000.
        if gap > max(np.ptp(values[codes]), 3 * step * common[first - 1]):
            near = values >= values[first] - _reach(values[:first], weight[:first])
            if weight[near & ~codes].sum() <= STRAYS * min(coded, others):
                return codes
    return np.zeros(len(values), bool)


def _reach(values: Array, weight: Array) -> float:
    """The span of the middle 90%, also without the commonest value, and at least three steps."""

    def span(shares: Array) -> float:
        ends = np.searchsorted(np.cumsum(shares), np.array([0.05, 0.95]) * shares.sum())
        return float(np.ptp(values[ends]))

    rarer = np.where(np.arange(len(weight)) == weight.argmax(), 0, weight)
    return max(span(weight), span(rarer), 3 * float(np.median(np.diff(values))))

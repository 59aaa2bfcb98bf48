"""The best way to merge ordered fine bins, by dynamic programming.

Tables here are indexed [i, j] for the run of fine bins i, ..., j - 1. A run that is not allowed
has a gain of minus infinity.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from oddsmith.numerics.rows import Array

# The directions in which risk moves, one after the other. A phase may be empty.
PHASES = {"ascending": (1,), "descending": (-1,), "peak": (1, -1), "valley": (-1, 1)}
# How much more a peak or valley must gain before `auto` prefers it to a monotone trend.
TURN_MARGIN = 1.05


@dataclass(frozen=True)
class Partition:
    gain: float
    edges: list[int]
    trend: str

    @property
    def groups(self) -> Array:
        """The merged bin of each fine bin."""
        return np.repeat(np.arange(len(self.edges) - 1), np.diff(self.edges))


def run_sums(values: Array) -> Array:
    """The sum of every run, and 0 where j <= i."""
    reached = np.append(0, np.cumsum(values))
    return np.triu(reached[None, :] - reached[:, None])


def best_partition(
    gain: Array, risk: Array, max_bins: int, trend: str, noise: float = 0, gap: float = 0
) -> Partition:
    """The partition of greatest total gain whose bins' `risk` strictly follows the trend.

    It is exact. If no partition is allowed, the result is a single bin. Under `auto`, a turn
    must also gain more than `noise`. The risks of neighbours differ by more than `gap`.
    """

    def best_of(*trends: str) -> Partition:
        found = (best_partition(gain, risk, max_bins, name, gap=gap) for name in trends)
        return max(found, key=lambda partition: partition.gain)

    if trend == "monotone":
        return best_of("ascending", "descending")
    if trend == "auto":
        monotone, turning = best_of("monotone"), best_of("peak", "valley")
        return turning if turning.gain > TURN_MARGIN * monotone.gain + noise else monotone

    end = len(gain) - 1
    # With no trend the one direction is 0, which lets any run follow any other.
    directions = PHASES.get(trend, (0,))
    steps = [_best_before(risk, direction, gap) for direction in directions]
    # layers[k][phase][i, j]: the best gain of k + 1 bins, the last of them the run [i, j).
    first = np.full_like(gain, -np.inf)
    first[0] = gain[0]
    layers = [np.stack([first] * len(steps))]
    for _ in range(min(max_bins, end) - 1):
        before = np.maximum.accumulate(layers[-1])
        layers.append(np.stack([gain + step(own) for step, own in zip(steps, before, strict=True)]))

    totals = np.array([layer[:, :, end].max() for layer in layers])
    if totals.max() == -np.inf:
        return Partition(0.0, [0, end], trend)
    count = int(np.argmax(totals >= totals.max() - 1e-12 * abs(totals.max())))
    phase, start = np.unravel_index(layers[count][:, :, end].argmax(), (len(steps), end + 1))
    edges = [int(start), end]
    for layer in reversed(layers[:count]):
        own, earlier = risk[edges[0], edges[1]], risk[:, edges[0]]
        rises, falls = earlier < own - gap, -earlier < -own - gap
        follows = {1: rises, -1: falls, 0: rises | falls | (gap == 0)}[directions[phase]]
        options = np.where(follows, layer[: phase + 1, :, edges[0]], -np.inf)
        phase, start = np.unravel_index(options.argmax(), options.shape)
        edges.insert(0, int(start))
    return Partition(float(totals[count]), edges, trend)


def _best_before(risk: Array, direction: int, gap: float) -> Callable[[Array], Array]:
    """Maps a table to its maximum, for each run [i, j), over the runs [h, i) that it may follow."""
    if not (direction or gap):
        return lambda table: table.max(axis=0)[:, None]
    if not direction:
        rising, falling = (_best_before(risk, way, gap) for way in (1, -1))
        return lambda table: np.maximum(rising(table), falling(table))
    height, places = direction * risk, np.arange(len(risk))
    order = np.argsort(height, axis=0)
    ranked = height[order, places].T.copy()
    lower = np.array(
        [before.searchsorted(own) for before, own in zip(ranked, height - gap, strict=True)]
    )

    def best(table: Array) -> Array:
        running = np.maximum.accumulate(table[order, places])
        return np.where(lower > 0, running[lower - 1, places[:, None]], -np.inf)

    return best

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
    gain: Array, risk: Array, max_bins: int, trend: str, noise: float = 0
) -> Partition:
    """The partition of greatest total gain whose bins' `risk` strictly follows the trend.

    It is exact. If no partition is allowed, the result is a single bin. Under `auto`, a turn
    must also gain more than `noise`.
    """
    if trend == "auto":
        found = [best_partition(gain, risk, max_bins, name) for name in PHASES]
        monotone, turning = (max(pair, key=lambda p: p.gain) for pair in (found[:2], found[2:]))
        return turning if turning.gain > TURN_MARGIN * monotone.gain + noise else monotone

    end = len(gain) - 1
    # With no trend the one direction is 0, which lets any run follow any other.
    directions = PHASES.get(trend, (0,))
    steps = [_best_before(direction * risk if direction else None) for direction in directions]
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
        rise = directions[phase] * (risk[edges[0], edges[1]] - risk[:, edges[0]])
        follows = (rise > 0) | (trend == "none")
        options = np.where(follows, layer[: phase + 1, :, edges[0]], -np.inf)
        phase, start = np.unravel_index(options.argmax(), options.shape)
        edges.insert(0, int(start))
    return Partition(float(totals[count]), edges, trend)


def _best_before(height: Array | None) -> Callable[[Array], Array]:
    """Maps a table to its maximum, for each run [i, j), over the runs [h, i) of lesser height."""
    if height is None:
        return lambda table: table.max(axis=0)[:, None]
    places = np.arange(len(height))
    order = np.argsort(height, axis=0)
    lower = np.array([np.searchsorted(height[order[:, i], i], height[i]) for i in places])

    def best(table: Array) -> Array:
        running = np.maximum.accumulate(table[order, places])
        return np.where(lower > 0, running[lower - 1, places[:, None]], -np.inf)

    return best

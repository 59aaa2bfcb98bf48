"""The best way to merge ordered fine bins, by dynamic programming.

Tables here are indexed [i, j] for the run of fine bins i, ..., j - 1. A run that is not allowed
has a gain of minus infinity.
"""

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
    barriers = _barriers(risk, trend)
    # layers[k][phase][i, j]: the best gain of k + 1 bins, the last of them the run [i, j).
    first = np.full_like(gain, -np.inf)
    first[0] = gain[0]
    layers = [np.stack([first] * len(barriers))]
    for _ in range(min(max_bins, end) - 1):
        before = np.maximum.accumulate(layers[-1])
        steps = [(b[:, :, None] + bar).max(axis=0) for b, bar in zip(before, barriers, strict=True)]
        layers.append(gain + np.stack(steps))

    totals = np.array([layer[:, :, end].max() for layer in layers])
    if totals.max() == -np.inf:
        return Partition(0.0, [0, end], trend)
    count = int(np.argmax(totals >= totals.max() - 1e-12 * abs(totals.max())))
    phase, start = np.unravel_index(layers[count][:, :, end].argmax(), (len(barriers), end + 1))
    edges = [int(start), end]
    for layer in reversed(layers[:count]):
        barrier = np.broadcast_to(barriers[phase], (end + 1,) * 3)[:, edges[0], edges[1]]
        options = layer[: phase + 1, :, edges[0]] + barrier
        phase, start = np.unravel_index(options.argmax(), options.shape)
        edges.insert(0, int(start))
    return Partition(float(totals[count]), edges, trend)


def _barriers(risk: Array, trend: str) -> list[Array]:
    """For each phase, minus infinity at [h, i, j] if the run [i, j) may not follow [h, i)."""
    if trend == "none":
        return [np.zeros((1, 1, 1))]
    rise = risk[None, :, :] - risk[:, :, None]
    return [np.where(direction * rise > 0, 0.0, -np.inf) for direction in PHASES[trend]]

"""A bounded sample that depends on the rows alone, not on their order or batching.

Rows that are alike are merged and sorted by a hash. When few enough distinct rows remain, that
is all the data, in one canonical form whether it came weighted, repeated or shuffled.
"""

from dataclasses import replace

import numpy as np

from oddsmith.numerics.rows import Array, Batch, Data, Rows

SAMPLE_ROWS = 60_000
SAMPLE_BYTES = 200_000_000


def _mix(bits: Array) -> Array:
    """The finaliser of SplitMix64."""
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


def row_hashes(batch: Batch) -> Array:
    columns = [*batch.codes, *(_mix(value.view(np.uint64)) for value in batch.values), batch.event]
    multipliers = _mix(np.arange(1, len(columns) + 1, dtype=np.uint64)) | np.uint64(1)
    total = np.zeros(len(batch), np.uint64)
    for column, multiplier in zip(columns, multipliers, strict=True):
        total += np.multiply(column, multiplier, dtype=np.uint64, casting="unsafe")
    return _mix(total)


def _merge_alike(batch: Batch) -> Batch:
    _, first, group = np.unique(row_hashes(batch), return_index=True, return_inverse=True)
    return replace(batch[first], weight=np.bincount(group, batch.weight))


class _Drawn:
    """The rows drawn so far. Merging as it grows keeps common rows from piling up."""

    def __init__(self, batches: list[Batch], room: int) -> None:
        crowded = sum(map(len, batches)) > room
        self.batches = [_merge_alike(Batch.concatenate(batches))] if crowded else batches
        self.room = max(room, 2 * sum(map(len, self.batches))) if crowded else room

    def __add__(self, other: "_Drawn") -> "_Drawn":
        return _Drawn(self.batches + other.batches, max(self.room, other.room))


def _draw(rows: Rows, rates: Array) -> Batch:
    limits = np.ceil(rates * 2.0**53).astype(np.uint64)

    def draw(batch: Batch) -> _Drawn:
        chosen = row_hashes(batch) >> np.uint64(11) < limits[batch.event]
        return _Drawn([batch[np.flatnonzero(chosen)]], 2 * SAMPLE_ROWS)

    return _merge_alike(Batch.concatenate(rows.fold(draw).batches))


def with_sample(rows: Rows, class_rows: Array, row_bytes: int) -> Data:
    """`class_rows` counts the stored goods and bads. The rarer class gets up to half the room."""
    size = min(SAMPLE_ROWS, SAMPLE_BYTES // row_bytes)
    quota = np.maximum(size / 2, size - class_rows[::-1])
    rates = np.minimum(1, quota / class_rows)
    while True:
        sample = _draw(rows, rates)
        if np.all(rates == 1):
            return Data(sample, sample)
        found = np.bincount(sample.event, minlength=2)
        sparse = (rates < 1) & (found < quota / 2)
        if not sparse.any():
            return Data(rows, sample.reweighted(1 / rates))
        # Many rows were alike, so there is room for more of the distinct ones.
        rates = np.where(sparse, np.minimum(1, rates * quota / (found + 3)), rates)

"""A bounded sample that depends on the rows alone, not on their order or batching.

Rows that are alike are merged and sorted by a hash. When few enough distinct rows remain, that
is all the data, in one canonical form whether it came weighted, repeated or shuffled.

The solvers learn from the sample how features move together. Were it to miss the rows that many
features set apart at once, such as thin files, each feature would take their whole effect. So
a row is likelier to be drawn if it has many twins, or lies in a rare bin, and then weighs less.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from oddsmith.numerics.rows import Array, Batch, Data, Rows

SAMPLE_ROWS = 60_000
SAMPLE_BYTES = 200_000_000
ROWS_TO_ONE_DRAWN = 8
# Twins are counted in this many buckets for each class. One so many times the usual holds some.
BUCKETS, CROWDED = 2**17, 3
ROWS_OF_A_BIN = 20


def _mix(bits: Array) -> Array:
    """The finaliser of SplitMix64."""
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


def row_hashes(batch: Batch, bits: type = np.uint64) -> Array:
    """32 bits are quicker, and enough wherever unlike rows may now and then share a hash."""
    columns = [*batch.codes, *(_mix(value.view(np.uint64)) for value in batch.values), batch.event]
    multipliers = _mix(np.arange(1, len(columns) + 1, dtype=np.uint64)) | np.uint64(1)
    total: Array = np.zeros(len(batch), bits)
    for column, multiplier in zip(columns, multipliers.astype(bits), strict=True):
        total += np.multiply(column, multiplier, dtype=bits, casting="unsafe")
    return _mix(total.astype(np.uint64, copy=False))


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


def _buckets(batch: Batch, hashes: Array) -> Array:
    return (hashes % np.uint64(BUCKETS)).astype(np.intp) + batch.event * np.intp(BUCKETS)


def _bucket_weights(batch: Batch) -> Array:
    return np.bincount(_buckets(batch, row_hashes(batch, np.uint32)), batch.weight, 2 * BUCKETS)


@dataclass(frozen=True)
class _Chances:
    by_bucket: Array
    by_bin: dict[int, Array]  # for the codes that have rare bins

    def __call__(self, batch: Batch, hashes: Array) -> Array:
        chances = self.by_bucket.take(_buckets(batch, hashes))
        for code, table in self.by_bin.items():
            np.maximum(chances, table.take(batch.codes[code], mode="clip"), out=chances)
        return chances

    def draw(self, batch: Batch) -> _Drawn:
        hashes = row_hashes(batch, np.uint32)
        chances = self(batch, hashes)
        chosen = np.flatnonzero((hashes >> np.uint64(32)).astype(np.uint32) < chances * 2.0**32)
        drawn = replace(batch[chosen], weight=batch.weight[chosen] / chances[chosen])
        return _Drawn([drawn], 2 * SAMPLE_ROWS)


def _rare_bins(bin_rows: Sequence[Array], rate: float, room: float) -> dict[int, Array]:
    """The chance that gives each rare bin some rows, within `room` rows for all."""
    tables = {}
    for code, rows in enumerate(bin_rows):
        if (is_rare := (rows > 0) & (rows * rate < ROWS_OF_A_BIN)).any():
            wanted = min(ROWS_OF_A_BIN, room / len(bin_rows) / is_rare.sum())
            tables[code] = _rounded(is_rare * wanted / np.maximum(rows, 1))
    return tables


def _rounded(chances: Array) -> Array:
    """Sums of weights differ in their last digits with the order of the rows."""
    return np.minimum(chances, 1).astype(np.float32)


def with_sample(rows: Rows, class_rows: Array, counts: Sequence[Array], row_bytes: int) -> Data:
    """The rarer class gets up to half the room.

    `class_rows` counts the stored goods and bads, and `counts` has their weights by each code.
    """
    size = min(SAMPLE_ROWS, SAMPLE_BYTES // row_bytes)
    if class_rows.sum() > size:  # where a pass is cheap, a rougher guide and more passes cost less
        size = int(np.clip(class_rows.sum() / ROWS_TO_ONE_DRAWN, size / 2, size))
    quota = np.maximum(size / 2, size - class_rows[::-1])
    rates = np.minimum(1, quota / class_rows)
    totals, crowding = counts[0].sum(axis=1), np.ones((2, BUCKETS))
    if np.any(rates < 1):
        usual = totals / BUCKETS + totals / class_rows
        crowding = rows.fold(_bucket_weights).reshape(2, BUCKETS) / usual[:, None]
        # As many of the heaviest buckets are taken whole as a quarter of the room holds.
        whole = int(size / 4 / (class_rows.max() / BUCKETS + 1))
        heavy = max(CROWDED, np.partition(crowding, -whole - 1, axis=None)[-whole - 1] * 1.000001)
        crowding = np.where(crowding > heavy, np.inf, np.where(crowding < CROWDED, 1, crowding))
    bin_rows = [class_rows / totals @ own for own in counts]
    while np.any(rates < 1):
        by_bucket = _rounded(rates[:, None] * crowding).ravel()
        chances = _Chances(by_bucket, _rare_bins(bin_rows, rates.min(), size / 2))
        sample = _merged(rows.fold(chances.draw))
        found = np.bincount(sample.event, minlength=2)
        sparse = (rates < 1) & (found < quota / 2)
        if not sparse.any():
            return Data(rows, sample)
        # Many rows were alike, so there is room for more of the distinct ones.
        rates = np.where(sparse, np.minimum(1, rates * quota / (found + 3)), rates)
    everything = _merged(rows.fold(lambda batch: _Drawn([batch], 2 * SAMPLE_ROWS)))
    return Data(everything, everything)


def _merged(drawn: _Drawn) -> Batch:
    return _merge_alike(Batch.concatenate(drawn.batches))

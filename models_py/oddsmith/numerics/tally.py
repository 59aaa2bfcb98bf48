"""Look-ups and sums by bin for many features at once."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from oddsmith.numerics.cells import Cells
from oddsmith.numerics.rows import Array, Batch

# A joint table of this many cells stays in the processor's fastest cache.
JOINT_CELLS = 4096


class Tally:
    """Features with few cells share one joint index, which halves the work for each row."""

    def __init__(self, cells: Sequence[Cells]) -> None:
        self._cells = cells
        self._groups: list[list[int]] = []
        joint = JOINT_CELLS + 1
        for position, own in enumerate(cells):
            joint *= own.size
            if joint > JOINT_CELLS:
                self._groups.append([])
                joint = own.size
            self._groups[-1].append(position)

    def indexes(self, batch: Batch) -> Array:
        """A row for each group. As one block, its memory serves one batch after another."""
        indexes = np.empty((len(self._groups), len(batch)), np.intp)
        for row, group in zip(indexes, self._groups, strict=True):
            index = self._cells[group[0]].index(batch)
            for position in group[1:]:
                cells = self._cells[position]
                index = index.astype(np.uint16) * np.uint16(cells.size) + cells.index(batch)
            row[:] = index
        return indexes

    def joint_tables(self, tables: Sequence[Array]) -> list[Array]:
        """One table for each feature, in the form that `total` takes."""
        return [reduce(np.add.outer, (tables[i] for i in group)).ravel() for group in self._groups]

    @staticmethod
    def total(joint_tables: Sequence[Array], indexes: Array, start: Array) -> Array:
        """Add each row's entries in all the tables to `start`."""
        for table, index in zip(joint_tables, indexes, strict=True):
            start += table.take(index, mode="clip")
        return start

    def sums(self, indexes: Array, first: Array, second: Array) -> Array:
        """Two values summed by cell, with the features' cells side by side: see `by_feature`."""
        # As one complex number, both are added in the time of one.
        both = np.empty(len(first), complex)
        both.real, both.imag = first, second
        margins = [both[:0]]
        for group, index in zip(self._groups, indexes, strict=True):
            joint = np.zeros([self._cells[position].size for position in group], complex)
            np.add.at(joint.ravel(), index, both)
            while joint.ndim > 1:
                margins.append(joint.reshape(len(joint), -1).sum(axis=1))
                joint = joint.sum(axis=0)
            margins.append(joint)
        sums = np.concatenate(margins)
        return np.array([sums.real, sums.imag])

    def by_feature(self, sums: Array) -> list[Array]:
        ends = np.cumsum([cells.size for cells in self._cells], dtype=int)
        return np.split(sums, ends, axis=1)[:-1]

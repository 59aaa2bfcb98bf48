"""Look-ups and sums by bin for many features at once."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from oddsmith.numerics.cells import Cells
from oddsmith.numerics.rows import Array, Batch, class_counts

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

    def indexes(self, batch: Batch) -> list[Array]:
        def joint(group: list[int]) -> Array:
            index = self._cells[group[0]].index(batch)
            for position in group[1:]:
                cells = self._cells[position]
                index = index.astype(np.uint16) * np.uint16(cells.size) + cells.index(batch)
            return index.astype(np.intp)

        return [joint(group) for group in self._groups]

    def joint_tables(self, tables: Sequence[Array]) -> list[Array]:
        """One table for each feature, in the form that `total` takes."""
        return [reduce(np.add.outer, (tables[i] for i in group)).ravel() for group in self._groups]

    @staticmethod
    def total(joint_tables: Sequence[Array], indexes: Sequence[Array], start: Array) -> Array:
        """Add each row's entries in all the tables to `start`."""
        for table, index in zip(joint_tables, indexes, strict=True):
            start += table.take(index, mode="clip")
        return start

    def joint_sums(self, indexes: Sequence[Array], values: Array) -> tuple[Array, ...]:
        return tuple(
            np.bincount(index, values, int(np.prod(self._shape(group))))
            for group, index in zip(self._groups, indexes, strict=True)
        )

    def joint_counts(self, batch: Batch) -> tuple[Array, ...]:
        """The same for the weights, with goods and bads in separate rows."""
        return tuple(
            class_counts(index, int(np.prod(self._shape(group))), batch)
            for group, index in zip(self._groups, self.indexes(batch), strict=True)
        )

    def by_feature(self, joint_sums: Sequence[Array]) -> list[Array]:
        return [
            np.moveaxis(sums.reshape(self._shape(group)), axis, 0).reshape(size, -1).sum(axis=1)
            for group, sums in zip(self._groups, joint_sums, strict=True)
            for axis, size in enumerate(self._shape(group))
        ]

    def _shape(self, group: list[int]) -> list[int]:
        return [self._cells[position].size for position in group]

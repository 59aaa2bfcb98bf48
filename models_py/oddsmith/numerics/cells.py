"""Which bin of a feature, or which cell of a pair, each row is in."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from oddsmith.numerics.rows import Array, Batch


@dataclass(frozen=True)
class Cells:
    """A feature's bins, or a pair's grid of bins: `maps[i]` leads there from code `codes[i]`."""

    codes: tuple[int, ...]
    maps: tuple[Array, ...]

    @staticmethod
    def of_code(code: int, size: int) -> "Cells":
        """A cell for each value of one code."""
        return Cells((code,), (np.arange(size),))

    @cached_property
    def shape(self) -> tuple[int, ...]:
        return tuple(int(mapping.max()) + 1 for mapping in self.maps)

    @cached_property
    def size(self) -> int:
        return int(np.prod(self.shape))

    @cached_property
    def _is_code(self) -> bool:
        return len(self.maps) == 1 and np.array_equal(self.maps[0], np.arange(self.size))

    def index(self, batch: Batch) -> Array:
        if self._is_code:
            return batch.codes[self.codes[0]]
        index = np.zeros(len(batch), np.intp)
        for code, mapping, size in zip(self.codes, self.maps, self.shape, strict=True):
            index = index * size + mapping.take(batch.codes[code])
        return index

    def look_up(self, table: Array, batch: Batch, out: Array | None = None) -> Array:
        """Each row's entry in a table whose last axis runs over the cells."""
        if len(self.codes) == 1:
            table, index = table.take(self.maps[0], axis=-1), batch.codes[self.codes[0]]
        else:
            index = self.index(batch)
        return table.take(index, axis=-1, out=out, mode="clip")

    def by_code(self, table: Array) -> tuple["Cells", Array]:
        """The same look-up straight from the code, if there is just one."""
        if len(self.codes) != 1:
            return self, table
        return Cells.of_code(self.codes[0], len(self.maps[0])), table.take(self.maps[0])

"""Design matrices, built a batch at a time from bin numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from oddsmith.numerics.cells import Cells
from oddsmith.numerics.rows import Array, Batch
from oddsmith.numerics.tally import Tally


@dataclass(frozen=True)
class Term:
    """The columns of one variable, which enter and leave a model together.

    Column j of a row in cell c is `constant[j, c] + slope[j, c] * (product of the factors)`.
    `offset[c]` is log-odds that the solver takes as given.
    """

    name: str
    columns: tuple[str, ...]
    cells: Cells
    constant: Array
    slope: Array | None = None
    factors: tuple[int, ...] = ()
    offset: Array | None = None

    @classmethod
    def given(cls, name: str, cells: Cells, effects: Array) -> Self:
        """Cells with settled log-odds, and nothing to estimate."""
        return cls(name, (), cells, np.zeros((0, cells.size)), offset=effects)

    def fill(self, batch: Batch, out: Array) -> None:
        self.cells.look_up(self.constant, batch, out)
        if self.slope is not None:
            product = np.prod([batch.values[factor] for factor in self.factors], axis=0)
            out += self.cells.look_up(self.slope, batch) * product

    def effects(self, coefficients: Array) -> Array:
        """The log-odds of each cell, without the part that grows with the factors."""
        return coefficients @ self.constant + (0 if self.offset is None else self.offset)


class Design:
    """The intercept and then every term's columns. Matrices have a row for each column."""

    def __init__(self, terms: Sequence[Term]) -> None:
        self.terms = terms
        ends = 1 + np.cumsum([0] + [len(term.columns) for term in terms])
        self.width = int(ends[-1])
        self.slices = {term.name: slice(ends[i], ends[i + 1]) for i, term in enumerate(terms)}
        given = [term.cells.by_code(term.offset) for term in terms if term.offset is not None]
        self._tally = Tally([cells for cells, _ in given])
        self._offsets = self._tally.joint_tables([table for _, table in given])

    def matrix(self, batch: Batch) -> Array:
        matrix = np.empty((self.width, len(batch)))
        matrix[0] = 1
        for term in self.terms:
            if term.columns:
                term.fill(batch, matrix[self.slices[term.name]])
        return matrix

    def centre(self, sample: Batch) -> Array:
        """A median for each column. Centring keeps a year from looking like the intercept."""
        rows = np.sort(self.matrix(sample[:1001]), axis=1)
        return np.append(0, rows[1:, rows.shape[1] // 2])

    def offset(self, batch: Batch) -> Array:
        return Tally.total(self._offsets, self._tally.indexes(batch), np.zeros(len(batch)))

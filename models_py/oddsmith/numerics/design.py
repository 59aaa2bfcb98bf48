"""Design matrices, built a batch at a time from bin numbers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from oddsmith.numerics.rows import Array, Batch


@dataclass(frozen=True)
class Cells:
    """A feature's bins, or a pair's grid of bins: `maps[i]` leads there from code `codes[i]`."""

    codes: tuple[int, ...]
    maps: tuple[Array, ...]

    @cached_property
    def shape(self) -> tuple[int, ...]:
        return tuple(int(mapping.max()) + 1 for mapping in self.maps)

    @property
    def size(self) -> int:
        return int(np.prod(self.shape))

    def index(self, batch: Batch) -> Array:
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

    def fill(self, batch: Batch, out: Array) -> None:
        self.cells.look_up(self.constant, batch, out)
        if self.slope is not None:
            product = np.prod([batch.values[factor] for factor in self.factors], axis=0)
            out += self.cells.look_up(self.slope, batch) * product

    def effects(self, coefficients: Array) -> Array:
        """The log-odds of each cell, without the part that grows with the factors."""
        return coefficients @ self.constant + (0 if self.offset is None else self.offset)

    def held_at(self, effects: Array) -> Self:
        """The same cells with given log-odds and nothing left to estimate."""
        return replace(self, columns=(), constant=self.constant[:0], offset=effects)


class Design:
    """The intercept and then every term's columns. Matrices have a row for each column."""

    def __init__(self, terms: Sequence[Term]) -> None:
        self.terms = terms
        ends = 1 + np.cumsum([0] + [len(term.columns) for term in terms])
        self.width = int(ends[-1])
        self.slices = {term.name: slice(ends[i], ends[i + 1]) for i, term in enumerate(terms)}

    def matrix(self, batch: Batch) -> Array:
        matrix = np.empty((self.width, len(batch)))
        matrix[0] = 1
        for term in self.terms:
            if term.columns:
                term.fill(batch, matrix[self.slices[term.name]])
        return matrix

    def offset(self, batch: Batch) -> Array:
        total = np.zeros(len(batch))
        for term in self.terms:
            if term.offset is not None:
                total += term.cells.look_up(term.offset, batch)
        return total

"""Passes over a design whose columns are centred."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from typing import Self, TypeVar

import numpy as np

from oddsmith.numerics.design import Design, Term
from oddsmith.numerics.likelihood import working_values
from oddsmith.numerics.rows import Array, Batch, Rows, add

T = TypeVar("T")

# A chunk of this many numbers stays in the processor's cache.
CHUNK_CELLS = 150_000


@dataclass(frozen=True)
class Centred:
    design: Design
    centre: Array

    @classmethod
    def around(cls, sample: Batch, terms: Sequence[Term]) -> Self:
        design = Design(terms)
        return cls(design, design.centre(sample))

    def columns(self, names: Collection[str]) -> Array:
        """The positions of the intercept and of these terms' columns."""
        used = np.arange(self.design.width) == 0
        for name in names:
            used[self.design.slices[name]] = True
        return np.flatnonzero(used)

    def only(self, names: Collection[str]) -> "Centred":
        terms = [term for term in self.design.terms if term.name in names]
        return Centred(Design(terms), self.centre[self.columns(names)])

    def fold(self, rows: Rows, function: Callable[[Array, Batch], T]) -> T:
        """The sum over chunks of `function(matrix, chunk)`. The matrix has a row per column."""
        return rows.fold(partial(self._of_batch, function))

    def _of_batch(self, function: Callable[[Array, Batch], T], batch: Batch) -> T:
        def of_chunk(chunk: Batch) -> T:
            matrix = self.design.matrix(chunk)
            matrix -= self.centre[:, None]
            return function(matrix, chunk)

        return reduce(add, map(of_chunk, batch.chunks(max(4096, CHUNK_CELLS // len(self.centre)))))

    def uncentred(self, beta: Array) -> Array:
        """The same model's coefficients for the columns as they were."""
        return np.append(beta[0] - self.centre @ beta, beta[1:])


def cross_products(matrix: Array, weight: Array) -> Array:
    rooted = matrix * np.sqrt(weight)
    return rooted @ rooted.T


def newton_sums(
    beta: Array, matrix: Array, chunk: Batch, design: Design | None = None
) -> tuple[float, Array, Array]:
    """The deviance, the log-likelihood's gradient and the information, with `design`'s offsets."""
    working = working_values(beta @ matrix + (design.offset(chunk) if design else 0), chunk)
    return working.deviance, matrix @ working.residual, cross_products(matrix, working.curvature)


def without_intercept(products: Array) -> Array:
    """Cross-products about the weighted means."""
    return products[1:, 1:] - np.outer(products[0, 1:], products[0, 1:] / products[0, 0])

"""Deviances of many models that are made of the same terms, with as few passes as possible."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from typing import TypeVar

import numpy as np

from oddsmith.numerics.centred import Centred, cross_products, newton_sums
from oddsmith.numerics.design import Term
from oddsmith.numerics.likelihood import null_deviance
from oddsmith.numerics.logistic import Sums, independent_columns, safe_step
from oddsmith.numerics.rows import Array, Batch, Data, add

T = TypeVar("T")
Names = frozenset[str]

# Newton stops when it expects to gain less deviance than this. So a model that separates the
# classes gets the limit of its deviance, as in R, although it has no finite coefficients.
TOLERANCE = 1e-8
MAX_STEPS = 200
# A matrix up to this size is built once. A larger one is built again, a chunk at a time, each pass.
HELD_BYTES = 64_000_000


@dataclass(frozen=True)
class Submodel:
    """A fitted model. Its arrays span the columns of every term, centred."""

    names: Names
    free: Array  # its columns that are not aliased
    beta: Array
    sums: Sums

    @property
    def deviance(self) -> float:
        return self.sums.deviance

    @property
    def parameters(self) -> int:
        return int(self.free.sum())


@dataclass(frozen=True)
class Trial:
    """A model not yet fitted."""

    names: Names
    parameters: int
    start: Array
    floor: float  # its deviance is proved to be no lower


@dataclass(frozen=True)
class _Largest:
    values: Array

    def __add__(self, other: "_Largest") -> "_Largest":
        return _Largest(np.maximum(self.values, other.values))


class Submodels:
    def __init__(self, data: Data, terms: Sequence[Term]) -> None:
        self._rows = data.rows
        self._all = Centred.around(data.sample, terms)
        self._products, totals, rows = self._all.fold(data.rows, _first_sums)
        small = rows * self._all.design.width * 8 <= HELD_BYTES
        self._held = self._all.fold(data.rows, _held_chunk) if small else None
        self._full_rank = bool(independent_columns(self._products).all())
        self._null_deviance = null_deviance(*totals)
        self._null = np.zeros(self._all.design.width)
        self._null[0] = np.log(totals[1] / totals[0])
        self.weight = float(totals.sum())

    def fit(self, names: Names, start: Array | None = None) -> Submodel:
        free = self._free(names)
        beta = self._null if start is None else start
        here = self._sums(names, beta)
        if start is not None and not here.deviance <= self._null_deviance * (1 + 1e-9):
            return self.fit(names)
        for _ in range(MAX_STEPS):
            step = _solve(here.information, here.gradient, free)
            if step @ here.gradient < TOLERANCE:
                break
            step, here = safe_step(partial(self._sums, names), beta, here, step, free)
            beta = beta + step
        else:
            raise ArithmeticError(f"The fit of {', '.join(sorted(names))} does not converge.")
        return Submodel(names, free, beta, here)

    def trials(self, model: Submodel, others: Sequence[Names]) -> list[Trial]:
        """A start and a floor for each of the other models, from one or two passes in all.

        The start is the best point of the quadratic approximation at `model`, which gives the
        Wald statistic for a deletion and the score statistic for an addition. The floor is from
        convex duality. A move u in log-odds gives probabilities m = p + p(1 - p)u that solve the
        other model's score equations. If they lie in [0, 1], its deviance is at least twice their
        entropy, and 2 KL(m, p) <= p(1 - p)(u^2 + |u|^3) bounds that without a logarithm.
        """
        wide = model.names.union(*others)
        _, gradient, information = (
            model.sums if wide == model.names else self._sums(wide, model.beta)
        )
        frees = [self._free(names) for names in others]
        moves = np.array([np.where(free, 0, -model.beta) for free in frees])
        for move, free in zip(moves, frees, strict=True):
            move += _solve(information, gradient - information @ move, free)

        used = self._all.columns(wide)
        cubes, reaches = self._fold(
            wide, partial(_cubes_and_reaches, model.beta[used], moves[:, used])
        )
        trials = []
        for names, free, move, cube, reach in zip(
            others, frees, moves, cubes, reaches.values, strict=True
        ):
            square = move @ information @ move
            line = (gradient - information @ move) @ model.beta
            if (free & ~model.free).any():
                rise = 2 * line - square - cube if reach <= 1 else -np.inf
            elif line > 0 and square > 0:
                # For a deletion, any share of the move solves the score equations as well.
                share = 2 * line / (square + np.sqrt(square**2 + 6 * cube * line))
                share /= max(1, share * reach)
                rise = share * (2 * line - share * square - share**2 * cube)
            else:
                rise = 0
            trials.append(Trial(names, int(free.sum()), model.beta + move, model.deviance + rise))
        return trials

    def _fold(self, names: Collection[str], function: Callable[[Array, Batch], T]) -> T:
        if self._held is None:
            return self._all.only(names).fold(self._rows, function)
        used = self._all.columns(names)
        return reduce(add, (function(matrix[used], chunk) for matrix, chunk in self._held))

    def _free(self, names: Collection[str]) -> Array:
        used = self._all.columns(names)
        free = np.zeros(len(self._null), bool)
        free[used] = self._full_rank or independent_columns(self._products[np.ix_(used, used)])
        return free

    def _sums(self, names: Collection[str], beta: Array) -> Sums:
        used = self._all.columns(names)
        gradient, information = np.zeros_like(beta), np.zeros_like(self._products)
        deviance, gradient[used], information[np.ix_(used, used)] = self._fold(
            names, partial(newton_sums, beta[used])
        )
        return Sums(deviance, gradient, information)


def _first_sums(matrix: Array, chunk: Batch) -> tuple[Array, Array, int]:
    totals = np.bincount(chunk.event, chunk.weight, 2)
    return cross_products(matrix, chunk.weight), totals, len(chunk)


def _held_chunk(matrix: Array, chunk: Batch) -> list[tuple[Array, Batch]]:
    return [(matrix, Batch([], [], chunk.event.copy(), chunk.weight.copy()))]


def _cubes_and_reaches(
    beta: Array, moves: Array, matrix: Array, chunk: Batch
) -> tuple[Array, _Largest]:
    """A reach above 1 means that the move takes some row's probability out of [0, 1]."""
    p = 1 / (1 + np.exp(np.clip(-beta @ matrix, -700, 700)))
    u = moves @ matrix
    sizes = np.abs(u)
    reaches = sizes.max(axis=1)
    for far in np.flatnonzero(reaches > 1):
        reaches[far] = max((u[far] * p).max(), (u[far] * (p - 1)).max())
    sizes *= np.square(u, out=u)
    return sizes @ (chunk.weight * p * (1 - p)), _Largest(reaches)


def _solve(information: Array, right: Array, free: Array) -> Array:
    root = np.sqrt(np.diag(information)[free]) + 1e-100
    scaled = information[np.ix_(free, free)] / np.outer(root, root)
    solution = np.zeros_like(right)
    # Separation makes the information singular in the limit.
    solution[free] = np.linalg.solve(scaled + 1e-13 * np.eye(len(root)), right[free] / root) / root
    return solution

"""Maximum-likelihood logistic regression by Newton's method, one streamed pass a step."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from oddsmith.numerics.centred import Centred, newton_sums
from oddsmith.numerics.design import Design, Term
from oddsmith.numerics.rows import Array, Data, Rows

MAX_STEPS = 80
# The last step is still taken, so the estimates are off by about the square of these.
TOLERANCE_IN_MEMORY = 1e-11
TOLERANCE_STREAMED = 1e-7
# With only an intercept to find there is no standard error to get right, which saves a pass.
TOLERANCE_INTERCEPT = 1e-3
TOLERANCE_ROUGH = 0.05
# A column is aliased when the earlier ones leave less than this share of it unexplained.
ALIASED = 1e-11
MOST_INFORMATION_LOST = 30


class NoMaximum(Exception):
    """The likelihood keeps rising as these terms' coefficients grow: they separate the classes."""

    def __init__(self, terms: list[str], columns: list[str]) -> None:
        super().__init__(terms, columns)
        self.terms = terms
        self.columns = columns


@dataclass(frozen=True)
class LogisticFit:
    design: Design
    estimate: Array  # 0 where aliased
    covariance: Array  # 0 where aliased
    estimated: Array  # False where aliased
    deviance: float
    steps: int

    @property
    def parameters(self) -> int:
        return int(self.estimated.sum())

    def coefficients(self, term: Term) -> Array:
        return self.estimate[self.design.slices[term.name]]


class Sums(NamedTuple):
    deviance: float
    gradient: Array
    information: Array


def fit_logistic(
    data: Data, terms: Sequence[Term], start: Array | None = None, rough: bool = False
) -> LogisticFit:
    """Fit an intercept and `terms`. Raises NoMaximum if no finite estimate exists."""
    sample, centred = data.sample, Centred.around(data.sample, terms)
    design, centre = centred.design, centred.centre
    uncentre = np.eye(design.width)
    uncentre[0] -= centre
    newton = partial(_newton, centred)

    if start is None:
        goods, bads = np.bincount(sample.event, sample.weight, 2)
        beta = np.zeros(design.width)
        beta[0] = np.log(bads / goods) - np.average(design.offset(sample), weights=sample.weight)
        if not data.in_memory:
            with suppress(NoMaximum):  # a sample can be separable where the whole is not
                beta = newton(sample, beta, 1e-3).estimate
    else:
        beta = start.copy()
        beta[0] += centre @ start

    only_intercept = design.width == 1 and bool(terms)
    streamed = (
        TOLERANCE_ROUGH if rough else TOLERANCE_INTERCEPT if only_intercept else TOLERANCE_STREAMED
    )
    fit = newton(data.rows, beta, TOLERANCE_IN_MEMORY if data.in_memory else streamed)
    covariance = uncentre @ fit.covariance @ uncentre.T
    return LogisticFit(
        design, uncentre @ fit.estimate, covariance, fit.estimated, fit.deviance, fit.steps
    )


def _newton(centred: Centred, rows: Rows, beta: Array, tolerance: float) -> LogisticFit:
    design = centred.design

    def evaluate(point: Array) -> Sums:
        return Sums(*centred.fold(rows, partial(newton_sums, point, design=design)))

    here = evaluate(beta)
    free = independent_columns(here.information)
    if beta[~free].any():
        beta = np.where(free, beta, 0)
        here = evaluate(beta)
    try:
        covariance = _inverse(here.information, free)
    except np.linalg.LinAlgError:  # the start already puts every probability at 0 or 1
        raise _blame(design, np.ones(design.width)) from None
    first_variance = np.diag(covariance)
    spread = np.sqrt(np.diag(here.information) / here.information[0, 0])
    unit = np.sqrt(first_variance * here.information[0, 0])
    bounded = all(term.slope is None for term in design.terms)

    for steps in range(1, MAX_STEPS + 1):
        step = covariance @ here.gradient
        if np.all(np.abs(step) <= tolerance * np.maximum(np.abs(beta), unit)):
            deviance = here.deviance - float(step @ here.gradient)
            return LogisticFit(design, beta + step, covariance, free, deviance, steps)
        # A plain number with one far outlier creeps for many steps and then converges, so an
        # exploding variance proves separation only when every column is bounded.
        if bounded and np.any(np.diag(covariance) > 1e9 * first_variance):
            break
        step, here = safe_step(evaluate, beta, here, step, free)
        beta = beta + step
        try:
            covariance = _inverse(here.information, free)
        except np.linalg.LinAlgError:
            break
    raise _blame(design, np.abs(step) * spread)


def safe_step(
    evaluate: Callable[[Array], Sums], beta: Array, here: Sums, step: Array, free: Array
) -> tuple[Array, Sums]:
    """Halve a step until the deviance does not rise and no column's information collapses.

    The second happens when a rare level overshoots to a probability of 0 or 1, which the gain on
    all the other rows hides in the deviance. Newton's method would never find its way back.
    """
    floor = _pivots(here.information, free) / MOST_INFORMATION_LOST
    for halvings in range(60):
        there = evaluate(beta + step)
        if there.deviance <= here.deviance * (1 + 1e-11) and (
            halvings > 20 or np.all(_pivots(there.information, free) >= floor)
        ):
            break
        step = step / 2
    return step, there


def _pivots(information: Array, free: Array) -> Array:
    """The information in each column beyond that in the earlier ones."""
    block = information[np.ix_(free, free)]
    try:
        return np.diag(np.linalg.cholesky(block + np.diag(1e-13 * np.diag(block)))) ** 2
    except np.linalg.LinAlgError:
        return np.zeros(len(block))


def _blame(design: Design, movement: Array) -> NoMaximum:
    moving = movement >= 0.01 * movement[1:].max(initial=0)
    blamed = [
        (term.name, column)
        for term in design.terms
        for column, moves in zip(term.columns, moving[design.slices[term.name]], strict=True)
        if moves
    ]
    return NoMaximum(list(dict(blamed)), [column for _, column in blamed])


def independent_columns(information: Array) -> Array:
    """Which columns add something to those before them, by Cholesky's elimination."""
    size = len(information)
    factor = np.zeros((size, size))
    free = np.zeros(size, bool)
    for j in range(size):
        remainder = information[j:, j] - factor[j:, :j] @ factor[j, :j]
        free[j] = remainder[0] > ALIASED * information[j, j]
        if free[j]:
            factor[j:, j] = remainder / np.sqrt(remainder[0])
    return free


def _inverse(information: Array, free: Array) -> Array:
    block = np.ix_(free, free)
    root = np.sqrt(np.diag(information)[free])
    if not np.all(root > 1e-150):
        raise np.linalg.LinAlgError
    scale = np.outer(root, root)
    factor = np.linalg.cholesky(information[block] / scale)
    if np.diag(factor).min() ** 2 < ALIASED / 100:
        raise np.linalg.LinAlgError
    half = np.linalg.inv(factor)
    inverse = np.zeros_like(information)
    inverse[block] = half.T @ half / scale
    return inverse

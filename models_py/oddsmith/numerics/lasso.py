"""The lasso path of a logistic regression, with the objective of R's glmnet.

It minimises deviance / (2 n) + penalty * sum(s_j |b_j|), where n is the total weight and s_j the
standard deviation of column j. The method is proximal Newton: a pass over the rows gives a
quadratic model whose size depends on the columns alone, and scikit-learn's coordinate descent
solves that. The fit on all rows and the fit of every fold share each pass.
"""

import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import enet_path

from oddsmith.numerics.centred import Centred, newton_sums, without_intercept
from oddsmith.numerics.design import Term
from oddsmith.numerics.likelihood import working_values
from oddsmith.numerics.logistic import Sums
from oddsmith.numerics.rows import Array, Batch, Data, Rows

# In log-odds. The last step is still taken, so a solution is off by about the square of these.
TOLERANCE = 3e-4
FOLD_TOLERANCE = 3e-3
MAX_STEPS = 300
# These three are glmnet's.
PATH_LENGTH = 100
LEAST_GAIN = 1e-5
HELD_OUT_LIMIT = float(np.log((1 - 1e-5) / 1e-5))


@dataclass(frozen=True)
class Folds:
    """Code number `code` of a batch gives each row's fold, from 0 to `count - 1`."""

    code: int = 0
    count: int = 0

    def weights(self, chunk: Batch) -> Array:
        """Each row's weight in the fit on all rows, then in the fit without each fold."""
        if not self.count:
            return chunk.weight[None]
        return chunk.weight * (chunk.codes[self.code] != np.arange(-1, self.count)[:, None])


@dataclass(frozen=True)
class LassoPath:
    penalties: Array  # descending
    estimates: Array  # by penalty and column
    deviances: Array
    # Held-out deviance per row and its standard error over the folds; NaN without folds.
    cv_deviances: Array
    cv_errors: Array

    @property
    def best(self) -> int:
        """The place of glmnet's lambda.min."""
        return int(np.argmin(self.cv_deviances))

    @property
    def sparsest(self) -> int:
        """The place of lambda.1se: the largest penalty within a standard error of the best."""
        limit = self.cv_deviances[self.best] + self.cv_errors[self.best]
        return int(np.argmax(self.cv_deviances <= limit))


class _Descent:
    """One fit as it moves along the path. `sums` were taken at `beta`."""

    sums: Sums

    def __init__(self, moments: Array, bads: float, tolerance: float) -> None:
        self.weight, self.tolerance = moments[0, 0], tolerance
        mean, square, fourth = moments / self.weight
        variance = square - mean**2
        self.varies = variance > 1e-12 * square
        self.deviation = np.sqrt(np.where(self.varies, variance, 0))
        # The size of a column where it is not zero, so that a rare level counts in full.
        self.unit = np.sqrt(fourth / np.maximum(square, 1e-300))
        self.beta = np.zeros_like(mean)
        self.beta[0] = np.log(bads / (self.weight - bads))

    def objective(self, beta: Array, deviance: float, penalty: float) -> float:
        return float(deviance / (2 * self.weight) + penalty * self.deviation @ np.abs(beta))

    def propose(self, penalty: float) -> Array:
        """The minimum of the quadratic model."""
        _, gradient, information = self.sums
        means, varies = information[0] / information[0, 0], self.varies
        beta, scale = np.zeros_like(self.beta), self.deviation[varies]
        if varies.any():
            curvature = without_intercept(information)[np.ix_(varies[1:], varies[1:])]
            curvature /= np.outer(scale, scale) * self.weight
            slope = (gradient - means * gradient[0])[varies] / scale / self.weight
            beta[varies] = _quadratic_lasso(curvature, slope, self.beta[varies] * scale, penalty)
            beta[varies] /= scale
        beta[0] = gradient[0] / information[0, 0] - means @ (beta - self.beta)
        return beta

    def is_near(self, beta: Array) -> bool:
        return bool(np.max(np.abs(beta - self.beta) * self.unit) <= self.tolerance)


def _quadratic_lasso(curvature: Array, slope: Array, start: Array, penalty: float) -> Array:
    size = len(start)
    # The ridge lets aliased columns through. It damps a step, and does not move the solution.
    root = np.linalg.cholesky(curvature + 1e-10 * np.eye(size))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # the next Newton step carries on
        _, solution, _ = enet_path(
            np.asfortranarray(root.T),
            root.T @ start + np.linalg.solve(root, slope),
            l1_ratio=1.0,
            alphas=np.array([penalty / size]),
            precompute=False,
            coef_init=start,
            check_input=False,
            tol=1e-12,
            max_iter=20_000,
        )
    return np.where(np.abs(solution[:, 0]) > 1e-12, solution[:, 0], 0)


class _Solver:
    def __init__(self, rows: Rows, centred: Centred, folds: Folds) -> None:
        self._fold, self._folds = partial(centred.fold, rows), folds
        moments, bads = self._fold(partial(_moments, folds))
        self.fits = [
            _Descent(moments[:, place], bads[place], FOLD_TOLERANCE if place else TOLERANCE)
            for place in range(folds.count + 1)
        ]
        starts = {place: fit.beta for place, fit in enumerate(self.fits)}
        for place, sums in self._evaluate(starts):
            self.fits[place].sums = sums

    def _evaluate(self, betas: dict[int, Array]) -> Iterator[tuple[int, Sums]]:
        results = self._fold(partial(_sums_by_fit, self._folds, betas))
        return ((place, Sums(*sums)) for place, sums in zip(betas, results, strict=True))

    def solve(self, penalty: float) -> Array:
        """The coefficients of every fit."""
        betas = [fit.propose(penalty) for fit in self.fits]
        for _ in range(MAX_STEPS):
            moving = {p: beta for p, beta in enumerate(betas) if not self.fits[p].is_near(beta)}
            if not moving:
                return np.array(betas)
            for place, sums in self._evaluate(moving):
                fit, beta = self.fits[place], betas[place]
                before = fit.objective(fit.beta, fit.sums.deviance, penalty)
                if fit.objective(beta, sums.deviance, penalty) <= before * (1 + 1e-12):
                    fit.beta, fit.sums = beta, sums
                    betas[place] = fit.propose(penalty)
                else:
                    betas[place] = (beta + fit.beta) / 2
        raise ArithmeticError(f"The lasso does not converge at lambda {penalty:g}.")

    def default_penalties(self) -> Array:
        """Down from the least penalty that keeps every column out."""
        fit = self.fits[0]
        slopes = np.abs(fit.sums.gradient[fit.varies]) / fit.deviation[fit.varies] / fit.weight
        ratio = 0.01 if fit.weight < len(slopes) else 1e-4
        return slopes.max(initial=1e-9) * np.geomspace(1, ratio, PATH_LENGTH)


def lasso_path(
    data: Data, terms: Sequence[Term], folds: Folds, penalties: Sequence[float] | None = None
) -> LassoPath:
    """Without `penalties` the path is glmnet's, which ends where the deviance stops falling."""
    centred = Centred.around(data.sample, terms)
    solver = _Solver(data.rows, centred, folds)
    whole = solver.fits[0]
    null = whole.sums.deviance
    grid = solver.default_penalties() if penalties is None else np.unique(penalties)[::-1]
    solutions, explained = [], [0.0]
    for penalty in grid:
        solutions.append(solver.solve(penalty))
        step = solutions[-1][0] - whole.beta
        gain = step @ (2 * whole.sums.gradient - whole.sums.information @ step)
        explained.append(1 - (whole.sums.deviance - gain) / null)
        spent = explained[-1] - explained[-2] < LEAST_GAIN or explained[-1] > 0.999
        if penalties is None and len(solutions) >= 5 and spent:
            break

    betas = np.array(solutions)
    deviances = centred.fold(data.rows, partial(_deviances, folds, betas))
    mean = error = np.full(len(betas), np.nan)
    if folds.count:
        sizes = np.array([whole.weight - fit.weight for fit in solver.fits[1:]])
        by_fold = deviances[:, 1:] / sizes
        mean = np.average(by_fold, axis=1, weights=sizes)
        spread = np.average((by_fold - mean[:, None]) ** 2, axis=1, weights=sizes)
        error = np.sqrt(spread / (folds.count - 1))
    estimates = np.array([centred.uncentred(beta) for beta in betas[:, 0]])
    return LassoPath(grid[: len(betas)], estimates, deviances[:, 0], mean, error)


def _moments(folds: Folds, matrix: Array, chunk: Batch) -> tuple[Array, Array]:
    weights, squares = folds.weights(chunk), matrix * matrix
    powers = np.array([weights @ power.T for power in (matrix, squares, squares * squares)])
    return powers, weights @ chunk.event


def _sums_by_fit(
    folds: Folds, betas: dict[int, Array], matrix: Array, chunk: Batch
) -> tuple[tuple[float, Array, Array], ...]:
    weights = folds.weights(chunk)
    return tuple(
        newton_sums(beta, matrix, replace(chunk, weight=weights[place]))
        for place, beta in betas.items()
    )


def _deviances(folds: Folds, betas: Array, matrix: Array, chunk: Batch) -> Array:
    """By penalty: that of all rows in-sample, then that of each fold held out."""
    columns = [[working_values(own, chunk).deviance for own in betas[:, 0] @ matrix]]
    for fold in range(folds.count):
        inside = np.flatnonzero(chunk.codes[folds.code] == fold)
        log_odds = np.clip(betas[:, fold + 1] @ matrix[:, inside], -HELD_OUT_LIMIT, HELD_OUT_LIMIT)
        signed = (1 - 2.0 * chunk.event[inside]) * log_odds
        columns.append(2 * np.log1p(np.exp(signed)) @ chunk.weight[inside])
    return np.array(columns).T

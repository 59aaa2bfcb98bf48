"""Correlations and variance inflation, from cross-products that one pass gives."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from oddsmith.numerics.centred import Centred, cross_products, newton_sums, without_intercept
from oddsmith.numerics.design import Term
from oddsmith.numerics.logistic import independent_columns
from oddsmith.numerics.rows import Array, Batch, Data


def _correlation(products: Array) -> Array:
    """A constant column is correlated with nothing."""
    about_means = without_intercept(products)
    variance = np.diag(about_means)
    root = np.sqrt(np.where(variance > 1e-12 * np.diag(products)[1:], variance, np.inf))
    return about_means / np.outer(root, root)


def _with_outcome(matrix: Array, chunk: Batch) -> Array:
    return cross_products(np.vstack([matrix, chunk.event]), chunk.weight)


def correlations(data: Data, terms: Sequence[Term]) -> Array:
    """Pearson's, between the terms' columns and, last, the outcome."""
    return _correlation(Centred.around(data.sample, terms).fold(data.rows, _with_outcome))


def _both_products(beta: Array, matrix: Array, chunk: Batch) -> tuple[Array, Array]:
    return cross_products(matrix, chunk.weight), newton_sums(beta, matrix, chunk)[2]


def inflation(data: Data, terms: Sequence[Term], estimate: Array) -> list[tuple[int, float, float]]:
    """Each term's number of columns, ordinary VIF, and VIF in the logistic fit at `estimate`.

    For several columns it is the generalised VIF of Fox and Monette (1992). Aliased columns are
    left out, as they are from the fit.
    """
    centred = Centred.around(data.sample, terms)
    beta = np.append(estimate[0] + centred.centre @ estimate, estimate[1:])
    both = centred.fold(data.rows, partial(_both_products, beta))
    free = np.flatnonzero(independent_columns(both[0]))
    blocks = [np.flatnonzero(np.isin(free[1:], centred.columns([term.name]))) for term in terms]

    def factors(products: Array) -> list[float]:
        correlation = _correlation(products[np.ix_(free, free)])
        pair = (correlation, np.linalg.pinv(correlation, 1e-15, hermitian=True))
        logs = [sum(np.linalg.slogdet(m[np.ix_(own, own)])[1] for m in pair) for own in blocks]
        return np.where([len(own) > 0 for own in blocks], np.exp(logs), np.nan).tolist()

    return list(zip(map(len, blocks), factors(both[0]), factors(both[1]), strict=True))

"""The binomial likelihood of a batch, accurate even where a probability rounds to 0 or 1."""

from typing import NamedTuple

import numpy as np

from oddsmith.numerics.rows import Array, Batch


class Working(NamedTuple):
    deviance: float
    residual: Array  # weight * (outcome - probability)
    curvature: Array  # weight * probability * (1 - probability)


def working_values(log_odds: Array, batch: Batch) -> Working:
    sign = 2.0 * batch.event - 1
    odds_against = np.exp(np.clip(-sign * log_odds, -700, 700))
    right = 1 / (1 + odds_against)
    wrong = batch.weight * (odds_against * right)
    return Working(2 * float(batch.weight @ np.log1p(odds_against)), sign * wrong, wrong * right)


def null_deviance(goods: float, bads: float) -> float:
    total = goods + bads
    return float(-2 * (goods * np.log(goods / total) + bads * np.log(bads / total)))

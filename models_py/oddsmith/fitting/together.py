"""Finds numbers that give the outcome away together, though none does alone."""

import numpy as np

from oddsmith.fitting.facts import ROWS_OF_A_CLASS, Facts
from oddsmith.model.findings.doubts import JOINT_AUC, largest
from oddsmith.numerics.rows import Array

LEAST_OF_A_CLASS, MOST_NUMBERS, RIDGE = 100, 500, 1e-3


def joint_facts(numbers: list[tuple[str, Array]], event: Array) -> Facts:
    """What was lent, less what was repaid, is near 0 for every good loan.

    A card may keep only a part of such a sum, so its own AUC need not show the leak. This is
    Fisher's discriminant with one class's covariance at a time, found on half of the rows and
    measured on the other half.
    """
    rows = [np.flatnonzero(event == label)[:ROWS_OF_A_CLASS] for label in (0, 1)]
    if not 2 <= len(numbers) <= MOST_NUMBERS or min(map(len, rows)) < LEAST_OF_A_CLASS:
        return {}
    columns = [column[np.concatenate(rows)] for _, column in numbers]
    x = np.ma.masked_invalid(np.column_stack(columns).astype(float))
    goods, bads = np.split(((x - x.mean(axis=0)) / x.std(axis=0)).filled(0), [len(rows[0])])
    for own in (goods, bads):
        covariance = np.cov(own[::2].T) + RIDGE * np.eye(len(numbers))
        weights = np.linalg.solve(covariance, bads[::2].mean(axis=0) - goods[::2].mean(axis=0))
        of_goods, of_bads = np.sort(goods[1::2] @ weights), bads[1::2] @ weights
        auc = float(np.searchsorted(of_goods, of_bads).mean() / len(of_goods))
        if auc >= JOINT_AUC:
            sizes = {name: abs(weight) for (name, _), weight in zip(numbers, weights, strict=True)}
            return {"together": [round(auc, 3), largest(sizes)]}
    return {}

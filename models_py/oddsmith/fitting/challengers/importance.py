"""Each feature's share in a model's predictions."""

import numpy as np

from oddsmith.fitting.challengers.sample import Sample
from oddsmith.fitting.challengers.trained import Trained

SHUFFLED_ROWS = 2_000


def importances(trained: Trained, sample: Sample, features: list[str]) -> dict[str, float]:
    """Shares of the gain from splits or, without trees, of the error that shuffling adds.

    `features` names the feature of each input.
    """
    inputs = {name: np.array(features) == name for name in dict.fromkeys(features)}
    if trained.gains is not None:
        found = {name: trained.gains[own].sum() for name, own in inputs.items()}
    else:
        rows = sample.take(slice(SHUFFLED_ROWS))
        shuffled = np.roll(rows.x, 1, axis=0)  # the order is already random

        def error(own: np.ndarray | bool) -> float:
            predicted = trained.predict(np.where(own, shuffled, rows.x))
            return float(np.sum(rows.cost * (predicted - rows.event) ** 2))

        base = error(False)
        found = {name: max(error(own) - base, 0) for name, own in inputs.items()}
    total = sum(found.values()) or 1
    return {name: float(value / total) for name, value in found.items()}

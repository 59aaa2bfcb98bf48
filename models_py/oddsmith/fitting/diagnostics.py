"""Tables that examine the final regression."""

import pyarrow as pa

from oddsmith.fitting.coding import Coded
from oddsmith.fitting.coefficients import coefficient_table
from oddsmith.fitting.features import Feature
from oddsmith.fitting.training import Training
from oddsmith.numerics.logistic import LogisticFit


def regression_tables(
    training: Training, coded: Coded, fit: LogisticFit, features: list[Feature], caveat: str | None
) -> dict[str, pa.Table]:
    """By suffix. `caveat` says why inference is not the textbook kind, if it is not."""
    return {"coefficients": coefficient_table(fit, features)}

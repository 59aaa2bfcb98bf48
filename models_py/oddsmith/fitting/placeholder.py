"""The tables of a model with no rows, so that `dbt run --empty` can build what reads them."""

import pyarrow as pa

from oddsmith.fitting.card import CARD_TYPES
from oddsmith.fitting.coefficients import COEFFICIENT_TYPES
from oddsmith.fitting.scorecard import FEATURE_TYPES
from oddsmith.tables import make_table

FIT_TYPES: dict[str, type] = {
    **dict.fromkeys(("rows", "events", "format_version"), int),
    **dict.fromkeys(("auc", "test_auc", "deviance", "null_deviance", "aic", "bic"), float),
    "converged": bool,
}


def placeholder_tables(format_version: int) -> tuple[dict[str, pa.Table], pa.Table]:
    types = {"": CARD_TYPES, "coefficients": COEFFICIENT_TYPES, "features": FEATURE_TYPES}
    tables = {suffix: make_table([], columns) for suffix, columns in types.items()}
    return tables, make_table([{"format_version": format_version}], FIT_TYPES)

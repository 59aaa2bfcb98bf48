"""The tables of a model with no rows, so that `dbt run --empty` can build what reads them."""

import pyarrow as pa

from oddsmith.common.tables import make_table
from oddsmith.fitting.scorecard.card import CARD_TYPES
from oddsmith.fitting.scorecard.coefficients import COEFFICIENT_TYPES
from oddsmith.fitting.scorecard.fit import FEATURE_TYPES
from oddsmith.spec import Spec

FIT_TYPES: dict[str, type] = {
    **dict.fromkeys(("rows", "events", "format_version"), int),
    **dict.fromkeys(("auc", "test_auc", "deviance", "null_deviance", "aic", "bic"), float),
    "converged": bool,
    "spec": str,
}


def placeholder_tables(format_version: int, spec: Spec) -> tuple[dict[str, pa.Table], pa.Table]:
    types = {"": CARD_TYPES, "coefficients": COEFFICIENT_TYPES, "features": FEATURE_TYPES}
    tables = {suffix: make_table([], columns) for suffix, columns in types.items()}
    row = {"format_version": format_version, "spec": spec.model_dump_json(exclude_unset=True)}
    return tables, make_table([row], FIT_TYPES)

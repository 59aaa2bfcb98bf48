"""The tables of a model with no rows, so that `dbt run --empty` can build what reads them."""

from oddsmith.common.tables import make_table
from oddsmith.fitting.scorecard.card import CARD_TYPES
from oddsmith.fitting.scorecard.coefficients import COEFFICIENT_TYPES
from oddsmith.fitting.scorecard.fit import FEATURE_TYPES
from oddsmith.model.model import Model
from oddsmith.spec import Spec

FIT_TYPES: dict[str, type] = {
    **dict.fromkeys(("rows", "events", "format_version"), int),
    **dict.fromkeys(("auc", "test_auc", "deviance", "null_deviance", "aic", "bic"), float),
    "converged": bool,
    "spec": str,
}


def placeholder(format_version: int, spec: Spec) -> Model:
    types = {"": CARD_TYPES, "coefficients": COEFFICIENT_TYPES, "features": FEATURE_TYPES}
    tables = {suffix: make_table([], columns) for suffix, columns in types.items()}
    row = {"format_version": format_version, "spec": spec.model_dump_json(exclude_unset=True)}
    return Model(spec.method, tables | {"fit": make_table([row], FIT_TYPES)})

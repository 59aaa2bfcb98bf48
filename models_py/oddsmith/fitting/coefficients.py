"""The coefficient table, with Wald inference."""

import math
from typing import Any

import pyarrow as pa

from oddsmith.fitting.columns import INTERCEPT
from oddsmith.fitting.features import Feature
from oddsmith.numerics.logistic import LogisticFit
from oddsmith.tables import make_table

Z_95 = 1.959963984540054
_FIGURES = (
    *("estimate", "std_error", "z", "wald_chi_square", "p_value", "lower", "upper"),
    *("odds_ratio", "odds_ratio_lower", "odds_ratio_upper"),
)
COEFFICIENT_TYPES: dict[str, type] = {
    **dict.fromkeys(("term", "feature", "level"), str),
    **dict.fromkeys(_FIGURES, float),
    "note": str,
}


def coefficient_table(fit: LogisticFit, features: list[Feature]) -> pa.Table:
    rows = [{"term": INTERCEPT, "feature": INTERCEPT} | _wald(fit, 0)]
    for feature in features:
        start = fit.design.slices[feature.name].start
        for index, (term, level) in enumerate(
            zip(feature.term.columns, feature.levels, strict=True)
        ):
            rows.append({"term": term, "feature": feature.name, "level": level})
            rows[-1] |= _wald(fit, start + index)
        if not feature.term.columns:
            rows.append({"term": feature.name, "feature": feature.name, "note": feature.note})
    return make_table(rows, COEFFICIENT_TYPES)


def _wald(fit: LogisticFit, column: int) -> dict[str, Any]:
    if not fit.estimated[column]:
        return {"note": "aliased with the terms before it, and dropped"}
    estimate, error = float(fit.estimate[column]), math.sqrt(fit.covariance[column, column])
    z, ends = estimate / error, [estimate - Z_95 * error, estimate + Z_95 * error]
    ratios = [math.exp(min(value, 700)) for value in (estimate, *ends)]
    figures = (estimate, error, z, z * z, math.erfc(abs(z) / math.sqrt(2)), *ends, *ratios)
    return dict(zip(_FIGURES, figures, strict=True))

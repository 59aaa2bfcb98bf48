"""The coefficient table, with Wald inference."""

import math
from typing import Any

import pyarrow as pa

from oddsmith.common.tables import make_table
from oddsmith.fitting.sample.columns import INTERCEPT
from oddsmith.fitting.scorecard.features import Feature
from oddsmith.numerics.logistic import LogisticFit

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

ALIASED = "aliased with the terms before it, and dropped"
ENCODED = "its bins' values come from the same outcomes, so its p-value is too small"
PENALISED = "the model has penalised features, so no textbook test applies"


def has_tests(fit: LogisticFit, features: list[Feature]) -> bool:
    """False if the model was penalised, when standard errors would claim too much."""
    smoothed = any(feature.kind in ("smooth", "pair") for feature in features)
    return not smoothed and not math.isnan(fit.covariance[0, 0])


def inference_note(feature: Feature | None, caveat: str | None) -> str | None:
    encoded = feature is not None and feature.kind in ("woe", "log_odds")
    return "; ".join(filter(None, [ENCODED if encoded else None, caveat])) or None


def coefficient_table(
    fit: LogisticFit, features: list[Feature], caveat: str | None = None
) -> pa.Table:
    tested, shrunk = has_tests(fit, features), math.isnan(fit.covariance[0, 0])

    def figures(column: int, feature: Feature | None) -> dict[str, Any]:
        if not (fit.estimated[column] or shrunk):
            return {"note": ALIASED}
        estimate = float(fit.estimate[column])
        row = {"estimate": estimate, "odds_ratio": _odds(estimate)}
        if not tested:
            return row | {"note": caveat or PENALISED}
        tests = _wald(estimate, math.sqrt(fit.covariance[column, column]))
        return row | tests | {"note": inference_note(feature, caveat)}

    rows = [{"term": INTERCEPT, "feature": INTERCEPT} | figures(0, None)]
    for feature in features:
        start = fit.design.slices[feature.name].start
        labels = zip(feature.term.columns, feature.levels, strict=True)
        for column, (term, level) in enumerate(labels, start):
            rows.append({"term": term, "feature": feature.name, "level": level})
            rows[-1] |= figures(column, feature)
        if not feature.term.columns:
            note = feature.note or "it has an effect for each bin, which the card shows"
            rows.append({"term": feature.name, "feature": feature.name, "note": note})
    return make_table(rows, COEFFICIENT_TYPES)


def _odds(log_odds: float) -> float:
    return math.exp(log_odds) if log_odds < 709 else math.inf


def _wald(estimate: float, error: float) -> dict[str, float]:
    z, lower, upper = estimate / error, estimate - Z_95 * error, estimate + Z_95 * error
    return {
        "std_error": error,
        "z": z,
        "wald_chi_square": z * z,
        "p_value": math.erfc(abs(z) / math.sqrt(2)),
        "lower": lower,
        "upper": upper,
        "odds_ratio_lower": _odds(lower),
        "odds_ratio_upper": _odds(upper),
    }

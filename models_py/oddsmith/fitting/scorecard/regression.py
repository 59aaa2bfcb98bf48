"""The final regression, and what to do about terms that it cannot estimate."""

import numpy as np

from oddsmith.common.errors import OddsmithError
from oddsmith.fitting.scorecard.features import Feature, check_coefficients
from oddsmith.numerics.evidence import woe
from oddsmith.numerics.logistic import LogisticFit, NoMaximum, fit_logistic
from oddsmith.numerics.rows import Array, Data

ENCODINGS = ("woe", "log_odds")
REVERSED = "beside the other features, its points would run against its trend"


def regress(
    data: Data, features: list[Feature], start: Array | None = None
) -> tuple[LogisticFit, list[Feature], dict[str, str]]:
    """The fit, the features in it, and the reason for each that had to go."""
    check_coefficients(sum(len(feature.term.columns) for feature in features))
    dropped: dict[str, str] = {}
    # Features that are about to go are not worth the passes of an exact fit.
    rough = not data.in_memory and any(map(_has_trend, features))
    while True:
        try:
            fit = fit_logistic(data, [feature.term for feature in features], start, rough)
        except NoMaximum as failure:
            features, start = _hold_separating(features, failure), None
            continue
        faulty, estimate = _aliased(fit, features), fit.estimate
        if not faulty:
            faulty, estimate = _reversed(fit, features)
        if not faulty and not rough:
            return fit, features, dropped
        dropped, rough = dropped | faulty, False
        features = [feature for feature in features if feature.name not in faulty]
        kept = (estimate[fit.design.slices[feature.name]] for feature in features)
        start = np.concatenate([estimate[:1], *kept])


def _hold_separating(features: list[Feature], failure: NoMaximum) -> list[Feature]:
    """A WoE column is finite even for a bin of one class, so it can stand as it is."""
    held = [f for f in features if f.name in failure.terms and f.kind in ENCODINGS]
    pure = [f for f in held if np.any((f.counts.min(axis=0) == 0) & (f.counts.max(axis=0) > 0))]
    if not held:
        raise OddsmithError(
            f"The fit has no finite solution: {', '.join(failure.columns[:10])} "
            "separates the bad rows from the good ones, wholly or in part. Check that it is known "
            "before the outcome; then bin it, merge its levels or leave it out."
        )
    feature = pure[0] if pure else held[-1]
    manner = "" if pure else " together with other features"
    note = f"separates the classes{manner}, so no coefficient exists; its WoE is used as it is"
    effects = -woe(feature.counts[0], feature.counts[1], feature.counts.sum(axis=1))
    return [f.held_at(effects, note=note) if f is feature else f for f in features]


def _aliased(fit: LogisticFit, features: list[Feature]) -> dict[str, str]:
    return {
        feature.name: "aliased: it adds nothing to the terms before it"
        for feature in features
        if feature.term.columns and not fit.estimated[fit.design.slices[feature.name]].any()
    }


def _has_trend(feature: Feature) -> bool:
    return feature.trend not in (None, "none") and bool(feature.term.columns)


def _reversed(fit: LogisticFit, features: list[Feature]) -> tuple[dict[str, str], Array]:
    """The features whose coefficient turns their trend upside down, and the estimate without them.

    Dropping one can right another, so the worst goes first and the covariance moves the rest.
    """
    estimate, covariance, gone = fit.estimate, fit.covariance, {}
    left = {fit.design.slices[f.name].start: f for f in features if _has_trend(f)}

    def wrongness(column: int) -> float:
        sign = 1 if left[column].kind == "woe" else -1
        return float(sign * estimate[column] / np.sqrt(covariance[column, column]))

    while left and wrongness(worst := max(left, key=wrongness)) > 0:
        shift = covariance[worst] / covariance[worst, worst]
        estimate = estimate - shift * estimate[worst]
        covariance = covariance - np.outer(shift, covariance[worst])
        gone[left.pop(worst).name] = REVERSED
    return gone, estimate

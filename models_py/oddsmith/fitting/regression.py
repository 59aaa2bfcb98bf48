"""The final regression, and what to do about terms that it cannot estimate."""

import numpy as np

from oddsmith.errors import OddsmithError
from oddsmith.fitting.features import Feature, check_coefficients
from oddsmith.numerics.evidence import woe
from oddsmith.numerics.logistic import LogisticFit, NoMaximum, fit_logistic
from oddsmith.numerics.rows import Array, Data

ENCODINGS = ("woe", "log_odds")


def regress(
    data: Data, features: list[Feature], start: Array | None = None
) -> tuple[LogisticFit, list[Feature], dict[str, str]]:
    """The fit, the features in it, and the reason for each that had to go."""
    check_coefficients(sum(len(feature.term.columns) for feature in features))
    dropped: dict[str, str] = {}
    while True:
        try:
            fit = fit_logistic(data, [feature.term for feature in features], start)
        except NoMaximum as failure:
            features, start = _hold_separating(features, failure), None
            continue
        faulty = _faulty(fit, features)
        if not faulty:
            return fit, features, dropped
        dropped |= faulty
        features = [feature for feature in features if feature.name not in faulty]
        start = np.concatenate([fit.estimate[:1], *(fit.coefficients(f.term) for f in features)])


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


def _faulty(fit: LogisticFit, features: list[Feature]) -> dict[str, str]:
    aliased = {
        feature.name: "aliased: it adds nothing to the terms before it"
        for feature in features
        if feature.term.columns and not fit.estimated[fit.design.slices[feature.name]].any()
    }
    if aliased:
        return aliased
    # A coefficient of the wrong sign would turn a feature's trend upside down in the points.
    reversal = {}
    for feature in features:
        if feature.trend not in (None, "none") and feature.term.columns:
            column = fit.design.slices[feature.name].start
            z = fit.estimate[column] / np.sqrt(fit.covariance[column, column])
            reversal[feature.name] = z if feature.kind == "woe" else -z
    worst = sorted((name for name in reversal if reversal[name] > 0), key=reversal.__getitem__)
    # Dropping one can right another, so only a quarter go at a time.
    reason = "beside the other features, its points would run against its trend"
    return dict.fromkeys(worst[3 * len(worst) // 4 :], reason)

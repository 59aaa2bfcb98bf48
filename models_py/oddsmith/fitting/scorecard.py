"""Fits a scorecard: fine bins, merged bins, one regression, and its tables."""

import math
import re
from typing import Any

import numpy as np
import pyarrow as pa

from oddsmith import progress
from oddsmith.errors import OddsmithError, suggestion
from oddsmith.fitting.candidates import find_candidates
from oddsmith.fitting.card import card_table
from oddsmith.fitting.coding import Coded, code_rows
from oddsmith.fitting.diagnostics import regression_tables
from oddsmith.fitting.features import Feature, dummies_feature, linear_feature, product_feature
from oddsmith.fitting.fitted import Fitted
from oddsmith.fitting.profiling import IDENTIFIER
from oddsmith.fitting.regression import regress
from oddsmith.fitting.selection import select_features
from oddsmith.fitting.training import Training
from oddsmith.fitting.woe import woe_feature
from oddsmith.numerics.likelihood import null_deviance
from oddsmith.numerics.logistic import LogisticFit
from oddsmith.tables import make_table

FEATURE_TYPES: dict[str, type] = {
    "feature": str,
    "kept": bool,
    "reason": str,
    "iv": float,
    "kind": str,
    "trend": str,
}


def fit_scorecard(training: Training) -> Fitted:
    with progress.step("Counting values"):
        candidates, left_out = find_candidates(training)
    with progress.step("Binning rows"):
        coded = code_rows(training, candidates)
    with progress.step("Fitting"):
        tried = [_main_effect(training, coded, code) for code in range(len(candidates))]
        tried += _interactions(training, coded, tried, left_out)
        left_out |= {f.name: "no split meets the limits on bins" for f in tried if _is_flat(f)}
        selection = select_features(training, coded, [f for f in tried if f.name not in left_out])
        left_out |= selection.left_out
        fit, kept, dropped = regress(coded.data, [f for f in tried if f.name not in left_out])
        left_out |= dropped

    tables = {
        "": card_table(training.engine.macros, kept, fit, coded.totals, training.spec.scale),
        **regression_tables(training, coded, fit, kept, selection.caveat),
        **selection.tables,
        "features": _feature_table(kept, tried, left_out),
    }
    notes = [f'"{feature.name}" {feature.note}.' for feature in kept if feature.note]
    if not kept:
        notes.append("No feature was kept, so every row gets the same score.")
    identifier = next((name for name, why in left_out.items() if why == IDENTIFIER), None)
    statistics = _statistics(training, coded, fit)
    return Fitted(tables, statistics, _inputs(training, kept), identifier, notes)


def _main_effect(training: Training, coded: Coded, code: int) -> Feature:
    kind = coded.candidates[code].spec.kind
    if kind == "linear":
        return linear_feature(coded, code)
    if kind == "dummies":
        return dummies_feature(training, coded, code)
    return woe_feature(coded, code)


def _is_flat(feature: Feature) -> bool:
    return not feature.factors and int(np.count_nonzero(feature.counts.sum(axis=0))) < 2


def _interactions(
    training: Training, coded: Coded, features: list[Feature], left_out: dict[str, str]
) -> list[Feature]:
    by_name = {feature.name.casefold(): feature for feature in features}

    def side(name: str) -> Feature:
        if name.casefold() not in by_name:
            why = next(
                (why for own, why in left_out.items() if own.casefold() == name.casefold()), None
            )
            advice = (
                f"It is left out: {why}." if why else suggestion(name, [f.name for f in features])
            )
            raise OddsmithError(f'The interaction names "{name}", which is not a feature. {advice}')
        return by_name[name.casefold()]

    pairs = training.spec.interactions
    return [product_feature(coded, side(a), side(b)) for a, b in ([] if pairs == "auto" else pairs)]


def _feature_table(kept: list[Feature], tried: list[Feature], left_out: dict[str, str]) -> pa.Table:
    rows: dict[str, dict[str, Any]] = {}
    for feature in (*tried, *kept):
        rows[feature.name] = {"iv": feature.iv, "kind": feature.kind, "trend": feature.trend}
    listed = [
        {"feature": name, "kept": name not in left_out, "reason": left_out.get(name)}
        | rows.get(name, {})
        for name in rows | left_out
    ]
    return make_table(listed, FEATURE_TYPES)


def _statistics(training: Training, coded: Coded, fit: LogisticFit) -> dict[str, Any]:
    goods, bads = (coded.totals * [1, training.spec.event_weight]).tolist()
    return {
        "deviance": fit.deviance,
        "null_deviance": null_deviance(goods, bads),
        "parameters": float(fit.parameters),
        "aic": fit.deviance + 2 * fit.parameters,
        "bic": fit.deviance + math.log(goods + bads) * fit.parameters,
        "converged": True,
    }


def _inputs(training: Training, features: list[Feature]) -> dict[str, str]:
    reads = [read for f in features for read in (*(axis.input for axis in f.axes), *f.factors)]
    expressions = " ".join(read.get("sql", "") for read in reads).casefold()
    mentioned = {
        name: kind
        for name, kind in training.source.columns.items()
        if re.search(rf"(?<!\w){re.escape(name.casefold())}(?!\w)", expressions)
    }
    return {read["column"]: read["type"] for read in reads if "column" in read} | mentioned

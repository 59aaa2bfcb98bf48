"""Fits a challenger: choose columns, sample and encode rows, and train."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from oddsmith.common import progress
from oddsmith.common.errors import OddsmithError
from oddsmith.fitting.challengers.encoding import LARGEST, TRENDS, Part, plan_encoding
from oddsmith.fitting.challengers.importance import importances
from oddsmith.fitting.challengers.knn import train_knn
from oddsmith.fitting.challengers.layout import feature_table, input_table
from oddsmith.fitting.challengers.network import train_network
from oddsmith.fitting.challengers.notes import fit_notes, input_facts
from oddsmith.fitting.challengers.rules import rule_table
from oddsmith.fitting.challengers.sample import Sample, StagedRows, stage_rows
from oddsmith.fitting.challengers.trained import Trained
from oddsmith.fitting.challengers.trees import train_boosting, train_forest, train_tree
from oddsmith.fitting.fitted import columns_read, fitted_model
from oddsmith.fitting.sample.columns import Column
from oddsmith.fitting.sample.profiling import Levels, Numbers, Profile
from oddsmith.fitting.sample.training import Training
from oddsmith.fitting.sample.usable import likely_id, usable_columns
from oddsmith.model.model import Model
from oddsmith.numerics.likelihood import null_deviance
from oddsmith.spec import challengers as specs

MOST_INPUTS = 2_000
DEFAULT_CELLS = 25_000_000

# By method: its settings, and its trainer.
_METHODS: dict[str, tuple[type[specs.MethodSpec], Callable[..., Trained]]] = {
    "tree": (specs.TreeSpec, train_tree),
    "bagging": (specs.BaggingSpec, train_forest),
    "forest": (specs.ForestSpec, train_forest),
    "boosting": (specs.BoostingSpec, train_boosting),
    "knn": (specs.KnnSpec, train_knn),
    "network": (specs.NetworkSpec, train_network),
}


def fit_challenger(training: Training) -> Model:
    method, macros = training.spec.method, training.engine.macros
    defaults, train = _METHODS[method]
    settings = getattr(training.spec, method) or defaults()
    with progress.step("Counting values"):
        columns, profiles, left_out = usable_columns(training)
    with progress.step("Encoding rows"):
        rows = stage_rows(training, columns, _row_limit(settings, profiles), settings.seed)
        scaled = method in ("knn", "network")
        parts, ivs = plan_encoding(rows, columns, profiles, settings.max_levels, scaled)
        inputs = [part for part in parts if part.used]
        sample = _sample(rows, inputs, settings.seed)
        if not scaled:
            _hide_rare_codes(sample, inputs, profiles)
    # One BLAS and OpenMP thread keeps the sums in a fixed order.
    with progress.step("Fitting"), threadpool_limits(1):
        trends = [_trends(columns, inputs)] if method == "boosting" else []
        trained = train(sample, settings, *trends)
        importance = importances(trained, sample, [part.feature for part in inputs])
        statistics = _statistics(trained, sample, rows)

    tables = {
        "": input_table(training, parts),
        **trained.tables,
        "features": feature_table(columns, ivs, importance, left_out),
    }
    if method == "tree":
        tables["rules"] = rule_table(macros, tables["nodes"], inputs, sample)
    return fitted_model(
        training,
        tables,
        statistics,
        columns_read(training.source.columns, [column.input for column in columns]),
        likely_id(left_out),
        [*trained.notes, *fit_notes(training, columns, rows)],
        input_facts(inputs, sample),
        trained.scoring | {"holds_rows": method == "knn"},
        tuple(trained.tables),
    )


def _row_limit(settings: specs.MethodSpec, profiles: dict[str, Profile]) -> int:
    """Unless the spec sets it, the limit falls for wide data so that the matrix stays small."""
    width = sum(
        min(len(profile.values), settings.max_levels + 1) if isinstance(profile, Levels) else 1
        for profile in profiles.values()
    )
    if width > MOST_INPUTS:
        raise OddsmithError(
            f"There are {width:,} numbers and levels, and a challenger's limit is "
            f"{MOST_INPUTS:,}. Lower max_levels, or list fewer features."
        )
    if "max_rows" in settings.model_fields_set:
        return settings.max_rows
    return min(settings.max_rows, DEFAULT_CELLS // max(width, 1))


def _sample(rows: StagedRows, inputs: list[Part], seed: int) -> Sample:
    encoded_input = rows.training.engine.macros.encoded_input
    sample = rows.sample([encoded_input(part.reading(rows).rule) for part in inputs], seed)
    if len(np.unique(sample.event)) < 2:
        raise OddsmithError(
            f"The {len(sample):,} rows to train on are not both bad and good. "
            "Check the split and the weights, or raise max_rows."
        )
    np.clip(sample.x, -LARGEST, LARGEST, out=sample.x)
    return sample


def _hide_rare_codes(sample: Sample, inputs: list[Part], profiles: dict[str, Profile]) -> None:
    """A threshold on each side of a code would name it, so trees see the nearest common value."""
    for values, part in zip(sample.x.T, inputs, strict=True):
        profile = profiles[part.feature]
        if part.bin or not isinstance(profile, Numbers) or profile.share < 1:
            continue
        if part.input["type"] != "number" or not len(profile.least) or np.any(profile.least % 1):
            continue
        # The profile has lost its rare codes, so they lie in none of its cells.
        cell = np.searchsorted(profile.least, values, side="right") - 1
        is_rare = ((cell < 0) | (values > profile.greatest[cell])) & (np.abs(values) < LARGEST)
        common = np.append(profile.least, profile.greatest)
        values[is_rare] = common[np.abs(values[is_rare, None] - common).argmin(axis=1)]


def _trends(columns: list[Column], inputs: list[Part]) -> list[int]:
    trend = {column.name: TRENDS.get(column.spec.trend, 0) for column in columns}
    return [trend[part.feature] if part.bin is None else 0 for part in inputs]


def _statistics(trained: Trained, sample: Sample, rows: StagedRows) -> dict[str, Any]:
    predicted = trained.predict(sample.x)
    right = np.where(sample.event == 1, predicted, 1 - predicted)
    least = rows.training.engine.macros.least_probability()
    return {
        "deviance": float(-2 * np.sum(sample.cost * np.log(np.maximum(right, least)))),
        "null_deviance": null_deviance(*np.bincount(sample.event, sample.cost)),
        **dict.fromkeys(("parameters", "aic", "bic"), math.nan),
        "converged": True,
        "sampled": rows.sampled,
        "trained_rows": min(rows.available, rows.limit),
        **trained.statistics,
        **_evidence(rows.training),
    }


def _evidence(training: Training) -> dict[str, float]:
    """Under sampling weights, what one row of Kish's effective size weighs in each class."""
    if not training.weight or training.spec.weight_type != "sampling":
        return {}
    engine, outcome = training.engine, training.outcome.sql(training.engine)
    classes = engine.query(engine.macros.class_weights(training.rows, outcome, training.weight))
    weights = (row["squares"] / row["total"] for row in classes)
    return dict(zip(("good_weight", "bad_weight"), weights, strict=True))

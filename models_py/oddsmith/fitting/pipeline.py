"""The steps that every method shares: prepare, fit, measure in SQL, store."""

import json
from collections.abc import Callable

import pyarrow as pa

from oddsmith.common import progress
from oddsmith.common.defaults import SCORECARDS
from oddsmith.common.errors import OddsmithError
from oddsmith.common.tables import count_type, make_table
from oddsmith.fitting.cross_validation import cross_validate
from oddsmith.fitting.facts import weight_facts
from oddsmith.fitting.fingerprint import Fingerprint, data_fingerprint
from oddsmith.fitting.fitted import Fitted
from oddsmith.fitting.methods import description, fit_method, measure, measure_reasons
from oddsmith.fitting.sample.training import Training, prepare_training
from oddsmith.io import Source
from oddsmith.model.store import ModelStore
from oddsmith.spec import Spec


def fit_model(
    store: ModelStore,
    source: Source,
    spec: Spec,
    fingerprint: Fingerprint | None = None,
    key: Callable[[], str | None] = lambda: None,
) -> int:
    """Fit a model and store it as the next version, whose number is returned.

    `key`, by which dbt skips a refit, is asked for last, when the fingerprint needs no scan.
    """
    store.check_free()
    if spec.bad_rate and spec.method not in SCORECARDS:
        raise OddsmithError("bad_rate applies to scorecards only. Use event_weight instead.")
    training = prepare_training(store.engine, source, spec)
    fitted = fit_method(training)
    if spec.bad_rate:
        from oddsmith.fitting.recalibration import (  # a slow import
            oversampling_shift,
            shifted_tables,
        )

        shift = oversampling_shift(fitted.tables[""], spec, spec.bad_rate)
        fitted.tables = shifted_tables(fitted.tables, spec, shift)
        fitted.statistics["log_odds_shift"] = shift
    measure_reasons(training, fitted)
    fingerprint = fingerprint or data_fingerprint(store.engine, source, spec)
    with progress.step("Scoring"):
        tables = fitted.tables | measure(training, fitted, fingerprint)
    tables |= cross_validate(training)
    row = _fit_row(training, fitted, tables["metrics"])
    return store.save(tables, row, spec.pin, data_fingerprint=fingerprint.value, fit_key=key())


def _fit_row(training: Training, fitted: Fitted, metrics: pa.Table) -> pa.Table:
    parts = {row["split"]: row for row in metrics.to_pylist()}
    notes = list(fitted.notes)
    if unknown := training.outcome.unknown_rows:
        notes.append(f"{unknown:,} rows have no outcome and were left out of the fit.")
    if parts.get("test", {}).get("rows") == 0:
        notes.append("The split holds no test rows, so there is no held-out figure.")
    count = count_type([parts["train"]["rows"], parts["train"]["events"]])
    row = {
        "rows": count(parts["train"]["rows"]),
        "events": count(parts["train"]["events"]),
        "unknown_outcomes": unknown,
        "auc": parts["train"]["auc"],
        "test_auc": parts.get("test", {}).get("auc"),
        **fitted.statistics,
        "notes": json.dumps(notes, ensure_ascii=False),
        "facts": json.dumps(fitted.facts | weight_facts(training), ensure_ascii=False),
        **description(training, fitted),
    }
    nullable: dict[str, type] = {"auc": float, "test_auc": float, "id": str, "weight": str}
    return make_table([row], {key: nullable.get(key, type(value)) for key, value in row.items()})

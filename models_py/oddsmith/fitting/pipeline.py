"""The steps that every method shares: prepare, fit, measure in SQL, store."""

import json

import pyarrow as pa

from oddsmith import progress
from oddsmith.engines import Engine, TableName
from oddsmith.fitting.cross_validation import cross_validate
from oddsmith.fitting.fitted import Fitted
from oddsmith.fitting.methods import description, fit_method, measure
from oddsmith.fitting.training import Training, prepare_training
from oddsmith.sources import Source
from oddsmith.spec import Spec
from oddsmith.store import ModelStore
from oddsmith.tables import count_type, make_table


def fit_model(engine: Engine, source: Source, spec: Spec, name: TableName) -> None:
    """Fit a model and make it the current version of `name`."""
    store = ModelStore(engine, name)
    store.check_free()
    training = prepare_training(engine, source, spec)
    fitted = fit_method(training)
    with progress.step("Scoring"):
        metrics = measure(training, fitted)
    tables = fitted.tables | {"metrics": metrics} | cross_validate(training)
    store.save(tables, _fit_row(training, fitted, metrics))


def _fit_row(training: Training, fitted: Fitted, metrics: pa.Table) -> pa.Table:
    parts = {row["split"]: row for row in metrics.to_pylist()}
    notes = list(fitted.notes)
    if unknown := training.outcome.unknown_rows:
        notes.append(f"{unknown:,} rows have no outcome and were left out of the fit.")
    count = count_type([parts["train"]["rows"], parts["train"]["events"]])
    row = {
        "rows": count(parts["train"]["rows"]),
        "events": count(parts["train"]["events"]),
        "unknown_outcomes": unknown,
        "auc": parts["train"]["auc"],
        "test_auc": parts.get("test", {}).get("auc"),
        **fitted.statistics,
        "notes": json.dumps(notes, ensure_ascii=False),
        **description(training, fitted),
    }
    nullable: dict[str, type] = {"auc": float, "test_auc": float, "id": str, "weight": str}
    return make_table([row], {key: nullable.get(key, type(value)) for key, value in row.items()})

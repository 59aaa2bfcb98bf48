"""The training rows' scores, counted once, so that monitoring needs no training data."""

from typing import Any

import pyarrow as pa

from oddsmith.fitting.training import Training


def baseline_tables(training: Training, model: Any) -> dict[str, pa.Table]:
    """`model` is the staged model that is about to be stored."""
    sql = training.engine.macros.baseline_counts(training.rows, model, training.weight)
    return {"baseline": training.engine.arrow(sql)}

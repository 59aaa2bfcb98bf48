"""The training rows' scores, counted once, so that monitoring needs no training data."""

from typing import Any

import pyarrow as pa

from oddsmith.fitting.training import Training


def score_training_rows(training: Training, model: Any) -> str:
    """Like `scored_outcomes`, with `score` too, so one scan serves the metrics and the baseline."""
    engine = training.engine
    outcome = training.outcome.sql(engine)
    return engine.stage(engine.macros.scored_rows(training.rows, model, outcome, training.weight))


def baseline_tables(
    training: Training, model: Any, scored: str | None = None
) -> dict[str, pa.Table]:
    """`model` is the staged model, and `scored` the result of `score_training_rows`, if at hand."""
    sql = training.engine.macros.baseline_counts(training.rows, model, training.weight, scored)
    return {"baseline": training.engine.arrow(sql)}

"""What reasons against a cutoff compare with: the training rows' points by feature and score."""

import json
from typing import Any

from oddsmith.fitting.sample.training import Training

# Fewer rows would give away single applicants' answers.
_LEAST_ROWS = 10


def points_by_score(training: Training, model: Any) -> str:
    """The column `points_by_score` of `<name>_fit`, as the macro points_near_cutoff reads it.

    A band is one score, or a run of rare ones. Its `lowest` score leaves out the base points, so
    it outlasts a recalibration.
    """
    engine = training.engine
    sql = engine.macros.points_by_score(training.parts["train"], model, training.weight)
    bands: list[dict[str, Any]] = []
    pooled: list[float] = []
    for row in reversed(engine.query(sql)):
        lowest, *figures = row.values()
        pooled = [a + b for a, b in zip(pooled or [0] * len(figures), figures, strict=True)]
        count, weight, *sums = pooled
        if count >= _LEAST_ROWS:
            points = [round(total, 6) for total in sums]
            bands.append({"lowest": lowest, "rows": round(weight, 6), "points": points})
            pooled = []
    measured = {"features": list(model["features"])[1:], "bands": bands[::-1]}
    return json.dumps(measured, ensure_ascii=False)

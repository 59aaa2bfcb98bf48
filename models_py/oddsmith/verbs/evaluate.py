from typing import Any

from oddsmith import defaults, progress
from oddsmith.scoring import open_scoring
from oddsmith.sources import Read


def evaluate(
    data: Any,
    *,
    cutoff: float = defaults.CUTOFF,
    read: Read = None,
    name: str = defaults.NAME,
    db: Any = defaults.DB,
) -> dict[str, Any]:
    """The columns of the `performance` macro for a stored model on rows with outcomes."""
    with open_scoring(data, name, db, read) as scoring, progress.step("Scoring"):
        macros = scoring.engine.macros
        outcome = scoring.outcome().sql(scoring.engine)
        scored = macros.scored_outcomes(
            scoring.source.relation, scoring.model, outcome, scoring.weight
        )
        weight = "weight" if scoring.weight else None
        (row,) = scoring.engine.query(
            macros.performance(scored, "outcome", "probability", cutoff, weight)
        )
        scoring.warn_of_unseen_levels()
        return row

from typing import Any

from oddsmith.analysis.book import SCORED, Columns, deliver_scored, outcome_arguments, scored_book
from oddsmith.analysis.rows import own_names
from oddsmith.common import defaults
from oddsmith.common.errors import OddsmithError, suggestion
from oddsmith.io import Read
from oddsmith.io.outcome import label_text
from oddsmith.io.output import Destination
from oddsmith.scoring.batch import Scoring, open_scoring


def fairness(
    data: Any,
    out: Destination | None = None,
    *,
    group: str,
    cutoff: float,
    reference: Any = None,
    by: Columns = (),
    read: Read = None,
    name: str = defaults.NAME,
    version: int | None = None,
    db: Any = defaults.DB,
) -> Any:
    """Approval rate, adverse impact ratio, error rates and calibration for each `group`.

    A score from `cutoff` up is approved. `reference` defaults to the most approved group.
    """
    with open_scoring(data, name, db, read, version) as scoring:
        column = scoring.source.column(group, "the group")
        segments = own_names(scoring.source, by, "to group by")
        sql = scoring.engine.macros.fairness(
            scored_book(scoring, [column, *segments]),
            column,
            cutoff,
            reference=None if reference is None else _level(scoring, column, reference),
            group_by=segments,
            **SCORED,
            **outcome_arguments(scoring),
        )
        return deliver_scored(scoring, sql, out, [data, db])


def _level(scoring: Scoring, column: str, wanted: Any) -> Any:
    """The group's own value, since the command line gives only text."""
    engine = scoring.engine
    counts = engine.query(engine.macros.label_counts(scoring.source.relation, column))
    levels = {str(row["label"]): row["label"] for row in counts if row["label"] is not None}
    alike = (level for level in levels.values() if label_text(level) == label_text(wanted))
    found = levels.get(str(wanted), next(alike, None))
    if found is None:
        raise OddsmithError(
            f'"{column}" has no group "{wanted}". {suggestion(str(wanted), levels)}'
        )
    return found

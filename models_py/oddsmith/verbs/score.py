from collections.abc import Sequence
from typing import Any

from oddsmith import defaults, progress
from oddsmith.output import Destination, deliver
from oddsmith.scoring import open_scoring
from oddsmith.sources import Read


def score(
    data: Any,
    out: Destination | None = None,
    *,
    keep: Sequence[str] = (),
    read: Read = None,
    name: str = defaults.NAME,
    db: Any = defaults.DB,
) -> Any:
    """Score every row, in input order: the id, any `keep` columns, probability and score.

    Returns a data frame or, with `out`, the number of rows written to that Parquet or CSV file.
    """
    with open_scoring(data, name, db, read) as scoring, progress.step("Scoring"):
        source, engine = scoring.source, scoring.engine
        identifier = source.find(scoring.fit["id"]) if scoring.fit["id"] else None
        columns = [identifier, *(source.column(column, "to keep") for column in keep)]
        kept = list(dict.fromkeys(filter(None, columns)))
        sql = engine.macros.scores(source.relation, scoring.model, kept)
        result = deliver(engine, sql, out, [data, db])
        scoring.warn_of_unseen_levels()
        return result

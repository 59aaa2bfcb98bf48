from typing import Any

from oddsmith.analysis.book import Columns, Scale, deliver_scored, read_scale
from oddsmith.analysis.rows import own_names
from oddsmith.common import defaults
from oddsmith.common.errors import OddsmithError
from oddsmith.io import Read
from oddsmith.io.output import Destination
from oddsmith.scoring.batch import open_scoring, with_index_of

_ADDED = ("grade", "decision")


def decide(
    data: Any,
    out: Destination | None = None,
    *,
    accept: float,
    refer: float | None = None,
    grades: Scale = None,
    keep: Columns = (),
    read: Read = None,
    name: str = defaults.NAME,
    version: int | None = None,
    db: Any = defaults.DB,
) -> Any:
    """Each row's score, risk grade and decision, in input order.

    A score from `accept` up is accepted, one from `refer` up is referred, and the rest declined.
    """
    with open_scoring(data, name, db, read, version) as scoring:
        kept = list(
            dict.fromkeys(filter(None, [scoring.id, *own_names(scoring.source, keep, "to keep")]))
        )
        for column in kept:
            if column.lower() in _ADDED:
                raise OddsmithError(f'The result has its own "{column}". Rename yours to keep it.')
        sql = scoring.engine.macros.decisions(
            scoring.source.relation, scoring.model, accept, refer, read_scale(grades), kept
        )
        return with_index_of(data, deliver_scored(scoring, sql, out, [data, db]))

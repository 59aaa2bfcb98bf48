"""From a model to scores."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from oddsmith.api.results import table_of_rows
from oddsmith.common import defaults, progress
from oddsmith.common.errors import counted, warn
from oddsmith.common.types import Data, Database
from oddsmith.io import Read
from oddsmith.io.output import Destination, deliver
from oddsmith.model.opening import ModelOrName
from oddsmith.scoring.batch import open_scoring, with_index_of
from oddsmith.scoring.inputs import rows_by_segment
from oddsmith.scoring.remembered import card_scores

if TYPE_CHECKING:
    from oddsmith.scoring.applicant.scorer import Scorer

_FEW_ROWS = 1000


@table_of_rows
def score(
    data: Data,
    out: Destination | None = None,
    *,
    keep: Sequence[str] = (),
    reasons: int | None = None,
    against: str | float | None = None,
    points: bool = False,
    allow_broken: bool = False,
    version: int | None = None,
    read: Read = None,
    name: ModelOrName = defaults.NAME,
    db: Database = None,
) -> Any:
    """Score every row, in input order: the id, any `keep` columns, probability and score.

    `reasons` adds that many features that lost the most points `against` a baseline: "average",
    "cutoff", a cutoff such as 550, or "best". `points` adds each feature's points.
    A batch with an input that is empty, recoded, out of range or in another unit is refused,
    unless `allow_broken` is set. So is one with a row of no segment, which then gets no score.
    Returns a data frame or, with `out`, the number of rows written to that Parquet or CSV file.
    """
    wanted = [keep] if isinstance(keep, str) else list(keep)
    options: dict[str, Any] = {"reasons": reasons, "against": against, "points": points}
    with open_scoring(data, name, db, read, version) as scoring, progress.step("Scoring"):
        source, engine = scoring.source, scoring.engine
        columns = [scoring.id, *(source.column(column, "to keep") for column in wanted)]
        kept = list(dict.fromkeys(filter(None, columns)))
        options |= {"keep": kept, "strict": not allow_broken}
        card, is_few = scoring.model.for_macros, getattr(data, "shape", (_FEW_ROWS,))[0] < _FEW_ROWS
        if is_few and engine.dialect == "duckdb" and scoring.model.is_scorecard and not reasons:
            sql = card_scores(source.relation, card, options)
        else:
            sql = scoring.sql("scores", **options)
        scoring.refuse_broken(allow_broken)
        is_lenient = allow_broken and card.get("segments")
        if strays := is_lenient and rows_by_segment(engine, source.relation, card).get(None):
            warn(f"{counted(strays, 'row is', 'rows are')} in no segment, and so not scored.")
        if out is None and is_few:
            # Planning is then most of the time, and a query that is read as Arrow is planned twice.
            sql = engine.macros.select_all(engine.stage(sql))
        result = deliver(engine, sql, out, [data, db])
        if strays or _may_hold_unseen(result, out):
            scoring.warn_of_unseen_values()
        return with_index_of(data, result)


def _may_hold_unseen(result: Any, out: Destination | None) -> bool:
    """The scores say so themselves, which spares a batch with none a second scan."""
    if out is None:
        return bool(result["unseen_inputs"].any())
    if (path := Path(out).expanduser()).suffix.lower() != ".parquet":
        return True
    import pyarrow.parquet as pq

    with pq.ParquetFile(path) as scores:
        batches = scores.iter_batches(columns=["unseen_inputs"])
        return any(np.from_dlpack(batch.column(0)).any() for batch in batches)


def scorer(
    *,
    reasons: int | None = None,
    against: str | float | None = None,
    points: bool = False,
    version: int | None = None,
    name: ModelOrName = defaults.NAME,
    db: Database = None,
) -> "Scorer":
    """Load a model once, as a function from one applicant to a dict of the columns of `score`.

    It keeps the version that it loaded. After a refit or a new pin, make another.
    """
    from oddsmith.scoring.applicant.scorer import Scorer  # imports pandas

    return Scorer(name, version, db, {"reasons": reasons, "against": against, "points": points})

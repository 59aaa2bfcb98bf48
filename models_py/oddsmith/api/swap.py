from typing import Any

from oddsmith.analysis.book import SCORED, Columns, outcome_arguments
from oddsmith.analysis.rows import own_names, result_table
from oddsmith.common import defaults, progress
from oddsmith.common.errors import OddsmithError
from oddsmith.engines import TableName, connect
from oddsmith.io import Read, open_for_model
from oddsmith.io.output import Destination
from oddsmith.scoring.batch import Scoring


def swap(
    data: Any,
    out: Destination | None = None,
    *,
    cutoff: float,
    challenger: str | None = None,
    challenger_version: int | None = None,
    challenger_cutoff: float | None = None,
    by: Columns = (),
    read: Read = None,
    name: str = defaults.NAME,
    version: int | None = None,
    db: Any = defaults.DB,
) -> Any:
    """Whom the model `challenger` would approve or decline differently from the model `name`.

    Either may be an earlier version, and `challenger` defaults to `name`. Without
    `challenger_cutoff`, it takes the strictest one that approves as many.
    """
    if challenger is None and version is None and challenger_version is None:
        raise OddsmithError("Say what to compare: a challenger, or a version of this model.")
    with connect(db, read_only=True) as engine, progress.step("Scoring"):
        macros = engine.macros
        old = macros.read_model(TableName.parse(name), version)
        new = macros.read_model(TableName.parse(challenger or name), challenger_version)
        source = open_for_model(engine, data, old, read, [new])
        scoring = Scoring(engine, old, source)

        columns = {column: macros.identifier(column) for column in source.columns}
        once = macros.with_scores(source.relation, old, columns)
        columns[SCORED["score"]] = SCORED["score"]
        sql = macros.swap_sets(
            macros.with_scores(once, new, columns, "oddsmith_rival"),
            SCORED["score"],
            "oddsmith_rival_score",
            cutoff,
            challenger_cutoff,
            group_by=own_names(scoring.source, by, "to group by"),
            **outcome_arguments(scoring),
        )
        result = result_table(engine, sql, out, [data, db])
        for model in (old, new):
            Scoring(engine, model, source).warn_of_unseen_levels()
        return result

from collections.abc import Mapping, Sequence
from typing import Any

from oddsmith.analysis.book import PART, parts_as_fitted
from oddsmith.common import defaults, progress
from oddsmith.common.errors import OddsmithError, warn
from oddsmith.engines import TableName, connect
from oddsmith.io import Read, open_for_model
from oddsmith.scoring.batch import Scoring


def compare(
    data: Any,
    models: Sequence[str],
    *,
    split: str | None = None,
    cutoff: float | Mapping[str, float] | None = None,
    fn_cost: float = 1,
    fp_cost: float = 1,
    read: Read = None,
    db: Any = defaults.DB,
) -> Any:
    """Stored models side by side on the same rows, as a data frame. The first is the champion.

    `split` names a column whose values are measured apart. Without it, the data that the champion
    was fitted on is split as it was then, and any other data is measured whole.
    """
    names = [models] if isinstance(models, str) else list(dict.fromkeys(models))
    if not names:
        raise OddsmithError("Name the models to compare, the champion first.")
    with connect(db, read_only=True) as engine:
        stored = [engine.macros.read_model(TableName.parse(name)) for name in names]
        with progress.step("Reading"):
            source = open_for_model(engine, data, stored[0], read, stored[1:])

        champion = Scoring(engine, stored[0], source)
        relation = source.relation
        if split:
            split = source.column(split, "the split")
        elif parts := parts_as_fitted(champion):
            relation, split = engine.macros.labelled_parts(parts, PART), PART
        sql = engine.macros.compare(
            relation,
            stored,
            split,
            cutoff,
            fn_cost,
            fp_cost,
            champion.weight,
            **champion.outcome().arguments,
        )
        with progress.step("Scoring"):
            table = engine.arrow(sql)
        for model in stored:
            Scoring(engine, model, source).warn_of_unseen_levels()
    _warn_of_other_splits(table.to_pylist())
    return table.to_pandas()


def _warn_of_other_splits(rows: list[dict[str, Any]]) -> None:
    held_out = {row["split"] for row in rows if row["sample"] == "held-out"}
    for row in rows:
        if row["split"] in held_out and row["sample"] == "other rows":
            warn(
                f'"{row["model"]}" was not fitted with this split, so it may have trained on the '
                f"{row['split']} rows. Fit every model with the same split."
            )

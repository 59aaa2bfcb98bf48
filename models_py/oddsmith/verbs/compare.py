import json
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

from oddsmith import defaults, progress
from oddsmith.engines import TableName, connect
from oddsmith.errors import OddsmithError, OddsmithWarning
from oddsmith.fitting.training import prepare_training
from oddsmith.scoring import Scoring
from oddsmith.sources import Read, open_source
from oddsmith.spec import load_spec

PART_COLUMN = "oddsmith_part"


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
        inputs: dict[str, str] = {}
        for model in stored:
            for column, kind in json.loads(model["fit"]["inputs"]).items():
                # Text can be cast to anything, while 007 read as a number is lost.
                inputs[column] = "text" if inputs.get(column) == "text" else kind
        with progress.step("Reading"):
            read = read or json.loads(stored[0]["fit"]["spec"]).get("read")
            source = open_source(engine, data, inputs, read)
        for column in inputs:
            source.column(column, "an input of a model")

        champion = Scoring(engine, stored[0], source)
        relation = source.relation
        if split:
            split = source.column(split, "the split")
        elif parts := _parts_as_fitted(champion):
            relation, split = engine.macros.labelled_parts(parts, PART_COLUMN), PART_COLUMN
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


def _parts_as_fitted(champion: Scoring) -> dict[str, str] | None:
    """The champion's training and test rows, if these look like the rows that it split."""
    spec, engine = load_spec(json.loads(champion.fit["spec"])), champion.engine
    if not spec.split:
        return None
    try:
        training = prepare_training(engine, champion.source, spec)
        total = engine.query(engine.macros.row_total(training.rows, training.weight))[0]["weight"]
    except OddsmithError:  # a column or a class that the fit had is absent
        return None
    return training.parts if abs((total or 0) / champion.fit["rows"] - 1) < 1e-9 else None


def _warn_of_other_splits(rows: list[dict[str, Any]]) -> None:
    held_out = {row["split"] for row in rows if row["sample"] == "held-out"}
    for row in rows:
        if row["split"] in held_out and row["sample"] == "other rows":
            warnings.warn(
                f'"{row["model"]}" was not fitted with this split, so it may have trained on the '
                f"{row['split']} rows. Fit every model with the same split.",
                OddsmithWarning,
                stacklevel=3,
            )

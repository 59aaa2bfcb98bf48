from collections.abc import Sequence
from typing import Any

from oddsmith.analysis.catalog import METRICS
from oddsmith.analysis.rows import (
    chosen_options,
    open_rows,
    own_names,
    result_table,
    target_arguments,
)
from oddsmith.common import defaults, progress
from oddsmith.common.errors import OddsmithError
from oddsmith.engines import Engine
from oddsmith.io import Read
from oddsmith.io.outcome import find_outcome
from oddsmith.io.output import Destination
from oddsmith.scoring.batch import open_scoring

PROBABILITY = "oddsmith_probability"


def evaluate(
    data: Any,
    table: str = "performance",
    *,
    cutoff: float | None = None,
    fn_cost: float | None = None,
    fp_cost: float | None = None,
    group_by: str | Sequence[str] = (),
    points: int | None = None,
    bands: int | None = None,
    weighted_bands: bool | None = None,
    confidence: float | None = None,
    held_out: bool | None = None,
    prediction: str | None = None,
    higher_is: str | None = None,
    target: str | None = None,
    event: Any = None,
    non_event: Any = None,
    weight: str | None = None,
    out: Destination | None = None,
    read: Read = None,
    name: str = defaults.NAME,
    version: int | None = None,
    db: Any = defaults.DB,
) -> Any:
    """Measure a stored model on rows with outcomes or, given `prediction`, that column.

    `table` names a macro of docs/metrics.md, whose defaults apply. Returns `performance` without
    groups as a dict, and anything else as a data frame. With `out`, returns the number of rows
    written to that Parquet or CSV file.
    """
    options = chosen_options(
        table,
        METRICS,
        cutoff=cutoff,
        fn_cost=fn_cost,
        fp_cost=fp_cost,
        group_by=group_by if isinstance(group_by, str) else list(group_by or ()),
        points=points,
        bands=bands,
        weighted_bands=weighted_bands,
        confidence=confidence,
        held_out=held_out,
        higher_is=None if higher_is == "bad" else higher_is,
    )

    def measured(engine: Engine, relation: str) -> Any:
        sql = getattr(engine.macros, table)(relation=relation, **options)
        if table == "performance" and not group_by and out is None:
            return engine.query(sql)[0]
        return result_table(engine, sql, out, [data, db])

    if prediction is not None:
        _check_ready_predictions(table, target)
        assert target is not None
        if higher_is == "good" and "cutoff" in METRICS[table]:
            options["cutoff"] = cutoff  # the default, 0.5, means nothing for a score
        with open_rows(data, db, read) as (engine, source), progress.step("Measuring"):
            options |= target_arguments(engine, source, target, event, non_event)
            options["prediction"] = source.column(prediction, "the prediction")
            options["weight"] = source.column(weight, "the weight") if weight else None
            options["group_by"] = own_names(source, group_by, "to group by")
            return measured(engine, source.relation)

    _check_stored_model(cutoff, higher_is, event, non_event)
    with open_scoring(data, name, db, read, version) as scoring, progress.step("Scoring"):
        engine, source, fit = scoring.engine, scoring.source, scoring.fit
        labels = fit["event"], fit["non_event"]
        outcome = find_outcome(engine, source, target or fit["target"], *labels)
        groups = own_names(source, group_by, "to group by")
        weight = source.column(weight, "the weight") if weight else scoring.weight
        options |= outcome.arguments | {"prediction": PROBABILITY, "weight": weight}
        if table == "performance_by_sample":
            options["card"] = scoring.model
        else:
            options["group_by"] = groups
        kept = {
            own: engine.macros.identifier(own) for own in (outcome.column, weight, *groups) if own
        }
        scored = engine.macros.with_scores(source.relation, scoring.model, kept)
        result = measured(engine, scored)
        scoring.warn_of_unseen_levels()
        return result


def _check_ready_predictions(table: str, target: str | None) -> None:
    if target is None:
        raise OddsmithError("Predictions are measured against outcomes. Name them with --target.")
    if table == "performance_by_sample":
        raise OddsmithError(
            "performance_by_sample needs a stored model. For ready predictions, use --group-by "
            "with the column that names each row's sample."
        )


def _check_stored_model(cutoff: float | None, higher_is: str | None, *labels: Any) -> None:
    if higher_is not in (None, "bad") or labels != (None, None):
        raise OddsmithError(
            "A stored model knows its labels and gives probabilities. To measure a column of your "
            "own, name it with --prediction."
        )
    if cutoff is not None and not 0 <= cutoff <= 1:
        raise OddsmithError(f"The cutoff is a probability, from 0 to 1, not {cutoff:g}.")

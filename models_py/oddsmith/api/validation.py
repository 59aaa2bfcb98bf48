"""How good a model is, on rows with outcomes."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any

from oddsmith.analysis.book import (
    SCORED,
    Scale,
    deliver_scored,
    open_together,
    outcome_arguments,
    read_scale,
    sampling_of,
    scored_book,
)
from oddsmith.analysis.catalog import METRICS, OF_A_FRACTION, TESTS
from oddsmith.analysis.rows import (
    chosen_options,
    open_rows,
    own_names,
    result_table,
    target_arguments,
)
from oddsmith.analysis.samples import (
    HELD_OUT,
    LATER,
    PART,
    Sample,
    by_sample,
    fitted_parts,
    is_training,
    sample_of,
    without_training_outcomes,
)
from oddsmith.api.results import chosen_metric, table_of_rows
from oddsmith.common import defaults, progress
from oddsmith.common.errors import OddsmithError, suggestion, warn
from oddsmith.common.types import Columns, Data, Database
from oddsmith.engines import Engine
from oddsmith.exporting.importing import edited_model, has_edits
from oddsmith.io import Read
from oddsmith.io.outcome import find_fraction, label_text
from oddsmith.io.output import Destination
from oddsmith.model.cutoffs import check_cutoff, is_probability
from oddsmith.model.model import Model
from oddsmith.model.opening import ModelOrName, listed, open_store
from oddsmith.model.segments import SEGMENT
from oddsmith.scoring.batch import Scoring, open_scoring

if TYPE_CHECKING:
    import pandas as pd


def check(
    name: ModelOrName = defaults.NAME, *, version: int | None = None, db: Database = None
) -> "pd.DataFrame":
    """One row for each objection to a model: `rule`, `feature`, `bin` and `message`.

    A card that was edited in the database is checked as it now stands. Each check that the
    model's tables do not allow is named in a warning.
    """
    if isinstance(name, Model) and version is None:
        checked = name.checked
    else:
        with open_store(name, db, read_only=True) as store:
            is_edited = version is None and has_edits(store)
            checked = (edited_model(store) if is_edited else store.load(version)).checked
    for line in checked.not_made:
        warn(f"Not checked. {line}")
    return checked.table().to_pandas()


@chosen_metric
def evaluate(
    data: Data,
    table: str = "performance",
    out: Destination | None = None,
    group_by: Columns = (),
    *,
    cutoff: float | None = None,
    fn_cost: float | None = None,
    fp_cost: float | None = None,
    points: int | None = None,
    bands: int | None = None,
    weighted_bands: bool | None = None,
    confidence: float | None = None,
    held_out: bool | None = None,
    sample: Sample = None,
    prediction: str | None = None,
    higher_is: str | None = None,
    target: str | None = None,
    event: Any = None,
    non_event: Any = None,
    weight: str | None = None,
    read: Read = None,
    name: ModelOrName = defaults.NAME,
    version: int | None = None,
    db: Database = None,
) -> Any:
    """Measure a stored model on rows with outcomes or, given `prediction`, that column.

    `table` names a macro of docs/metrics.md, whose defaults apply. Returns `performance` without
    groups as a dict, and anything else as a data frame. With `out`, returns the number of rows
    written to that Parquet or CSV file.

    The rows of a fit with a split are measured apart, under `sample`, unless that argument chooses
    one part or "all". The dict is then that of the held-out rows, with the others' in `in_sample`
    and `out_of_time`.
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

    is_record = table in ("performance", "fraction_performance") and not group_by and out is None

    def measured(engine: Engine, relation: str) -> Any:
        sql = getattr(engine.macros, table)(relation=relation, **options)
        return engine.query(sql) if is_record else result_table(engine, sql, out, [data, db])

    if prediction is not None:
        _check_ready_predictions(table, target, sample)
        assert target is not None
        if higher_is == "good" and "cutoff" in METRICS[table]:
            options["cutoff"] = cutoff  # the default, 0.5, means nothing for a score
        with open_rows(data, db, read) as (engine, source), progress.step("Measuring"):
            if table in OF_A_FRACTION.values():
                if (event, non_event) != (None, None):
                    raise OddsmithError("A fraction has no labels. Leave out the event.")
                options |= find_fraction(engine, source, target).keywords
            else:
                options |= target_arguments(engine, source, target, event, non_event)
            options["prediction"] = source.column(prediction, "the prediction")
            options["weight"] = source.column(weight, "the weight") if weight else None
            options["group_by"] = own_names(source, group_by, "to group by")
            result = measured(engine, source.relation)
            return result[0] if is_record else result

    _check_stored_model(cutoff, higher_is, event, non_event)
    with open_scoring(data, name, db, read, version) as scoring, progress.step("Scoring"):
        engine, source = scoring.engine, scoring.source
        table = _table_for(scoring.model, table, options)
        outcome = scoring.outcome(target)
        groups = scoring.groups(group_by)
        weight = source.column(weight, "the weight") if weight else scoring.weight
        if table == "performance_by_sample" and sample is None and "test" in fitted_parts(scoring):
            sample, options["label"] = "held-out", "evaluated, held-out"
        parted, samples = by_sample(scoring, sample, () if table == "hosmer_lemeshow" else groups)
        groups = [*samples, *groups]
        if table in TESTS and weight == scoring.weight:
            options["sampling"] = sampling_of(scoring)
        if table == "hosmer_lemeshow" and held_out is None:
            options["held_out"] = _held_out(scoring, samples, sample)
        if table == "fraction_performance":
            options["weight_type"] = scoring.model.spec.weight_type
        options |= outcome.keywords | {"prediction": SCORED["probability"], "weight": weight}
        if cutoff is not None and not 0 <= cutoff <= 1:
            by_score = {"prediction": SCORED["score"], "higher_is": "good"}
            options |= {"score": SCORED["score"]} if table == "performance" else by_score
        if table == "performance_by_sample":
            options["card"] = scoring.model.for_macros
        else:
            options["group_by"] = groups
        kept = {
            own: engine.macros.identifier(own) for own in (outcome.column, weight, *groups) if own
        }
        rows = parted.with_segment(groups).source.relation
        if samples and (outcome.unknown_rows or scoring.model.spec.exclusions):
            rows = engine.macros.known_rows(rows, outcome.sql(engine))
        scored = engine.macros.with_scores(rows, scoring.model.for_macros, kept)
        result = measured(engine, scored)
        scoring.check_inputs(allow_broken=True)
    if not is_record:
        return result
    if not samples:
        return {"sample": sample_of(scoring.model, result[0])} | result[0]
    parts = [{"sample": row.pop(samples[0])} | row for row in result]
    first, *rest = sorted(
        parts, key=lambda row: (row["sample"] != HELD_OUT, row["sample"] != LATER)
    )
    return first | {row["sample"].replace("-", "_"): row for row in rest}


def _table_for(model: Model, table: str, options: dict[str, Any]) -> str:
    """The table that suits the model's kind of target."""
    if not model.is_fraction:
        if table in OF_A_FRACTION.values():
            raise OddsmithError(
                f'"{model.name}" predicts good or bad, and {table} is for a fraction. '
                "Use performance, gains or calibration_table."
            )
        return table
    own = OF_A_FRACTION.get(table)
    if unsuited := sorted(options.keys() - set(METRICS[own])) if own else [table]:
        raise OddsmithError(
            f'"{model.name}" predicts the fraction "{model.fit["target"]}", and {unsuited[0]} '
            "needs loans that are good or bad. Its tables are fraction_performance and "
            "fraction_bands."
        )
    return str(own)


def _held_out(scoring: Scoring, samples: list[str], sample: Sample) -> dict[str, list[str]] | bool:
    """Which rows the model spent no degrees of freedom on: all but its training rows."""
    if samples:
        return {samples[0]: [HELD_OUT, LATER]}
    has_target = scoring.source.find(scoring.model.fit["target"])
    return not (sample == "all" or (has_target and is_training(scoring, scoring.source.relation)))


def _check_ready_predictions(table: str, target: str | None, sample: Sample) -> None:
    if sample:
        raise OddsmithError("Only a stored model knows its samples. Use --group-by.")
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
    check_cutoff(cutoff)


def compare(
    data: Data,
    models: ModelOrName | Sequence[ModelOrName],
    *,
    versions: Sequence[int] = (),
    split: str | None = None,
    cutoff: float | Mapping[str, float] | None = None,
    fn_cost: float = 1,
    fp_cost: float = 1,
    read: Read = None,
    db: Database = None,
) -> "pd.DataFrame":
    """Stored models side by side on the same rows, as a data frame. The first is the champion.

    `split` names a column whose values are measured apart. Without it, the data that the champion
    was fitted on is split as it was then, and any other data is measured whole.

    To compare versions of one model, name that model alone, and list its `versions`.
    """
    names = listed(models)
    if not names:
        raise OddsmithError("Name the models to compare, the champion first.")
    if versions and (len(names) > 1 or isinstance(names[0], Model)):
        raise OddsmithError("Versions are those of one stored model. Give its name alone.")
    for own in cutoff.values() if isinstance(cutoff, Mapping) else [cutoff]:
        check_cutoff(own)
    chosen: list[int | None] = [*dict.fromkeys(versions)] or [None]
    with open_together(data, list(product(names, chosen)), db, read) as scorings:
        champion = scorings[0]
        engine, source, relation = champion.engine, champion.source, champion.source.relation
        if split:
            split = source.column(split, "the split")
        elif parts := fitted_parts(champion):
            relation, split = engine.macros.labelled_parts(parts, source.columns), PART
        sql = engine.macros.compare(
            relation,
            [each.model.for_macros for each in scorings],
            split,
            cutoff,
            fn_cost,
            fp_cost,
            champion.weight,
            **champion.outcome().keywords,
        )
        with progress.step("Scoring"):
            table = engine.arrow(sql)
        for each in scorings:
            each.check_inputs(allow_broken=True)
    _warn_of_other_splits(table.to_pylist())
    return table.to_pandas()


def _warn_of_other_splits(rows: list[dict[str, Any]]) -> None:
    held_out = {row["split"] for row in rows if row["sample"] in (HELD_OUT, LATER)}
    for row in rows:
        if row["split"] in held_out and row["sample"] == "other rows":
            warn(
                f'"{row["model"]}" was not fitted with this split, so it may have trained on the '
                f"{row['split']} rows. Fit every model with the same split."
            )


@table_of_rows
def calibration(
    data: Data,
    out: Destination | None = None,
    *,
    grades: Scale = None,
    by: Columns = (),
    sample: Sample = None,
    read: Read = None,
    name: ModelOrName = defaults.NAME,
    version: int | None = None,
    db: Database = None,
) -> Any:
    """Predicted against observed bad rates by risk grade, with binomial and Jeffreys tests.

    `grades` maps each grade to its highest probability, or is a YAML file that does.
    """
    with open_scoring(data, name, db, read, version) as scoring:
        macros, groups = scoring.engine.macros, scoring.groups(by)
        _table_for(scoring.model, "calibration", {})
        parted, samples = by_sample(scoring, sample, groups)
        groups = [*samples, *groups]
        sql = macros.calibration_tests(
            scored_book(parted, groups),
            sampling=sampling_of(scoring),
            card=scoring.model.for_macros,
            **SCORED,
            scale=macros.master_scale(read_scale(grades)),
            group_by=groups,
            **{"target": None} | outcome_arguments(scoring),
        )
        return deliver_scored(scoring, sql, out, [data, db])


@table_of_rows
def bin_rates(
    data: Data,
    out: Destination | None = None,
    *,
    by: Columns = (),
    sample: Sample = None,
    read: Read = None,
    name: ModelOrName = defaults.NAME,
    version: int | None = None,
    db: Database = None,
) -> Any:
    """Each bin's bad rate on these rows, beside its bad rate in training."""
    with open_scoring(data, name, db, read, version) as scoring:
        groups = scoring.groups(by)
        if SEGMENT in groups and scoring.segment_group([SEGMENT]):  # the table has it anyway
            groups.remove(SEGMENT)
        scoring.outcome()  # refuses rows that lack the target, or hold other labels
        parted, samples = by_sample(scoring, sample, groups)
        sql = parted.sql("bin_rates", group_by=[*samples, *groups], weight=scoring.weight)
        return deliver_scored(scoring, sql, out, [data, db])


@table_of_rows
def fairness(
    data: Data,
    out: Destination | None = None,
    *,
    group: str,
    cutoff: float,
    reference: Any = None,
    by: Columns = (),
    sample: Sample = None,
    read: Read = None,
    name: ModelOrName = defaults.NAME,
    version: int | None = None,
    db: Database = None,
) -> Any:
    """Approval rate, adverse impact ratio, error rates and calibration for each `group`.

    A score from `cutoff` up is approved, or a probability up to it if it lies between 0 and 1.
    `reference` defaults to the most approved large group.
    """
    with open_scoring(data, name, db, read, version) as scoring:
        column = scoring.source.column(group, "the group")
        groups = scoring.groups(by)
        by_probability = (
            {"score": SCORED["probability"], "higher_is": "bad"} if is_probability(cutoff) else {}
        )
        sql = scoring.engine.macros.fairness(
            scored_book(without_training_outcomes(scoring, sample), [column, *groups]),
            column,
            cutoff,
            reference=None if reference is None else _level(scoring, column, reference),
            group_by=groups,
            sampling=sampling_of(scoring),
            **SCORED | by_probability,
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

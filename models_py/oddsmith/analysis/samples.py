"""Tells the rows that a model was fitted on from those held out, so that no figure mixes them."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from oddsmith.common.errors import OddsmithError, warn
from oddsmith.common.tables import Row
from oddsmith.fitting.sample.exclusions import excluded_rows, kept_rows, where_not_excluded
from oddsmith.fitting.sample.training import SAMPLES, prepare_training
from oddsmith.io import Source
from oddsmith.model.model import Model
from oddsmith.scoring.batch import Scoring

# Which of the fit's rows to measure. By default every part is, each by itself.
Sample = Literal["held-out", "out-of-time", "in-sample", "all"] | None

HELD_OUT, IN_SAMPLE, OTHER, NO_OUTCOME = "held-out", "in-sample", "other rows", "no outcome"
LATER, EXCLUDED = "out-of-time", "left out"
# The column that names a row's part of the split.
PART = "oddsmith_part"


def _stored(scoring: Scoring, suffix: str) -> list[Row]:
    """The rows of a side table. A model that was opened for scoring has not read them."""
    model = scoring.model
    return model.rows(suffix) or scoring.engine.macros.side_rows(model.for_macros, suffix) or []


def sample_of(model: Model, measured: Row) -> str:
    """What rows are to a model, from their `performance`. Only the fit's rows give its figures."""
    fit, key = model.fit, _ranking(model)
    if fit.get(key) is not None and _same(measured, fit, "rows", "events", key):
        return IN_SAMPLE
    for part in ("test", "out_of_time"):
        if (figure := fit.get(f"{part}_{key}")) is not None and _same(measured, {key: figure}, key):
            return SAMPLES[part]
    return OTHER


def _ranking(model: Model) -> str:
    """The figure by which rows are known again. Recalibration does not change it."""
    return "capture_ratio" if model.is_fraction else "auc"


def _same(found: Row, stored: Row, *keys: str) -> bool:
    return all(
        math.isclose(found[key] or 0, stored[key] or 0, rel_tol=1e-9, abs_tol=1e-12) for key in keys
    )


def is_training(scoring: Scoring, relation: str) -> bool:
    """Whether these are the very rows that the model was fitted on."""
    engine, model, weight = scoring.engine, scoring.model, scoring.weight
    outcome, macros = scoring.outcome().sql(engine), engine.macros
    kept = {"outcome": outcome, "weight": macros.row_weight(weight, outcome)}
    scored = macros.with_scores(relation, model.for_macros, kept)
    measure = macros.fraction_performance if model.is_fraction else macros.performance
    sql = measure(scored, "outcome", "oddsmith_probability", weight=weight and "weight")
    measured = engine.query(sql)[0]
    if model.fit.get(_ranking(model)) is None:  # an edited card has only its counts
        return _same(measured, model.fit, "rows", "events")
    return sample_of(model, measured) == IN_SAMPLE


def fitted_parts(scoring: Scoring) -> dict[str, str]:
    """The relations of `Training.parts`, if these rows hold those that the fit split or sifted."""
    model, source = scoring.model, scoring.source
    is_parted = model.spec.split or model.spec.exclusions
    if not (is_parted and source.find(model.fit["target"]) and _may_be_split(scoring)):
        return {}
    # Without an id, a row is dealt to its part by all of its values, so a new column moves it.
    seen = {row["feature"].casefold() for row in _stored(scoring, "features")}
    seen.add(model.fit["target"].casefold())
    earlier = {name: kind for name, kind in source.columns.items() if name.casefold() in seen}
    has_new = earlier != source.columns and not model.fit["weight"]
    tries = (source, replace(source, columns=earlier))[: 1 + has_new]
    return next(filter(None, (_split(scoring, own) for own in tries)), {})


def warn_if_split_otherwise(other: Scoring, parts: dict[str, str]) -> None:
    """`parts` are another model's. Its held-out rows are no fair test of one that learned them."""
    if not (parts.keys() - {"train"} and other.source.find(other.model.fit["target"])):
        return
    if is_training(other, parts["train"]):
        return
    if fitted_parts(other) or is_training(other, other.source.relation):
        warn(
            f'Version {other.model.version} of "{other.model.name}" was fitted on these rows '
            "without this split, so the rows that are shown as held out flatter it. "
            "Fit both models with the same split."
        )


def _may_be_split(scoring: Scoring) -> bool:
    """A random split is found again only in as many rows. Counting them is cheaper than trying."""
    spec, stored = scoring.model.spec, _stored(scoring, "metrics")
    if not spec.split or spec.split.column or spec.split.time or spec.exclusions or not stored:
        return True
    macros, outcome = scoring.engine.macros, scoring.outcome().sql(scoring.engine)
    known = macros.known_rows(scoring.source.relation, outcome, scoring.weight)
    return math.isclose(_total(scoring, known), sum(row["rows"] for row in stored))


def _split(scoring: Scoring, source: Source) -> dict[str, str]:
    try:
        parts = prepare_training(scoring.engine, source, scoring.model.spec).parts
        is_as_large = math.isclose(_total(scoring, parts["train"]), scoring.model.fit["rows"] or 0)
    except OddsmithError:  # a column or a class that the fit had is absent
        return {}
    if not is_as_large:
        return {}
    parts = {part: rows for part, rows in parts.items() if part == "train" or _total(scoring, rows)}
    is_found = len(parts) > 1 or not scoring.model.spec.split
    return parts if is_found and is_training(scoring, parts["train"]) else {}


def _total(scoring: Scoring, relation: str) -> float:
    sql = scoring.engine.macros.row_total(relation, scoring.weight)
    return float(scoring.engine.query(sql)[0]["weight"] or 0)


def by_sample(
    scoring: Scoring, sample: Sample = None, groups: Sequence[str] = ()
) -> tuple[Scoring, list[str]]:
    """The rows and, if they are those of the fit, the new column that labels each one's part.

    None is needed if the split's own column is among the `groups`.
    """
    split = scoring.model.spec.split
    is_apart = sample is None and split and scoring.source.find(split.column or "") in groups
    is_apart = is_apart and not (scoring.model.spec.exclusions or (split and split.time))
    if is_apart:
        return scoring, []
    if not (parts := _labelled_parts(scoring, sample)):
        _warn_of_exclusions(scoring)
        return scoring, []
    parted, column = with_labels(scoring, {sample: parts[sample]} if sample else parts)
    return parted, [column]


def _warn_of_exclusions(scoring: Scoring) -> None:
    if not scoring.source.find(scoring.model.fit["target"]):
        return
    engine, source = scoring.engine, scoring.source
    if (kept := where_not_excluded(engine, source, scoring.model.spec)) is not source:
        sql = (engine.macros.row_total(own.relation) for own in (source, kept))
        every, rest = (engine.query(own)[0]["row_total"] for own in sql)
        if every > rest:
            warn(
                f"{every - rest:,} of these rows meet the fit's exclusions, and are measured all "
                "the same. For figures that compare with the fit's, leave them out."
            )


def without_training_outcomes(
    scoring: Scoring, sample: Sample = None, early: str | None = None
) -> Scoring:
    """Every row, but with no outcome for those that the model was fitted on."""
    parted, samples = by_sample(scoring, sample)
    if sample or not samples or not scoring.model.spec.split:
        return parted
    warn(
        "These are the rows of the fit, so only the held-out rows' outcomes are measured. "
        "To count the training rows' too, which flatter the model: --sample all"
    )
    rows = unseen_only(parted, samples[0], early)
    return replace(parted, source=replace(parted.source, relation=rows))


def unseen_only(parted: Scoring, labels: str, early: str | None = None) -> str:
    """The rows from `by_sample`, with NULL for the outcomes of the training rows."""
    macros, source = parted.engine.macros, parted.source
    target = source.column(parted.model.fit["target"], "the target")
    columns = {name: macros.identifier(name) for name in source.columns}
    for outcome in filter(None, (target, early)):
        columns[outcome] = macros.unless_in_part(outcome, [IN_SAMPLE, EXCLUDED], labels)
    return str(macros.select_terms(source.relation, columns))


def with_labels(scoring: Scoring, parts: dict[str, str]) -> tuple[Scoring, str]:
    """The `parts`, by label, as one source, and its new column of those labels."""
    macros, source = scoring.engine.macros, scoring.source
    column = next(name for name in ("sample", "fit_sample", PART) if not source.find(name))
    relation = macros.labelled_parts(parts, source.columns, column)
    joined = replace(source, relation=relation, columns=source.columns | {column: "text"})
    return replace(scoring, source=joined), column


def labelled(scoring: Scoring, parts: dict[str, str]) -> dict[str, str]:
    """The result of `fitted_parts` by label, with the rows that are in none of them."""
    order = (part for part in ("test", "out_of_time", "train") if part in parts)
    return {SAMPLES[part]: parts[part] for part in order} | outside_parts(scoring)


def outside_parts(scoring: Scoring) -> dict[str, str]:
    """The rows of a fit's data that it did not use, by label. None of them has an outcome."""
    engine, source, spec = scoring.engine, scoring.source, scoring.model.spec
    macros, outcome, found = engine.macros, scoring.outcome(), {}
    if outcome.unknown_rows:
        kept = kept_rows(engine, source, spec) if spec.exclusions else source.relation
        found[NO_OUTCOME] = macros.rows_without_outcome(kept, outcome.sql(engine))
    if spec.exclusions:
        columns = {name: macros.identifier(name) for name in source.columns}
        columns[outcome.column] = macros.blanked(outcome.column)
        found[EXCLUDED] = macros.select_terms(excluded_rows(engine, source, spec), columns)
    return found


def _labelled_parts(scoring: Scoring, sample: Sample) -> dict[str, str]:
    if sample not in (None, "all", *SAMPLES.values()):
        raise OddsmithError(
            f'The sample is held-out, out-of-time, in-sample or all, not "{sample}".'
        )
    parts = {} if sample == "all" else fitted_parts(scoring)
    if sample in SAMPLES.values() and not parts:
        raise OddsmithError(
            f"{scoring.source.label} does not hold the rows that the model was fitted and tested "
            f"on, so it has no {sample} rows. Leave the sample out."
        )
    found = parts and labelled(scoring, parts)
    if found and sample and sample not in found:
        raise OddsmithError(f"The fit's split has no {sample} rows. Leave the sample out.")
    return found

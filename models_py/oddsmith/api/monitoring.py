"""Drift and performance since the fit."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from oddsmith.analysis.book import monitored_arguments
from oddsmith.analysis.periods import period_ranks
from oddsmith.analysis.rows import result_table
from oddsmith.analysis.samples import Sample, without_training_outcomes
from oddsmith.common import defaults, progress
from oddsmith.common.errors import warn
from oddsmith.common.types import Columns, Data, Database
from oddsmith.engines.remote import local_engine
from oddsmith.io import Read
from oddsmith.io.output import Destination, check_destination
from oddsmith.model.opening import ModelOrName, connect_for, model_in
from oddsmith.model.segments import SEGMENT
from oddsmith.scoring.batch import Scoring, prepare_scoring

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Monitoring:
    """The results of the macros monitor_scores, monitor_features and monitor_bins."""

    scores: "pd.DataFrame"
    features: "pd.DataFrame | None" = None  # a challenger has none
    bins: "pd.DataFrame | None" = None  # only on request
    breaches: list[str] = field(default_factory=list)  # of the limits that were given

    @property
    def tables(self) -> dict[str, "pd.DataFrame"]:
        every = {"scores": self.scores, "features": self.features, "bins": self.bins}
        return {name: table for name, table in every.items() if table is not None}


def monitor(
    data: Data,
    *,
    period: str | None = None,
    every: str = "month",
    by: Columns = (),
    sample: Sample = None,
    baseline: Data = None,
    early: str | None = None,
    bins: bool = False,
    out: Destination | None = None,
    max_psi: float | None = None,
    max_csi: float | None = None,
    min_auc: float | None = None,
    read: Read = None,
    name: ModelOrName = defaults.NAME,
    version: int | None = None,
    db: Database = None,
) -> Monitoring:
    """Drift of the score and of each feature and, where outcomes are known, performance.

    `period` is a date column, cut into `every` day, week, month, quarter or year. The comparison
    is with the training rows, as counted at the fit, unless `baseline` gives other data.

    `early` is a column of 1 and 0 for an outcome that is known sooner than the target, such as
    30 days late at three months. Its rate, and how well the score ranks it, are added.

    `out`, such as drift.csv, also takes the scores' table, with drift_features.csv and
    drift_bins.csv beside it. Each figure past a limit is listed in the result's `breaches`.
    """
    given = {"psi": max_psi, "csi": max_csi, "auc": min_auc}
    limits = {figure: limit for figure, limit in given.items() if limit is not None}
    with connect_for([name], db, data, baseline) as engine:
        macros, model = engine.macros, model_in(engine, name, version)
        if min_auc is not None:
            macros.refuse_fraction(model.for_macros, "an AUC")
        for figure, limit in limits.items():
            macros.breaches("", figure, limit)  # refuses a bad limit at once
        scoring = prepare_scoring(engine, data, model, read)
        early = early and scoring.source.column(early, "the early outcome")
        scoring = without_training_outcomes(scoring, sample, early)
        groups = scoring.groups(by)
        relation, periods = _with_period(scoring.with_segment(groups), period, every)
        groups = list(dict.fromkeys([*periods, *groups]))
        shared: dict[str, Any] = {"group_by": groups, "weight": scoring.weight}
        if baseline is not None:
            old = prepare_scoring(engine, baseline, model, read)
            shared |= {"baseline": old.source.relation, "baseline_weight": old.weight}

        labels = monitored_arguments(scoring) | {"early": early}
        own = scoring.segment_group(groups)
        sql = macros.monitor_scores(
            relation, model.for_macros, **shared | labels, by_segment=own is not None
        )
        shared["group_by"] = [name for name in groups if name != own]  # features are by card
        queries = {"scores": sql}
        if not model.is_scorecard:
            warn(f'"{model.name}" is a challenger, with no bins, so only its score is monitored.')
        else:
            queries["features"] = macros.monitor_features(relation, model.for_macros, **shared)
            if bins:
                queries["bins"] = macros.monitor_bins(relation, model.for_macros, **shared)
        with progress.step("Monitoring"):
            tables = {key: result_table(engine, sql, None, []) for key, sql in queries.items()}
    for period in periods:
        ranks = period_ranks(tables["scores"][period])
        for key, table in tables.items() if ranks else ():
            order = table[period].map(ranks).sort_values(kind="stable").index
            tables[key] = table.loc[order].reset_index(drop=True)
    if out is not None:
        _write(tables, out, [data, baseline, db])
    return Monitoring(**tables, breaches=list(_breaches(tables, groups, limits)))


def table_path(out: Destination, table: str) -> Path:
    """Where `out` puts one of the result's tables."""
    path = Path(out)
    return path if table == "scores" else path.with_stem(f"{path.stem}_{table}")


def _write(tables: dict[str, "pd.DataFrame"], out: Destination, inputs: list[Any]) -> None:
    """No file is written unless all of them may be."""
    paths = [
        check_destination(table_path(out, key), inputs, (".parquet", ".csv")) for key in tables
    ]
    with local_engine() as engine:
        for path, table in zip(paths, tables.values(), strict=True):
            rows = engine.register(pa.Table.from_pandas(table, preserve_index=False))
            engine.export(engine.macros.select_all(rows), path)


def _breaches(
    tables: dict[str, "pd.DataFrame"], groups: list[str], limits: dict[str, float]
) -> Iterator[str]:
    """By the macro behind the dbt tests."""
    for figure, limit in limits.items():
        table = tables.get("features" if figure == "csi" else "scores")
        keys = [*groups, "feature"] if figure == "csi" else groups
        if figure == "csi" and table is not None and SEGMENT in table:
            named = [*groups, SEGMENT, "card_segment", "feature"]
            keys = [name for name in dict.fromkeys(named) if name in table]
        found: list[dict[str, Any]] = [{figure: None}]
        if table is not None:
            with local_engine() as engine:
                rows = engine.register(pa.Table.from_pandas(table, preserve_index=False))
                sql = engine.macros.breaches(engine.macros.select_all(rows), figure, limit, keys)
                found = engine.query(sql)
        for row in found:
            if (value := row[figure]) is None:
                yield f"There is no {figure} to hold to {limit:g}."
            else:
                side = "below" if value < limit else "above"
                known = (key for key in keys if row[key] is not None or not key.endswith(SEGMENT))
                place = "".join(f", {key} {row[key]}" for key in known)
                yield f"{figure} {value:.4f} is {side} {limit:g}{place}."


def _with_period(scoring: Scoring, period: str | None, every: str) -> tuple[str, list[str]]:
    """The rows and their period's column. One that holds no dates names its periods itself."""
    source, macros = scoring.source, scoring.engine.macros
    if period is None:
        return source.relation, []
    column = source.column(period, "the period")
    if source.columns[column] != "date":
        return source.relation, [column]
    start, label = macros.period_start(column, every), every
    while source.find(label):
        label += "_start"
    return macros.with_columns(source.relation, {label: start}), [label]

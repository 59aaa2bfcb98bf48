import warnings
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from oddsmith import defaults, progress
from oddsmith.analysis import own_names, result_table
from oddsmith.book import Columns, outcome_arguments
from oddsmith.errors import OddsmithWarning
from oddsmith.scoring import Scoring, open_scoring, prepare_scoring
from oddsmith.sources import Read

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Monitoring:
    """The results of the macros monitor_scores, monitor_features and monitor_bins."""

    scores: "pd.DataFrame"
    features: "pd.DataFrame | None" = None  # a challenger has none
    bins: "pd.DataFrame | None" = None  # only on request


def monitor(
    data: Any,
    *,
    period: str | None = None,
    every: str = "month",
    by: Columns = (),
    baseline: Any = None,
    bins: bool = False,
    read: Read = None,
    name: str = defaults.NAME,
    version: int | None = None,
    db: Any = defaults.DB,
) -> Monitoring:
    """Drift of the score and of each feature and, where outcomes are known, performance.

    `period` is a date column, cut into `every` day, week, month, quarter or year. The comparison
    is with the training rows, as counted at the fit, unless `baseline` gives other data.
    """
    with open_scoring(data, name, db, read, version) as scoring:
        engine, macros = scoring.engine, scoring.engine.macros
        relation, periods = _with_period(scoring, period, every)
        groups = list(dict.fromkeys([*periods, *own_names(scoring.source, by, "to group by")]))
        shared: dict[str, Any] = {"group_by": groups, "weight": scoring.weight}
        if baseline is not None:
            old = prepare_scoring(engine, baseline, name, read, version)
            shared |= {"baseline": old.source.relation, "baseline_weight": old.weight}

        queries = [
            macros.monitor_scores(relation, scoring.model, **shared | outcome_arguments(scoring))
        ]
        if macros.is_challenger(scoring.model):
            warnings.warn(
                f'"{name}" is a challenger, which has no bins, so only its score is monitored.',
                OddsmithWarning,
                stacklevel=2,
            )
        else:
            queries.append(macros.monitor_features(relation, scoring.model, **shared))
            if bins:
                queries.append(macros.monitor_bins(relation, scoring.model, **shared))
        with progress.step("Monitoring"):
            return Monitoring(*(result_table(engine, sql, None, []) for sql in queries))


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

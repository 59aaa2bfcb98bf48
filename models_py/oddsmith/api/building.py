"""From rows to a stored model."""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, Literal

from oddsmith.analysis.book import deliver_scored
from oddsmith.analysis.catalog import EXPLORATIONS
from oddsmith.analysis.rows import (
    chosen_options,
    open_rows,
    own_names,
    result_table,
    target_arguments,
)
from oddsmith.api.results import chosen_table, table_of_model, table_of_rows
from oddsmith.common import defaults, progress
from oddsmith.common.errors import OddsmithError
from oddsmith.common.types import Data, Database
from oddsmith.engines import Engine
from oddsmith.fitting.pipeline import fit_model
from oddsmith.io import Read, Source, open_for_fit
from oddsmith.io.output import Destination, deliver
from oddsmith.model.model import Model
from oddsmith.model.opening import ModelOrName, connect_for, model_in, open_store
from oddsmith.scoring.batch import open_scoring
from oddsmith.spec import load_spec

COLUMNS_AT_ONCE = 60


@chosen_table
def explore(
    data: Data,
    table: str = "column_summary",
    out: Destination | None = None,
    *,
    columns: str | Sequence[str] = (),
    target: str | None = None,
    event: Any = None,
    non_event: Any = None,
    weight: str | None = None,
    group_by: str | Sequence[str] = (),
    exact: bool | None = None,
    quantiles: Sequence[float] = (),
    bins: int | None = None,
    points: int | None = None,
    tail: float | None = None,
    levels: int | None = None,
    min_rows: float | None = None,
    size: int | None = None,
    id: str | None = None,
    seed: int | None = None,
    read: Read = None,
    db: Database = None,
) -> Any:
    """Describe the columns of `data`, overall and, with a `target`, by class.

    `table` names a macro of docs/explore.md, whose defaults apply. Returns a data frame or, with
    `out`, the number of rows written to that Parquet or CSV file.
    """
    options = chosen_options(
        table,
        EXPLORATIONS,
        exact=exact,
        quantiles=list(quantiles),
        bins=bins,
        points=points,
        tail=tail,
        levels=levels,
        min_rows=min_rows,
        size=size,
        id=id,
        seed=seed,
    )
    if target is None and (event, non_event) != (None, None):
        raise OddsmithError("An event is a label of the target. Name that column with --target.")
    with open_rows(data, db, read) as (engine, source), progress.step("Exploring"):
        options["columns"] = own_names(source, columns, "to explore")
        options["group_by"] = own_names(source, group_by, "to group by")
        options["weight"] = source.column(weight, "the weight") if weight else None
        if id:
            options["id"] = source.column(id, "the id")
        if target and table == "correlations":
            source.column(target, "the target")  # a 0/1 target is a number like the others
        elif target:
            options |= target_arguments(engine, source, target, event, non_event)
        return result_table(engine, _query(engine, source, table, options), out, [data, db])


def _query(engine: Engine, source: Source, table: str, options: dict[str, Any]) -> str:
    """Counting every value of a wide table at once would spill from DuckDB's memory."""
    macros, macro = engine.macros, getattr(engine.macros, table)
    names = []
    if "exact" in EXPLORATIONS[table] and engine.dialect == "duckdb" and not options["group_by"]:
        wanted = "all" if table == "column_summary" else "numbers"
        roles = options.get("target"), options["weight"], None
        found = macros.explored_columns(source.relation, options["columns"], wanted, *roles)
        names = [column["name"] for column in found]
    if len(names) <= COLUMNS_AT_ONCE:
        return str(macro(source.relation, **options))
    batches = (names[at : at + COLUMNS_AT_ONCE] for at in range(0, len(names), COLUMNS_AT_ONCE))
    queries = (macro(source.relation, **options | {"columns": batch}) for batch in batches)
    return str(macros.in_turn(list(map(engine.stage, queries))))


def fit(
    data: Data,
    spec: Mapping[str, Any] | str | PathLike[str] | None = None,
    *,
    name: ModelOrName = defaults.NAME,
    db: Database = None,
    **keys: Any,
) -> Model:
    """Bin, fit and store a model, and return what was stored.

    `data` is a file, a table, a query or a data frame. `spec` is a mapping or a YAML file, and
    further keywords are keys of the spec. `db` is a DuckDB file or an open connection.
    """
    checked = load_spec(spec, **keys)
    with open_store(name, db, new=True) as store:
        with progress.step("Reading"):
            source, checked = open_for_fit(store.engine, data, checked)
        model = fit_model(store, source, checked)
        store.warn_unless_current(model.version)
        return model


@table_of_model
def bins(
    out: Destination | None = None, *, name: ModelOrName = defaults.NAME, db: Database = None
) -> Any:
    """A stored card's bins, in the form that the spec's `bins` takes back after editing.

    Returns a data frame or, with `out`, the number of rows written to that CSV or Parquet file.
    """
    with connect_for([name], db) as engine:
        sql = engine.macros.card_bins(model_in(engine, name).for_macros)
        return deliver(engine, sql, out, [db])


@table_of_rows
def infer(
    data: Data,
    out: Destination | None = None,
    *,
    rejected: str,
    method: Literal["fuzzy", "parcelling"] = "fuzzy",
    odds_factor: float = 1,
    reject_weight: float = 1,
    bands: int = 10,
    allow_broken: bool = False,
    read: Read = None,
    name: ModelOrName = defaults.NAME,
    version: int | None = None,
    db: Database = None,
) -> Any:
    """Accepts and rejects as rows to refit on, with a 0/1 target and `inferred_weight`.

    The stored model is one fitted on the accepts. `rejected` is a boolean column, and
    `odds_factor` says how many times worse a reject's odds are than a like accept's.
    """
    if method not in ("fuzzy", "parcelling"):
        raise OddsmithError(f'There is no method "{method}". Use fuzzy or parcelling.')
    with open_scoring(data, name, db, read, version) as scoring:
        arguments = {
            "rejected": scoring.source.column(rejected, "the flag of rejects"),
            "odds_factor": odds_factor,
            "reject_weight": reject_weight,
            "weight": scoring.weight,
            **scoring.outcome().arguments,
        }
        if method == "fuzzy":
            sql = scoring.sql("fuzzy_augmentation", **arguments)
        else:
            sql = scoring.sql("parcelling", bands=bands, **arguments)
        return deliver_scored(scoring, sql, out, [data, db], allow_broken)

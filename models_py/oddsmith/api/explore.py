from collections.abc import Sequence
from typing import Any

from oddsmith.analysis.catalog import EXPLORATIONS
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
from oddsmith.io import Read, Source
from oddsmith.io.output import Destination

COLUMNS_AT_ONCE = 60


def explore(
    data: Any,
    table: str = "column_summary",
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
    out: Destination | None = None,
    read: Read = None,
    db: Any = defaults.DB,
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

from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

from oddsmith.common import defaults, progress
from oddsmith.common.errors import OddsmithError, suggestion
from oddsmith.engines import Engine, TableName, connect
from oddsmith.engines.address import kind_of
from oddsmith.engines.scratch import replacing
from oddsmith.io import Read
from oddsmith.io.output import Destination
from oddsmith.publishing.destination import check_replaceable
from oddsmith.publishing.installing import QUERIES
from oddsmith.publishing.manifest import MANIFEST
from oddsmith.publishing.models import database_tables, find_models
from oddsmith.publishing.sql_macros import LISTING
from oddsmith.publishing.to_file import write_file
from oddsmith.publishing.to_server import write_server
from oddsmith.publishing.views import applicants_of, documented, snapshot_queries


def publish(
    data: Any = None,
    *,
    out: Destination,
    period: str | None = None,
    every: str = "month",
    scores: bool = True,
    include: Sequence[str] = (),
    read: Read = None,
    name: str = defaults.NAME,
    db: Any = defaults.DB,
) -> list[str]:
    """Write a copy for dashboards and SQL clients, and return the names of its models.

    It holds every model, the BI views and the persistent macros. The scores and stability figures
    are those stored in `bi_scores`, `bi_stability` and `bi_feature_stability`, and those of `data`
    under the model `name`. Applicants' own columns are in it only if `include` names their table.
    `out` is a DuckDB file, or a PostgreSQL URL, which gets the views alone.
    """
    applicants = applicants_of(data, name, period, every, read)
    kind = kind_of(out)
    if kind not in ("duckdb", "postgres"):
        raise OddsmithError("Publish to a .duckdb file or a postgresql:// URL.")
    if kind == "postgres" and out == db:
        raise OddsmithError("That is the working database. Publish to another database or schema.")
    with connect(db, read_only=True) as engine, ExitStack() as stack:
        if kind == "postgres":
            server = stack.enter_context(connect(out))
        else:
            path = check_replaceable(out, [data, _file_of(engine)])
        models = find_models(engine)
        queries = _included(engine, [include] if isinstance(include, str) else include)
        for view, query in snapshot_queries(engine, models, applicants, scores).items():
            queries[TableName(view)] = query
        with progress.step("Publishing"):
            if kind == "postgres":
                write_server(engine, server, queries)
            else:
                with replacing(path, named=True) as draft:
                    write_file(engine, draft, models, queries)
        return [engine.macros.model_label(model) for model in models]


def _file_of(engine: Engine) -> str | None:
    if engine.macros.sql_dialect() != "duckdb":
        return None
    return engine.query(engine.macros.database_path())[0]["path"]


def _included(engine: Engine, names: Sequence[str]) -> dict[TableName, str]:
    """Each table is named `schema.name` or, in the default schema, by its name alone."""
    usual, known = engine.macros.default_schema(), {}
    for table in database_tables(engine):
        known[f"{table.schema}.{table.identifier}".lower()] = table
        if table.schema == usual:
            known[table.identifier.lower()] = TableName(table.identifier)
    queries = {}
    for name in names:
        if name.lower() not in known:
            raise OddsmithError(f'There is no table "{name}" to include. {suggestion(name, known)}')
        table = known[name.lower()]
        if table.identifier.lower() in (*documented(), QUERIES, LISTING, MANIFEST):
            raise OddsmithError(
                f'A published copy has its own "{name}". Leave it out of --include.'
            )
        own = TableName(table.identifier) if table.schema == usual else table
        queries[own] = engine.macros.select_all(engine.macros.table_name(table))
    return queries

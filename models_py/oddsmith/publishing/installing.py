"""Puts the views, their comments, the analyst queries and the macros into a DuckDB database."""

from collections.abc import Sequence

from oddsmith.common import progress
from oddsmith.common.errors import OddsmithError, warn
from oddsmith.common.paths import ROOT
from oddsmith.engines import Engine, TableName
from oddsmith.engines.duckdb.engine import DuckDBEngine
from oddsmith.publishing.models import find_models
from oddsmith.publishing.ownership import foreign, marked
from oddsmith.publishing.sql_macros import LISTING, macro_statements
from oddsmith.publishing.views import Applicants, derived_queries, documented, measured_queries

QUERIES = "bi_queries"


def install(engine: DuckDBEngine, applicants: Applicants | None) -> None:
    """Serve the working database, in one transaction. What follows from other tables is a view."""
    models = find_models(engine)
    if taken := foreign(engine, [TableName(LISTING), TableName(QUERIES)]):
        raise OddsmithError(f'The table "{taken[0]}" was not made by oddsmith. Rename or drop it.')
    statements = []
    if taken := foreign(engine, map(TableName, documented())):
        problem = f'"{taken[0]}" was made by dbt or by hand, so the views are left as they are.'
        if applicants:
            raise OddsmithError(f"{problem} Give DATA to `oddsmith publish` instead.")
        warn(problem)
    else:
        statements = _view_statements(engine, models, applicants)
    with progress.step("Writing"):
        engine.transact([*statements, *toolkit_statements(engine, models)])


def _view_statements(
    engine: Engine, models: Sequence[TableName], applicants: Applicants | None
) -> list[str]:
    sql, statements = engine.macros, []
    for name, query in measured_queries(engine, applicants, own_schema=True).items():
        statements += [sql.replace_table(TableName(name), query), *comments(engine, name, "table")]
    for name, query in derived_queries(engine, models, sql.identifier("bi_scores")).items():
        statements += [sql.replace_view(TableName(name), query), *comments(engine, name, "view")]
    return statements


def comments(engine: Engine, name: str, kind: str) -> list[str]:
    table, view = TableName(name), documented()[name]
    return [engine.macros.comment_on(kind, table, marked(view["description"]))] + [
        engine.macros.comment_on(kind, table, column["description"], column["name"])
        for column in view["columns"]
    ]


def toolkit_statements(engine: Engine, models: Sequence[TableName]) -> list[str]:
    """What stores the analyst queries and the macros."""
    sql, table = engine.macros, TableName(QUERIES)
    rows = []
    for path in sorted((ROOT / "sql" / "queries").glob("*.sql")):
        question, query = path.read_text(encoding="utf-8").split("\n", 1)
        rows.append([path.stem, question.removeprefix("-- "), query])
    columns = dict.fromkeys(("name", "question", "query"), sql.type_name("text"))
    return [
        sql.replace_table(table, sql.select_all(sql.select_rows(columns, rows))),
        sql.comment_on("table", table, marked("One row for each ready query over the views.")),
        *macro_statements(engine, models, TableName(LISTING, engine.macros.default_schema())),
    ]

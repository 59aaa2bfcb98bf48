from typing import Any

from oddsmith.common import defaults
from oddsmith.common.errors import OddsmithError
from oddsmith.engines import TableName, connect
from oddsmith.engines.duckdb.engine import DuckDBEngine
from oddsmith.io import Read
from oddsmith.publishing.installing import install
from oddsmith.publishing.sql_macros import LISTING
from oddsmith.publishing.views import applicants_of


def bi(
    data: Any = None,
    *,
    period: str | None = None,
    every: str = "month",
    read: Read = None,
    name: str = defaults.NAME,
    db: Any = defaults.DB,
) -> list[str]:
    """Store the BI views and persistent macros in the working database, and list the macros.

    `data` is scored and monitored with the model `name`. Other models' rows are kept.
    """
    applicants = applicants_of(data, name, period, every, read)
    with connect(db) as engine:
        if not isinstance(engine, DuckDBEngine):
            raise OddsmithError("Persistent macros need DuckDB. Use `oddsmith publish` instead.")
        install(engine, applicants)
        return list(engine.read(TableName(LISTING))["name"].to_pylist())

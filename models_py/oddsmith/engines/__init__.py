"""Database engines. Only the modules here import a driver."""

import os
import re
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from oddsmith.common.errors import OddsmithError
from oddsmith.engines.address import kind_of
from oddsmith.engines.base import ColumnType, Engine, TableName

__all__ = ["ColumnType", "Engine", "TableName", "connect"]

# By the name of its module and extra: the engine's class, its driver and its product's name.
_OPTIONAL = {
    "postgres": ("PostgresEngine", "psycopg", "PostgreSQL"),
    "spark": ("SparkEngine", "pyspark", "Spark"),
}


def connect(db: Any, *, create: bool = False, read_only: bool = False) -> Engine:
    """An engine for a DuckDB file, a `postgresql://` or `spark:` URL, or an open connection."""
    kind = kind_of(db)
    if kind is None:
        raise OddsmithError(
            "The database must be the path of a DuckDB file, a postgresql:// URL, spark: with a "
            "master or Connect URL, or an open DuckDB connection, psycopg connection or "
            "SparkSession."
        )
    if kind == "duckdb":
        return _connect_duckdb(db, create, read_only)
    name, driver, product = _OPTIONAL[kind]
    if not find_spec(driver):
        raise OddsmithError(
            f"{product} needs an extra. Install oddsmith again, as oddsmith[{kind}]."
        )
    engine: Engine = getattr(import_module(f"{__name__}.{kind}.engine"), name).open(db)
    return engine


def _connect_duckdb(db: Any, create: bool, read_only: bool) -> Engine:
    from oddsmith.engines.duckdb.engine import DuckDBEngine

    if not isinstance(db, str | os.PathLike):
        return DuckDBEngine(db)
    if re.search(r"(?i)(^|[/\\])postgres(ql)?:[/\\]", os.fspath(db)):  # a URL, taken for a path
        raise OddsmithError("This command needs a DuckDB file, not PostgreSQL. Name one with --db.")
    if not create and not Path(db).exists():
        raise OddsmithError(
            f"There is no database at {db}. Fit a model first, or name its file with --db."
        )
    return DuckDBEngine.open(os.fspath(db), read_only)

"""Database engines. Only the modules here import a driver."""

import os
from pathlib import Path
from typing import Any

from oddsmith.engines.base import ColumnType, Engine, TableName
from oddsmith.errors import OddsmithError

__all__ = ["ColumnType", "Engine", "TableName", "connect"]


def connect(db: Any, *, create: bool = False, read_only: bool = False) -> Engine:
    """An engine for a DuckDB file's path or an open DuckDB connection."""
    from oddsmith.engines.duckdb import DuckDBEngine

    if not isinstance(db, str | os.PathLike):
        if not hasattr(db, "execute"):
            raise OddsmithError("`db` must be the path of a DuckDB file, or an open connection.")
        return DuckDBEngine(db)
    if not create and not Path(db).exists():
        raise OddsmithError(
            f"There is no database at {db}. Fit a model first, or name its file with --db."
        )
    return DuckDBEngine.open(os.fspath(db), read_only)

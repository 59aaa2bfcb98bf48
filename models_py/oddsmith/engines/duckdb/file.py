"""Opens a DuckDB file: creates it whole, waits for another run's lock, and sets our limits."""

import os
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import duckdb

from oddsmith.common.errors import OddsmithError
from oddsmith.engines.scratch import draft_beside, spill_folder

IN_MEMORY = ":memory:"
DEFAULT_MEMORY_LIMIT = "900MB"
DEFAULT_LOCK_SECONDS = 10

# BI drivers ship DuckDB 1.x, which cannot open the default format of 2.0.
_FORMAT: dict[str, Any] = {"storage_compatibility_version": "v1.0.0"}
_LOCKED = ("Could not set lock", "used by another process")


def create_file(path: Path) -> bool:
    """Make an empty database unless the file exists. Half of one could never be opened."""
    if path.exists():
        return False
    if not path.parent.is_dir():
        raise OddsmithError(f"Cannot create {path}: there is no folder {path.parent}. Create it.")
    try:
        with draft_beside(path) as draft:
            duckdb.connect(draft, config=_FORMAT).close()
            with suppress(OSError):  # unlike a rename, a link never replaces another run's file
                os.link(draft, path)
                return True
            return not path.exists() and bool(draft.rename(path))
    except (duckdb.Error, OSError) as error:
        raise OddsmithError(f"Cannot create the database {path}: {error}") from error


def connect_file(path: str, read_only: bool) -> duckdb.DuckDBPyConnection:
    settings = _FORMAT | {
        "memory_limit": os.environ.get("ODDSMITH_MEMORY_LIMIT", DEFAULT_MEMORY_LIMIT),
        "temp_directory": str(spill_folder()),
    }
    deadline = time.monotonic() + _lock_seconds()
    # An absolute path has no prefix that DuckDB could take for an extension's, as in `md:`.
    name = path if path == IN_MEMORY else str(Path(path).absolute())
    while True:
        try:
            return duckdb.connect(name, read_only=read_only, config=settings)
        except duckdb.Error as error:
            if isinstance(error, duckdb.ConnectionException):
                raise OddsmithError(
                    f"{path} is already open in this program. Pass that connection as `db`."
                ) from error
            if not any(words in str(error) for words in _LOCKED):
                raise OddsmithError(f"Cannot open the database {path}: {error}") from error
            if time.monotonic() >= deadline:
                raise OddsmithError(
                    f"{path} is open in another program, such as dbt, a dashboard or another run. "
                    "Close it there and try again, or wait longer: ODDSMITH_LOCK_SECONDS=600. "
                    "Point dashboards at a copy, which `oddsmith publish` writes."
                ) from error
        time.sleep(0.1)


def _lock_seconds() -> float:
    try:
        return float(os.environ.get("ODDSMITH_LOCK_SECONDS", DEFAULT_LOCK_SECONDS))
    except ValueError:
        raise OddsmithError("Set ODDSMITH_LOCK_SECONDS to a number of seconds.") from None

"""Decides whether a file may be replaced by a published copy."""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from oddsmith.common.errors import OddsmithError
from oddsmith.engines import TableName, connect
from oddsmith.engines.duckdb.file import IN_MEMORY
from oddsmith.engines.scratch import spill_folder
from oddsmith.io.output import Destination, check_destination
from oddsmith.publishing.manifest import MANIFEST, listed
from oddsmith.publishing.models import database_tables

_SUFFIXES = (".duckdb", ".ddb", ".db")


def check_replaceable(out: Destination, inputs: list[Any]) -> Path:
    """The path to write, if it is free or holds an earlier copy to which nothing was added."""
    path = check_destination(out, inputs, _SUFFIXES)
    if (log := Path(f"{path.resolve()}.wal")).exists():
        # DuckDB would replay it into the new file.
        raise OddsmithError(
            f"{log} holds changes that a program made to {path}. Close that program, and have "
            "it open the file read-only; or remove both files."
        )
    if not path.exists():
        return path
    present, published = _tables(path) if _is_database(path) else (set(), set())
    if not published:
        raise OddsmithError(f"{path} exists and was not published by oddsmith. Name another file.")
    if added := sorted(table.identifier for table in present - published):
        raise OddsmithError(
            f'{path} has gained the table "{added[0]}" since it was published, which would be '
            "lost. Name another file, or remove this one."
        )
    return path


def _is_database(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(12)[8:] == b"DUCK"


def _tables(path: Path) -> tuple[set[TableName], set[TableName]]:
    try:
        return _read_tables(path)
    except OddsmithError:
        # A dashboard that opened the file for writing has locked it, and must not stop us.
        with tempfile.TemporaryDirectory(dir=spill_folder()) as folder:
            try:
                return _read_tables(Path(shutil.copyfile(path, Path(folder, "copy.duckdb"))))
            except (OddsmithError, OSError) as error:
                raise OddsmithError(
                    f"Cannot tell whether oddsmith published {path}. Name another file, or "
                    f"remove this one. {error}"
                ) from error


def _read_tables(path: Path) -> tuple[set[TableName], set[TableName]]:
    """The file's tables and views, and those that were published."""
    own = TableName(MANIFEST, "main")
    with connect(IN_MEMORY, create=True) as engine:
        engine.query(engine.macros.attach_read_only(str(path.resolve()), "earlier"))
        present = set(database_tables(engine, "earlier"))
        if own not in present:
            return present, set()
        return present - {own}, listed(engine.read(replace(own, database="earlier")))

"""Opens whatever the user names as data."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from oddsmith.engines import ColumnType, Engine
from oddsmith.engines.duckdb import DuckDBEngine
from oddsmith.errors import OddsmithError, suggestion

# The keys of the spec's `read` section.
Read = Mapping[str, Any] | None


@dataclass(frozen=True)
class Source:
    relation: str
    label: str
    columns: dict[str, ColumnType]

    def find(self, name: str) -> str | None:
        """The column's own spelling, whatever the letter case of `name`."""
        if name in self.columns:
            return name
        return next((own for own in self.columns if own.casefold() == name.casefold()), None)

    def column(self, name: str, role: str) -> str:
        found = self.find(name)
        if found is None:
            raise OddsmithError(
                f'{self.label} has no column "{name}" ({role}). {suggestion(name, self.columns)}'
            )
        return found


def open_source(
    engine: Engine, data: Any, types: Mapping[str, str] | None = None, read: Read = None
) -> Source:
    """`types` says how a model reads its columns, so that a file is not typed by its contents."""
    assert isinstance(engine, DuckDBEngine)
    if not isinstance(data, str | os.PathLike):
        relation, label = engine.register(data), "The data frame"
    elif isinstance(data, str) and re.match(r"(?is)\s*(select|with|from)\s", data):
        return open_query(engine, data)
    elif os.path.isfile(data):  # noqa: PTH113
        relation, label = _read_file(engine, Path(data), types or {}), os.fspath(data)
    else:
        relation, label = _table(engine, os.fspath(data)), f"The table {data}"
    relation = engine.rescannable(relation)
    return Source(relation, label, engine.columns(relation))


def open_query(engine: Engine, sql: str, label: str = "The query") -> Source:
    relation = engine.rescannable(f"({sql.strip().removesuffix(';')}\n)")
    return Source(relation, label, engine.columns(relation))


def _read_file(engine: Engine, path: Path, types: Mapping[str, str]) -> str:
    return str(engine.macros.read_file(str(path), as_text="kind" in types))


def _table(engine: Engine, name: str) -> str:
    relation = ".".join(engine.macros.identifiers(name.split(".")))
    try:
        engine.columns(relation)
    except OddsmithError as error:
        raise OddsmithError(f'There is no file or table named "{name}". Check the path.') from error
    return relation

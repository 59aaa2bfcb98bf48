"""Reads and replaces the tables of a named model."""

import json
from typing import Any

import pyarrow as pa

from oddsmith.engines import Engine, TableName
from oddsmith.errors import OddsmithError


class ModelStore:
    """`<name>_fit` lists the model's tables. No table that it does not list is ever replaced."""

    def __init__(self, engine: Engine, name: TableName) -> None:
        self.engine = engine
        self.name = name

    def current(self) -> dict[str, Any] | None:
        """The row of `<name>_fit`, if oddsmith made one."""
        fit = self.name.side("fit")
        if not self.engine.exists(fit):
            return None
        if not {"format_version", "tables"} <= self.engine.columns(self._sql_name(fit)).keys():
            return None
        return next(iter(self.engine.read(fit).to_pylist()), None)

    def check_free(self, suffixes: tuple[str, ...] = ("", "fit")) -> None:
        """Fail unless the tables with these suffixes are absent or this model's own."""
        current = self.current()
        if current and current["format_version"] > self.engine.macros.format_version():
            self.engine.macros.read_model(self.name)  # refuses, and says why
        for suffix in sorted(set(suffixes) - set(_suffixes(current))):
            if self.engine.exists(table := self.name.side(suffix)):
                raise OddsmithError(
                    f'The table "{table.identifier}" exists and is not part of an oddsmith model. '
                    "Give the model another name, or drop that table."
                )

    def save(self, tables: dict[str, pa.Table], fit: pa.Table, version: int | None = None) -> None:
        """Store the next version: all of its tables or none."""
        suffixes = (*tables, "fit")
        self.check_free(suffixes)
        current = self.current()
        if version is None:
            version = current["version"] + 1 if current else 1
        fit = fit.add_column(0, "version", [[version]])
        fit = fit.append_column("tables", [[json.dumps(suffixes)]])
        self.engine.write(
            {self.name.side(suffix): table for suffix, table in (tables | {"fit": fit}).items()},
            drop=[self.name.side(old) for old in _suffixes(current) if old not in suffixes],
        )

    def load(self) -> dict[str, pa.Table]:
        """The current version's tables, by suffix."""
        fit = self.engine.macros.read_model(self.name)["fit"]
        return {suffix: self.engine.read(self.name.side(suffix)) for suffix in _suffixes(fit)}

    def _sql_name(self, table: TableName) -> str:
        return str(self.engine.macros.table_name(table))


def _suffixes(fit: dict[str, Any] | None) -> list[str]:
    return list(json.loads(fit["tables"])) if fit else []

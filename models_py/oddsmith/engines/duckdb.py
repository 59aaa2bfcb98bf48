"""The default engine: DuckDB, embedded."""

import json
import os
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import duckdb
import pyarrow as pa

from oddsmith.engines.base import CachedQuery, Engine, TableName
from oddsmith.engines.spool import Spool
from oddsmith.errors import OddsmithError

BATCH_ROWS = 65_536
DEFAULT_MEMORY_LIMIT = "900MB"

_SCANS = {"SEQ_SCAN", "TABLE_SCAN", "PARQUET_SCAN", "READ_PARQUET", "ARROW_SCAN", "PANDAS_SCAN"}
_CHEAP_OPERATORS = {"PROJECTION", "FILTER", "UNION", *_SCANS}


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except duckdb.OutOfMemoryException as error:
        raise OddsmithError(
            "DuckDB ran out of memory. Raise its limit: ODDSMITH_MEMORY_LIMIT=4GB, or "
            "memory_limit in a dbt profile."
        ) from error
    except duckdb.InterruptException as error:
        raise KeyboardInterrupt from error
    except (duckdb.Error, OSError) as error:
        # What follows LINE quotes generated SQL, which means nothing to the user.
        message = str(error).split("\n\nLINE ")[0].removeprefix("Invalid Input Error: ")
        raise OddsmithError(message) from error


def _is_cheap(operator: dict[str, Any]) -> bool:
    return operator["name"].strip() in _CHEAP_OPERATORS and all(
        map(_is_cheap, operator["children"])
    )


def _temporary_name() -> TableName:
    return TableName(f"oddsmith_{uuid.uuid4().hex}", "main", "temp")


class DuckDBEngine(Engine):
    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        """Work on a connection that stays the caller's, with the caller's settings."""
        super().__init__("duckdb")
        self.connection = connection

    @classmethod
    def open(cls, path: str, read_only: bool) -> Self:
        settings: dict[str, Any] = {
            "memory_limit": os.environ.get("ODDSMITH_MEMORY_LIMIT", DEFAULT_MEMORY_LIMIT),
            # BI drivers ship DuckDB 1.x, which cannot open the default format of 2.0.
            "storage_compatibility_version": "v1.0.0",
        }
        try:
            with _plain_errors():
                connection = duckdb.connect(path, read_only=read_only, config=settings)
        except OddsmithError as error:
            if "lock" in str(error):
                raise OddsmithError(
                    f"{path} is open in another program, such as dbt or a dashboard. "
                    "Close it there and try again."
                ) from error
            raise OddsmithError(f"Cannot open the database {path}: {error}") from error
        engine = cls(connection)
        engine.cleanup.callback(connection.close)
        engine.execute(engine.macros.session_settings())
        return engine

    def execute(self, sql: str) -> None:
        with _plain_errors():
            self.connection.execute(sql)

    def query(self, sql: str) -> list[dict[str, Any]]:
        with _plain_errors():
            result = self.connection.execute(sql)
            names = [column[0] for column in result.description]
            return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

    def arrow(self, sql: str) -> pa.Table:
        with _plain_errors():
            return self.connection.sql(sql).to_arrow_table()

    def cache(self, sql: str) -> CachedQuery:
        with _plain_errors():
            spool = Spool(self.connection.sql(sql).to_arrow_reader(BATCH_ROWS))
        self.cleanup.callback(spool.close)
        return spool

    def stage(self, sql: str) -> str:
        table = _temporary_name()
        self.execute(self.macros.replace_table(table, sql, temporary=True))
        self.cleanup.callback(self._forget, table)
        return str(self.macros.table_name(table))

    def rescannable(self, relation: str) -> str:
        sql = self.macros.select_all(relation)
        plan = json.loads(self.query(self.macros.query_plan(sql))[0]["explain_value"])
        return relation if all(map(_is_cheap, plan)) else self.stage(sql)

    def register(self, frame: Any) -> str:
        """Make a data frame or Arrow table readable, without a copy, and return the relation."""
        return self._register(_temporary_name(), frame)

    def stage_tables(self, tables: Mapping[str, pa.Table]) -> TableName:
        name = _temporary_name()
        for suffix, table in tables.items():
            self._register(name.side(suffix), table)
        return name

    def write(self, tables: Mapping[TableName, pa.Table], drop: Iterable[TableName] = ()) -> None:
        statements = [self.macros.drop_table(name) for name in drop] + [
            self.macros.replace_table(name, self.macros.select_all(self.register(table)))
            for name, table in tables.items()
        ]
        with _plain_errors():
            self.connection.begin()
            try:
                for statement in statements:
                    self.connection.execute(statement)
            except BaseException:
                self.connection.rollback()
                raise
            self.connection.commit()

    def export(self, sql: str, path: Path) -> int:
        # Renamed into place, so that a reader finds the old file or the new one, whole.
        draft = path.with_name(f".{path.name}.partial")
        try:
            (result,) = self.query(self.macros.copy_to_file(sql, str(draft), path.suffix.lower()))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        return int(result["Count"])

    def _register(self, name: TableName, frame: Any) -> str:
        with _plain_errors():
            self.connection.register(name.identifier, frame)
        self.cleanup.callback(self._unregister, name)
        return str(self.macros.table_name(name))

    # A failure to tidy must not hide the error that ended the work.
    def _unregister(self, name: TableName) -> None:
        with suppress(duckdb.Error):
            self.connection.unregister(name.identifier)

    def _forget(self, table: TableName) -> None:
        with suppress(duckdb.Error):
            self.connection.execute(self.macros.drop_table(table))

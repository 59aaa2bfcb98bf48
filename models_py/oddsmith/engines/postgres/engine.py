"""PostgreSQL, through psycopg 3. Rows are counted and scored in the server."""

import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import IO, Any, Self, TypeAlias

import psycopg
import pyarrow as pa
from psycopg.abc import Buffer
from psycopg.adapt import Loader
from psycopg.rows import tuple_row

from oddsmith.common.errors import OddsmithError
from oddsmith.engines.base import CachedQuery, ColumnType, Convert, TableName
from oddsmith.engines.postgres.copy import column_type, decoded, encoded
from oddsmith.engines.postgres.names import NAME_BYTES, LongNames, cut
from oddsmith.engines.postgres.url import connect_url
from oddsmith.engines.remote import RemoteEngine
from oddsmith.engines.spool import Spool

BATCH_ROWS = 65_536

Rows: TypeAlias = pa.Table | pa.RecordBatchReader

_SETTINGS = {
    "client_encoding": "UTF8",
    "datestyle": "ISO",
    "extra_float_digits": "3",  # every double reads back as itself
    "timezone": "UTC",  # the day of a timestamp, and so its bin, must not depend on the server
    "jit": "off",  # compiling a card's CASE expressions takes longer than running them
    "synchronize_seqscans": "off",  # a scan starts at the first row
}
_WORKERS = "max_parallel_workers_per_gather"
_CHEAP_NODES = {"Seq Scan", "Subquery Scan", "Append", "Gather", "Result"}
_OUR_FAILURE = re.compile(r"(?s)oddsmith: (.*) :oddsmith")
_ADVICE: dict[type, str] = {
    psycopg.errors.TooManyColumns: "Use fewer columns, or DuckDB.",
    psycopg.errors.DependentObjectsStillExist: "Drop those, run this again, and rebuild them.",
    psycopg.errors.InsufficientPrivilege: "Ask for that privilege, or connect as another user.",
}


class _Number(Loader):
    """A numeric, such as a sum of counts, as the int or float that other engines give."""

    def load(self, data: Buffer) -> int | float:
        text = bytes(data)
        return int(text) if text.lstrip(b"-").isdigit() else float(text)


def _plain(error: psycopg.Error) -> str:
    message = error.diag.message_primary or str(error)
    if ours := _OUR_FAILURE.search(message):
        return ours[1]
    parts = (message, error.diag.message_detail, _ADVICE.get(type(error)))
    return "PostgreSQL: " + " ".join(f"{part.rstrip('.')}." for part in parts if part)


def _is_cheap(node: dict[str, Any]) -> bool:
    return node["Node Type"] in _CHEAP_NODES and all(map(_is_cheap, node.get("Plans", ())))


class PostgresEngine(RemoteEngine):
    folds_in_place = False
    temporary_place = ("pg_temp",)

    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        super().__init__("postgres")
        self.connection = connection
        self._names = LongNames()

    @classmethod
    def open(cls, db: Any) -> Self:
        """A caller's connection gets its settings back, and its open transaction stays open."""
        if not isinstance(db, str | psycopg.Connection):
            raise OddsmithError("Pass a psycopg.Connection or a postgresql:// URL as `db`.")
        engine = cls(connect_url(db) if isinstance(db, str) else db)
        with ExitStack() as on_failure:
            on_failure.enter_context(engine)
            if isinstance(db, str):
                engine.cleanup.callback(engine.connection.close)
            (before,) = engine.query(engine.macros.read_settings([*_SETTINGS, _WORKERS]))
            engine.tidy_later(engine.query, engine.macros.change_settings(before))
            engine.query(engine.macros.change_settings(_SETTINGS))
            on_failure.pop_all()
        return engine

    @contextmanager
    def _transaction(self) -> Iterator[psycopg.Cursor[Any]]:
        """Inside another, this is a savepoint, so an error never spoils the caller's work."""
        try:
            with (
                self.connection.transaction(),
                psycopg.Cursor(self.connection, row_factory=tuple_row) as cursor,
            ):
                cursor.adapters.register_loader("numeric", _Number)
                yield cursor
        except psycopg.Error as error:
            raise OddsmithError(_plain(error)) from error

    def query(self, sql: str) -> list[dict[str, Any]]:
        self._names.note(sql)
        with self._transaction() as cursor:
            if cursor.execute(sql, prepare=False).description is None:
                return []
            names = [self._names.whole(column.name) for column in cursor.description or ()]
            return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]

    def stream(self, sql: str) -> pa.RecordBatchReader:
        return self._copy_out(sql, self.cleanup.enter_context(tempfile.TemporaryFile()))

    def arrow(self, sql: str) -> pa.Table:
        with tempfile.TemporaryFile() as file:
            return self._copy_out(sql, file).read_all()

    def cache(self, sql: str, convert: Convert) -> CachedQuery:
        with tempfile.TemporaryFile() as file:
            spool = Spool(map(convert, self._copy_out(sql, file)))
        self.cleanup.callback(spool.close)
        return spool

    def stage(self, sql: str) -> str:
        table = self.temporary_name()
        with self._transaction():
            self._keep_order()
            self.query(self.macros.create_table_from(table, sql))
        return self._staged(table)

    def hold(self, rows: Rows, name: TableName) -> str:
        with self._transaction():
            self.query(self.macros.create_table(name, _column_types(rows.schema)))
            self._copy_in(name, rows)
        return self._staged(name)

    def is_cheap(self, sql: str) -> bool:
        (plan,) = self.query(self.macros.query_plan(sql))[0]["QUERY PLAN"]
        return _is_cheap(plan["Plan"])

    def write(self, tables: Mapping[TableName, Rows], drop: Iterable[TableName] = ()) -> None:
        """A table that keeps its columns is emptied and filled, so its views and grants stay.

        So is one that a view reads. It gains any new columns, and those that it lost stay NULL.
        """
        with self._transaction():
            for name in map(self._placed, drop):
                self.query(self.macros.drop_table(name))
            for given, table in tables.items():
                name, types = self._placed(given), _column_types(table.schema)
                if self.query(self.macros.has_columns(name, types))[0]["same"]:
                    self.query(self.macros.empty_table(name))
                elif self.query(self.macros.views_of(name)):
                    self.query(self.macros.add_columns(name, types))
                    self.query(self.macros.empty_table(name))
                else:
                    self.query(self.macros.create_schema_for(name))
                    self.query(self.macros.drop_table(name))
                    self.query(self.macros.create_table(name, types))
                self._copy_in(name, table)

    def lock(self, model: TableName) -> None:
        name = self._placed(model)
        self.query(self.macros.advisory_lock(name))
        self.tidy_later(self.query, self.macros.advisory_lock(name, release=True))

    def columns(self, relation: str) -> dict[str, ColumnType]:
        return {self._names.whole(name): kind for name, kind in super().columns(relation).items()}

    def exists(self, table: TableName) -> bool:
        _check_length(table)
        return super().exists(table)

    def find_table(self, parts: list[str]) -> str | None:
        found = self.query(self.macros.matching_tables(parts))
        return str(self.macros.table_name(TableName(**found[0]))) if found else None

    def _placed(self, table: TableName) -> TableName:
        """With its schema, or else dropping it could reach a namesake along the search path."""
        _check_length(table)
        return replace(table, schema=table.schema or self.macros.default_schema())

    def _keep_order(self) -> None:
        """Parallel workers would interleave the rows."""
        self.query(self.macros.change_settings({_WORKERS: "0"}, local=True))

    def _copy_out(self, sql: str, file: IO[bytes]) -> pa.RecordBatchReader:
        self._names.note(sql)
        with self._transaction() as cursor:
            self._keep_order()
            columns = cursor.execute(self.macros.no_rows(sql), prepare=False).description or []
            with cursor.copy(self.macros.copy_out(sql)) as copy:
                file.writelines(copy)
        return decoded(file, columns, [self._names.whole(column.name) for column in columns])

    def _copy_in(self, table: TableName, rows: Rows) -> None:
        """Rows keep their order only in a table that this transaction has made or emptied."""
        with (
            self._transaction() as cursor,
            cursor.copy(self.macros.copy_in(table, rows.schema.names)) as copy,
        ):
            for block in encoded(
                rows.to_reader(BATCH_ROWS) if isinstance(rows, pa.Table) else rows
            ):
                copy.write(block)

    def _staged(self, table: TableName) -> str:
        self.tidy_later(self.query, self.macros.drop_table(table))
        self.query(self.macros.analyze_table(table))
        return str(self.macros.table_name(table))


def _column_types(schema: pa.Schema) -> dict[str, str]:
    return {field.name: column_type(field.type) for field in schema}


def _check_length(table: TableName) -> None:
    for name in (table.identifier, table.schema or ""):
        if cut(name) != name:
            raise OddsmithError(
                f'PostgreSQL takes names of at most {NAME_BYTES} bytes, and "{name}" is longer. '
                "Give the model, or its schema, a shorter name."
            )

"""The small interface through which Python reaches a database."""

import uuid
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal, Protocol, Self, TypeVar

import pyarrow as pa

from oddsmith.common.errors import OddsmithError
from oddsmith.sql.rendering import Macros

T = TypeVar("T")
Convert = Callable[[pa.RecordBatch], pa.RecordBatch]

# `float` is single precision, kept apart so that 0.7 falls on the cut 0.7.
ColumnType = Literal["integer", "number", "float", "text", "boolean", "date", "other"]


@dataclass(frozen=True)
class TableName:
    """The parts of a table's name, under the attribute names of a dbt relation."""

    identifier: str
    schema: str | None = None
    database: str | None = None

    @classmethod
    def parse(cls, name: str) -> Self:
        """A model's name as a user gives it. It is one identifier, whatever it holds."""
        if not name.strip() or "\0" in name:
            raise OddsmithError("A model needs a name. Give one with --name.")
        return cls(name)

    def side(self, suffix: str) -> Self:
        """The model's table `<name>_<suffix>`; the card itself for an empty suffix."""
        return replace(self, identifier=f"{self.identifier}_{suffix}") if suffix else self


class CachedQuery(Protocol):
    """A query's result, kept outside Python's memory for repeated passes."""

    def fold(self, function: Callable[[pa.RecordBatch], T], merge: Callable[[T, T], T]) -> T:
        """Apply `function` to every batch and merge the results, in no promised order."""
        ...


class Engine(ABC):
    """One connection. Whatever it stages or caches lasts until the `with` block ends."""

    # Whether a cached query's rows stay where the database is.
    folds_in_place = True
    # Whether a query for each column costs no more than one for all.
    has_cheap_queries = False
    # The schema and database of temporary tables.
    temporary_place: tuple[str, ...] = ()

    def __init__(self, dialect: str) -> None:
        self.dialect = dialect
        self.macros = Macros(dialect, self.query)
        self.cleanup = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.cleanup.close()

    @abstractmethod
    def query(self, sql: str) -> list[dict[str, Any]]:
        """The rows of a small result; none for a statement that has no result."""

    @abstractmethod
    def arrow(self, sql: str) -> pa.Table:
        """A whole result, in columns."""

    @abstractmethod
    def cache(self, sql: str, convert: Convert) -> CachedQuery:
        """Run a query once, and keep each batch as `convert` gives it, for many folds."""

    @abstractmethod
    def stage(self, sql: str) -> str:
        """Run a query into a temporary table, keeping its order, and return that relation."""

    @abstractmethod
    def hold(self, rows: Any, name: TableName) -> str:
        """Make Arrow rows readable, in order, under a temporary name, and return that relation."""

    @abstractmethod
    def is_cheap(self, sql: str) -> bool:
        """Whether a query does no more than read, filter and compute row by row."""

    @abstractmethod
    def write(self, tables: Mapping[TableName, pa.Table], drop: Iterable[TableName] = ()) -> None:
        """Replace `tables` and remove `drop`: all of it or none.

        An engine without transactions writes `tables` in the order given, and drops last.
        """

    @abstractmethod
    def export(self, sql: str, path: Path) -> int:
        """Write a query's rows, in order, to a Parquet or CSV file. Returns their number."""

    def temporary_name(self) -> TableName:
        return TableName(f"oddsmith_{uuid.uuid4().hex[:20]}", *self.temporary_place)

    def register(self, rows: Any) -> str:
        """Arrow rows as a relation. DuckDB also takes a data frame, and makes no copy."""
        return self.hold(rows, self.temporary_name())

    def stage_summary(self, sql: str) -> str:
        """Like `stage`, for counts or figures that later queries read many times over."""
        return self.stage(sql)

    def stage_tables(self, tables: Mapping[str, pa.Table]) -> TableName:
        """Hold tables, keyed by suffix, under one temporary name that macros can read."""
        name = self.temporary_name()
        for suffix, table in tables.items():
            self.hold(table, name.side(suffix))
        return name

    def rescannable(self, relation: str) -> str:
        """The relation itself if scanning it again is cheap, or else a staged copy."""
        sql = self.macros.select_all(relation)
        return relation if self.is_cheap(sql) else self.stage(sql)

    def tidy_later(self, tidy: Callable[..., object], *arguments: Any) -> None:
        @self.cleanup.callback
        def quietly() -> None:
            with suppress(Exception):  # it must not hide the error that ended the work
                tidy(*arguments)

    def new_model(self, name: str) -> TableName:
        """Where a model of this name goes when there is none yet."""
        schema, _, identifier = name.partition(".")
        return TableName(identifier, schema) if schema and identifier else TableName.parse(name)

    def lock(self, model: TableName) -> None:  # noqa: B027
        """Keep other runs from storing this model until the engine closes, if they could."""

    def columns(self, relation: str) -> dict[str, ColumnType]:
        return dict(self.macros.column_types(relation))

    def exists(self, table: TableName) -> bool:
        return bool(self.macros.table_exists(table))

    def find_table(self, parts: list[str]) -> str | None:
        """The relation for a table's name as a user gives it, in one to three parts."""
        found = self.query(self.macros.named_tables(parts))
        return ".".join(self.macros.identifiers(parts)) if found else None

    def read(self, table: TableName) -> pa.Table:
        return self.arrow(self.macros.select_all(self.macros.table_name(table)))

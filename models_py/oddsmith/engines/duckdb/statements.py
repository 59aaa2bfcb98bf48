"""DuckDB for one applicant at a time, where an engine's own thread would cost more than a query."""

import datetime
import threading
from collections.abc import Mapping, Sequence
from typing import Any

import duckdb

from oddsmith.common.errors import OddsmithError
from oddsmith.engines.duckdb.engine import DuckDBEngine

_PLANS = 32
_BY_KIND = {"integer": "bigint", "text": "varchar", "boolean": "boolean", "date": "date"}
_BY_VALUE = {
    float: "double",
    int: "bigint",
    str: "varchar",
    bool: "boolean",
    datetime.date: "date",
}


def private_database() -> duckdb.DuckDBPyConnection:
    """A database in memory. It starts no thread, so it survives a server's fork."""
    connection = duckdb.connect(config={"threads": 1, "temp_directory": ""})
    with DuckDBEngine(connection) as engine:
        engine.execute(engine.macros.session_settings())
    return connection


class DuckDBStatements:
    """Queries over one applicant, planned once for each mix of types that the values come in."""

    def __init__(self, engine: DuckDBEngine, queries: Sequence[str], kinds: Mapping[str, str]):
        self._lock = threading.Lock()
        self._connection, self._macros = engine.connection.cursor(), engine.macros
        self._connection.execute(self._macros.session_settings())
        self._queries, self._names = queries, list(kinds)
        self._null_types = [_BY_KIND.get(kind, "double") for kind in kinds.values()]
        self._plans: dict[tuple[str, ...], list[str]] = {}
        self.columns: list[str] = []
        self.run([None] * len(kinds))

    def run(self, values: Sequence[Any]) -> list[list[tuple[Any, ...]]]:
        """The rows of each query."""
        pairs = zip(values, self._null_types, strict=True)
        types = tuple(_BY_VALUE.get(type(value), null_type) for value, null_type in pairs)
        results = []
        try:
            with self._lock:
                plans = self._plans.get(types) or self._prepare(types)
                for statement in self._macros.execute_statements(plans, values, types):
                    results.append(self._connection.execute(statement).fetchall())
                    self.columns = self.columns or [c[0] for c in self._connection.description]
        except duckdb.Error as error:
            raise OddsmithError(str(error)) from error
        return results

    def _prepare(self, types: tuple[str, ...]) -> list[str]:
        if len(self._plans) >= _PLANS:
            self._plans.clear()  # their names are used again, which frees them
        plans = [f"plan_{len(self._plans)}_{place}" for place in range(len(self._queries))]
        columns = dict(zip(self._names, types, strict=True))
        for plan, sql in zip(plans, self._queries, strict=True):
            self._connection.execute(self._macros.prepare_statement(plan, sql, columns))
        self._plans[types] = plans
        return plans

"""Queries over one applicant, planned once by the standard library's SQLite."""

import sqlite3
import threading
from collections.abc import Mapping, Sequence
from typing import Any

from oddsmith.common.errors import OddsmithError
from oddsmith.sql.rendering import Macros


class SQLiteStatements:
    def __init__(self, macros: Macros, queries: Sequence[str], kinds: Mapping[str, str]) -> None:
        """Fails if the queries pass one of SQLite's limits, or it has no math functions."""
        self._lock = threading.Lock()
        self._connection = sqlite3.connect(":memory:", check_same_thread=False)
        self._queries = [macros.with_applicant(sql, dict.fromkeys(kinds, "?")) for sql in queries]
        self._dates = [place for place, kind in enumerate(kinds.values()) if kind == "date"]
        try:
            cursors = [self._connection.execute(sql, [None] * len(kinds)) for sql in self._queries]
        except (sqlite3.Error, ValueError) as error:
            raise OddsmithError(f"SQLite cannot run this model: {error}") from error
        self.columns = [column[0] for column in cursors[0].description]

    def __del__(self) -> None:
        self._connection.close()

    def run(self, values: Sequence[Any]) -> list[list[tuple[Any, ...]]]:
        """The rows of each query."""
        values = list(values)
        for place in self._dates:
            values[place] = values[place] and values[place].isoformat()
        try:
            with self._lock:
                return [self._connection.execute(sql, values).fetchall() for sql in self._queries]
        except sqlite3.Error as error:
            raise OddsmithError(f"SQLite cannot score this applicant: {error}") from error

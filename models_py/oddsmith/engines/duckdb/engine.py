"""The default engine: DuckDB, embedded."""

import json
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any, Self

import duckdb
import pyarrow as pa

from oddsmith.common.errors import OddsmithError
from oddsmith.engines.base import CachedQuery, Convert, Engine, T, TableName
from oddsmith.engines.duckdb.file import IN_MEMORY, connect_file, create_file
from oddsmith.engines.scratch import replacing
from oddsmith.engines.spool import Spool

BATCH_ROWS = 65_536
# A cached batch is converted in so many parts, which stay in the processor's cache meanwhile.
PARTS = 4

_SCANS = {"SEQ_SCAN", "TABLE_SCAN", "PARQUET_SCAN", "READ_PARQUET", "ARROW_SCAN", "PANDAS_SCAN"}
_CHEAP_OPERATORS = {"PROJECTION", "FILTER", "UNION", *_SCANS}
_DISK_FULL = ("No space left", "quota exceeded", "File too large", "max_temp_directory_size")


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except (duckdb.Error, OSError, pa.ArrowException, RuntimeError) as error:
        # What follows LINE quotes generated SQL, which means nothing to the user.
        message = str(error).split("\n\nLINE ")[0].removeprefix("Invalid Input Error: ")
        if isinstance(error, duckdb.InterruptException) or message == "Query interrupted":
            raise KeyboardInterrupt from None
        if isinstance(error, RuntimeError):
            raise
        if any(words in message for words in _DISK_FULL):
            message = (
                f"The disk is full. Free some space, there or in {tempfile.gettempdir()} "
                f"(which TMPDIR moves), and run again. {message}"
            )
        elif isinstance(error, duckdb.OutOfMemoryException):
            message = (
                "DuckDB ran out of memory. Raise its limit: ODDSMITH_MEMORY_LIMIT=4GB, or "
                "memory_limit in a dbt profile."
            )
        raise OddsmithError(message) from error


def _is_cheap(operator: dict[str, Any]) -> bool:
    return operator["name"].strip() in _CHEAP_OPERATORS and all(
        map(_is_cheap, operator["children"])
    )


class DuckDBEngine(Engine):
    has_cheap_queries = True
    temporary_place = ("main", "temp")

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        """Work on a connection that stays the caller's, with the caller's settings."""
        super().__init__("duckdb")
        self.connection = connection
        self._worker = ThreadPoolExecutor(1)
        self._worker.submit(int)  # starts its thread now, so that Ctrl-C cannot leave it with two
        self.cleanup.callback(self._worker.shutdown)
        self._new_file: Path | None = None
        self._staged: dict[str, TableName] = {}

    @classmethod
    def open(cls, path: str, read_only: bool) -> Self:
        """Work on a file. One that is made here is removed again if the work fails."""
        is_new = path != IN_MEMORY and not read_only and create_file(Path(path))
        engine = cls(connect_file(path, read_only))
        with ExitStack() as on_failure:
            on_failure.enter_context(engine)
            engine.cleanup.callback(engine.connection.close)
            if is_new:
                engine._new_file = Path(path).absolute()
            engine.execute(engine.macros.session_settings())
            # DuckDB opens a CSV or Parquet file as a database in memory: a model would be lost.
            if path != IN_MEMORY and not engine.query(engine.macros.database_path())[0]["path"]:
                raise OddsmithError(f"{path} is not a database. Name a .duckdb file with --db.")
            on_failure.pop_all()
        return engine

    def __exit__(self, *exception: object) -> None:
        try:
            if exception[0] and self._new_file:
                self._remove_if_empty(self._new_file)
        finally:
            super().__exit__(*exception)

    def _remove_if_empty(self, path: Path) -> None:
        # Done while we hold the lock, so that no other run can have stored a model meanwhile.
        with suppress(OddsmithError, OSError):
            if not self.query(self.macros.table_count())[0]["tables"]:
                Path(f"{path}.wal").unlink(missing_ok=True)
                path.unlink()

    def execute(self, sql: str) -> None:
        self._interruptibly(lambda: self.connection.execute(sql))

    def query(self, sql: str) -> list[dict[str, Any]]:
        def rows() -> list[dict[str, Any]]:
            result = self.connection.execute(sql)
            names = [column[0] for column in result.description]
            return [dict(zip(names, row, strict=True)) for row in result.fetchall()]

        return self._interruptibly(rows)

    def arrow(self, sql: str) -> pa.Table:
        return self._interruptibly(lambda: self.connection.sql(sql).to_arrow_table())

    def _interruptibly(self, work: Callable[[], T]) -> T:
        """Work on another thread, because DuckDB may not look for Ctrl-C until a query ends."""
        running: Future[Any] | None = None
        try:
            running = self._worker.submit(work)
            # A signal that comes just as a wait begins is seen only when that wait ends.
            while wait([running], timeout=0.1).not_done:
                pass
            with _plain_errors():
                return running.result()
        finally:
            # Ctrl-C can come once the work has begun, and before `submit` has returned.
            last: Future[Any] = running or self._worker.submit(int)
            while not last.done():
                self.connection.interrupt()
                wait([last], timeout=0.05)

    def cache(self, sql: str, convert: Convert) -> CachedQuery:
        def converted() -> Iterator[pa.RecordBatch]:
            parts = map(convert, self.connection.sql(sql).to_arrow_reader(BATCH_ROWS // PARTS))
            while some := list(islice(parts, PARTS)):
                yield from pa.Table.from_batches(some).combine_chunks().to_batches()

        spool = self._interruptibly(lambda: Spool(converted()))
        self.cleanup.callback(spool.close)
        return spool

    @contextmanager
    def batches(self, sql: str) -> Iterator[pa.RecordBatchReader]:
        """A query's rows, in order, for another engine to take."""
        with _plain_errors():
            yield self.connection.sql(sql).to_arrow_reader(BATCH_ROWS)

    def stage(self, sql: str) -> str:
        table = self.temporary_name()
        self.execute(self.macros.replace_table(table, sql, temporary=True))
        self.tidy_later(self.connection.execute, self.macros.drop_table(table))
        self._staged[relation := self.macros.table_name(table)] = table
        return str(relation)

    def discard(self, relation: str) -> None:
        """Free a staged relation before the engine closes."""
        self.execute(self.macros.drop_table(self._staged.pop(relation)))

    def is_cheap(self, sql: str) -> bool:
        plan = json.loads(self.query(self.macros.query_plan(sql))[0]["explain_value"])
        return all(map(_is_cheap, plan))

    def hold(self, rows: Any, name: TableName) -> str:
        with _plain_errors():
            self.connection.register(name.identifier, rows)
        self.tidy_later(self.connection.unregister, name.identifier)
        return str(self.macros.table_name(name))

    def write(self, tables: Mapping[TableName, pa.Table], drop: Iterable[TableName] = ()) -> None:
        statements = [self.macros.drop_table(name) for name in drop] + [
            self.macros.replace_table(name, self.macros.select_all(self.register(table)))
            for name, table in tables.items()
        ]
        self.transact(statements)

    def transact(self, statements: Iterable[str]) -> None:
        """Run all of the statements or none."""
        with _plain_errors():
            self.connection.begin()
            try:
                for statement in statements:
                    self.execute(statement)
            except BaseException:
                with suppress(duckdb.Error):
                    self.connection.rollback()
                raise
            self.connection.commit()

    def export(self, sql: str, path: Path) -> int:
        extension = path.suffix.lower()
        if extension == ".csv":
            sql = self.macros.spreadsheet_safe(sql)
        with replacing(path) as draft:
            (result,) = self.query(self.macros.copy_to_file(sql, str(draft), extension))
        return int(result["Count"])

"""What the engines outside this process share: an embedded DuckDB reads and writes their files."""

from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa

from oddsmith.engines.base import Engine
from oddsmith.engines.duckdb.engine import DuckDBEngine
from oddsmith.engines.duckdb.file import IN_MEMORY


def local_engine() -> DuckDBEngine:
    return DuckDBEngine.open(IN_MEMORY, read_only=False)


class RemoteEngine(Engine):
    @abstractmethod
    def stream(self, sql: str) -> pa.RecordBatchReader:
        """A query's rows, in order, a batch at a time."""

    def native(self, data: object) -> str | None:
        """The relation of a data frame of the engine's own, which need not be uploaded."""
        return None

    def scan_parquet(self, paths: Sequence[Path]) -> str | None:
        """The relation of these files, if the engine can read them where they lie."""
        return None

    def arrow(self, sql: str) -> pa.Table:
        return self.stream(sql).read_all()

    def export(self, sql: str, path: Path) -> int:
        with local_engine() as local:
            return local.export(local.macros.select_all(local.register(self.stream(sql))), path)

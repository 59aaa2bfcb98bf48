"""Spark: the same macros as Spark SQL, and the fit's passes on the executors."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import pyarrow as pa
import pyarrow.parquet as pq
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.pandas.types import from_arrow_schema, to_arrow_schema

from oddsmith.common.errors import OddsmithError
from oddsmith.engines.base import CachedQuery, Convert, TableName
from oddsmith.engines.remote import RemoteEngine
from oddsmith.engines.scratch import spill_folder
from oddsmith.engines.spark import batches as spark_batches
from oddsmith.engines.spark import parquet as spark_parquet
from oddsmith.engines.spark.cache import ExecutorCache
from oddsmith.engines.spark.errors import plain_errors
from oddsmith.engines.spark.session import is_client, is_local, our_settings, session_at
from oddsmith.engines.spark.tables import write_tables

# Operators of a plan that do more than read, filter and compute row by row.
_COSTLY = re.compile(r"Exchange|Join|Aggregate|Window|Sort |Cartesian|Python|Arrow|Pandas|JDBC")
# A Parquet table cannot have a column of no type, and our times are in UTC.
_STORED = {pa.null(): pa.string(), pa.timestamp("us"): pa.timestamp("us", "UTC")}


class SparkEngine(RemoteEngine):
    def __init__(self, session: SparkSession) -> None:
        """Work on a session that stays the caller's, and gets its settings back at the end."""
        super().__init__("spark")
        self.session = session
        self.macros.stage_reused_with(self.stage)
        # For the view of several files: their rows as found, and in order.
        self._scans: dict[str, tuple[DataFrame, DataFrame]] = {}
        with plain_errors():
            self.cleanup.enter_context(our_settings(session))

    @classmethod
    def open(cls, db: Any) -> Self:
        if isinstance(db, str):
            with plain_errors():
                return cls(session_at(db))
        if not hasattr(db, "createDataFrame"):
            raise OddsmithError(f"`db` must be a SparkSession, not a {type(db).__name__}.")
        return cls(db)

    def query(self, sql: str) -> list[dict[str, Any]]:
        with plain_errors():
            result = self.session.sql(sql)
            if result.isLocal():  # such as a listing, for which Arrow would start a job
                return [row.asDict() for row in result.collect()]
            return _plain(result.toArrow()).to_pylist() if result.columns else []

    def arrow(self, sql: str) -> pa.Table:
        with plain_errors():
            return _plain(self._ordered(sql).toArrow())

    def stream(self, sql: str) -> pa.RecordBatchReader:
        with plain_errors():
            rows = self._ordered(sql)
            schema = _plain_schema(to_arrow_schema(rows.schema, timezone="UTC"))
            parcels = rows.mapInArrow(spark_batches.pack, spark_batches.PARCELS)

        def batches() -> Iterator[pa.RecordBatch]:
            with plain_errors():
                for parcel in parcels.toLocalIterator(prefetchPartitions=True):
                    yield spark_batches.unpack(parcel.content).cast(schema)

        return pa.RecordBatchReader.from_batches(schema, batches())

    def cache(self, sql: str, convert: Convert) -> CachedQuery:
        with plain_errors():
            cached = ExecutorCache(self.session.sql(sql), convert)
            self.tidy_later(cached.close)
            cached.fill()
        return cached

    def stage(self, sql: str) -> str:
        with plain_errors():
            rows = self.session.sql(sql)
            if not rows.storageLevel.useMemory and not rows.storageLevel.useDisk:
                rows = _without_plan(rows)
                self.tidy_later(rows.persist().unpersist)
            rows.count()
            return self._view(rows)

    def stage_summary(self, sql: str) -> str:
        # Unlike `_without_plan`, a checkpoint works through Spark Connect too.
        with plain_errors():
            return self._view(self.session.sql(sql).localCheckpoint())

    def hold(self, rows: pa.Table | pa.RecordBatchReader, name: TableName) -> str:
        if isinstance(rows, pa.Table) or not is_local(self.session):
            with plain_errors():
                return self._view(self._frame(pa.table(rows)), name)
        path = spill_folder() / f"{name.identifier}.parquet"
        self.cleanup.callback(path.unlink, missing_ok=True)
        with pq.ParquetWriter(path, rows.schema) as writer:
            for batch in rows:
                writer.write_batch(batch)
        with plain_errors():
            return self._view(spark_parquet.scan(self.session, [path])[0], name)

    def native(self, data: object) -> str | None:
        if not isinstance(data, DataFrame):
            return None
        with plain_errors():
            return self._view(data)

    def scan_parquet(self, paths: Sequence[Path]) -> str | None:
        if not is_local(self.session):
            return None
        with plain_errors():
            rows, ordered = spark_parquet.scan(self.session, paths)
            relation = self._view(rows)
            if ordered is not rows:
                self._scans[relation] = rows, ordered
        return relation

    def find_table(self, parts: list[str]) -> str | None:
        relation = ".".join(self.macros.identifiers(parts))
        with suppress(OddsmithError), plain_errors():
            return relation if self.session.catalog.tableExists(relation) else None
        return None

    def write(self, tables: Mapping[TableName, pa.Table], drop: Iterable[TableName] = ()) -> None:
        write_tables(self, self._save, tables, list(drop))

    def _save(self, name: TableName, table: pa.Table) -> None:
        # One file keeps the rows in order.
        with plain_errors():
            writer = self._frame(table).coalesce(1).write
            writer.saveAsTable(self.macros.table_name(name), "parquet", "overwrite")

    def _frame(self, table: pa.Table) -> DataFrame:
        fields = [field.with_type(_STORED.get(field.type, field.type)) for field in table.schema]
        schema = pa.schema(fields)
        # Spark Connect does not read the types of a table with no rows.
        stated = None if table.num_rows else from_arrow_schema(schema)
        return self.session.createDataFrame(table.cast(schema), stated)

    def _view(self, rows: DataFrame, name: TableName | None = None) -> str:
        relation = str(self.macros.table_name(name := name or self.temporary_name()))
        # Dropping a view of the frame itself would also drop the caller's cache of it.
        rows.where("true").createTempView(relation)
        self.tidy_later(self.session.catalog.dropTempView, name.identifier)
        return relation

    def _ordered(self, sql: str) -> DataFrame:
        """A query that goes row by row gives its rows in the order of the files."""
        read = {view: own for view, own in self._scans.items() if view in sql}
        if not read or not self.is_cheap(sql):
            return self.session.sql(sql)
        try:  # a query keeps the views that it was analysed with
            for view, (_, ordered) in read.items():
                ordered.createOrReplaceTempView(view)
            return self.session.sql(sql)
        finally:
            for view, (rows, _) in read.items():
                rows.where("true").createOrReplaceTempView(view)

    def is_cheap(self, sql: str) -> bool:
        self.columns(f"({sql})")  # EXPLAIN would return an error as its text
        (row,) = self.query(self.macros.spark_plan(sql))
        operators, _, _details = row["plan"].partition("\n\n")
        return not _COSTLY.search(operators)


def _without_plan(rows: DataFrame) -> DataFrame:
    """The same rows as a plain table, since each mention of a frame copies its whole plan.

    Spark can still compute a lost partition again, which it cannot after a local checkpoint.
    """
    if is_client(session := rows.sparkSession):
        return rows
    java: Any = rows._jdf
    # The public way, by `rdd`, makes Java objects of each row, and moves some old dates.
    internal = java.queryExecution().toRdd()
    return DataFrame(
        java.sparkSession().internalCreateDataFrame(internal, java.schema(), False), session
    )


def _plain_schema(schema: pa.Schema) -> pa.Schema:
    """As the other engines give it: any column may hold NULL, and times are plain ones in UTC."""
    return pa.schema(
        (field.name, pa.timestamp("us") if pa.types.is_timestamp(field.type) else field.type)
        for field in schema
    )


def _plain(table: pa.Table) -> pa.Table:
    return table.cast(_plain_schema(table.schema))

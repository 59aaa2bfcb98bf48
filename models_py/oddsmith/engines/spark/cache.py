"""A query's rows, kept on the executors for the passes of a fit."""

from collections.abc import Callable
from functools import partial

import pyarrow as pa
from pyspark import StorageLevel
from pyspark.sql import DataFrame, functions

from oddsmith.engines.base import Convert, T
from oddsmith.engines.spark import batches
from oddsmith.engines.spark.errors import plain_errors

# No task, nor the driver, merges more results than this.
FAN = 16


class ExecutorCache:
    """Spark computes a partition again from the query if its executor is lost."""

    def __init__(self, rows: DataFrame, convert: Convert) -> None:
        self._parcels = rows.mapInArrow(
            lambda own: batches.pack(map(convert, own)), batches.PARCELS
        )
        self._parcels.persist(StorageLevel.MEMORY_AND_DISK)

    def fill(self) -> None:
        (last,) = self._parcels.agg(functions.max("part")).collect()[0]
        self._partitions = 0 if last is None else last + 1

    def close(self) -> None:
        self._parcels.unpersist()

    def fold(self, function: Callable[[pa.RecordBatch], T], merge: Callable[[T, T], T]) -> T:
        with plain_errors():
            fold = partial(batches.fold_partition, function, merge)
            results, count = self._parcels.mapInArrow(fold, batches.PARCELS), self._partitions
            while count > FAN:
                results, count = _merged_in_groups(results, merge), -(-count // FAN)
            total: T = batches.merged(merge, results.toArrow())
        return total


def _merged_in_groups(results: DataFrame, merge: batches.Merge) -> DataFrame:
    fan = FAN
    groups = results.groupBy(functions.floor(functions.col("part") / fan))
    return groups.applyInArrow(
        lambda parcels: batches.merge_group(merge, fan, parcels), batches.PARCELS
    )

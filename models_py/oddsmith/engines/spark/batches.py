"""The part that runs on Spark's executors. It needs Arrow and nothing else of the engine."""

import pickle
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from typing import Any

import pyarrow as pa
from pyspark import TaskContext

Batches = Iterator[pa.RecordBatch]
Merge = Callable[[Any, Any], Any]

# A packed batch or a pickled result, with the number of the partition that made it.
PARCELS = "part int, content binary"


def pack(batches: Batches) -> Batches:
    """Each batch as one value, which the JVM keeps and hands back without looking into it."""
    for batch in batches:
        if batch.num_rows:
            sink = pa.BufferOutputStream()
            with pa.ipc.new_stream(sink, batch.schema) as writer:
                writer.write_batch(batch)
            yield _parcel(_partition(), sink.getvalue().to_pybytes())


def unpack(content: Any) -> pa.RecordBatch:
    return pa.ipc.open_stream(content).read_next_batch()


def fold_partition(function: Callable[[Any], Any], merge: Merge, parcels: Batches) -> Batches:
    # A copy of its own is aligned, which a value amid others need not be.
    batches = (unpack(value.as_py()) for parcel in parcels for value in parcel["content"])
    results = map(function, batches)
    for first in results:
        yield _parcel(_partition(), pickle.dumps(reduce(merge, results, first)))


def merged(merge: Merge, parcels: pa.Table) -> Any:
    """In the partitions' order, so that a sum does not depend on which task ended first."""
    contents: Iterable[Any] = parcels.sort_by("part")["content"]
    return reduce(merge, (pickle.loads(content.as_py()) for content in contents))


def merge_group(merge: Merge, fan: int, parcels: pa.Table) -> pa.Table:
    group = parcels["part"][0].as_py() // fan
    return pa.Table.from_batches([_parcel(group, pickle.dumps(merged(merge, parcels)))])


def _partition() -> int:
    task = TaskContext.get()
    assert task
    return task.partitionId()


def _parcel(part: int, content: bytes) -> pa.RecordBatch:
    columns = [pa.array([part], pa.int32()), pa.array([content], pa.binary())]
    return pa.record_batch(columns, ["part", "content"])

"""Arrow batches kept in a nameless temporary file, for repeated passes in constant memory."""

import os
import tempfile
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from typing import TypeVar

import pyarrow as pa

T = TypeVar("T")

# numpy's short calls share the interpreter lock, so more threads than this only wait.
THREADS = min(os.cpu_count() or 1, 4)


class Spool:
    """The file has no name, so not even a killed process leaves it behind."""

    def __init__(self, batches: Iterable[pa.RecordBatch]) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._lock = threading.Lock()
        self._extents: list[tuple[int, int]] = []
        for batch in batches:
            self._schema = batch.schema
            self._extents.append((self._file.tell(), self._file.write(batch.serialize())))

    def close(self) -> None:
        self._file.close()

    def fold(self, function: Callable[[pa.RecordBatch], T], merge: Callable[[T, T], T]) -> T:
        with ThreadPoolExecutor(THREADS) as pool:
            return reduce(merge, pool.map(lambda at: function(self._read(*at)), self._extents))

    def _read(self, start: int, size: int) -> pa.RecordBatch:
        with self._lock:
            self._file.seek(start)
            message = self._file.read(size)
        return pa.ipc.read_record_batch(pa.py_buffer(message), self._schema)

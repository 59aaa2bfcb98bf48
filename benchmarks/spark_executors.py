"""Kills an executor of a `local-cluster` in the middle of a fit. Linux only."""

import itertools
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

from oddsmith.engines.spark.cache import ExecutorCache


def executor_processes(session: Any) -> list[int]:
    """They are children of this session's own JVM."""
    lists = Path(f"/proc/{session.sparkContext._gateway.proc.pid}/task").glob("*/children")
    children = [child for found in lists for child in found.read_text().split()]
    return [
        int(c) for c in children if b"ExecutorBackend" in Path(f"/proc/{c}/cmdline").read_bytes()
    ]


@contextmanager
def losing_an_executor(session: Any, in_pass: int) -> Iterator[int]:
    """Yields the process that dies as that pass over the cached rows gets under way."""
    victim, passes, fold = executor_processes(session)[0], itertools.count(1), ExecutorCache.fold
    killer = threading.Timer(0.1, os.kill, (victim, signal.SIGKILL))

    def interrupted(*arguments: Any) -> Any:
        if next(passes) == in_pass:
            killer.start()
        return fold(*arguments)

    with patch.object(ExecutorCache, "fold", interrupted):
        yield victim
    killer.join()  # fails if the fit never reached that pass

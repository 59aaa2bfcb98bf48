"""Publishes over a copy of start.duckdb many times, each with SIGKILL at a later moment."""

import os
import shutil
import signal
import sys
from pathlib import Path

from oddsmith.api.deployment import publish
from oddsmith.engines.duckdb.engine import DuckDBEngine


def doomed(function, moments):
    def call(*arguments, **keywords):
        next(moments)
        result = function(*arguments, **keywords)
        next(moments)
        return result

    return call


def moments_until(last, log):
    for moment in range(last):
        log.write_text(str(moment + 1))
        yield
    os.kill(os.getpid(), signal.SIGKILL)


def run(last):
    """The number of moments that the run lived through."""
    folder = Path(f"killed_{last:06}")
    (folder / "temp").mkdir(parents=True)
    shutil.copy("start.duckdb", folder / "bi.duckdb")
    log = Path("moments")
    if not (child := os.fork()):
        os.environ["TMPDIR"] = str((folder / "temp").resolve())
        moments = moments_until(last, log)
        DuckDBEngine.execute = doomed(DuckDBEngine.execute, moments)
        DuckDBEngine.export = doomed(DuckDBEngine.export, moments)
        os.fsync, Path.replace = doomed(os.fsync, moments), doomed(Path.replace, moments)
        publish("loans", out=folder / "bi.duckdb", db="work.duckdb")
        os._exit(0)
    os.waitpid(child, 0)
    return int(log.read_text())


if __name__ == "__main__":
    every = run(999_999)
    spread = int(sys.argv[1])
    for last in {*range(1, every, every // spread), *range(every - 5, every)}:
        run(last)

"""Refits a copy of start.duckdb many times, each with SIGKILL before another of its statements."""

import itertools
import os
import shutil
import signal

import duckdb

from oddsmith.api.building import fit


class Doomed:
    """A connection that dies at its n-th step that changes the database."""

    def __init__(self, connection, steps):
        self.connection, self.steps = connection, steps

    def step(self):
        self.steps -= 1
        if self.steps < 0:
            os.kill(os.getpid(), signal.SIGKILL)

    def execute(self, sql):
        if sql.lstrip().startswith(("create", "drop")):
            self.step()
        return self.connection.execute(sql)

    def commit(self):
        self.step()
        self.connection.commit()
        self.step()

    def __getattr__(self, name):
        return getattr(self.connection, name)


if __name__ == "__main__":
    import pandas as pd

    loans = pd.read_parquet("new.parquet", use_threads=False)
    for steps in itertools.count():
        path = shutil.copy("start.duckdb", f"killed_{steps:02}.duckdb")
        if not (child := os.fork()):
            fit(loans, target="bad", method="woe", db=Doomed(duckdb.connect(path), steps))
            os._exit(0)
        if not os.WIFSIGNALED(os.waitpid(child, 0)[1]):
            break

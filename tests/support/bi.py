"""What the tests of the BI views, the persistent macros and publishing share."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from functools import cache

import duckdb
import numpy as np
import pandas as pd

from support import synthetic_loans
from support.postgres_server import require

# Answers each line of SQL with a line of JSON, over one connection, as a dashboard would hold it.
_READER = """
import json, sys, duckdb, sqlalchemy
path, how = sys.argv[1:]
engine = sqlalchemy.create_engine(
    "duckdb:///" + (":memory:" if how == "attach" else path),
    connect_args={"read_only": how == "read_only"},
)
with engine.connect() as connection:
    if how == "attach":
        connection.exec_driver_sql(f"attach '{path}' as elsewhere (read_only)")
    print(json.dumps(duckdb.__version__), flush=True)
    for line in sys.stdin:
        try:
            result = connection.exec_driver_sql(json.loads(line))
            answer = {"columns": list(result.keys()), "data": [list(row) for row in result]}
        except sqlalchemy.exc.DBAPIError as error:
            connection.rollback()
            answer = {"error": str(error.orig)}
        print(json.dumps(answer, default=str), flush=True)
"""


def dated_loans(rows=1500, seed=0):
    """Synthetic loans over three months, the last tenth with no outcome yet."""
    loans = synthetic_loans(rows, seed)
    loans["opened"] = pd.Timestamp("2025-01-01") + pd.to_timedelta(np.arange(rows) % 90, "D")
    loans["holder"] = [f"Private Person {number}" for number in range(rows)]
    loans["bad"] = loans.bad.astype(float).mask(loans.index >= rows * 0.9)
    return loans


SPEC = {"target": "bad", "id": "loan_id", "method": "woe", "exclude": ["opened", "holder"]}


def query(path, sql):
    with duckdb.connect(path, read_only=True) as connection:
        return connection.sql(sql).df()


@cache
def _old_python():
    require(shutil.which("uv"), "uv is not installed, so DuckDB 1.2 cannot be fetched")
    packages = ["duckdb==1.2.*", "duckdb-engine==0.17.*", "sqlalchemy==2.0.*"]
    command = ["uv", "run", "--no-project", "--isolated", *(f"--with={name}" for name in packages)]
    command += ["python", "-I", "-c"]
    for attempt in ([*command[:2], "--offline", *command[2:]], command):
        done = subprocess.run([*attempt, "import duckdb_engine"], capture_output=True, text=True)
        if not done.returncode:
            return attempt
    require(False, f"DuckDB 1.2 could not be installed: {done.stderr}")


@contextmanager
def old_reader(path, how="read_only"):
    """A function from SQL to a frame, run by SQLAlchemy and DuckDB 1.2 in another process."""
    command = [*_old_python(), _READER, os.fspath(path), how]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as child:

        def ask(sql):
            print(json.dumps(sql), file=child.stdin, flush=True)
            answer = json.loads(child.stdout.readline())
            if "error" in answer:
                raise duckdb.Error(answer["error"])
            return pd.DataFrame(**answer)

        assert json.loads(child.stdout.readline()).startswith("1.2.")
        yield ask

"""Runners that the tests of strategy, monitoring, inference and fairness share."""

import json

import duckdb
import pandas as pd

from oddsmith.engines import connect
from support import cli


def run(macro, frame, *arguments, **keywords):
    """A macro's result on a data frame. A keyword that is a frame becomes a relation too."""
    with duckdb.connect() as db, connect(db) as engine:
        for key, value in keywords.items():
            keywords[key] = engine.register(value) if isinstance(value, pd.DataFrame) else value
        sql = getattr(engine.macros, macro)(engine.register(frame), *arguments, **keywords)
        return engine.arrow(sql).to_pandas()


def table(*arguments):
    """A command's JSON output, as a frame."""
    return pd.DataFrame(json.loads(cli(*arguments, "--json")))

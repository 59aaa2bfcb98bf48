"""Builders and runners that the tests share."""

import json
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import yaml
from click.testing import CliRunner

from oddsmith.cli import main
from warm_dbt import run_dbt

ROOT = Path(__file__).parents[2]


def counted(*groups, column="x"):
    """A frame from (value, goods, bads) triples."""
    values = [value for value, goods, bads in groups for _ in range(goods + bads)]
    outcomes = [bad for _, goods, bads in groups for bad in [0] * goods + [1] * bads]
    return pd.DataFrame({column: values, "bad": outcomes})


def synthetic_loans(rows=3000, seed=0):
    rng = np.random.default_rng(seed)
    loans = pd.DataFrame(
        {
            "loan_id": np.arange(1, rows + 1),
            "income": np.round(rng.lognormal(10, 0.6, rows), -1),
            "age": rng.integers(18, 80, rows),
            "usage": np.round(rng.beta(2, 3, rows), 3),
            "home": rng.choice(["own", "rent", "other"], rows, p=[0.5, 0.4, 0.1]),
            "noise": np.round(rng.normal(size=rows), 2),
        }
    )
    log_odds = (
        -2
        - 0.8 * (np.log(loans.income) - 10)
        + 0.0012 * (loans.age - 50) ** 2
        + 2.5 * (loans.usage - 0.4)
        + 0.6 * (loans.home == "rent")
    )
    gap = rng.random(rows) < 0.1
    loans["income"] = loans.income.mask(gap)
    loans["bad"] = (rng.random(rows) < 1 / (1 + np.exp(-log_odds - 0.7 * gap))).astype(int)
    return loans


def bins_of(model, feature):
    """A feature's rows of the card, indexed by label."""
    card = model.card
    return card[card.feature == feature].set_index("bin")


def in_bin(condition, frame):
    """Which rows meet one condition of a card's rule, worked out without SQL."""
    values = frame[condition["column"]]
    inside = values.isin(condition.get("levels", []))
    for lower, upper in condition.get("ranges", []):
        above = True if lower is None else values > lower
        inside |= above & (values <= (np.inf if upper is None else upper))
    return inside | (values.isna() & condition.get("missing", False))


def per_row(model, feature, frame, column):
    """Each row's figure from the card, for a feature of one input with no special values."""
    figures = pd.Series(np.nan, frame.index)
    for _, row in bins_of(model, feature).iterrows():
        figures[in_bin(json.loads(row["rule"])["when"][0], frame)] = row[column]
    return figures


def cli(*arguments, ok=True):
    """Run the command line in this process. Anything but a clean exit or error is raised."""
    result = CliRunner().invoke(main, [str(part) for part in arguments], catch_exceptions=False)
    assert (result.exit_code == 0) == ok, result.output
    return result.output


class DbtProject:
    """A user's own dbt project, with oddsmith installed as a package."""

    def __init__(self, folder):
        self.folder = folder
        self.db = folder / "book.duckdb"
        output = {"type": "duckdb", "path": str(self.db)}
        settings = {"name": "book", "profile": "book"}
        settings["flags"] = {"send_anonymous_usage_stats": False}
        self.write("dbt_project.yml", yaml.safe_dump(settings))
        self.write("profiles.yml", yaml.safe_dump({"book": {"outputs": {"default": output}}}))
        package = folder / "dbt_packages" / "oddsmith"
        package.mkdir(parents=True)
        for name in ("macros", "dbt_project.yml"):
            (package / name).symlink_to(ROOT / name)

    def write(self, path, text):
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_text(text, encoding="utf-8")

    def models(self, **sql_by_name):
        for name, sql in sql_by_name.items():
            self.write(f"models/{name}.sql", sql)

    def scorecard(self, name, table, **spec):
        config = f"{{{{ config(materialized='scorecard', meta={spec!r}) }}}}"
        self.models(**{name: f"{config} select * from {table}"})

    def load(self, **frames):
        with duckdb.connect(self.db) as connection:
            for name, frame in frames.items():
                connection.register("frame", frame)
                connection.execute(f"create or replace table {name} as from frame")

    def run(self, *arguments, ok=True):
        return run_dbt(arguments or ["run"], self.folder, ok)

    def query(self, sql):
        with duckdb.connect(self.db, read_only=True) as connection:
            return connection.sql(sql).df()

"""Each main feature through each interface that offers it, on several sizes and shapes.

Times are seconds. The command line's are whole processes, Python's are calls in a warm process,
and dbt's are each model's own, with dbt's start-up on a row of its own.
"""

import argparse
import json
import sys
import tempfile
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import duckdb

import oddsmith
from processes import HERE, ODDSMITH, precompile, print_table, run, timed
from synthetic import write_loans

SHAPES: dict[str, dict[str, Any]] = {
    "1k": {"rows": 1000},
    "100k": {"rows": 100_000},
    "10m": {"rows": 10_000_000},
    "500-features": {"rows": 100_000, "numbers": 400, "texts": 100},
    "mostly-text": {"rows": 100_000, "numbers": 3, "texts": 27},
    "10k-levels": {"rows": 100_000, "texts": 2, "levels": 10_000},
    "mostly-missing": {"rows": 100_000, "missing": 0.9},
    "csv": {"rows": 100_000},
}
CARD = "ref('scorecard')"


@dataclass(frozen=True)
class Job:
    verb: str
    options: dict[str, Any] = field(default_factory=dict)
    dbt: str | None = None
    sql: str | None = None

    @property
    def flags(self) -> list[Any]:
        return [part for key, value in self.options.items() for part in (f"--{key}", value)]


def macro(call: str) -> str:
    return f"{{{{ oddsmith.{call} }}}}"


JOBS = {
    "scorecard": Job(
        "fit",
        {"target": "bad"},
        "{{ config(materialized='scorecard', meta={'target': 'bad'}) }} select * from loans",
    ),
    "scores": Job(
        "score",
        {"out": "scores.parquet"},
        macro(f"scores('loans', {CARD}, keep=['loan_id', 'bad'])"),
        "create temp table s as select bad, probability, score from scorecard_score('loans')",
    ),
    "reasons": Job(
        "score",
        {"out": "reasons.parquet", "reasons": 4},
        macro(f"scores('loans', {CARD}, keep=['loan_id'], reasons=4)"),
    ),
    "auc": Job(
        "evaluate",
        dbt=macro("performance(ref('scores'), 'bad', 'probability')"),
        sql="from oddsmith_auc('s', bad, probability)",
    ),
    "summary": Job("explore", {"target": "bad"}, macro("column_summary('loans', target='bad')")),
    "strategy": Job("strategy"),
    "calibration": Job("calibration"),
    "monitoring": Job("monitor", dbt=macro(f"monitor_features('loans', {CARD})")),
    "export": Job("export", {"out": "card.sql"}),
    "report": Job("report", {"out": "report.html"}),
    "publish": Job("publish", {"out": "published.duckdb"}),
}


def add_view(db: Path, data: Path) -> None:
    with duckdb.connect(db) as connection:
        connection.execute(f"create or replace view loans as from '{data}'")


def through_dbt(data: Path, folder: Path) -> dict[str, float]:
    (folder / "models").mkdir(parents=True)
    (folder / "dbt_packages" / "oddsmith").mkdir(parents=True)
    for name in ("macros", "dbt_project.yml"):
        (folder / "dbt_packages" / "oddsmith" / name).symlink_to(HERE.parent.resolve() / name)
    project = {"name": "timed", "profile": "timed", "models": {"+materialized": "table"}}
    project["flags"] = {"send_anonymous_usage_stats": False}
    output = {"type": "duckdb", "path": "dbt.duckdb"}
    (folder / "dbt_project.yml").write_text(json.dumps(project))
    (folder / "profiles.yml").write_text(json.dumps({"timed": {"outputs": {"default": output}}}))
    for name, job in JOBS.items():
        if job.dbt:
            (folder / "models" / f"{name}.sql").write_text(job.dbt)
    add_view(folder / "dbt.duckdb", data)

    whole = run([sys.executable, "-m", "dbt.cli.main", "run"], folder).seconds
    results = json.loads((folder / "target" / "run_results.json").read_text())["results"]
    seconds = {result["unique_id"].split(".")[-1]: result["execution_time"] for result in results}
    return seconds | {"start-up": whole - sum(seconds.values())}


def through_sql(data: Path, folder: Path) -> dict[str, float]:
    add_view(folder / "published.duckdb", data)
    with duckdb.connect(folder / "published.duckdb", read_only=True) as connection:
        queries = {"reading": "select max(hash(columns(*))) from loans"}
        queries |= {name: job.sql for name, job in JOBS.items() if job.sql}
        return {name: timed(partial(connection.execute, sql)) for name, sql in queries.items()}


def time_shape(shape: str, folder: Path, with_peer: bool) -> Iterator[list[str]]:
    data = write_loans(folder / "loans.parquet", **SHAPES[shape], seed=7)
    if shape == "csv":
        duckdb.read_parquet(str(data)).to_csv(str(data := folder / "loans.csv"))
    command_line, python = {}, {}
    for name, job in JOBS.items():
        given = [] if job.verb == "export" else [data]
        command_line[name] = run([*ODDSMITH, job.verb, *given, *job.flags], folder).seconds
        options = {k: folder / v if k == "out" else v for k, v in job.options.items()}
        call = partial(
            getattr(oddsmith, job.verb), *given, **options, db=folder / "oddsmith.duckdb"
        )
        python[name] = timed(call)
    sql, dbt = through_sql(data, folder), through_dbt(data, folder / "project")
    peer = {}
    if with_peer:
        script = [sys.executable, HERE / "peer_optbinning.py", data, "peer.parquet"]
        peer["whole job"] = run(script, folder).seconds
    for own in (command_line, python, dbt):
        own["whole job"] = own["scorecard"] + own["scores"]
    for name in ("reading", *JOBS, "start-up", "whole job"):
        columns = (command_line, python, dbt, sql, peer)
        yield [shape, name, *(f"{own[name]:.2f}" if name in own else "" for own in columns)]


def table_rows(shapes: list[str], with_peer: bool) -> Iterator[list[str]]:
    for shape in shapes:
        with tempfile.TemporaryDirectory() as folder:
            yield from time_shape(shape, Path(folder), with_peer)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES))
    parser.add_argument("--no-peer", action="store_true")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", oddsmith.OddsmithWarning)
    precompile()
    header = ["Shape", "Feature", "Command line", "Python", "dbt", "SQL", "optbinning"]
    print_table(header, table_rows(arguments.shapes, not arguments.no_peer))


if __name__ == "__main__":
    main()

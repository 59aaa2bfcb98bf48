"""A Spark fit with a 1 GB driver: its passes and bytes, and its card after losing an executor.

The bytes are Spark's own task metrics, from its event log.
"""

import argparse
import functools
import json
import resource
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np

import oddsmith
from processes import print_table, timed
from spark_executors import losing_an_executor
from spark_jobs import start_cluster, write_folder

LABEL = "oddsmith.step"
# The function that does each step, where the fit looks it up.
STEPS = {
    "Check the target": ("fitting.sample.training", "outcome_to_fit"),
    "Count values": ("fitting.scorecard.fit", "find_candidates"),
    "Code rows": ("engines.spark.engine", "SparkEngine.cache"),
    "Passes over the codes": ("engines.spark.cache", "ExecutorCache.fold"),
    "Score": ("engines.spark.engine", "SparkEngine.stage"),
    "Metrics and baseline": ("engines.spark.engine", "SparkEngine.arrow"),
    "Store": ("engines.spark.engine", "SparkEngine.write"),
}


def label_steps(context: Any, calls: Counter[str], seconds: Counter[str]) -> ExitStack:
    def labelled(step: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any, **options: Any) -> Any:
            outer, results = context.getLocalProperty(LABEL), []
            if outer:  # counting values stages the drawn rows
                return function(*arguments, **options)
            context.setLocalProperty(LABEL, step)
            calls[step] += 1
            seconds[step] += timed(lambda: results.append(function(*arguments, **options)))
            context.setLocalProperty(LABEL, None)
            return results[0]

        return call

    stack = ExitStack()
    for step, (module, path) in STEPS.items():
        *owners, name = path.split(".")
        owner = functools.reduce(getattr, owners, import_module(f"oddsmith.{module}"))
        stack.enter_context(patch.object(owner, name, labelled(step, getattr(owner, name))))
    return stack


def task_metrics(log: Path) -> dict[str, Counter[str]]:
    steps, totals = {}, defaultdict(Counter)
    for event in map(json.loads, log.open()):
        if event["Event"] == "SparkListenerStageSubmitted":
            steps[event["Stage Info"]["Stage ID"]] = event["Properties"].get(LABEL)
        elif metrics := event.get("Task Metrics"):
            totals[steps[event["Stage ID"]]].update(
                tasks=1,
                read=metrics["Input Metrics"]["Bytes Read"],
                shuffled=metrics["Shuffle Write Metrics"]["Shuffle Bytes Written"],
                returned=metrics["Result Size"],
            )
    return totals


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=5_000_000)
    parser.add_argument("--executors", type=int, default=2)
    parser.add_argument("--no-kill", action="store_true", help="Skip the second fit.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, calls, seconds = Path(scratch), Counter(), Counter()
        data = write_folder(folder / "loans", arguments.rows)
        size = sum(path.stat().st_size for path in data.iterdir())
        (logs := folder / "events").mkdir()
        logging = {
            "enabled": "true",
            "dir": str(logs),
            "compress": "false",
            "rolling.enabled": "false",
        }
        settings = {f"spark.eventLog.{key}": value for key, value in logging.items()}
        # Otherwise Parquet is read on threads whose bytes Spark does not count.
        settings["spark.hadoop.parquet.hadoop.vectored.io.enabled"] = "false"
        spark = start_cluster(folder, arguments.executors, **settings)
        fit = functools.partial(oddsmith.fit, data, target="bad", id="loan_id", db=spark)
        with label_steps(spark.sparkContext, calls, seconds):
            card = fit().card
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
        if not arguments.no_kill:
            with losing_an_executor(spark, in_pass=3):
                again = fit().card
        spark.stop()
        totals = task_metrics(next(logs.glob("app-*")))

    print(f"{arguments.rows:,} rows, {size / 1e6:,.0f} MB of Parquet, Python peak {peak:.2f} GB\n")
    print_table(
        ["Step", "Calls", "Tasks", "Seconds", "MB read", "MB shuffled", "MB to the driver"],
        (
            [step, calls[step], totals[step]["tasks"], f"{seconds[step]:.1f}"]
            + [f"{totals[step][key] / 1e6:,.2f}" for key in ("read", "shuffled", "returned")]
            for step in STEPS
        ),
    )
    if not arguments.no_kill:
        same = ["feature", "bin", "rows", "events", "points"]
        if not card[same].equals(again[same]):
            raise SystemExit("The card differs after an executor was killed.")
        gap = np.abs(card.effect - again.effect).max()
        print(
            f"\nAfter an executor was killed: the same bins and points, effects within {gap:.1e}."
        )


if __name__ == "__main__":
    main()

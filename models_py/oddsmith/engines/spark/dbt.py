"""Runs dbt in this process, so that a `scorecard` model can be fitted on dbt's Spark session.

dbt-spark sends a Python job only to Databricks: its two submission methods are fixed in its
adapter. The one way that dbt offers to call back into this process is a listener for its events.
"""

import json
import re
from collections.abc import Sequence
from typing import Any

from dbt.cli.main import dbtRunner, dbtRunnerResult

from oddsmith.dbt_job import outcome_of

_MAILBOX = re.compile(r"oddsmith_job_[0-9a-f]{32}")
# dbt scores under its own settings, so the model's SQL must mean the same while it is fitted.
_INHERITED = ("spark.sql.session.timeZone", "spark.sql.ansi.doubleQuotedIdentifiers")


def run_dbt(arguments: Sequence[str]) -> dbtRunnerResult:
    return dbtRunner(callbacks=[_listen]).invoke(list(arguments))


def _listen(event: Any) -> None:
    """The other end of the materialization in macros/adapters/spark."""
    if event.info.name != "JinjaLogDebug" or not _MAILBOX.fullmatch(mailbox := event.data.msg):
        return
    from pyspark.sql import SparkSession

    from oddsmith.engines.spark.engine import SparkEngine

    shared = SparkSession.builder.getOrCreate()
    (request,) = shared.table(mailbox).collect()
    # A session apart keeps our settings from the models that dbt builds meanwhile.
    with SparkEngine(shared.newSession()) as engine:
        for key in _INHERITED:
            engine.session.conf.set(key, str(shared.conf.get(key)))
        outcome = json.dumps(outcome_of(engine, request.job))
    shared.sql("select :outcome as outcome", {"outcome": outcome}).createOrReplaceTempView(mailbox)

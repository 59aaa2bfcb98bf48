"""Runs dbt in this process, so that a `scorecard` model can be fitted on dbt's Spark session."""

import json
import re
from collections.abc import Sequence
from typing import Any

from dbt.cli.main import dbtRunner, dbtRunnerResult

from oddsmith.dbt_job import outcome_of

_MAILBOX = re.compile(r"oddsmith_job_[0-9a-f]{32}")
_TIME_ZONE = "spark.sql.session.timeZone"


def run_dbt(arguments: Sequence[str]) -> dbtRunnerResult:
    return dbtRunner(callbacks=[_listen]).invoke(list(arguments))


def _listen(event: Any) -> None:
    """The other end of the materialization in macros/spark."""
    if event.info.name != "JinjaLogDebug" or not _MAILBOX.fullmatch(mailbox := event.data.msg):
        return
    from pyspark.sql import SparkSession

    from oddsmith.engines.spark import SparkEngine

    shared = SparkSession.builder.getOrCreate()
    (request,) = shared.table(mailbox).collect()
    # A session apart keeps our settings from the models that dbt builds meanwhile.
    with SparkEngine(shared.newSession()) as engine:
        # dbt will score in its own time zone, so a timestamp's day must be found in it here too.
        engine.session.conf.set(_TIME_ZONE, str(shared.conf.get(_TIME_ZONE)))
        outcome = json.dumps(outcome_of(engine, request.job))
    shared.sql("select :outcome as outcome", {"outcome": outcome}).createOrReplaceTempView(mailbox)

"""Finds or starts the Spark session that a `spark:` address names."""

import atexit
import logging
import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.util import find_spec
from typing import Any

from pyspark.sql import SparkSession

from oddsmith.common.errors import OddsmithError
from oddsmith.engines.address import shown
from oddsmith.engines.spark.errors import plain_errors

BATCH_ROWS = 65_536
LOOPBACK = "127.0.0.1"

# In force while oddsmith works, on anyone's session.
SETTINGS = {
    # Without ANSI, a failed cast or an overflow would be a silent NULL or a wrong number.
    "spark.sql.ansi.enabled": "true",
    # A feature's `sql` from another engine must not read "home" as a text.
    "spark.sql.ansi.doubleQuotedIdentifiers": "true",
    "spark.sql.caseSensitive": "false",
    "spark.sql.parser.escapedStringLiterals": "false",
    "spark.sql.variable.substitute": "false",
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.sources.partitionColumnTypeInference.enabled": "false",
    "spark.sql.execution.arrow.maxRecordsPerBatch": str(BATCH_ROWS),
    # The JVM only interprets a longer method, and a card's CASE expressions make one.
    "spark.sql.codegen.hugeMethodLimit": "8000",
}


def session_at(address: str) -> SparkSession:
    """The session lasts as long as the process, because starting one takes seconds."""
    # A standalone master's URL starts with spark: itself.
    master = address if address.startswith("spark://") else address.removeprefix("spark:")
    if master.startswith("sc://"):
        return _remote(master)
    if not master:
        raise OddsmithError(
            "Say where Spark is, as in spark:local[2], spark:yarn or spark:sc://host:15002."
        )
    if not (os.environ.get("JAVA_HOME") or shutil.which("java")):
        raise OddsmithError("Spark needs Java 17 or later. Install it, or set JAVA_HOME.")
    session = SparkSession.getActiveSession() or _start(master)
    if (running := session.conf.get("spark.master")) != master:
        raise OddsmithError(
            f"This program already has a Spark session on {shown(running)}, and can have only "
            "one. Pass that session as `db`."
        )
    return session


def is_client(session: SparkSession) -> bool:
    """Whether the session is one of Spark Connect, with no JVM in this process."""
    return "connect" in type(session).__module__


def is_local(session: SparkSession) -> bool:
    """Whether the executors run on this machine, and so see its files."""
    return not is_client(session) and str(session.conf.get("spark.master")).startswith("local")


def local_settings(master: str) -> dict[str, str]:
    """Keeps a cluster on this machine off the network, and gives its executors our Python."""
    os.environ.setdefault("SPARK_LOCAL_IP", LOOPBACK)
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    counts = [int(number) for number in re.findall(r"\d+", master)] or [os.cpu_count() or 1]
    cores = counts[0] * counts[1] if master.startswith("local-cluster") else counts[0]
    return {
        "spark.driver.bindAddress": LOOPBACK,
        "spark.driver.host": LOOPBACK,
        "spark.master.rest.enabled": "false",
        "spark.sql.shuffle.partitions": str(2 * cores),
    }


@contextmanager
def our_settings(session: SparkSession) -> Iterator[None]:
    before = {key: session.conf.get(key) for key in SETTINGS}
    changed = {key: str(value) for key, value in before.items() if value != SETTINGS[key]}
    try:
        for key in changed:
            session.conf.set(key, SETTINGS[key])
        yield
    finally:
        with plain_errors():
            for key, value in changed.items():
                session.conf.set(key, value)


def _start(master: str) -> SparkSession:
    settings = {
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        # With no UI, nobody reads the plans and call sites that Spark would record.
        "spark.sql.ui.explainMode": "simple",
        "spark.sql.ui.retainedExecutions": "10",
        "spark.python.sql.dataFrameDebugging.enabled": "false",
        "spark.driver.defaultJavaOptions": "-XX:+ExitOnOutOfMemoryError",
        "spark.log.level": os.environ.get("ODDSMITH_SPARK_LOG", "OFF"),
        **(local_settings(master) if master.startswith("local") else {}),
    }
    if master.startswith("local") and "SPARK_DRIVER_MEMORY" not in os.environ:
        # Each broadcast table takes a whole page of the default 1 GB, however few its rows.
        settings["spark.buffer.pageSize"] = "2m"
    # Hive's catalog outlives the process, so a later command finds the model.
    builder = SparkSession.builder.master(master).appName("oddsmith").enableHiveSupport()
    session = builder.config(map=dict(settings)).getOrCreate()
    # A query would wait for ever on a thread that has died, so such a death ends the JVM.
    java: Any = session._jvm
    handler = java.org.apache.spark.util.SparkUncaughtExceptionHandler(True)
    java.Thread.setDefaultUncaughtExceptionHandler(handler)
    # py4j would then log a traceback for each call that fails, beside our one message.
    logging.getLogger().addFilter(lambda record: "py4j" not in record.pathname)
    atexit.register(_stop, session)
    return session


def _stop(session: SparkSession) -> None:
    with suppress(OddsmithError), plain_errors():
        session.stop()


@cache
def _remote(url: str) -> SparkSession:
    if not find_spec("grpc"):
        raise OddsmithError("Spark Connect needs an extra: pip install 'pyspark[connect]'")
    return SparkSession.builder.remote(url).getOrCreate()

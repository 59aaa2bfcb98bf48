"""A Spark cluster of two executor processes on this machine, started once for all tests."""

import atexit
import os
import shutil
import tempfile
from functools import cache
from importlib.util import find_spec

from support.postgres_server import free_port, require

MASTER = "local-cluster[2,1,1024]"
# These JVMs see little data, so compiling their code well would cost more than it saves.
QUICK_START = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:ReservedCodeCacheSize=256m"


def need_spark():
    require(find_spec("pyspark"), "pyspark is not installed: uv sync --extra spark")
    require(os.environ.get("JAVA_HOME") or shutil.which("java"), "Java is not installed")


@cache
def cluster():
    need_spark()
    from pyspark.sql import SparkSession

    from oddsmith.engines.spark.session import local_settings

    folder = tempfile.mkdtemp(prefix="oddsmith-spark-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    settings = local_settings(MASTER) | {
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "OFF",
        "spark.sql.warehouse.dir": folder,
        "spark.sql.shuffle.partitions": "2",
        "spark.locality.wait": "0",
        "spark.plugins": "org.apache.spark.sql.connect.SparkConnectPlugin",
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": str(free_port()),
        "spark.driver.extraJavaOptions": QUICK_START,
        "spark.executor.extraJavaOptions": QUICK_START,
    }
    session = SparkSession.builder.master(MASTER).config(map=settings).getOrCreate()
    atexit.register(session.stop)
    return session

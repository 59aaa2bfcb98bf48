"""The cluster and the data that the Spark benchmarks share."""

from pathlib import Path

import pyarrow.parquet as pq
from pyspark.sql import SparkSession

from oddsmith.engines.spark.session import local_settings
from synthetic import BLOCK_ROWS, block

NUMBERS, TEXTS = 24, 6


def write_folder(folder: Path, rows: int, first: int = 0) -> Path:
    """Synthetic loans in several files, as a cluster would hold them."""
    folder.mkdir()
    for start in range(0, rows, BLOCK_ROWS):
        loans = block(1, first + start, min(BLOCK_ROWS, rows - start), NUMBERS, TEXTS)
        pq.write_table(loans, folder / f"part-{start}.parquet")
    return folder


def start_cluster(folder: Path, executors: int, **more: str) -> SparkSession:
    """Executors of one core and 1 GB each, and a driver of 1 GB."""
    master = f"local-cluster[{executors},1,1024]"
    settings = local_settings(master) | {
        "spark.driver.memory": "1g",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "OFF",
        "spark.sql.ui.explainMode": "simple",
        "spark.scheduler.minRegisteredResourcesRatio": "1",
        "spark.sql.warehouse.dir": str(folder / "warehouse"),
    }
    return SparkSession.builder.master(master).config(map=settings | more).getOrCreate()

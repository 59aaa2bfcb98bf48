"""What only Spark does. The other files here hold it to the other engines' results."""

import runpy
import subprocess
import sys
from datetime import date
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from sklearn.metrics import roc_auc_score

import oddsmith
from oddsmith.common.errors import OddsmithError
from oddsmith.dbt.example import run_on_spark
from oddsmith.engines import connect
from oddsmith.io import open_source
from support import synthetic_loans
from support.cuts import bins_both_ways, cut_binning, values_around
from support.spark_cluster import (
    QUICK_START,
    SPARK_DEFAULTS,
    cluster,
    configured,
    need_spark,
    with_executor_processes,
)

BENCHMARKS = Path(__file__).parents[2] / "benchmarks"
SMALL = {"target": "bad", "id": "loan_id", "features": {"usage": "auto", "home": "auto"}}


@pytest.fixture
def db():
    """A new DuckDB to compare with, and not each engine in turn."""
    with duckdb.connect() as connection:
        yield connection


@pytest.fixture
def spark():
    with configured(cluster(), SPARK_DEFAULTS) as session:
        yield session


@pytest.fixture
def executors():
    with with_executor_processes() as session:
        yield session


@pytest.fixture
def setting(spark):
    """Changes a setting of the shared session for one test."""
    keys = []
    yield lambda key, value: (keys.append(key), spark.conf.set(key, value))
    for key in keys:
        spark.conf.unset(key)


def test_the_callers_session_is_left_as_it_was(spark, setting):
    setting("spark.sql.session.timeZone", "Asia/Tokyo")
    setting("spark.sql.ansi.enabled", "false")
    frame = spark.range(3).withColumnRenamed("id", "${x}").cache()
    with connect(spark) as engine:
        source = open_source(engine, frame)
        staged = engine.stage(engine.macros.select_all(source.relation))
        sql = engine.macros.select_all(engine.macros.select_terms(staged, {"${x}": "`${x}`"}))
        assert engine.arrow(sql).to_pydict() == {"${x}": [0, 1, 2]}
    assert frame.storageLevel.useMemory
    assert not [view for view in spark.sql("show views").collect() if view.isTemporary]
    assert spark.conf.get("spark.sql.session.timeZone") == "Asia/Tokyo"
    assert spark.conf.get("spark.sql.ansi.enabled") == "false"
    # Under dbt the session's settings are not ours.
    text = "${spark.master} \\' \\n"
    assert spark.sql(f"select {engine.macros.text(text)}").collect()[0][0] == text


def test_a_reused_relation_is_planned_once_kept_exactly_and_freed(spark):
    # Java's own dates lack this day, which the change of calendars skipped.
    rows = "(select id * 7 as n, date '1582-10-10' as day from range(0, 5, 1, 3))"
    cached = spark.sparkContext._jsc.getPersistentRDDs
    before = set(cached())
    with connect(spark) as engine:
        sql = engine.macros.select_all(engine.macros.reused(rows))
        assert "Range" not in spark.sql(sql)._jdf.queryExecution().analyzed().toString()
        assert engine.query(sql) == [{"n": n * 7, "day": date(1582, 10, 10)} for n in range(5)]
        assert set(cached()) - before
        with pytest.raises(OddsmithError, match='Weight "n" holds -1'):
            weight = {"weight": engine.macros.row_weight("n")}
            engine.macros.reused(engine.macros.select_terms("(select -1 as n)", weight))
    assert not set(cached()) - before


def test_an_id_is_spelled_as_on_duckdb(spark):
    ids = pa.table({"id": [1.0, 12345678.0, 12345678.25, -9.87654321012e14, 0.00025, 0.0]})
    with connect(spark) as engine:
        terms = {"key": engine.macros.id_key("id")}
        relation = engine.macros.select_terms(open_source(engine, ids).relation, terms)
        keys = engine.arrow(engine.macros.select_all(relation))["key"].to_pylist()
    assert keys == [repr(value) for value in ids["id"].to_pylist()]


def test_rows_keep_the_order_of_their_files(spark, setting):
    setting("spark.sql.files.maxPartitionBytes", "12k")
    parts = {"code=007/part-2": 200, "code=007/part-10": 3000, "code=8/a [1]": 900}
    start = 0
    for name, rows in parts.items():
        path = Path(f"book/year=2024/{name}.parquet")
        path.parent.mkdir(parents=True, exist_ok=True)
        pq.write_table(pa.table({"n": np.arange(start, start + rows)}), path, row_group_size=500)
        start += rows
    with connect(spark) as engine:
        source = open_source(engine, "book")
        assert source.columns == {"n": "integer", "year": "integer", "code": "text"}
        engine.export(engine.macros.select_all(source.relation), Path("all.parquet"))
        one = open_source(engine, "book/year=2024/code=007/part-10.parquet")
        engine.export(engine.macros.select_all(one.relation), Path("one.parquet"))
    written = pd.read_parquet("all.parquet")
    assert written.n.tolist() == list(range(4100))
    assert written.code.tolist() == ["007"] * 3200 + ["8"] * 900
    assert pd.read_parquet("one.parquet").n.tolist() == list(range(200, 3200))


def test_many_partitions_are_merged_on_the_executors_in_order(spark, monkeypatch):
    monkeypatch.setattr("oddsmith.engines.spark.cache.FAN", 2)
    with connect(spark) as engine:
        cached = engine.cache("select id as code from range(250, 260, 1, 5)", lambda batch: batch)
        codes = cached.fold(lambda batch: batch["code"].to_pylist(), lambda a, b: a + b)
    assert codes == list(range(250, 260))


def test_the_fit_and_the_sql_find_the_bin_of_a_value_on_or_beside_a_cut(spark):
    cuts = [-0.35, 0.07, 0.29, 0.57, 1.1, 8.2, 130.01]
    x = values_around(cuts)
    with connect(spark) as engine:
        rows = engine.stage_tables({"": pa.table({"x": [*x, None]})})
        found, by_sql = bins_both_ways(engine, engine.macros.table_name(rows), cut_binning(cuts))
    assert found == by_sql == [*np.where(np.isnan(x), 8, np.searchsorted(cuts, x)), 8]


def test_no_window_holds_all_the_rows(spark, setting):
    """A window is one task for each partition, so it must be by cell or over cells."""
    setting("spark.sql.maxPlanStringLength", "10000000")
    with connect(spark) as engine:
        macros, rows = engine.macros, "(select rand(1) as p, id % 2 as bad, id from range(9))"
        for sql in (
            macros.performance(rows, "bad", "p"),
            macros.auc_interval(rows, "bad", "p"),
            macros.cutoff_sweep(rows, "bad", "p"),
            macros.rank_cuts(rows, "p", 10, 1),
            macros.stratified_split(rows, "bad", id="id"),
            macros.with_folds(rows, "bad", macros.draw("cast(id as string)", 1), 3, "fold"),
        ):
            plan = engine.query(macros.spark_plan(sql))[0]["plan"]
            windows = [line for line in plan.splitlines() if "windowspecdefinition" in line]
            assert windows
            assert all("cell#" in line for line in windows)


def test_a_version_is_current_only_when_all_of_it_is_written(spark, monkeypatch):
    from oddsmith.engines.spark.engine import SparkEngine

    loans, options = synthetic_loans(500), {"name": "interrupted", "db": spark}
    oddsmith.fit(loans, SMALL, **options)
    before = oddsmith.score(loans, **options)

    def dies_at_the_last_step(engine, sql, query=SparkEngine.query):
        if sql.startswith("create or replace view `interrupted_fit`"):
            raise KeyboardInterrupt
        return query(engine, sql)

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(SparkEngine, "query", dies_at_the_last_step)
        oddsmith.recalibrate(bad_rate=0.02, **options)
    pd.testing.assert_frame_equal(oddsmith.score(loans, **options), before)
    oddsmith.restore(2, **options)
    assert set(oddsmith.score(loans, **options).model_version) == {2}


def test_a_network_scores_as_on_duckdb_and_knn_is_refused(spark, db):
    loans = synthetic_loans(400)
    oddsmith.fit(loans, SMALL, method="network", db=db)
    oddsmith.export("network.json", db=db)
    oddsmith.import_model("network.json", name="network", trust=True, db=spark)
    scores = oddsmith.score(loans, name="network", db=spark)
    np.testing.assert_allclose(scores.probability, oddsmith.score(loans, db=db).probability, 1e-10)
    with connect(spark) as engine, pytest.raises(OddsmithError, match="knn is not available"):
        engine.macros.neighbour_vote("points", ["x"], 5, 1)


def test_the_example_runs_from_staging_to_metrics(spark):
    assert run_on_spark(spark, 5000) == "oddsmith_demo.loan_card"
    scores = spark.table("oddsmith_demo.loan_scores").where("split = 'test'").toArrow()
    (row,) = spark.table("oddsmith_demo.loan_performance").where("split = 'test'").collect()
    assert row.auc == pytest.approx(roc_auc_score(scores["bad"], scores["probability"]), abs=1e-12)
    assert row.auc == pytest.approx(oddsmith.load("loan_card", db=spark).fit["test_auc"], abs=1e-12)
    assert row.auc > 0.7


@pytest.mark.skipif(sys.platform != "linux", reason="finds the executor in /proc")
def test_the_card_is_the_same_after_an_executor_is_killed(executors, db):
    executors.conf.set("spark.sql.files.maxPartitionBytes", "600k")
    # More distinct rows than the sample holds, so that the solver's passes run on the executors.
    loans = synthetic_loans(70_000)
    pq.write_table(pa.Table.from_pandas(loans), "loans.parquet", row_group_size=10_000)
    spec = SMALL | {"features": {"usage": "linear", "income": "auto", "home": "auto"}}
    losing = runpy.run_path(str(BENCHMARKS / "spark_executors.py"))["losing_an_executor"]
    with losing(executors, in_pass=3) as victim:
        card = oddsmith.fit("loans.parquet", spec, name="survivor", db=executors).card
    assert not Path(f"/proc/{victim}").exists()
    expected = oddsmith.fit("loans.parquet", spec, db=db).card
    pd.testing.assert_frame_equal(card, expected, rtol=1e-8, atol=1e-8)


def check_fit_then_score_by_command(address):
    loans = synthetic_loans(500)[["loan_id", "usage", "bad"]]
    loans.to_parquet("loans.parquet")
    for words in ("fit loans.parquet --target bad", "score loans.parquet --out scores.csv"):
        options = ["--db", address, "--name", "by_command"]
        command = [sys.executable, "-m", "oddsmith", *words.split(), *options]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
    oddsmith.fit("loans.parquet", target="bad")
    expected = oddsmith.score("loans.parquet")
    pd.testing.assert_frame_equal(pd.read_csv("scores.csv"), expected, check_dtype=False, rtol=1e-8)


def test_a_model_outlives_the_command_that_fitted_it(monkeypatch):
    need_spark()
    monkeypatch.setenv("SPARK_SUBMIT_OPTS", QUICK_START)
    check_fit_then_score_by_command("spark:local[1]")


def test_a_jvm_that_runs_out_of_memory_ends_the_command_with_a_message(monkeypatch):
    need_spark()
    monkeypatch.setenv("SPARK_SUBMIT_OPTS", QUICK_START)
    monkeypatch.setenv("SPARK_DRIVER_MEMORY", "512m")
    rows = "select id % 2 as bad, length(repeat(string(id), 1000000000)) as p from range(4)"
    options = ["--prediction", "p", "--target", "bad", "--db", "spark:local[1]"]
    command = [sys.executable, "-m", "oddsmith", "evaluate", rows, *options]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert done.returncode == 1
    assert "ran out of memory" in done.stderr and "Traceback" not in done.stderr


def test_commands_work_through_spark_connect(spark):
    port = spark.conf.get("spark.connect.grpc.binding.port")
    check_fit_then_score_by_command(f"spark:sc://127.0.0.1:{port}")


@pytest.mark.parametrize(
    ("address", "message"),
    [("spark:", "Say where Spark is"), ("spark:local[7]", "already has a Spark session")],
)
def test_a_wrong_address_is_explained(spark, address, message):
    with pytest.raises(OddsmithError, match=message):
        connect(address)

"""One approved card on every warehouse, with a value on each boundary.

dbt builds it on four engines. The SQL for the others runs on the nearest thing that can run here.
"""

import math
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import duckdb
import jinja2
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import sqlglot
import yaml
from sklearn import metrics

import oddsmith
from oddsmith.common.errors import OddsmithError
from oddsmith.engines import connect
from support import DbtProject
from support.approved import called, without_queries
from support.engines import assert_same
from support.hand_card import CODES, EVERY_KIND, ODD_LEVELS, applicants, import_card, points_by_hand
from support.spark_cluster import COMPILED, cluster, configured
from support.trino_server import running_trino

pytestmark = pytest.mark.filterwarnings("ignore::oddsmith.OddsmithWarning")

ROWS = applicants(90)
SCORES = np.array([sum(points_by_hand(EVERY_KIND, row).values()) for row in ROWS.to_pylist()])
BAD = (np.random.default_rng(1).normal(SCORES, 30) < 520).astype(int)
ROWS = ROWS.append_column("bad", [BAD]).append_column("batch", [np.arange(90) % 2])
FITTED = {"target": "bad", "features": {"age": "auto", "home": "auto", "opened": "auto"}}

MEASURED = "ref('scores'), 'bad', 'score', higher_is='good'"
MODELS = {
    "scores": "scores(ref('loans'), approved_card(), keep=['id', 'bad', 'batch'], reasons=4)",
    "decisions": "decisions(ref('loans'), approved_card(), 530, 500, keep=['id'], reasons=2)",
    "confusion": f"confusion_matrix({MEASURED}, cutoff=520)",
    "performance": f"performance({MEASURED}, cutoff=520, group_by='batch')",
    "gaps": "performance(ref('loans'), 'bad', 'age', cutoff=25, group_by='home')",
    "auc": f"auc_interval({MEASURED})",
    "psi": "psi(ref('loans'), 'amount', '(select * from ' ~ ref('loans') ~ ' where batch = 0)', 3)",
    "score_drift": "monitor_scores(ref('loans'), fitted_card(), 'batch', 'bad')",
    "feature_drift": "monitor_features(ref('loans'), approved_card(), 'batch')",
}
# These are not built by dbt, which would add nothing but time.
SCORED = "ref('scores'), 'bad', 'probability'"
RESPELLED = "(select age, home || '?' as home, opened from loans)"
OTHERS = {
    "broken": f"broken_inputs({RESPELLED!r}, fitted_card())",
    "bins": "monitor_bins(ref('loans'), fitted_card())",
    "unseen": "unseen_counts(ref('loans'), approved_card())",
    "samples": "performance_by_sample(fitted_card())",
    "gains": f"gains({MEASURED}, bands=4)",
    "roc": f"roc_curve({MEASURED}, points=5)",
    "calibration": f"hosmer_lemeshow({SCORED}, bands=4)",
    "strategy": "cutoff_strategy(ref('scores'), 'bad')",
    "fairness": "fairness(ref('scores'), 'batch', 520, 'bad')",
}
KEYS = ("id", "batch", "home", "feature", "position", "input", "band", "cutoff")
TYPES = {"double": "number", "float": "float", "string": "text"}
NATIVE = {"bool": "boolean", "int64": "bigint", "date32[day]": "date"}


@cache
def exported():
    with duckdb.connect() as db:
        hand = import_card(EVERY_KIND, db, reasons=CODES)
        fitted = oddsmith.fit(pa.concat_tables([ROWS] * 10), FITTED, name="fitted", db=db)
        models = {"approved_card": hand, "fitted_card": fitted}
        return {name: model.export(f"{name}.sql", format="dbt") for name, model in models.items()}


@cache
def loans_sql(dialect):
    macros = without_queries(dialect)
    kinds = {field.name: str(field.type) for field in ROWS.schema}
    types = {name: NATIVE.get(k) or macros.type_name(TYPES[k]) for name, k in kinds.items()}
    return macros.select_rows(types, [list(row.values()) for row in ROWS.to_pylist()])


def compiled(dialect, call, ref=str):
    cards = {name: lambda text=text: called(text) for name, text in exported().items()}
    expression = jinja2.Environment().compile_expression(f"oddsmith.{call}")
    return expression(oddsmith=without_queries(dialect), ref=ref, **cards)


@cache
def rendered(dialect):
    """Each model as one query, with those that it reads written in."""
    queries = {"loans": "loans"}
    for name, call in (MODELS | OTHERS).items():
        queries[name] = f"({compiled(dialect, call, queries.get)}\n)"
    loans = f"with loans as (select * from {loans_sql(dialect)} as listed)"
    del queries["loans"]
    return {name: f"{loans} select * from {query} as built" for name, query in queries.items()}


def run_in_this_process(project):
    from dbt.adapters.factory import reset_adapters
    from dbt.cli.main import dbtRunner

    folders = ["--project-dir", str(project.folder), "--profiles-dir", str(project.folder)]
    done = dbtRunner().invoke(["run", "--log-level", "none", *folders])
    reset_adapters()
    assert done.success, done.exception or [row.message[:600] for row in done.result]


def built_by_dbt(dialect, output, query, run=DbtProject.run):
    project = DbtProject(Path("project").absolute())
    project.write("profiles.yml", yaml.safe_dump({"book": {"outputs": {"default": output}}}))
    for name, text in exported().items():
        project.write(f"macros/{name}.sql", text)
    table = "{{ config(materialized='table') }}"
    loans = f"select * from {loans_sql(dialect)} as listed"
    project.models(loans=f"{table} {{% raw %}} {loans} {{% endraw %}}")
    project.models(**{name: f"{table} {{{{ oddsmith.{call} }}}}" for name, call in MODELS.items()})
    run(project)
    return {name: query(f"select * from approved.{name}") for name in MODELS}


@contextmanager
def querying(db):
    with connect(db) as engine:
        yield lambda sql: engine.arrow(sql).to_pandas()


@pytest.fixture(scope="module")
def trino():
    """The keys of the server's profile, and a function that queries it."""
    with running_trino() as keys:
        from trino.dbapi import connect as connect_to_trino

        def query(sql):
            with connect_to_trino(
                keys["host"], keys["port"], keys["user"], catalog="memory", schema="approved"
            ) as own:
                cursor = own.cursor().execute(sql)
                return pd.DataFrame(cursor.fetchall(), columns=[c.name for c in cursor.description])

        yield keys, query


def on_duckdb(request):
    output = {"type": "duckdb", "path": str(Path("book.duckdb").absolute()), "keep_open": False}
    query = lambda sql: duckdb.connect(output["path"]).sql(sql).df()  # noqa: E731
    return built_by_dbt("duckdb", output | {"schema": "approved"}, query)


def on_postgres(request):
    url = request.getfixturevalue("postgres_url")
    server = {"host": "127.0.0.1", "port": urlsplit(url).port, "user": "oddsmith", "password": ""}
    output = {"type": "postgres", "dbname": "postgres", "schema": "approved"}
    with querying(url) as query:
        return built_by_dbt("postgres", output | server, query)


def on_spark(request):
    output = {"type": "spark", "method": "session", "host": "127.0.0.1", "schema": "approved"}
    with configured(cluster(), COMPILED) as session:
        query = lambda sql: session.sql(sql).toArrow().to_pandas()  # noqa: E731
        return built_by_dbt("spark", output, query, run_in_this_process)  # which has the session


def on_trino(request):
    keys, query = request.getfixturevalue("trino")
    built = built_by_dbt("trino", {"type": "trino", "schema": "approved"} | keys, query)
    return built | {name: query(compiled("trino", call)) for name, call in OTHERS.items()}


def bigquery_on_zetasql(request):
    from support.bigquery import on_bigquery

    columns = {name: frame.columns for name, frame in expected().items()}
    queries = rendered("bigquery").items()
    return {name: pd.DataFrame(on_bigquery(sql), columns=columns[name]) for name, sql in queries}


def databricks_on_spark(request):
    queries, session = rendered("databricks"), cluster()
    assert queries == rendered("spark")
    return {"scores": session.sql(queries["scores"]).toArrow().to_pandas()}


def redshift_on_postgres(request):
    url = request.getfixturevalue("postgres_url")
    with connect(url) as engine:
        # On a table, Redshift refuses the first two, and drops the fraction of the others.
        engine.query("create schema if not exists redshift")
        for call in ("substr(text, int)", "ln(numeric)", "avg(int)", "avg(bigint)", "avg(numeric)"):
            engine.query(
                f"create or replace function redshift.{call} returns void "
                "language plpgsql as 'begin raise division_by_zero; end'"
            )
    with querying(url) as query:
        # As on Redshift, a backslash then starts an escape in any text.
        query("select set_config('standard_conforming_strings', 'off', false)")
        query("select set_config('search_path', 'redshift, pg_catalog, public', false)")
        return {name: query(sql) for name, sql in rendered("redshift").items()}


@cache
def expected():
    with duckdb.connect() as db:
        return {name: db.sql(sql).df() for name, sql in rendered("duckdb").items()}


def in_order(frame):
    frame = frame.astype({name: float for name in frame if frame[name].isna().all()})
    return frame.sort_values([key for key in KEYS if key in frame])


def test_duckdb_gives_what_arithmetic_and_scikit_learn_do():
    found = {name: in_order(frame) for name, frame in expected().items()}
    assert found["scores"].score.tolist() == SCORES.tolist()
    assert found["scores"].reason_4.notna().any() and found["decisions"].decision.nunique() == 3
    counts = metrics.confusion_matrix(BAD, SCORES < 520).ravel().tolist()
    assert found["confusion"].loc[0, ["tn", "fp", "fn", "tp"]].tolist() == counts
    assert found["auc"].auc[0] == pytest.approx(metrics.roc_auc_score(BAD, -SCORES), abs=1e-12)
    by_batch = [metrics.roc_auc_score(BAD[batch::2], -SCORES[batch::2]) for batch in (0, 1)]
    assert found["performance"].auc.tolist() == pytest.approx(by_batch, abs=1e-12)
    assert found["gaps"].unscored.sum() == ROWS["age"].to_pandas().isna().sum() > 0
    assert 0 < found["psi"].psi[0] < math.inf


@pytest.mark.parametrize(
    "warehouse",
    [
        *(on_duckdb, on_postgres, on_spark, on_trino),
        *(bigquery_on_zetasql, databricks_on_spark, redshift_on_postgres),
    ],
    ids=lambda function: function.__name__,
)
def test_the_same_card_gives_the_same_tables(request, warehouse):
    for name, frame in warehouse(request).items():
        assert_same(in_order(frame), in_order(expected()[name]), tolerance=1e-10)


@pytest.mark.parametrize(
    ("value", "message"),
    [("'12d' as age", '"age" holds a value that is not a number'), ("1.5 as home", "not text")],
)
def test_trino_stops_at_an_input_of_the_wrong_kind(trino, value, message):
    macros, card = without_queries("trino"), called(exported()["approved_card"])
    others = [name for name in ROWS.column_names if name != value.split()[-1]]
    nulls = [f"cast(null as varchar) as {name}" for name in macros.identifiers(others)]
    rows = f"(select {value}, {', '.join(nulls)})"
    with pytest.raises(Exception, match=message):
        trino[1](macros.scores(rows, card))


@pytest.mark.parametrize("dialect", ["snowflake", "redshift", "databricks"])
def test_sql_that_cannot_run_here_is_in_its_own_grammar(dialect):
    loans, queries = loans_sql(dialect), rendered(dialect)
    # The listed rows are most of each query, so they are parsed with one of them.
    bare = {name: sql.replace(loans, "(select 1)") for name, sql in queries.items()}
    for sql in [queries["scores"], *bare.values()]:
        tree = sqlglot.parse_one(sql, dialect)
        assert not list(tree.find_all(sqlglot.exp.Command))
        if dialect == "redshift":  # it has no VALUES list, no array and no RANGE frame
            assert not list(tree.find_all(sqlglot.exp.Values, sqlglot.exp.Array))
            assert all(
                spec.args["kind"] == "rows" for spec in tree.find_all(sqlglot.exp.WindowSpec)
            )
    texts = {node.name for node in sqlglot.parse_one(bare["scores"], dialect).walk()}
    assert set(ODD_LEVELS) <= texts


def test_what_a_warehouse_cannot_run_is_refused_as_it_compiles():
    card, macros = called(exported()["approved_card"]), without_queries("clickhouse")
    macros._context["dbt_version"] = "1.11.0"
    for call in (lambda: macros.score(card), lambda: macros.performance("loans", "bad", "p")):
        with pytest.raises(OddsmithError, match="not available on Clickhouse, only on DuckDB, "):
            call()
    trino = without_queries("trino")
    with pytest.raises(OddsmithError, match="Pass an approved card"):
        trino.score({"database": None, "schema": "book", "identifier": "card"})
    with pytest.raises(OddsmithError, match="not available on Trino"):
        trino.column_summary("loans")


@pytest.mark.parametrize("dialect", ["trino", "redshift"])
def test_special_numbers_are_spelled_out_where_short_names_are_refused(dialect):
    spelled = [without_queries(dialect).number(value) for value in (-math.inf, math.nan)]
    assert [text.split("'")[1] for text in spelled] == ["-Infinity", "NaN"]

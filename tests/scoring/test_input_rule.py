"""One table of values and types, through every route by which a row can be scored."""

import datetime
import math
from dataclasses import dataclass
from decimal import Decimal

import duckdb
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from click.testing import CliRunner

import oddsmith
from oddsmith import OddsmithError
from oddsmith.cli import main
from oddsmith.engines import TableName, connect
from oddsmith.sql.rendering import Macros
from support import synthetic_loans
from support.exported import RUNNABLE, ZONE, on_duckdb, runner
from support.hand_card import BASE, MISSING, UNSEEN, bins, column, import_card, span

pytestmark = pytest.mark.filterwarnings("ignore::oddsmith.OddsmithWarning")

LOW, HIGH, NEW, BLANK, REFUSED = 1, 2, 3, 0, "refused"
CARD_TABLE = TableName("scorecard")
JANUARY_31 = (datetime.date(2024, 1, 31) - datetime.date(1970, 1, 1)).days


def cut_at(name, kind, cut):
    parts = (span(None, cut), LOW, 40), (span(cut, None), HIGH, 40), (MISSING, BLANK, 20)
    return bins(name, column(name, kind), *parts)


def listing(name, kind, low, high):
    parts = ({"levels": [low]}, LOW, 40), ({"levels": [high]}, HIGH, 40), (MISSING, BLANK, 20)
    return bins(name, column(name, kind), *parts, (UNSEEN, NEW, 0))


CARD = [
    BASE,
    *cut_at("ratio", "number", 0.3),
    *cut_at("single", "float", 0.7),
    *cut_at("opened", "date", JANUARY_31),
    *listing("home", "text", "own", "rent"),
    *listing("grade", "text", "1", "2"),
    *listing("branch", "text", "007", "12"),
    *listing("insured", "boolean", "false", "true"),
    *bins(
        "flag",
        column("flag") | {"finite": True},
        (span(None, None), LOW, 80, 1.0),
        (MISSING, BLANK, 20),
        times=[column("flag") | {"finite": True, "fill": 0}],
    ),
]
TYPES = dict.fromkeys(("home", "grade", "branch"), "string") | {"ratio": "double", "flag": "double"}
TYPES |= {"single": "float", "opened": "date32", "insured": "bool"}


@dataclass
class Case:
    column: str
    value: object
    points: object  # every other input is missing, which gives none
    type: object = None
    stricter: tuple = ()  # routes that refuse it instead

    @property
    def rows(self):
        blank = {name: pa.array([None], kind) for name, kind in TYPES.items()}
        return pa.table(blank | {self.column: pa.array([self.value], self.type)})


# Only files and data frames have text such as 1,200 read for them.
IN_SQL = ("dbt", "macro", *RUNNABLE)
EVENING = datetime.datetime(2024, 1, 31, 23, 0)
NEW_YORK = datetime.timezone(datetime.timedelta(hours=-5))
CASES = [
    Case("ratio", 0.3, LOW),
    Case("ratio", math.nextafter(0.3, 1), HIGH),
    Case("ratio", 0.3, LOW, "float"),
    Case("ratio", Decimal("0.30"), LOW),
    Case("ratio", 1, HIGH),
    Case("ratio", True, HIGH, stricter=("postgres", "bigquery")),
    Case("ratio", math.nan, BLANK),
    Case("ratio", math.inf, HIGH),
    Case("ratio", " 0.3", LOW),
    Case("ratio", "", BLANK),
    Case("ratio", "1,200.5", HIGH, stricter=IN_SQL),
    Case("ratio", "low", REFUSED),
    Case("ratio", "3 years", REFUSED),
    Case("ratio", EVENING.date(), REFUSED),
    Case("single", 0.7, LOW, "float"),
    Case("single", 0.70000001, LOW),
    Case("single", 0.7000001, HIGH),
    Case("flag", True, HIGH),
    Case("flag", False, LOW),
    Case("opened", EVENING.date(), LOW),
    Case("opened", EVENING, LOW),
    Case("opened", EVENING.replace(tzinfo=NEW_YORK), HIGH),
    Case("opened", EVENING.replace(tzinfo=datetime.UTC), LOW),
    Case("opened", "2024-01-31", LOW),
    Case("opened", "2024-01-31 23:00:00", LOW),
    Case("opened", "2024-01-31T23:00:00-05:00", HIGH),
    Case("opened", "2024-02-01T01:00:00+02:00", LOW),
    Case("opened", "2024-02-01T01:00:00Z", HIGH),
    Case("opened", "01/02/2024", REFUSED),
    Case("opened", 20240131, REFUSED),
    Case("home", "rent", HIGH),
    Case("home", "boat", NEW),
    Case("home", "", BLANK),
    Case("home", 1, REFUSED),
    Case("home", 1.5, REFUSED),
    Case("home", True, REFUSED),
    Case("grade", 2, HIGH),
    Case("grade", 2.0, REFUSED),
    Case("branch", "007", LOW),
    Case("branch", 7, REFUSED),
    Case("insured", True, HIGH),
    Case("insured", 0, LOW),
    Case("insured", 1.0, HIGH),
    Case("insured", "Yes", HIGH),
    Case("insured", 2, REFUSED),
    Case("insured", "maybe", REFUSED),
]


@pytest.fixture
def book(dbt):
    import_card(CARD, dbt.db)
    return dbt.db


def check(route, score, errors=OddsmithError):
    """`score` takes a table of one row."""
    wrong = []
    for case in CASES:
        try:
            found, why = score(case.rows) - BASE["points"], ""
        except errors as error:
            found, why = REFUSED, str(error)[:200]
        if found != (REFUSED if route in case.stricter else case.points):
            wrong.append(f"{case.column} = {case.value!r} ({case.type}): {found} {why}")
    assert not wrong, "\n".join(wrong)


def test_in_python(book):
    with duckdb.connect(book) as db:
        db.execute(f"set timezone = '{ZONE}'")
        check("python", lambda rows: oddsmith.score(rows, db=db).score[0])


def test_on_the_command_line(book):
    def score(rows):
        pq.write_table(rows, "rows.parquet")
        arguments = ["score", "rows.parquet", "--out", "scores.csv", "--db", str(book)]
        if (result := CliRunner().invoke(main, arguments, catch_exceptions=False)).exit_code:
            raise OddsmithError(result.output)
        return pd.read_csv("scores.csv").score[0]

    check("command", score)


def test_by_a_scorer(book):
    scorer = oddsmith.scorer(db=book)

    def score(rows):
        frame = rows.to_pandas()
        scores = scorer(frame)
        assert scores == scorer({name: frame[name].array[0] for name in frame})
        return scores["score"]

    check("scorer", score)


def test_by_a_persistent_macro(book):
    oddsmith.bi(db=book)
    with duckdb.connect(book) as db:
        db.execute(f"set timezone = '{ZONE}'")

        def score(rows):
            db.register("applicants", rows)
            return db.sql("select score from scorecard_score('applicants')").fetchall()[0][0]

        check("macro", score, duckdb.Error)


def test_under_dbt(book, dbt):
    """dbt compiles the SQL without a look at the table, so one compilation serves every case."""
    dbt.write("models/sources.yml", "sources: [{name: main, tables: [{name: scorecard}]}]")
    card, config = "source('main', 'scorecard')", "{{ config(materialized='table') }}"
    dbt.models(
        table=f"{config} select score from ({{{{ oddsmith.scores('applicants', {card}) }}}})",
        expression=f"{config} select {{{{ oddsmith.score({card}) }}}} from applicants",
    )
    dbt.run("compile")
    for name in ("table", "expression"):
        sql = (dbt.folder / f"target/compiled/book/models/{name}.sql").read_text()
        check("dbt", lambda rows, sql=sql: on_duckdb(sql, rows)[0][0], duckdb.Error)


@pytest.mark.parametrize("dialect", RUNNABLE)
def test_in_exported_sql(book, dialect, request):
    sql, run = oddsmith.export(dialect=dialect, db=book), runner(dialect, request)
    check(dialect, lambda rows: run(sql, rows)[0][1], Exception)


def test_as_an_expression_under_dbt_on_spark(request):
    """Spark's optimizer drops an error from some positions, and its ln(0) is NULL."""
    run = runner("spark", request)
    with duckdb.connect() as db, connect(db) as engine:
        macros = Macros("spark", engine.query, check_types=True)
        import_card([BASE, *listing("branch", "text", "007", "12")], db)
        sql = f"select {macros.score(engine.macros.read_model(CARD_TABLE))} from applicants"
        assert run(sql, pa.table({"branch": ["007"]})) == [(BASE["points"] + LOW,)]
        with pytest.raises(Exception, match="does not survive"):
            run(sql, pa.table({"branch": [7]}))

        oddsmith.fit(synthetic_loans(600), target="bad", features={"x": {"sql": "ln(age)"}}, db=db)
        sql = f"select {macros.score(engine.macros.read_model(CARD_TABLE))} from applicants"
        with pytest.raises(Exception, match="too far out"):
            run(sql, pa.table({"age": [0]}))

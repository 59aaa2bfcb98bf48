"""A level is found however it is spelled, and NA is missing, on every route."""

import unicodedata

import duckdb
import pandas as pd
import pyarrow as pa
import pytest

import oddsmith
from support import counted
from support.exported import RUNNABLE, evaluate_pmml, runner

pytestmark = pytest.mark.filterwarnings("ignore::oddsmith.OddsmithWarning")

APART = unicodedata.normalize("NFD", "café")
GROUPS = [
    ("rent", 150, 150),
    ("Rent", 50, 50),
    ("own", 360, 40),
    ("café", 150, 50),
    (APART, 75, 25),
]
GROUPS += [("Москва", 100, 300), (None, 20, 180)]
SPELLINGS = {
    "rent": ["Rent", "RENT", " rent\t"],
    "own": ["Own\xa0"],
    "café": [APART, "CAFÉ", APART.upper()],
    "Москва": ["МОСКВА", "москва"],  # noqa: RUF001
    None: ["NA", "n/a", "", "  "],
    "boat": ["cafe", "rents"],
}
GIVEN = pa.table({"x": [one for others in SPELLINGS.values() for one in others]})
PLAIN = pa.table({"x": [level for level, others in SPELLINGS.items() for _ in others]})


@pytest.fixture(scope="module")
def fitted():
    with duckdb.connect() as db:
        model = oddsmith.fit(counted(*GROUPS), target="bad", features={"x": "dummies"}, db=db)
        yield model, model.score(PLAIN).score.tolist()


def test_spellings_are_counted_as_one_level(fitted):
    card = fitted[0].card.set_index("bin")
    assert card.rows[["rent", "café", "(missing)"]].tolist() == [400, 300, 200]
    assert len(set(fitted[1])) == len(SPELLINGS)


def test_in_a_frame_a_file_and_a_scorer(fitted):
    model, expected = fitted
    GIVEN.to_pandas().assign(other=1).to_csv("rows.csv", index=False)
    assert model.score(GIVEN).score.tolist() == expected
    assert model.score("rows.csv").score.tolist() == expected
    scorer = oddsmith.scorer(name=model)
    assert [scorer(row)["score"] for row in GIVEN.to_pylist()] == expected


@pytest.mark.parametrize("dialect", RUNNABLE)
def test_in_exported_sql(fitted, dialect, request):
    model, expected = fitted
    rows = GIVEN.append_column("place", [range(len(GIVEN))])
    scored = runner(dialect, request)(model.export(dialect=dialect, keep=["place"]), rows)
    assert [row[2] for row in sorted(scored)] == expected


def test_under_dbt(dbt):
    oddsmith.fit(counted(*GROUPS), target="bad", features={"x": "dummies"}, db=dbt.db)
    dbt.load(given=GIVEN)
    dbt.write("models/sources.yml", "sources: [{name: main, tables: [{name: scorecard}]}]")
    dbt.models(scored="{{ oddsmith.scores('given', source('main', 'scorecard')) }}")
    dbt.run()
    assert (
        dbt.query("from scored").score.tolist() == oddsmith.score(PLAIN, db=dbt.db).score.tolist()
    )


def test_in_pmml(fitted, java):
    model, expected = fitted
    assert [row[0] for row in evaluate_pmml(model.export(format="pmml"), GIVEN)] == expected


def test_in_a_tree(db):
    model = oddsmith.fit(counted(*GROUPS), target="bad", method="tree", tree={"prune": 0}, db=db)
    found = model.score(GIVEN).probability.tolist()
    assert found == model.score(PLAIN).probability.tolist()
    assert (found[0], found[4]) == pytest.approx((0.5, 0.25), abs=0.01)


def test_a_spec_that_lists_two_spellings_keeps_them_apart(db):
    rows = counted(("a", 300, 100), ("A", 100, 300))
    model = oddsmith.fit(rows, target="bad", features={"x": {"bins": ["a", "A"]}}, db=db)
    lower, upper = model.score(pd.DataFrame({"x": ["a", "A"]})).probability
    assert (lower, upper) == pytest.approx((0.25, 0.75), abs=0.02)

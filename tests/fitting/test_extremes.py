"""Values and settings at the edge of what a card can take."""

import math
import sqlite3
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import oddsmith
from oddsmith import OddsmithError
from oddsmith.engines import TableName
from support import bins_of, counted, synthetic_loans
from support.hand_card import SMALL, import_card

pytestmark = pytest.mark.filterwarnings("ignore::oddsmith.OddsmithWarning")

LINE = counted((0, 4, 1), (1, 2, 3), (None, 1, 1))
TOO_FAR = 'The linear term "x" is .* too far out'


@pytest.mark.parametrize("value", [math.inf, -math.inf, 1e30, -1e30, 1e14])
def test_a_linear_term_too_far_out_stops_python_and_exported_sql(db, value):
    oddsmith.fit(LINE, target="bad", features={"x": "linear"}, db=db)
    applicants = pd.DataFrame({"x": [1, value]})
    with pytest.raises(OddsmithError, match=TOO_FAR):
        oddsmith.score(applicants, reasons=1, db=db)
    with pytest.raises(OddsmithError, match=TOO_FAR):
        oddsmith.scorer(db=db)({"x": value})
    db.register("applicants", applicants)
    with pytest.raises(duckdb.Error, match=TOO_FAR):
        db.sql(oddsmith.export(db=db)).fetchall()
    sqlite = sqlite3.connect(":memory:")
    applicants.to_sql("applicants", sqlite)
    with pytest.raises(sqlite3.OperationalError, match="too far out"):
        sqlite.execute(oddsmith.export(dialect="sqlite", db=db)).fetchall()
    sqlite.close()


def test_a_linear_term_extrapolates_and_nan_is_missing(db):
    oddsmith.fit(LINE, target="bad", features={"x": "linear"}, db=db)
    scores = oddsmith.score("select unnest(['3', 'nan', null]::double[]) as x", db=db)
    assert scores.probability.tolist() == pytest.approx([54 / 55, 0.5, 0.5])  # odds of 6^3 / 4


def test_infinities_that_were_fitted_as_missing_are_scored_so(db):
    loans = counted((1, 4, 1), (math.e, 2, 3), (0, 1, 3))
    model = oddsmith.fit(loans, target="bad", features={"t": {"sql": "ln(x)"}}, db=db)
    assert model.coefficients.estimate[1] == pytest.approx(math.log(6))
    assert any("infinite in some rows" in note for note in model.notes)
    assert oddsmith.score(pd.DataFrame({"x": [0]}), db=db).probability[0] == pytest.approx(0.75)


def test_a_challenger_scores_an_infinite_linear_input_as_its_end(db):
    loans = counted((0, 40, 10), (1, 10, 40), (None, 45, 5))
    oddsmith.fit(loans, target="bad", method="tree", features={"x": "linear"}, db=db)
    assert oddsmith.score(pd.DataFrame({"x": [math.inf]}), db=db).probability[0] == pytest.approx(
        0.8
    )


@pytest.mark.parametrize("split", [None, {"test": 0.3}, {"time": "loan_id"}])
def test_a_row_with_no_outcome_needs_no_weight(db, split):
    loans = synthetic_loans(600).assign(n=lambda frame: 1.0 + frame.loan_id % 3)
    spec = {"target": "bad", "weight": "n", "split": split, "id": "loan_id", "method": "woe"}
    expected = oddsmith.fit(loans[50:], spec, db=db)
    loans.loc[:49, ["bad", "n"]] = None
    loans.loc[0, "n"] = -1
    model = oddsmith.fit(loans, spec, db=db)
    pd.testing.assert_frame_equal(model.card, expected.card)
    assert model.fit["unknown_outcomes"] == 50
    loans.loc[50, "n"] = None
    with pytest.raises(OddsmithError, match='Weight "n" holds a missing value'):
        oddsmith.fit(loans, spec, db=db)


@pytest.mark.parametrize("interactions", [[["age", "usage"]], "auto"])
def test_a_reason_code_must_name_a_column_or_a_feature(db, engine, interactions):
    loans = synthetic_loans(600)
    spec = {"target": "bad", "exclude": ["noise"], "interactions": interactions}
    for wrong, advice in (("incme", 'Did you mean "income"'), ("age:usge", "age")):
        with pytest.raises(OddsmithError, match=f'reasons.codes names "{wrong}".*{advice}'):
            oddsmith.fit(loans, spec, reasons={"codes": {wrong: "A"}}, db=db)
    codes = {"INCOME": "A", "noise": "B", "usage:age": "C"}
    oddsmith.fit(loans, spec, reasons={"codes": codes}, db=db)

    model = engine.macros.read_model(TableName("scorecard"))
    groups = engine.macros.reason_groups(model, codes=codes)["groups"]
    found = {group["name"]: group["code"] for group in groups}
    assert (found["income"], found.get("age:usage", "C")) == ("A", "C")
    for wrong, message in (({"incme": "A"}, '"incme"'), ({"age": {"txt": "Age"}}, '"txt"')):
        with pytest.raises(OddsmithError, match=message):
            engine.macros.reason_groups(model, codes=wrong)


@given(
    st.lists(st.floats(-1e6, 1e6, width=32), min_size=1, max_size=3, unique=True),
    st.sampled_from([np.float32, np.float64]),
)
def test_cuts_closed_on_the_left_bin_as_numpy_digitize_does(cuts, kind):
    exact = np.array(sorted({0.0, *cuts}), kind)
    x = np.concatenate([np.nextafter(exact, kind(side)) for side in (-np.inf, np.inf)] + [exact])
    loans = pd.DataFrame({"x": np.tile(x, 2), "bad": np.repeat([0, 1], len(x))})
    features = {"x": {"cuts": exact.tolist(), "closed": "left"}}
    with duckdb.connect() as db:
        model = oddsmith.fit(loans, target="bad", features=features, db=db)
    expected = np.bincount(np.digitize(loans.x, exact)).tolist()
    assert bins_of(model, "x")["rows"].tolist() == [*expected, 0]


def test_a_date_on_a_left_closed_cut_goes_to_the_later_bin(db):
    counted(("2024-06-30 23:59:00", 30, 10), ("2024-07-01", 10, 20)).to_csv(
        "loans.csv", index=False
    )
    Path("spec.yml").write_text("{target: bad, features: {x: {cuts: [2024-07-01], closed: left}}}")
    rows = bins_of(oddsmith.fit("loans.csv", "spec.yml", db=db), "x")["rows"]
    assert rows.to_dict() == {"(-inf, 2024-06-30]": 40, "(2024-06-30, inf)": 30, "(missing)": 0}
    with pytest.raises(OddsmithError, match="closed applies only with cuts"):
        oddsmith.fit("loans.csv", target="bad", features={"x": {"closed": "left"}}, db=db)


def test_an_edited_card_only_warns_of_a_code_for_a_column_that_it_lacks(db, engine):
    import_card(SMALL, db)
    with pytest.warns(oddsmith.OddsmithWarning, match='"income", which is not a column'):
        engine.macros.scores("loans", TableName("scorecard"), reasons=1, codes={"income": "A"})


def test_measures_of_outcomes_need_no_weight_where_there_is_none(db):
    loans = counted((0, 3, 1), (1, 1, 3)).assign(n=2.0)
    loans.loc[8] = [1, None, None]
    oddsmith.fit(loans, target="bad", weight="n", features={"x": "dummies"}, db=db)
    result = oddsmith.evaluate(loans, db=db)
    assert (result["rows"], result["auc"]) == (16, 0.75)


def test_left_closed_bins_are_labelled_as_such(db):
    features = {"x": {"cuts": [-0.1, 0, 25], "closed": "left"}}
    model = oddsmith.fit(LINE, target="bad", features=features, db=db)
    labels = ["(-inf, -0.1)", "[-0.1, 0)", "[0, 25)", "[25, inf)", "(missing)"]
    assert bins_of(model, "x").index.tolist() == labels


def test_an_import_warns_of_a_misspelt_reason_code(db):
    with pytest.warns(oddsmith.OddsmithWarning, match='"agee", which is not a column'):
        import_card(SMALL, db, reasons={"codes": {"agee": "A"}})


def test_an_endless_date_is_no_value_for_a_linear_term(db):
    db.register("line", LINE)
    loans = "select date '2020-01-01' + x::int as x, bad from line"
    oddsmith.fit(loans, target="bad", features={"x": "linear"}, db=db)
    with pytest.raises(OddsmithError, match=TOO_FAR):
        oddsmith.score("select date 'infinity' as x", db=db)

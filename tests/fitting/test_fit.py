"""The target, the solver, the choice of columns and the spec."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from pandas.testing import assert_frame_equal
from sklearn.metrics import roc_auc_score

import oddsmith
from oddsmith import OddsmithError
from oddsmith.fitting.sample.usable import IDENTIFIER
from oddsmith.numerics import sampling
from support import cli, counted, per_row, synthetic_loans

METHODS = pytest.mark.parametrize("method", ["woe", "smooth"])


@pytest.fixture(params=["in memory", "streamed"])
def path(request, monkeypatch):
    """Runs a test twice, the second time with batches and a sample smaller than the data."""
    if request.param == "streamed":
        monkeypatch.setattr(sampling, "SAMPLE_ROWS", 1500)
        monkeypatch.setattr("oddsmith.engines.duckdb.engine.BATCH_ROWS", 2048)
    return request.param


def test_coefficients_match_statsmodels_and_auc_matches_scikit_learn(db, path):
    loans = synthetic_loans(6000)
    features = {"income": "auto", "age": "auto", "usage": "linear", "home": "auto"}
    model = oddsmith.fit(loans, target="bad", method="woe", features=features, db=db)
    columns = {name: per_row(model, name, loans, "woe") for name in features}
    design = sm.add_constant(pd.DataFrame(columns | {"usage": loans.usage}))
    expected = sm.Logit(loans.bad, design).fit(tol=1e-14, disp=False)

    assert model.coefficients.estimate.tolist() == pytest.approx(expected.params.tolist(), rel=1e-9)
    assert model.coefficients.std_error.tolist() == pytest.approx(expected.bse.tolist(), rel=1e-7)
    figures = [model.fit[name] for name in ("deviance", "aic", "bic")]
    assert figures == pytest.approx([-2 * expected.llf, expected.aic, expected.bic], rel=1e-11)
    probability = oddsmith.score(loans, db=db).probability
    assert probability.tolist() == pytest.approx(expected.predict().tolist(), abs=1e-10)
    assert model.fit["auc"] == pytest.approx(roc_auc_score(loans.bad, probability), abs=1e-12)


@METHODS
def test_a_score_is_exactly_the_sum_of_the_points_shown(db, method):
    loans = synthetic_loans()
    scale = {"points": 500, "odds": 20, "pdo": 40}
    model = oddsmith.fit(loans, target="bad", method=method, scale=scale, db=db)
    kept = model.features.query("kept").feature
    points = model.card.points[0] + sum(per_row(model, name, loans, "points") for name in kept)
    scores = oddsmith.score(loans, db=db)
    assert (scores.score == points).all()
    exact = 500 + 40 * np.log2((1 - scores.probability) / scores.probability / 20)
    assert (scores.score - exact).abs().max() <= (len(kept) + 1) / 2


@METHODS
def test_row_order_and_thread_count_do_not_matter(db, method, path):
    loans = synthetic_loans(6000).drop(columns="loan_id")
    spec = {"target": "bad", "method": method, "split": {"test": 0.25}}
    first = oddsmith.fit(loans, spec, db=db).card
    db.execute("set threads = 1")
    second = oddsmith.fit(loans.sample(frac=1, random_state=1), spec, name="other", db=db).card
    assert_frame_equal(first, second, check_exact=path == "in memory", rtol=1e-9)


@METHODS
def test_weights_give_the_card_of_repeated_rows(db, method):
    loans = synthetic_loans().drop(columns="loan_id")
    times = np.random.default_rng(0).integers(0, 4, len(loans))
    spec = {"target": "bad", "method": method, "interactions": [["age", "home"]]}
    weighted = oddsmith.fit(loans.assign(n=times), spec, weight="n", db=db)
    repeated = oddsmith.fit(loans.loc[loans.index.repeat(times)], spec, name="other", db=db)
    assert_frame_equal(weighted.card, repeated.card, check_exact=True)
    assert weighted.fit["auc"] == pytest.approx(repeated.fit["auc"], abs=1e-12)


def test_the_solver_converges_fully(db):
    model = oddsmith.fit(
        counted((0, 4, 1), (1, 2, 3)), target="bad", features={"x": "linear"}, db=db
    )
    assert model.coefficients.estimate.tolist() == pytest.approx(
        [np.log(1 / 4), np.log(6)], rel=1e-12
    )
    assert model.coefficients.std_error[1] == pytest.approx(np.sqrt(1 / 4 + 1 + 1 / 2 + 1 / 3))


def test_a_far_outlier_or_a_distant_origin_is_not_taken_for_separation(db):
    data = counted((0, 4, 1), (1, 2, 3), (1e9, 0, 1))
    for rows in (data, data[:-1].assign(x=lambda frame: frame.x + 1e7)):
        model = oddsmith.fit(rows, target="bad", features={"x": "linear"}, db=db)
        assert model.coefficients.estimate[1] == pytest.approx(np.log(6))


@pytest.mark.parametrize("kind", ["linear", "dummies"])
@pytest.mark.parametrize("groups", [[(0, 5, 0), (1, 0, 5)], [(0, 5, 0), (1, 3, 5)]])
def test_separation_is_an_error_that_names_the_feature(db, kind, groups):
    with pytest.raises(OddsmithError, match=r"no finite solution: x"):
        oddsmith.fit(counted(*groups), target="bad", features={"x": kind}, db=db)
    assert db.sql("show tables").fetchall() == []


@METHODS
def test_a_feature_that_gives_the_target_away_is_named(db, method):
    loans = synthetic_loans().assign(written_off=lambda frame: frame.bad * frame.age)
    features = {"*": "auto", "written_off": "auto"}
    found = oddsmith.fit(loans, target="bad", method=method, features=features, db=db).findings
    assert "written_off" in set(found[found.rule == "leak"].feature)


def test_unknown_outcomes_are_left_out_and_still_scored(db):
    data = pd.DataFrame({"x": [1, 2, 1, 2, 1, 2], "bad": [0, 0, 0, 1, None, None]})
    fit = oddsmith.fit(data, target="bad", method="woe", db=db).fit
    assert (fit["rows"], fit["events"], fit["unknown_outcomes"]) == (4, 1, 2)
    assert oddsmith.score(data, db=db).score.count() == 6


@pytest.mark.parametrize(
    ("labels", "event"),
    [
        (["bad", "not bad", "Not Bad ", "not bad"], "BAD"),
        ([2, 1, 1, 1], 2),
        ([2.0, 1.0, 1.0, 1.0], "2"),
        ([True, False, False, False], None),
        (["yes", "no", "no", "no"], True),
    ],
)
def test_loose_labels(db, labels, event):
    data = pd.DataFrame({"x": [1, 1, 2, 2], "status": labels})
    fit = oddsmith.fit(data, target="STATUS", event=event, db=db).fit
    assert (fit["rows"], fit["events"]) == (4, 1)
    assert oddsmith.evaluate(data[1:], db=db)["events"] == 0


@pytest.mark.parametrize(
    ("labels", "event", "message"),
    [
        ([2, 1, 1, 1], None, r"holds 1 \(3 rows\) and 2 \(1 row\). Say which .* --event 2"),
        (["a", "b", "c", "c"], "a", r"a \(1 row\), b \(1 row\) and c \(2 rows\)"),
        ([0, 0, 0, 0], None, "exactly two values"),
        ([0, 1, 1, 1], 5, "not among them"),
    ],
)
def test_an_unclear_target_lists_its_values(db, labels, event, message):
    with pytest.raises(OddsmithError, match=message):
        oddsmith.fit(pd.DataFrame({"x": range(4), "y": labels}), target="y", event=event, db=db)


def test_unusable_columns_are_left_out_with_the_reason(db):
    loans = synthetic_loans().assign(
        serial=lambda frame: frame.loan_id * 3 + 70_000,
        reference=lambda frame: "L" + frame.loan_id.astype(str),
        constant=1,
        empty=np.nan,
        copy=lambda frame: frame.usage,
    )
    reasons = (
        oddsmith.fit(loans, target="bad", method="woe", db=db).features.set_index("feature").reason
    )
    assert set(reasons[["loan_id", "serial", "reference"]]) == {IDENTIFIER}
    assert reasons[["constant", "empty"]].tolist() == ["constant", "every value is missing"]
    assert reasons["copy"].startswith("aliased")
    assert next(iter(oddsmith.score(loans, db=db))) == "loan_id"


@pytest.mark.parametrize("key", [None, "loan_id"])
def test_the_split_is_stratified_even_when_rows_repeat(db, key):
    data = counted((0, 700, 100), (1, 100, 100))
    data = data.assign(loan_id=data.index) if key else data
    metrics = oddsmith.fit(data, target="bad", id=key, split={"test": 0.2}, db=db).metrics
    assert metrics[["rows", "events"]].to_numpy().tolist() == [[800, 160], [200, 40]]


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ({"exlude": ["age"]}, 'unknown key "exlude". Did you mean "exclude"'),
        ({"features": {"age": {"cust": [1]}}}, 'features.age.*Did you mean "cuts"'),
        ({"features": {"agee": "auto"}}, 'Did you mean "age"'),
        ({"features": {"age": {"cuts": [50, 30]}}}, "rising order|overlaps"),
        ({"features": {"home": "linear"}}, "holds text"),
        ({"features": {"bad": "auto"}}, "is the target"),
        ({"method": "magic"}, "method.*'smooth'"),
        ({"split": {"test": 2}}, "split.test"),
        ({"weight": "noise"}, 'Weight "noise" holds -'),
        ({"interactions": [["age", "nothing"]]}, "not a feature"),
    ],
)
def test_a_faulty_spec_says_what_to_change(db, spec, message):
    with pytest.raises(OddsmithError, match=message):
        oddsmith.fit(synthetic_loans(200), spec, target="bad", db=db)


def test_a_table_that_is_not_ours_is_never_replaced(db):
    db.execute("create table scorecard_features as select 42 as kept")
    with pytest.raises(OddsmithError, match="scorecard_features"):
        oddsmith.fit(synthetic_loans(200), target="bad", db=db)
    assert db.sql("show tables").fetchall() == [("scorecard_features",)]
    assert db.sql("from scorecard_features").fetchall() == [(42,)]


@METHODS
@pytest.mark.parametrize(
    ("file", "target", "least"),
    [("hmeq.csv", "BAD", 0.88), ("UCI_Credit_Card.csv", "default.payment.next.month", 0.75)],
)
def test_held_out_auc_on_public_data(data_file, method, file, target, least):
    output = cli("fit", data_file(file), "--target", target, "--test", 0.25, "--method", method)
    auc = oddsmith.load().fit["test_auc"]
    assert auc >= least
    assert f"AUC {auc:.4f} held-out" in output


def test_woe_features_that_separate_only_together_still_give_a_card(db):
    data = counted(("a", 300, 100), ("b", 350, 50)).assign(z=lambda frame: frame.x)
    data.loc[:4, "z"] = "b"  # they differ on five rows, all good
    model = oddsmith.fit(data, target="bad", method="woe", db=db)
    assert "together with other features" in model.notes[0]
    assert model.coefficients.set_index("term").p_value.isna()["z"]
    assert model.card.effect.abs().max() < 3


@pytest.mark.parametrize(
    "spec", [{}, {"select": "aic"}, {"method": "woe", "features": None, "rules": False}]
)
@pytest.mark.parametrize("rare", ["a", "z"], ids=["reference", "other"])
def test_a_rare_strong_level_is_not_taken_for_separation(db, spec, rare):
    data = counted(("m", 29_000, 500), ("n", 18_000, 2000), (rare, 1, 9))
    data["z"] = data.index % 2
    oddsmith.fit(data, {"target": "bad", "features": {"x": "dummies"}} | spec, db=db)
    assert oddsmith.score(data[-1:], db=db).probability.item() == pytest.approx(0.9, abs=1e-3)


@METHODS
def test_a_rare_strong_tail_keeps_its_risk(db, method):
    rng = np.random.default_rng(0)
    x = np.append(rng.normal(size=200_000), rng.normal(10, 1, 1000))
    data = pd.DataFrame({"x": x, "bad": rng.random(len(x)) < np.where(x > 6, 0.95, 0.05)})
    oddsmith.fit(data, target="bad", method=method, db=db)
    assert oddsmith.score(pd.DataFrame({"x": [10.5]}), db=db).probability.item() > 0.85

import re
import sys
from importlib.util import find_spec

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal
from sklearn.ensemble import RandomForestClassifier
from sklearn.metrics import log_loss, roc_auc_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

import oddsmith
from oddsmith import OddsmithError, OddsmithWarning
from oddsmith.engines import TableName
from oddsmith.fitting.challengers import fit as fitting
from oddsmith.fitting.challengers.nodes import double_threshold
from oddsmith.fitting.challengers.pruning import pruned_losses
from oddsmith.fitting.challengers.sample import Sample
from oddsmith.fitting.sample.usable import IDENTIFIER
from oddsmith.sql.rendering import Macros
from support import counted, synthetic_loans
from support.postgres_server import require

SMALL = {
    "tree": {},
    "bagging": {"trees": 4},
    "forest": {"trees": 4},
    "boosting": {"trees": 6},
    "knn": {"k": 7},
    "network": {"layers": [6, 3], "epochs": 4},
}
CARD = TableName("scorecard")
LOANS = synthetic_loans(600)
every_method = pytest.mark.parametrize("method", SMALL)


def fit(db, method, data=LOANS, settings=None, **spec):
    spec[method] = SMALL[method] | (settings or {})
    return oddsmith.fit(data, target="bad", method=method, db=db, **spec)


def selected(db, expression, rows):
    db.register("given", pa.Table.from_pandas(rows) if isinstance(rows, pd.DataFrame) else rows)
    return db.sql(f"select {expression} as p from given").fetchnumpy()["p"]


@pytest.fixture
def library(monkeypatch):
    """What the last fit gave its library, and that library's own predictions."""
    seen, importances = {}, fitting.importances

    def spy(trained, sample, features):
        seen.update(sample=sample, predict=trained.predict)
        return importances(trained, sample, features)

    monkeypatch.setattr(fitting, "importances", spy)
    return seen


def prepared(rows, scaled):
    """The documented preparation of synthetic loans, done without SQL."""
    columns = []
    for name in ("income", "age", "usage", "home", "noise"):
        values, known = rows[name], LOANS[name].dropna()
        if name == "home":
            columns += [values == level for level in ("other", "own", "rent")]
        elif scaled:
            lower, fill, upper = np.quantile(known, [0.001, 0.5, 0.999], method="inverted_cdf")
            held = known.clip(lower, upper)
            columns.append(
                (values.fillna(fill).clip(lower, upper) - held.mean()) / held.std(ddof=0)
            )
            columns += [values.isna()] if name == "income" else []
        else:
            columns.append(values.clip(-1e30, 1e30))
    return np.column_stack(columns).astype(float)


def awkward_loans():
    rows = synthetic_loans(300, seed=5)
    rows.loc[:9, "home"] = ["boat", None] * 5
    rows.loc[10:24, "usage"] = [np.nan, np.inf, -np.inf, 1e300, -1e300] * 3
    return rows


@every_method
@pytest.mark.parametrize("dialect", ["duckdb", "standard"])
def test_sql_equals_the_library_on_new_and_awkward_rows(db, engine, library, method, dialect):
    fit(db, method)
    rows = awkward_loans()
    found = selected(
        db, Macros(dialect, engine.query).probability(engine.macros.read_model(CARD)), rows
    )
    expected = library["predict"](prepared(rows, method in ("knn", "network")))
    if dialect == "standard":  # only DuckDB's own SQL promises to keep the order
        found, expected = np.sort(found), np.sort(expected)
    assert np.ptp(expected) > 0.1
    np.testing.assert_allclose(found, expected, atol=1e-9, rtol=0)


@pytest.mark.parametrize("method", ["tree", "forest", "boosting"])
@pytest.mark.parametrize("shape", ["tree_cases", "tree_walks"])
def test_values_on_and_beside_each_threshold_go_the_librarys_way(
    db, engine, library, method, shape
):
    rng = np.random.default_rng(1)
    x = np.where(rng.random(800) < 0.1, np.nan, rng.normal(size=800))
    loans = pd.DataFrame({"x": x, "bad": rng.random(800) < np.where(np.isnan(x), 0.9, x % 1)})
    model = fit(db, method, loans, {"prune": 0} if method == "tree" else None)
    limits = model.table("nodes").threshold.dropna().to_numpy()
    singles = limits.astype(np.float32)
    probes = [limits, singles, [np.nan, np.inf, -np.inf]]
    probes += [np.nextafter(v, v.dtype.type(end)) for v in (limits, singles) for end in (-9, 9)]
    probes = np.concatenate(probes)

    macros = engine.macros
    macros.tree_sum = lambda nodes, inputs, *_: getattr(macros, shape)(nodes, inputs)
    expected = library["predict"](np.clip(probes, -1e30, 1e30)[:, None])
    for nan_as_null in (False, True):
        rows = pa.table({"x": pa.array(probes, from_pandas=nan_as_null)})
        np.testing.assert_allclose(
            selected(db, macros.probability(CARD), rows), expected, atol=1e-12
        )
        if shape == "tree_cases":  # `scores` selects the inputs first
            found = oddsmith.score(rows, db=db, allow_broken=True)["probability"]
            np.testing.assert_allclose(found, expected, atol=1e-12)


@pytest.mark.parametrize("needs_depth", [False, True])
def test_a_forest_has_small_trees_unless_full_ones_rank_better(db, needs_depth):
    rng = np.random.default_rng(2)
    x = rng.random((3000, 2))
    # The outline of many patches takes many leaves. A slope takes few, and the rest learn noise.
    risk = np.sin(25 * x).sum(axis=1) > 0 if needs_depth else x[:, 0]
    loans = pd.DataFrame(x, columns=["a", "b"]).assign(bad=rng.random(len(x)) < risk)
    leaves = fit(db, "bagging", loans, {"trees": 8}).fit["leaves"] / 8
    assert leaves > 100 if needs_depth else leaves == 48


@given(st.floats(-1e30, 1e30))
def test_a_double_threshold_is_the_last_value_that_goes_left(threshold):
    (limit,) = double_threshold(np.array([threshold]))
    assert float(np.float32(limit)) <= threshold < float(np.float32(np.nextafter(limit, np.inf)))


def test_neighbours_equal_scikit_learns_classifier(db):
    fit(db, "knn")
    rows = synthetic_loans(200, seed=3)
    peer = KNeighborsClassifier(7).fit(prepared(LOANS, True), LOANS.bad)
    expected = peer.predict_proba(prepared(rows, True))[:, 1]
    np.testing.assert_allclose(oddsmith.score(rows, db=db).probability, expected, atol=1e-12)


def test_equal_neighbours_share_the_last_places(db):
    loans = counted((0, 1, 2), (1, 90, 10), (5, 0, 50))
    fit(db, "knn", loans, event_weight=2, features={"x": "auto"})
    bads, goods = 2 + 4 * 0.1, 1 + 4 * 0.9
    found = oddsmith.score(pd.DataFrame({"x": [0, 1, 5]}), db=db).probability
    assert found.tolist() == pytest.approx([2 * bads / (2 * bads + goods), 0.2 / 1.1, 1])


def test_knn_is_marked_and_its_sql_holds_no_rows_and_keeps_their_order(db, engine):
    assert not fit(db, "tree").fit["holds_rows"]
    model = fit(db, "knn", counted((0, 9, 1), (1, 1, 9), (7, 5, 5)))
    assert model.fit["holds_rows"]
    sql = engine.macros.probability(CARD)
    assert not any(repr(float(value)) in sql for value in model.table("neighbours").input_1)

    db.execute(
        "set threads = 4; create table many as select range i, range % 2 x from range(3e5::int)"
    )
    db.execute(f"copy (select i, {sql} as p from many) to 'scored.parquet'")
    assert pd.read_parquet("scored.parquet").i.is_monotonic_increasing


def test_dropout_network_equals_keras(db, library):
    require(find_spec("jax"), "jax is not installed: uv sync --all-extras")
    fit(db, "network", settings={"dropout": 0.2, "epochs": 2}, event_weight=3)
    rows = synthetic_loans(200, seed=3)
    expected = library["predict"](prepared(rows, True))
    np.testing.assert_allclose(oddsmith.score(rows, db=db).probability, expected, atol=1e-6, rtol=0)


def test_only_dropout_needs_keras(db, monkeypatch):
    monkeypatch.setitem(sys.modules, "keras", None)
    monkeypatch.delitem(sys.modules, "oddsmith.fitting.challengers.dropout", raising=False)
    assert fit(db, "network").fit["epochs"] == 4
    with pytest.raises(OddsmithError, match="extra `dropout`"):
        fit(db, "network", settings={"dropout": 0.2})


@pytest.mark.parametrize("layers", [[], [4, 4]])
def test_a_linear_network_learns_the_weighted_logistic_regression(db, layers):
    settings = {"layers": layers, "activation": "linear", "validation": 0, "l2": 0}
    settings |= {"epochs": 400, "learning_rate": 0.03}
    fit(db, "network", counted((0, 40, 10), (1, 20, 30)), settings, event_weight=3)
    found = oddsmith.score(pd.DataFrame({"x": [0, 1]}), db=db).probability
    assert found.tolist() == pytest.approx([30 / 70, 90 / 110], abs=1e-3)


def test_early_stopping_keeps_the_best_epoch(db, library):
    settings = {"layers": [32], "epochs": 200, "patience": 3, "learning_rate": 0.05}
    model = fit(db, "network", settings=settings)
    _, held = library["sample"].hold_out(0.1)
    assert model.fit["converged"]
    assert model.fit["epochs"] < 100
    loss = log_loss(held.event, library["predict"](held.x))
    assert model.fit["validation_loss"] == pytest.approx(loss)


@pytest.mark.parametrize(
    ("method", "settings"),
    [("forest", {"trees": 500, "min_leaf": 8}), ("network", {"layers": [256, 256], "epochs": 1})],
)
def test_large_models_score_in_little_memory(db, library, method, settings):
    db.execute("set memory_limit = '300MB'; set threads = 2")
    fit(db, method, settings=settings)
    rows = synthetic_loans(2100, seed=3)
    expected = library["predict"](prepared(rows, method == "network"))
    np.testing.assert_allclose(oddsmith.score(rows, db=db).probability, expected, atol=1e-9)


@every_method
def test_the_model_ignores_row_order_and_weights_are_repeated_rows(db, method):
    loans = LOANS.drop(columns="loan_id").assign(n=np.arange(600) % 3)
    repeated = (
        loans.loc[loans.index.repeat(loans.n)].drop(columns="n").sample(frac=1, random_state=1)
    )
    weighted = fit(db, method, loans, weight="n").fit["card_hash"]
    assert fit(db, method, repeated).fit["card_hash"] == weighted
    assert (
        fit(db, method, repeated.assign(bad=repeated.bad.to_numpy()[::-1])).fit["card_hash"]
        != weighted
    )


def test_the_hash_covers_settings_that_only_scoring_reads(db):
    hashes = {fit(db, "knn", settings={"k": k}).fit["card_hash"] for k in (3, 4)}
    assert len(hashes | {fit(db, "knn", settings={"k": 3}, event_weight=2).fit["card_hash"]}) == 3


@pytest.mark.parametrize("spec", [{"id": "loan_id"}, {}])
def test_a_sample_is_stated_and_repeatable(db, library, spec):
    first = fit(db, "tree", settings={"max_rows": 200}, split=0.25, **spec)
    assert len(library["sample"]) == first.fit["trained_rows"] == 200
    assert (first.fit["sampled"], first.fit["rows"]) == (True, 450)
    assert "sample of 200 of the 450 rows" in first.notes[0]
    again = fit(db, "tree", LOANS[::-1], {"max_rows": 200}, split=0.25, **spec)
    assert_frame_equal(again.table("rules"), first.table("rules"))


def test_scores_are_rounded_scaled_log_odds_and_finite_at_certainty(db, engine):
    loans = counted((0, 20, 0), (1, 15, 5), (2, 0, 20))
    fit(db, "tree", loans, {"prune": 0})
    rows, macros = pd.DataFrame({"x": [0, 1, 2]}), engine.macros
    log_odds = np.log([1 / 999_999, 1 / 3, 999_999])
    exact = 600 - 20 * np.log2(50 * np.exp(log_odds))
    assert selected(db, macros.probability(CARD), rows).tolist() == [0, 0.25, 1]
    assert selected(db, macros.log_odds(CARD), rows) == pytest.approx(log_odds)
    assert selected(db, macros.score(CARD, rounded=False), rows) == pytest.approx(exact)
    assert selected(db, macros.score(CARD), rows).tolist() == [886, 519, 88]
    assert oddsmith.score(rows, db=db).score.tolist() == [886, 519, 88]


def test_rules_say_which_rows_reach_each_leaf(db):
    loans = pd.concat(
        [
            counted((1, 30, 10), (2, 10, 30), (None, 0, 30)).assign(job="it's"),
            counted((1, 60, 0), (2, 60, 0), (None, 60, 0)).assign(job="b"),
        ]
    )
    features = {"x": "auto", "job": "auto"}
    rules = fit(db, "tree", loans, {"prune": 0}, event_weight=5, features=features).table("rules")
    # Either level's indicator makes the same split.
    text = rules.rule.str.replace("is not 'b'", "is 'it''s'").str.replace(
        "is not 'it''s'", "is 'b'"
    )
    assert dict(
        zip(text, rules[["rows", "events", "probability"]].round(6).values.tolist(), strict=True)
    ) == {
        "job is 'b'": [180, 0, 0],
        "job is 'it''s' and x <= 1.5": [40, 10, 0.625],
        "job is 'it''s' and x > 1.5": [40, 30, 0.9375],
        "job is 'it''s' and x is missing": [30, 30, 1],
    }


def test_pruning_in_one_pass_equals_scikit_learns():
    rows, held = (
        Sample(prepared(part, False), part.bad.to_numpy(), np.ones(len(part)), 2)
        for part in (LOANS, synthetic_loans(300, seed=2))
    )
    penalties = np.array([1e-4, 0.002, 0.004, 0.008, 0.5])
    trees = [
        DecisionTreeClassifier(min_samples_leaf=5, ccp_alpha=penalty, random_state=0).fit(
            rows.x, rows.event, rows.cost
        )
        for penalty in (0, *penalties)
    ]
    expected = [roc_auc_score(held.event, tree.predict_proba(held.x)[:, 1]) for tree in trees[1:]]
    assert len(set(expected)) > 3
    assert pruned_losses(trees[0], held, penalties, "auc") == pytest.approx(1 - np.array(expected))
    costs = [held.cost[tree.predict(held.x) != held.event].sum() for tree in trees[1:]]
    assert pruned_losses(trees[0], held, penalties, "cost") == pytest.approx(costs)


def test_out_of_bag_error_and_importance_are_scikit_learns(db, library):
    model = fit(db, "forest", settings={"trees": 30, "max_leaves": 1000})
    sample = library["sample"]
    peer = RandomForestClassifier(30, max_leaf_nodes=1000, oob_score=True, random_state=0)
    shares = peer.fit(sample.x, sample.event).feature_importances_
    assert model.fit["oob_error"] == pytest.approx(1 - peer.oob_score_)
    importance = model.features.set_index("feature").importance
    assert importance[["income", "home"]].tolist() == pytest.approx([shares[0], shares[3:6].sum()])


@every_method
def test_every_kind_of_column_is_read_and_reserved_ones_are_not(db, method):
    rng = np.random.default_rng(0)
    hostile = ["owner's draw", "a,b", "back\\slash", "{{ x }}", "missing", "007", "7"]
    loans = LOANS[["loan_id", "bad"]].assign(
        **{'a "b"': rng.choice(hostile, 600), "k": rng.choice([1.5, 2, np.nan], 600)},
        day=pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(0, 99, 600), "D"),
        flag=rng.random(600) < 0.5,
        single=rng.choice([0.6, 0.7, 0.8], 600).astype("float32"),
        signal=np.where(LOANS.bad, -999, rng.integers(-9, 9, 600)),
        constant=1,
        sex=LOANS.bad,
    )
    features = {
        "*": "auto",
        "day": "auto",
        "k": "category",
        "signal": {"special": [-999]},
        "twice": {"sql": "single * 2"},
    }
    settings = {"max_levels": 4} | (
        {"layers": [16], "learning_rate": 0.05} if method == "network" else {}
    )
    model = fit(db, method, loans, settings, features=features, protected=["sex"])
    table = model.features.set_index("feature")
    assert table.reason.dropna().to_dict() == {
        "loan_id": IDENTIFIER,
        "constant": "constant",
        "sex": "protected",
    }
    assert table.importance.idxmax() == "signal"
    assert model.fit["auc"] > 0.95
    with pytest.warns(OddsmithWarning, match='600 rows have a value of "k"'):
        scores = oddsmith.score(loans.assign(k=9), allow_broken=True, db=db)
    assert scores.probability.between(0, 1).all()


@every_method
def test_tiny_data_and_fractional_weights_fit(db, method):
    loans = counted((0, 3, 2), (1, 2, 3)).assign(n=1.5, endless=[np.inf, None] * 5)
    model = fit(db, method, loans, weight="n")
    assert model.fit["rows"] == 15
    assert model.fit["null_deviance"] == pytest.approx(30 * np.log(2))
    assert model.features.set_index("feature").iv["x"] == pytest.approx(0.4 * np.log(1.5))
    assert oddsmith.score(loans, db=db).probability.between(0, 1).all()


@pytest.mark.parametrize("method", ["tree", "boosting"])
def test_a_few_heavy_rows_can_still_be_split(db, method):
    loans = counted((0, 3, 1), (1, 1, 3)).assign(n=1e6)
    assert fit(db, method, loans, {"min_leaf": 20}, weight="n").fit["auc"] == 0.75


def test_boosting_keeps_a_trend_and_other_methods_say_that_they_do_not(db):
    features = {"age": {"trend": "ascending"}}
    assert not fit(db, "boosting", features=features).notes
    rising = oddsmith.score(pd.DataFrame({"age": range(18, 80)}), db=db).probability
    assert rising.is_monotonic_increasing
    assert 'does not use the trend of "age"' in fit(db, "forest", features=features).notes[0]


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ({"forest": {"trees": 5}}, "Add `method: forest`"),
        ({"method": "forest", "forest": {"tres": 5}}, 'Did you mean "trees"'),
        ({"method": "forest", "forest": {"trees": 2000}}, "the limit is 1,000,000"),
        ({"method": "network", "network": {"layers": [2000, 2000]}}, "the limit is 1,000,000"),
        ({"method": "network", "network": {"dropout": 1}}, "network.dropout"),
        ({"method": "tree", "features": {}}, "No column can be a feature"),
    ],
)
def test_bad_settings_are_explained(db, spec, message):
    with pytest.raises(OddsmithError, match=re.escape(message)):
        oddsmith.fit(LOANS, spec, target="bad", db=db)

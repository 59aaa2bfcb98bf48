"""The rules of a card hold by default. They are checked here by arithmetic on the whole points."""

import json

import duckdb
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

import oddsmith
from oddsmith import OddsmithError
from oddsmith.numerics import sampling
from support import bins_of, counted, synthetic_loans

METHODS = pytest.mark.parametrize("method", ["smooth", "woe"])
RULES = {"shape", "risk", "evidence", "silence", "codes", "passenger"}


def turns(points):
    moves = np.sign(np.diff(points))
    return np.count_nonzero(np.diff(moves[moves != 0]))


def broken_rules(model):
    """What a validator would find with the card and a calculator, and what the findings say."""
    card, found = model.card, []
    rows, rate = card["rows"][0], card.bad_rate[0]
    for name, bins in card[1:].groupby("feature"):
        filled = bins[bins["rows"] > 0]
        z = (filled.bad_rate - rate) / np.sqrt(rate * (1 - rate) / filled["rows"])
        above = filled.points - np.average(filled.points, weights=filled["rows"])
        found += [(name, "risk")] * bool(((z.abs() >= 2) & (np.sign(z) * above >= 3)).any())
        found += [(name, "passenger")] * bool(np.ptp(filled.points) <= 3)
        if ":" in name:
            continue
        when = pd.DataFrame([json.loads(rule)["when"][0] for rule in bins.rule], bins.index)
        ordinary = bins[when.get("ranges", when.get("levels")).notna()]
        silent = bins[bins.bin.isin(["(missing)", "(unseen)"])]
        bads = np.maximum(ordinary.events, ordinary["rows"] * rate)
        is_thin = (ordinary["rows"] < max(30, min(rows / 200, 500))) | (bads < 5)
        found += [(name, "shape")] * bool("ranges" in when and turns(ordinary.points) > 1)
        found += [(name, "evidence")] * bool(is_thin.any())
        found += [(name, "silence")] * (
            len(ordinary) > 1 and bool(silent.points.max() > ordinary.points.max())
        )
    return found + model.findings[model.findings.rule.isin(RULES)].message.tolist()


def with_outcome(frame, log_odds, rng):
    return frame.assign(bad=(rng.random(len(frame)) < 1 / (1 + np.exp(-log_odds))).astype(int))


def awkward_book(seed, rows):
    """Correlated, wavy, rare, coded and missing inputs, whose effects fight their bad rates."""
    rng = np.random.default_rng(seed)
    shared, size = rng.normal(size=rows), lambda: rng.normal(0, 0.6)
    a, b, c = (0.8 * shared + 0.6 * rng.normal(size=rows) for _ in range(3))
    count = rng.poisson(np.exp(shared - 1))
    region = np.clip(np.round(2 * c + rng.normal(size=rows)), -6, 6).astype(int)
    blank, coded = rng.random((2, rows)) < 0.12
    flag = rng.random(rows) < rng.choice([0.004, 0.03])
    log_odds = (
        rng.uniform(-2.5, -0.5)
        + 1.2 * a
        - rng.uniform(0, 0.9) * b
        + size() * np.sin(3 * c)
        + size() * np.minimum(count, 3)
        + rng.normal(0, 0.5, 13)[region]
        + size() * a * (region > 0)
        + size() * 2 * a * b
        - rng.uniform(0, 2) * blank
        + size() * 2 * coded
        + size() * 5 * flag
    )
    book = {
        "a": a,
        "b": np.where(blank, np.nan, b),
        "days": np.where(coded, 999999, np.round(1000 * np.exp(c / 2))),
        "count": np.where(rng.random(rows) < 0.06, -9, count),
        "region": np.where(blank & (a < 0), None, np.char.add("r", region.astype(str))),
        "flag": flag,
        "noise": rng.normal(size=rows),
    }
    return with_outcome(pd.DataFrame(book), log_odds, rng)


@METHODS
@settings(max_examples=12)
@given(seed=st.integers(0, 10**6), rows=st.sampled_from([700, 2500, 6000]), pairs=st.booleans())
def test_no_rule_is_broken_on_awkward_books(method, seed, rows, pairs):
    spec = {"target": "bad", "method": method, "interactions": "auto" if pairs else []}
    with duckdb.connect() as db:
        assert broken_rules(oddsmith.fit(awkward_book(seed, rows), spec, db=db)) == []


@METHODS
@pytest.mark.parametrize("more", [{"scale": {"pdo": 150}}, {"event_weight": 4}, {"select": "aic"}])
def test_the_rules_hold_on_any_scale_and_when_rows_are_streamed(db, monkeypatch, method, more):
    monkeypatch.setattr(sampling, "SAMPLE_ROWS", 2000)
    model = oddsmith.fit(awkward_book(3, 8000), target="bad", method=method, db=db, **more)
    assert broken_rules(model) == []


@METHODS
def test_a_feature_keeps_its_shape_and_rewards_no_blank_with_its_pairs_added(db, method):
    pairs = [["a", "b"], ["a", "region"], ["b", "region"]]
    book = awkward_book(5, 8000)
    model = oddsmith.fit(book, target="bad", method=method, interactions=pairs, db=db)
    assert model.card[model.card.feature.str.contains(":")].points.abs().max() > 3
    line = pd.DataFrame({"value": [*np.linspace(-3, 3, 121), np.nan]})
    for name in "ab":
        people = book[:60].drop(columns=name).reset_index().merge(line, how="cross")
        scores = model.score(people.rename(columns={"value": name})).score.to_numpy()
        for own in scores.reshape(60, -1):
            assert turns(own[:-1]) <= turns(bins_of(model, name).points[:-1])
            assert own[-1] <= own[:-1].max()


@METHODS
@pytest.mark.parametrize(
    ("name", "target"), [("hmeq.csv", "BAD"), ("UCI_Credit_Card.csv", "default.payment.next.month")]
)
def test_no_rule_is_broken_on_real_books(db, data_file, method, name, target):
    model = oddsmith.fit(data_file(name), target=target, method=method, db=db)
    assert broken_rules(model) == []
    assert "codes" not in json.loads(model.fit["facts"])
    for status in {"PAY_0", "PAY_4"} & set(model.card.feature):
        on_time, *_, latest, _ = bins_of(model, status).points
        assert latest < on_time


def test_without_the_rules_hmeq_breaks_them_for_a_little_auc(db, data_file):
    free = oddsmith.fit(data_file("hmeq.csv"), target="BAD", rules=False, db=db)
    assert {("YOJ", "shape"), ("JOB", "silence"), ("DEROG", "silence")} <= {*broken_rules(free)}
    signed = oddsmith.fit(data_file("hmeq.csv"), target="BAD", db=db)
    assert 0 < free.fit["auc"] - signed.fit["auc"] < 0.02


def suppressed(rows=8000):
    """`b` is riskier as it rises, yet safer beside `a`."""
    rng = np.random.default_rng(1)
    a, c = rng.normal(size=(2, rows))
    b = 0.85 * a + 0.5 * rng.normal(size=rows)
    return with_outcome(pd.DataFrame({"a": a, "b": b, "c": c}), -1.5 + 1.6 * a - 0.7 * b + c, rng)


@METHODS
@pytest.mark.parametrize("as_levels", [False, True])
def test_a_feature_that_is_reversed_beside_another_goes_and_the_rest_adjust(db, method, as_levels):
    book = suppressed()
    if as_levels:
        book["b"] = np.array(["low", "mid", "high"])[np.digitize(book.b, [-0.5, 0.5])]
    model = oddsmith.fit(book, target="bad", method=method, db=db)
    assert model.features.query("kept").feature.tolist() == ["a", "c"]
    alone = oddsmith.fit(book.drop(columns="b"), target="bad", method=method, name="alone", db=db)
    assert model.fit["deviance"] == pytest.approx(alone.fit["deviance"], abs=6)


def test_own_cuts_with_the_wrong_sign_go_unless_they_are_kept(db):
    features = {name: {"cuts": [-1, 0, 1]} for name in "abc"}
    features["a"] = {"cuts": [-1.5, -1, -0.5, 0, 0.5, 1, 1.5]}
    spec = {"target": "bad", "method": "woe", "features": features}
    reasons = oddsmith.fit(suppressed(), spec, db=db).features.set_index("feature").reason
    assert "against its own bad rates" in reasons["b"]
    findings = oddsmith.fit(suppressed(), spec, keep=["b"], db=db).findings
    assert "sign" in set(findings.query("feature == 'b'").rule)


@METHODS
def test_a_flag_on_a_few_good_rows_gets_modest_points(db, method):
    rng = np.random.default_rng(0)
    x = rng.normal(size=4000)
    book = with_outcome(pd.DataFrame({"x": x, "flag": 0}), -1.8 + x, rng)
    book.loc[book.query("bad == 0").index[:80], "flag"] = 1
    model = oddsmith.fit(book, target="bad", method=method, db=db)
    # With no bad in 80, the rate could be 3 in 80: about 50 points better than the book's.
    assert 0 < bins_of(model, "flag").points.max() < 60
    reasons = model.score(book, reasons=1).reason_1
    assert set(reasons[book.x > 0.5]) == {"x"}


@METHODS
def test_40_rows_with_no_bad_are_too_little_evidence_in_a_safe_book(db, method):
    book = counted((0, 6500, 360), (1, 40, 0), column="delinquent")
    book["x"] = np.random.default_rng(0).normal(book.bad)
    model = oddsmith.fit(book, target="bad", method=method, db=db)
    assert set(model.card.feature) == {"(Intercept)", "x"}


@METHODS
def test_a_code_has_its_own_bin_outside_the_trend(db, method):
    rng = np.random.default_rng(0)
    days = np.where(rng.random(8000) < 0.15, 999999, rng.integers(-6000, 0, 8000))
    log_odds = np.where(days > 0, -2.95, -1.8 + days / 4000)
    book = with_outcome(pd.DataFrame({"days": days}), log_odds, rng)
    model = oddsmith.fit(book, target="bad", method=method, db=db)
    bins = bins_of(model, "days")
    assert bins["rows"]["999999"] == (days > 0).sum()
    assert bins.points["999999"] > bins.points.iloc[-3] + 20
    assert model.findings.empty
    free = oddsmith.fit(book, target="bad", method=method, rules=False, db=db)
    assert "codes" in set(free.findings.rule)


RANDOM = np.random.default_rng(0)
COUNTS, AMOUNTS = RANDOM.poisson(2, 3000), np.round(RANDOM.lognormal(10.8, 1, 3000))


@pytest.mark.parametrize(
    ("values", "added", "codes"),
    [
        (COUNTS, [-9], [-9]),
        (COUNTS, [96, 98], [96, 98]),
        (COUNTS, [-9, 999], [-9, 999]),
        (RANDOM.integers(0, 800, 3000), [-9, -8, -7], [-9, -8, -7]),
        (AMOUNTS, [-1], [-1]),
        (AMOUNTS, [999999], [999999]),
        (RANDOM.normal(680, 60, 3000).round(), [0], [0]),
        (COUNTS, [-2, -1], []),
        (RANDOM.choice([1, 10, 20], 3000), [100, 500, 1000, 5000, 10000], []),
        (RANDOM.geometric(0.45, 3000), [0], []),
        (np.append(RANDOM.integers(1, 5, 3000), [97, 98, 99]), [2], []),
        (AMOUNTS, [0], []),
        (np.minimum(AMOUNTS, 200_000), [200_000], []),
        (RANDOM.choice([12, 24, 36], 3000), [60], []),
        (np.zeros(3000), [1], []),
    ],
)
def test_which_values_are_codes(db, values, added, codes):
    x = np.append(values, np.repeat(added, 200))
    book = pd.DataFrame({"x": x, "bad": np.arange(len(x)) % 4 == 0})
    labels = bins_of(oddsmith.fit(book, target="bad", keep=["x"], db=db), "x").index
    assert [int(label) for label in labels if label[0] != "("] == codes


@METHODS
def test_the_limits_scale_down_on_a_small_book(db, method):
    model = oddsmith.fit(counted((0, 24, 1), (1, 10, 15)), target="bad", method=method, db=db)
    assert bins_of(model, "x")["rows"].tolist() == [25, 25, 0]


@METHODS
def test_a_stated_limit_or_trend_overrides_the_rule_and_is_a_finding(db, method):
    book = counted((0, 900, 100), (1, 600, 400), (2, 900, 100), (3, 600, 400), (4, 1, 14))
    spec = {"target": "bad", "method": method, "binning": {"trend": "none", "min_rows": 10}}
    model = oddsmith.fit(book, spec, db=db)
    assert {"shape", "evidence"} <= set(model.findings.rule)


@METHODS
def test_columns_of_noise_are_left_out(db, method):
    book = synthetic_loans(5000)
    noise = pd.DataFrame(np.random.default_rng(1).normal(size=(5000, 30))).add_prefix("noise")
    features = oddsmith.fit(book.join(noise), target="bad", method=method, db=db).features
    kept = features.query("kept").feature
    assert {"income", "usage", "home", "age"} <= set(kept)
    assert kept.str.startswith("noise").sum() <= 3


@METHODS
def test_max_features_keeps_the_strongest_and_one_of_two_twins(db, method):
    rng = np.random.default_rng(0)
    book = pd.DataFrame(rng.normal(size=(6000, 4)), columns=["strong", "fair", "weak", "slight"])
    book = with_outcome(book, book @ [1.2, 0.7, 0.4, 0.25] - 1.5, rng)
    book["twin"] = book.strong + 0.05 * rng.normal(size=6000)
    spec = {"target": "bad", "method": method, "max_features": 2}
    features = oddsmith.fit(book, spec, db=db).features.set_index("feature")
    assert set(features.query("kept").index) in ({"strong", "fair"}, {"twin", "fair"})
    assert "max_features" in features.reason["weak"]
    assert set(oddsmith.fit(book, spec, keep=["slight"], db=db).card.feature) > {"slight"}
    linear = oddsmith.fit(book.drop(columns="twin"), spec, features={"*": "linear"}, db=db)
    assert linear.features.query("kept").feature.tolist() == ["strong", "fair"]
    with pytest.raises(OddsmithError, match="max_features is 2"):
        oddsmith.fit(book, spec, keep=["fair", "weak", "slight"], db=db)


@METHODS
@pytest.mark.parametrize("trend", [None, "none"])
def test_min_gap_keeps_neighbours_bad_rates_apart(db, method, trend):
    binning = {"min_gap": 0.04, "trend": trend}
    model = oddsmith.fit(synthetic_loans(8000), target="bad", method=method, binning=binning, db=db)
    for name in ("income", "age", "usage", "home"):
        rates = bins_of(model, name).drop(["(missing)", "(unseen)"], errors="ignore").bad_rate
        assert len(rates) > 1
        assert rates.diff().abs().min() >= 0.04


@METHODS
@pytest.mark.parametrize("rules", [True, False])
@pytest.mark.parametrize(("to", "like"), [("worst", 2), ("nearest", 1), ("neutral", None)])
def test_missing_special_and_unseen_values_go_where_the_spec_says(db, method, rules, to, like):
    groups = [("a", 950, 50), ("b", 800, 200), ("c", 400, 600), (None, 390, 110), ("?", 410, 90)]
    binning = {"special": ["?"], "missing_to": to, "special_to": to, "unseen_to": to}
    spec = {"target": "bad", "method": method, "rules": rules, "features": {"x": binning}}
    points = bins_of(oddsmith.fit(counted(*groups), spec, db=db), "x").points
    expected = 0 if like is None else points.iloc[like]
    assert points["(missing)"] == points["?"] == expected
    assert points["(unseen)"] == (expected if to == "worst" else 0)


def undersampled(seed):
    rng = np.random.default_rng(seed)
    book = pd.DataFrame(rng.normal(size=(60_000, 12))).add_prefix("x")
    return with_outcome(book, -4.5 + 0.7 * book.x0 - 0.5 * book.x1, rng)


@METHODS
def test_sampling_weights_scale_the_population_and_add_no_evidence(db, method):
    population, fresh = undersampled(0), undersampled(1)
    sample = population[(population.bad == 1) | (population.index % 20 == 0)]
    sample = sample.assign(w=np.where(sample.bad, 1, 20))
    spec = {"target": "bad", "method": method, "weight": "w", "weight_type": "sampling"}
    model = oddsmith.fit(sample, spec, db=db)
    assert len(model.features.query("kept")) <= 4
    assert (model.fit["good_weight"], model.fit["bad_weight"]) == pytest.approx((20, 1))
    assert model.fit["rows"] == sample.w.sum()
    assert model.findings.empty
    fitted = model.score(sample).probability
    assert np.average(fitted, weights=sample.w) == pytest.approx(sample.bad.sum() / sample.w.sum())
    best = roc_auc_score(fresh.bad, 0.7 * fresh.x0 - 0.5 * fresh.x1)
    assert roc_auc_score(fresh.bad, model.score(fresh).probability) > best - 0.015


def test_sampling_weights_give_the_weighted_estimates_with_errors_of_the_sample(db):
    population = undersampled(0)
    sample = population[(population.bad == 1) | (population.index % 20 == 0)]
    sample = sample.assign(w=np.where(sample.bad, 1, 20))
    spec = {"weight": "w", "weight_type": "sampling", "features": {"x0": "linear", "x1": "linear"}}
    table = oddsmith.fit(sample, spec, target="bad", db=db).coefficients
    design = sm.add_constant(sample[["x0", "x1"]])
    robust = sm.GLM(sample.bad, design, sm.families.Binomial(), var_weights=sample.w)
    robust = robust.fit(cov_type="HC0")
    assert table.estimate.tolist() == pytest.approx(robust.params.tolist(), rel=1e-6)
    assert table.std_error[1:].tolist() == pytest.approx(robust.bse[1:].tolist(), rel=0.2)

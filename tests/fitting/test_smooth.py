"""The default method: accuracy against a known truth, trends, limits and pairs."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import oddsmith
from oddsmith import OddsmithError
from oddsmith.numerics import sampling
from support import bins_of, synthetic_loans

METHODS = pytest.mark.parametrize("method", ["woe", "smooth"])


def with_outcome(frame, log_odds, rng):
    truth = 1 / (1 + np.exp(-np.asarray(log_odds)))
    return frame.assign(truth=truth, bad=(rng.random(len(frame)) < truth).astype(int))


def additive(rows, seed, base=-1.5, noise=0, levels=0):
    rng = np.random.default_rng(seed)
    names = ["a", "b", "c", *(f"noise{i}" for i in range(noise))]
    frame = pd.DataFrame(rng.normal(size=(rows, len(names))), columns=names)
    frame["b"] = 0.6 * frame.a + 0.8 * frame.b
    log_odds = base + 0.8 * frame.a - 0.6 * frame.b + 0.7 * (frame.c.abs() - 0.8)
    if levels:
        level = rng.integers(0, levels, rows)
        frame["shop"] = [f"s{number}" for number in level]
        log_odds += np.random.default_rng(0).normal(0, 0.7, levels)[level]
    return with_outcome(frame, log_odds, rng)


def shortfall(db, fresh):
    """How far the AUC on new rows is below that of the true probabilities."""
    scored = oddsmith.score(fresh, db=db).probability
    return roc_auc_score(fresh.bad, fresh.truth) - roc_auc_score(fresh.bad, scored)


@pytest.mark.parametrize(
    ("rows", "shape", "allowed"),
    [
        (20_000, {"base": -5, "noise": 5}, 0.03),
        (5000, {"noise": 200}, 0.02),
        (50_000, {"levels": 2000}, 0.03),
    ],
    ids=["1% bad", "200 features", "2,000 levels"],
)
def test_the_card_comes_close_to_the_truth(db, rows, shape, allowed):
    # With few bads the true turn in c is not clear, so the rules would not let a card follow it.
    spec = {"target": "bad", "exclude": ["truth"], "rules": "base" not in shape}
    model = oddsmith.fit(additive(rows, 1, **shape), spec, db=db)
    assert shortfall(db, additive(20_000, 2, **shape)) < allowed
    assert model.card.query("rows > 0").groupby("feature").size().max() <= 10
    noise = model.features[model.features.feature.str.startswith("noise")]
    assert len(noise) < 100 or noise.kept.mean() < 0.25


def test_800_rows_come_close_to_the_truth_on_average(db):
    fresh, shortfalls = additive(20_000, 0, noise=5), []
    spec = {"target": "bad", "exclude": ["truth"], "rules": False}
    for seed in range(1, 6):
        oddsmith.fit(additive(800, seed, noise=5), spec, db=db)
        shortfalls.append(shortfall(db, fresh))
    assert np.mean(shortfalls) < 0.04


def test_useless_features_drop_out_and_no_p_value_is_shown(db):
    model = oddsmith.fit(additive(20_000, 1, noise=4), target="bad", exclude=["truth"], db=db)
    features = model.features.set_index("feature")
    assert features.query("kept").index.tolist() == ["a", "b", "c"]
    assert features.reason["noise0"].startswith("no evidence")
    assert features.kind["noise0"] == "smooth"
    assert model.coefficients.p_value.isna().all()
    assert model.coefficients.note.notna().all()


def test_streaming_finds_the_card_that_all_rows_in_memory_give(db, monkeypatch):
    data = additive(40_000, 1, levels=100).drop(columns="truth")
    spec = {"target": "bad", "features": {"*": "auto", "b": "linear"}}
    whole = oddsmith.fit(data, spec, db=db).fit
    monkeypatch.setattr(sampling, "SAMPLE_ROWS", 4000)
    streamed = oddsmith.fit(data, spec, name="streamed", db=db).fit
    # A card from the sample alone would be some 700 worse.
    assert streamed["deviance"] == pytest.approx(whole["deviance"], abs=15)
    probability = oddsmith.score(data, name="streamed", db=db).probability
    assert probability.mean() == pytest.approx(data.bad.mean(), rel=1e-5)
    likelihood = np.where(data.bad, probability, 1 - probability)
    assert streamed["deviance"] == pytest.approx(-2 * np.log(likelihood).sum(), rel=1e-7)


@METHODS
@pytest.mark.parametrize("cuts", [None, [-1, -0.3, 0.3, 1]])
@pytest.mark.parametrize(
    ("trend", "pattern"),
    [("ascending", "-*"), ("descending", "[+]*"), ("peak", "-*[+]*"), ("valley", "[+]*-*")],
)
def test_a_trend_holds_in_the_points(db, method, cuts, trend, pattern):
    # Beside a, the effect of b is the opposite of its bad rates'.
    features = {name: {"cuts": cuts} if cuts else "auto" for name in "abc"}
    spec = {"target": "bad", "method": method, "features": features, "binning": {"trend": trend}}
    model = oddsmith.fit(additive(4000, 1), spec, db=db)
    kept = model.features.query("kept").feature
    assert len(kept) > 0
    for name in kept:
        points = bins_of(model, name).drop("(missing)").points
        moves = "".join("+" if move > 0 else "-" for move in points.diff().dropna() if move)
        assert pd.Series([moves]).str.fullmatch(pattern)[0], (name, points)
        assert cuts is None or len(points) == 5


@METHODS
def test_limits_on_bins_hold(db, method):
    binning = {"max_bins": 4, "min_rows": 400, "min_events": 60}
    spec = {"binning": binning, "features": {"*": "auto", "usage": {"max_bins": 2}}}
    model = oddsmith.fit(synthetic_loans(), spec, target="bad", method=method, db=db)
    card = model.card[~model.card.bin.isin(["(missing)", "(unseen)"])]
    sizes = card.groupby("feature").size()
    assert (sizes.max(), sizes["usage"]) == (4, 2)
    assert card["rows"].min() >= 400
    assert card.events.min() >= 60


def crossed(rows, seed):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(size=(rows, 3)), columns=["a", "b", "c"])
    frame["home"] = rng.choice(["own", "rent"], rows)
    joint = np.where(frame.home == "rent", 0.9, -0.5) * frame.a
    return with_outcome(frame, -1 + joint + 0.5 * frame.b + 0.2 * (frame.home == "rent"), rng)


@METHODS
@pytest.mark.parametrize("interactions", ["auto", [["a", "home"]]])
def test_a_pair_becomes_a_table_of_points(db, method, interactions):
    spec = {"target": "bad", "exclude": ["truth"], "method": method, "interactions": interactions}
    # Risk rises with a for renters and falls for owners, which the rule on shape would forbid.
    model = oddsmith.fit(crossed(8000, 1), spec, rules=False, db=db)
    assert model.features.query("kind == 'pair'").feature.tolist() == ["a:home"]
    assert bins_of(model, "a:home")["rows"].sum() == 8000
    assert shortfall(db, crossed(20_000, 2)) < 0.015


def test_no_pair_is_found_where_there_is_none(db):
    data = additive(8000, 1, noise=3).drop(columns="truth")
    model = oddsmith.fit(data, target="bad", interactions="auto", db=db)
    assert "pair" not in set(model.features.kind)


def test_a_pair_may_not_break_a_trend(db):
    spec = {"target": "bad", "features": {"a": {"trend": "ascending"}, "home": "auto"}}
    model = oddsmith.fit(crossed(4000, 1), spec, interactions="auto", db=db)
    assert "pair" not in set(model.features.kind)
    with pytest.raises(OddsmithError, match="has a trend"):
        oddsmith.fit(crossed(500, 1), spec, interactions=[["a", "home"]], db=db)

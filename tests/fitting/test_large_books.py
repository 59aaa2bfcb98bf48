"""The shortcuts of a large fit, taken here on a small book by lowering their thresholds."""

import numpy as np
import pandas as pd
import pytest
from scipy.stats import ks_2samp
from sklearn.metrics import confusion_matrix, roc_auc_score

import oddsmith
from oddsmith import OddsmithError
from oddsmith.fitting import coded_scores
from oddsmith.fitting.sample import grid_rows, profiling, usable
from oddsmith.fitting.scorecard import coding, penalised
from oddsmith.numerics import sampling


def book(rows=12_000):
    rng = np.random.default_rng(3)
    ratio, amount = rng.normal(size=rows), rng.lognormal(9, 1, rows).round()
    frame = pd.DataFrame({"loan_id": np.arange(rows), "ratio": ratio, "amount": amount})
    frame["count"] = np.where(rng.random(rows) < 0.05, 999, rng.poisson(2, rows))
    frame["region"] = rng.choice(list("abcd"), rows)
    log_odds = ratio * (1 + (frame.region == "a")) + 0.3 * np.log(amount) - 4
    log_odds += 0.2 * (frame["count"] % 999)
    return frame.assign(bad=(rng.random(rows) < 1 / (1 + np.exp(-log_odds))).astype(int))


@pytest.fixture
def by_codes(monkeypatch):
    monkeypatch.setattr(coding, "LARGE_ROWS", 0)


@pytest.fixture
def shares(monkeypatch):
    """Fits draw rows for their grids. This holds the share counted of each column."""
    found = {}

    def sampled_profiles(*arguments):
        profiles = profiling.sampled_profiles(*arguments)
        found.update({name: profile.share for name, profile in profiles.items()})
        return profiles

    monkeypatch.setattr(grid_rows, "LEAST_ROWS", 2_500)
    monkeypatch.setattr(grid_rows, "MOST_SHARE", 1 / 4)
    monkeypatch.setattr(grid_rows, "LEAST_OF_A_CLASS", 100)
    monkeypatch.setattr(usable, "sampled_profiles", sampled_profiles)
    return found


@pytest.mark.parametrize(
    "spec",
    [
        {},
        {"method": "woe", "features": {"region": "auto", "count": "auto"}},
        {"interactions": [["ratio", "region"]], "weight": "loans", "bad_rate": 0.4},
        {"features": {"ratio": "linear", "region": "auto"}},
    ],
)
def test_figures_from_bin_numbers_are_those_of_the_scores(db, by_codes, spec):
    rows = book()
    weight = rows.loan_id % 3 + 1 if "weight" in spec else np.ones(len(rows), int)
    rows = rows.assign(loans=weight) if "weight" in spec else rows
    model = oddsmith.fit(rows, {"target": "bad", **spec}, db=db)
    scores, found = model.score(rows), model.metrics.iloc[0]
    bad, risk = (np.repeat(column.to_numpy(), weight) for column in (rows.bad, scores.probability))
    assert found.auc == pytest.approx(roc_auc_score(bad, risk), abs=1e-12)
    assert found.ks == pytest.approx(ks_2samp(risk[bad == 1], risk[bad == 0]).statistic, abs=1e-12)
    assert found[["tn", "fp", "fn", "tp"]].tolist() == [*confusion_matrix(bad, risk > 0.5).flat]
    baseline = model.table("baseline").query("feature.isna()").set_index("points")["rows"]
    assert baseline.to_dict() == pd.Series(weight).groupby(scores.score).sum().to_dict()


def test_both_routes_store_the_same_tables_and_fingerprint(db, monkeypatch):
    by_sql = oddsmith.fit(book(), target="bad", db=db, name="by_sql")
    monkeypatch.setattr(coding, "LARGE_ROWS", 0)
    by_codes = oddsmith.fit(book(), target="bad", db=db, name="by_codes")
    for suffix in ("metrics", "baseline"):
        assert by_codes.tables[suffix].schema.types == by_sql.tables[suffix].schema.types
        pd.testing.assert_frame_equal(by_codes.table(suffix), by_sql.table(suffix))
    assert by_codes.entry["data_fingerprint"] == by_sql.entry["data_fingerprint"]


def test_pooling_the_largest_books_hardly_moves_the_auc(db, by_codes, monkeypatch):
    monkeypatch.setattr(coded_scores, "MOST_EXACT_ROWS", 1_000)
    monkeypatch.setattr("oddsmith.engines.duckdb.engine.BATCH_ROWS", 2_048)
    model = oddsmith.fit(rows := book(), target="bad", db=db)
    risk, found = model.score(rows).probability, model.metrics.iloc[0]
    assert found.auc == pytest.approx(roc_auc_score(rows.bad, risk), abs=1e-5)
    assert found.fp + found.tp == (risk > 0.5).sum()


def test_bin_numbers_that_the_sql_contradicts_stop_the_fit(db, by_codes, monkeypatch):
    find_cuts = coding.find_cuts

    def some_bins_off(binning):
        if cuts := find_cuts(binning):
            cuts.bins[1:] = np.roll(cuts.bins[1:], 7)
        return cuts

    monkeypatch.setattr(coding, "find_cuts", some_bins_off)
    with pytest.raises(OddsmithError, match="different bins, so nothing was stored"):
        oddsmith.fit(book(), target="bad", db=db)
    assert not db.sql("show tables").fetchall()


def test_a_sampled_grid_gives_one_card_for_any_order_and_counts_all_rows(db, shares):
    rows = book()
    model = oddsmith.fit(rows, target="bad", db=db)
    assert shares == pytest.approx(dict.fromkeys(["ratio", "amount", "count"], 2.5 / 12), rel=0.1)
    shuffled = rows.sample(frac=1, random_state=0)[rows.columns[::-1]]
    points = ["feature", "bin", "rows", "points"]
    again = oddsmith.fit(shuffled, target="bad", db=db).card[points]
    assert sorted(again.to_numpy().tolist()) == sorted(model.card[points].to_numpy().tolist())
    assert set(model.card.groupby("feature")["rows"].sum()) == {len(rows)}
    assert model.card.set_index("bin")["rows"]["999"] == (rows["count"] == 999).sum()


def test_what_a_sample_could_miss_is_settled_on_all_rows(db, shares):
    rows = book()
    rows["flag"] = (rows.loan_id == 7).astype(int)
    rows["fee"] = rows.bad * rows.amount
    rows["k"] = np.random.default_rng(0).permutation(len(rows))
    rows.loc[11, "ratio"] = None
    model = oddsmith.fit(rows, target="bad", db=db)
    reasons = model.features.set_index("feature").reason
    assert shares and reasons["flag"] != "constant"
    assert "after the outcome" in reasons["fee"] and "identifier" in reasons["k"]
    assert not model.score(rows).unseen_inputs.any()


def test_rows_that_are_alike_are_not_sampled(db, shares):
    rows = book().drop(columns="loan_id")
    rows.loc[:3_000, ["ratio", "amount", "count"]] = -9
    oddsmith.fit(rows, target="bad", db=db)
    assert not shares


def thin_files(seed, share, rows=20_000):
    """Twenty counts, all of which a share of the rows lack."""
    rng = np.random.default_rng(seed)
    counts = rng.poisson(np.exp(0.5 * rng.normal(size=(rows, 1))), (rows, 20)).astype(float)
    is_thin = np.arange(rows) < share * rows
    log_odds = np.where(is_thin, -1, 0.1 * counts.sum(axis=1) - 4.5)
    frame = pd.DataFrame(np.where(is_thin[:, None], np.nan, counts)).add_prefix("count_")
    return frame.assign(bad=(rng.random(rows) < 1 / (1 + np.exp(-log_odds))).astype(int)), log_odds


def draw_blindly(monkeypatch):
    monkeypatch.setattr(sampling, "CROWDED", np.inf)
    monkeypatch.setattr(sampling, "ROWS_OF_A_BIN", 0)


def test_a_solver_that_does_not_settle_stores_nothing(db, monkeypatch):
    monkeypatch.setattr(sampling, "SAMPLE_ROWS", 3_000)
    draw_blindly(monkeypatch)
    with pytest.raises(OddsmithError, match="does not settle"):
        oddsmith.fit(thin_files(3, 0.15)[0], target="bad", db=db)


@pytest.mark.parametrize(("seed", "share", "is_blind"), [(0, 0.15, 0), (2, 0.01, 0), (2, 0.01, 1)])
def test_thin_files_get_their_own_bad_rate_from_a_sample(db, monkeypatch, seed, share, is_blind):
    monkeypatch.setattr(sampling, "SAMPLE_ROWS", 3_000)
    if is_blind:  # the solver must then damp its swings
        draw_blindly(monkeypatch)
    rows, truth = thin_files(seed, share)
    risk = oddsmith.fit(rows, target="bad", db=db).score(rows).probability
    is_thin = rows.count_0.isna()
    assert risk[is_thin].mean() == pytest.approx(rows.bad[is_thin].mean(), abs=0.03)
    assert roc_auc_score(rows.bad, risk) > roc_auc_score(rows.bad, truth) - 0.005


def test_among_many_noise_columns_a_feature_that_helps_only_beside_another_stays(db, monkeypatch):
    monkeypatch.setattr(penalised, "MANY_FEATURES", 20)
    rng = np.random.default_rng(4)
    rows = pd.DataFrame(rng.normal(size=(8_000, 40)).round(1)).add_prefix("x")
    log_odds = rows.x0 + 0.5 * rows.x2 - 2
    rows["x0"] += rows.x1  # so x1 says nothing alone, and takes the noise out of x0
    rows["bad"] = (rng.random(len(rows)) < 1 / (1 + np.exp(-log_odds))).astype(int)
    model = oddsmith.fit(rows, target="bad", db=db)
    kept = set(model.features.query("kept").feature)
    assert {"x0", "x1", "x2"} <= kept and len(kept) < 10
    risk = model.score(rows).probability
    assert roc_auc_score(rows.bad, risk) > roc_auc_score(rows.bad, log_odds) - 0.01

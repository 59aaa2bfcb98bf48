import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal
from scipy import stats
from sklearn.metrics import roc_auc_score

import oddsmith
from oddsmith import OddsmithError, OddsmithWarning
from oddsmith.cli import main
from oddsmith.engines import TableName
from support import cli, counted, per_row, synthetic_loans
from support.lending import run

SPEC = {"target": "bad", "id": "loan_id", "method": "woe"}


def psi(old, new):
    """From two series of labels: the sum of the two Kullback-Leibler divergences."""
    counts = pd.concat([old.value_counts(), new.value_counts()], axis=1).fillna(0.5).to_numpy().T
    return stats.entropy(*counts) + stats.entropy(*counts[::-1])


@pytest.mark.parametrize("bands", [10, None])
def test_an_empty_bin_counts_as_half_a_row_and_is_shown(bands):
    old = pd.DataFrame({"x": np.repeat([1, 2, 3], [50, 30, 20])})
    new = pd.DataFrame({"x": np.repeat([1, 2], [60, 40])})
    assert run("psi", new, "x", baseline=old, bands=bands).psi[0] == pytest.approx(
        0.765307, abs=5e-7
    )
    assert run("psi", old, "x", baseline=new, bands=None).psi[0] == pytest.approx(
        0.765307, abs=5e-7
    )
    bins = run("psi_bins", new, "x", baseline=old, bands=bands)
    assert bins["rows"].tolist() == [60, 40, 0]
    assert bins.share.tolist() == [0.6, 0.4, 0]


def test_psi_over_no_rows_is_null():
    rows = pd.DataFrame({"x": [1.0, 2.0]})
    assert run("psi", rows[:0], "x", baseline=rows).psi.isna().all()
    assert run("psi", rows, "x", baseline=rows[:0]).psi.isna().all()


@given(st.integers(0, 2**32))
def test_psi_by_group_on_the_quartiles_of_the_baseline(seed):
    rng = np.random.default_rng(seed)
    old = pd.DataFrame({"x": rng.normal(size=100)})
    new = pd.DataFrame({"x": rng.normal(1, 2, 60), "bin": [1, 2] * 30, "n": rng.integers(0, 3, 60)})
    new.loc[:3, "x"] = [np.nan, np.inf, -np.inf, np.nan]
    cuts = np.sort(old.x)[[24, 49, 74]]

    def band(x):
        return pd.Series(np.where(x.isna(), -1, np.searchsorted(cuts, x)))

    repeated = new.loc[new.index.repeat(new.n)]
    expected = [psi(band(old.x), band(part.x)) for _, part in repeated.groupby("bin")]
    found = run("psi", new, "x", baseline=old, bands=4, weight="n", group_by="bin")
    assert found.psi.tolist() == pytest.approx(expected)


@pytest.fixture
def drifted():
    """Three months: usage rises, a new level appears, and the last has no outcomes yet."""
    rows = synthetic_loans(900, seed=1)
    month = rows.loan_id % 3
    rows["opened"] = pd.to_datetime(
        {"year": 2025, "month": month + 1, "day": rows.loan_id % 28 + 1}
    )
    rows["usage"] += 0.1 * month
    rows["home"] = rows.home.mask((month == 2) & (rows.age < 30), "boat").mask(rows.age > 75)
    return rows.assign(bad=rows.bad.mask((month == 2) | (rows.age == 40)))


def test_monthly_monitoring_needs_no_training_data(drifted, db):
    training = synthetic_loans()
    model = oddsmith.fit(training, SPEC, db=db)
    result = oddsmith.monitor(drifted, period="opened", bins=True, db=db)
    old = oddsmith.score(training, db=db).score
    with pytest.warns(OddsmithWarning):
        drifted = drifted.merge(oddsmith.score(drifted, db=db))
    decile = (old.rank() - 0.5) * 10 // len(old)
    cuts = old.groupby(decile).max()[:-1]

    for month, rows in drifted.groupby(drifted.opened.dt.month - 1):
        found, known = result.scores.iloc[month], rows.dropna(subset="bad")
        assert (str(found.month), found["rows"]) == (f"2025-0{month + 1}-01", 300)
        bands = [pd.Series(np.searchsorted(cuts, scores)) for scores in (old, rows.score)]
        assert found.psi == pytest.approx(psi(*bands))
        assert found.score_shift == pytest.approx(rows.score.mean() - old.mean())
        assert (found.outcomes, found.events) == (len(known), known.bad.sum())
        if known.empty:
            assert found[["auc", "ks", "bad_rate", "jeffreys_p"]].isna().all()
        else:
            goods, bads = (known.score[known.bad == bad] for bad in (0, 1))
            assert found.auc == pytest.approx(roc_auc_score(known.bad, -known.score))
            assert found.ks == pytest.approx(stats.ks_2samp(goods, bads).statistic)
            jeffreys = stats.beta.cdf(known.probability.mean(), len(bads) + 0.5, len(goods) + 0.5)
            assert found.jeffreys_p == pytest.approx(jeffreys)

        features = result.features[result.features.month == found.month].set_index("feature")
        assert features.points_shift.sum() == pytest.approx(found.score_shift)
        for name in ("usage", "income", "home"):
            bins = [per_row(model, name, part, "position").fillna(-1) for part in (training, rows)]
            assert features.csi[name] == pytest.approx(psi(*bins))
            assert features.missing_share[name] == pytest.approx(rows[name].isna().mean())
            assert features.baseline_missing_share[name] == pytest.approx(
                training[name].isna().mean()
            )
        assert features.unseen_share["home"] == pytest.approx((rows.home == "boat").mean())

    assert len(result.bins) == 3 * (len(model.card) - 1)
    assert result.bins.csi.sum() == pytest.approx(result.features.csi.sum())


def test_the_stored_baseline_is_that_of_the_training_rows(drifted, db):
    training = synthetic_loans().assign(n=lambda rows: rows.loan_id % 3)
    features = {
        "usage": "linear",
        "home": "dummies",
        "income": {"cuts": [2e4]},
        "age": {"cuts": [40]},
    }
    pairs = [["home", "age"], ["usage", "age"]]
    oddsmith.fit(training, SPEC, weight="n", features=features, interactions=pairs, db=db)
    stored = oddsmith.monitor(drifted, period="opened", every="quarter", db=db)
    given = oddsmith.monitor(drifted, period="opened", every="quarter", baseline=training, db=db)
    assert_frame_equal(stored.scores, given.scores)
    assert_frame_equal(stored.features, given.features)

    found = stored.features.set_index("feature")
    assert found.points_shift.sum() == pytest.approx(stored.scores.score_shift[0])
    assert np.isnan(found.csi["usage"])
    assert found.unseen_share["home:age"] == pytest.approx((drifted.home == "boat").mean())


def test_missing_values_are_counted_even_inside_another_bin(db):
    training = counted((1, 40, 10), (2, 20, 20), (None, 5, 5))
    features = {"x": {"cuts": [1], "missing_with": 2}}
    oddsmith.fit(training, target="bad", method="woe", features=features, db=db)
    new = pd.DataFrame({"x": [1, 1, 2, None]})
    found = oddsmith.monitor(new, db=db).features.iloc[0]
    assert (found.csi, found.missing_share) == (0, 0.25)
    assert np.isnan(found.baseline_missing_share)  # the card cannot tell
    assert oddsmith.monitor(new, baseline=training, db=db).features.baseline_missing_share[0] == 0.1


def test_more_features_than_one_scan_takes(db):
    rows = synthetic_loans(400)[["bad"]]
    rng = np.random.default_rng(0)
    rows = rows.join(pd.DataFrame({f"x{i}": rng.integers(0, 2, 400) for i in range(45)}))
    oddsmith.fit(rows, target="bad", method="woe", features={"*": "dummies"}, db=db)
    found = oddsmith.monitor(rows[:100], db=db).features.set_index("feature").csi
    assert found.to_dict() == pytest.approx(
        {x: psi(rows[x], rows[x][:100]) for x in rows.columns[1:]}
    )


def test_a_challenger_has_its_score_monitored(engine, db):
    loans = synthetic_loans(600)
    oddsmith.fit(loans, SPEC, method="tree", db=db)
    with pytest.warns(OddsmithWarning, match="only its score"):
        result = oddsmith.monitor(loans, db=db)
    assert (result.scores.psi[0], result.features) == (0, None)
    with pytest.raises(OddsmithError, match="no bins"):
        engine.macros.monitor_features("loans", TableName("scorecard"))


def test_the_monitor_command(drifted):
    oddsmith.fit(synthetic_loans(), SPEC)
    drifted.drop(columns="bad").assign(score="a").to_csv("new.csv", index=False)
    found = json.loads(cli("monitor", "new.csv", "--period", "opened", "--by", "score", "--json"))
    assert [row["month"] for row in found["scores"]] == ["2025-01-01", "2025-02-01", "2025-03-01"]
    assert {(row["score"], row["auc"], row["outcomes"]) for row in found["scores"]} == {
        ("a", None, 0)
    }
    assert "unseen_share" in cli("monitor", "new.csv")
    assert 'Did you mean "opened"' in cli("monitor", "new.csv", "--period", "open", ok=False)


def test_each_version_keeps_its_own_baseline(db):
    loans = synthetic_loans()
    oddsmith.fit(loans, SPEC, db=db)
    oddsmith.recalibrate(loans, bad_rate=0.3, db=db)
    oddsmith.fit(loans, SPEC, exclude=["usage"], db=db)
    found = pd.concat(oddsmith.monitor(loans, version=n, db=db).scores for n in (1, 2, 3))
    assert found.mean_score.nunique() == 3
    assert found[["psi", "score_shift"]].to_numpy() == pytest.approx(0, abs=1e-9)


def test_the_command_writes_its_tables_and_fails_only_past_a_given_limit():
    old = counted((0, 40, 10), (1, 20, 30))
    oddsmith.fit(old, target="bad", method="woe")
    shifted = counted((0, 16, 4), (1, 32, 48))
    pd.concat([old.assign(area="=north"), shifted.assign(area="south")]).to_csv(
        "new.csv", index=False
    )
    shift = psi(old.x, shifted.x)

    def monitor(*options):
        return CliRunner().invoke(main, ["monitor", "new.csv", "--by", "area", *map(str, options)])

    assert monitor().exit_code == 0
    assert monitor("--max-psi", shift + 0.01, "--max-csi", 0.5, "--min-auc", 0.6).exit_code == 0
    failed = monitor("--max-psi", 0.25, "--max-csi", 0.25, "--min-auc", 0.7, "--out", "drift.csv")
    assert failed.exit_code == 3
    assert failed.stderr.splitlines() == [
        f"Breach: psi {shift:.4f} is above 0.25, area south.",
        f"Breach: csi {shift:.4f} is above 0.25, area south, feature x.",
        f"Breach: auc {roc_auc_score(shifted.bad, shifted.x):.4f} is below 0.7, area south.",
    ]
    assert pd.read_csv("drift.csv").psi.tolist() == pytest.approx([0, shift])
    assert pd.read_csv("drift_features.csv").area.tolist() == ["'=north", "south"]
    assert monitor("--max-psi", "nan").exit_code == 1

    unknown = oddsmith.monitor(old[["x"]], min_auc=0.5, bins=True, out="drift.parquet")
    assert unknown.breaches == ["There is no auc to hold to 0.5."]
    assert pd.read_parquet("drift_bins.parquet").bin.tolist() == unknown.bins.bin.tolist()


def test_no_table_is_written_if_one_would_replace_the_data(db):
    counted((0, 40, 10), (1, 20, 30)).to_csv("may_features.csv", index=False)
    oddsmith.fit("may_features.csv", target="bad", method="woe", db=db)
    with pytest.raises(OddsmithError, match="also an input"):
        oddsmith.monitor("may_features.csv", out="may.csv", db=db)
    assert not Path("may.csv").exists()

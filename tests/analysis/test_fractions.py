"""A fraction's model in use: what it gives on every route, and what it refuses."""

import json
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from pytest import approx
from scipy.stats import sem
from sklearn import metrics

import oddsmith
from oddsmith import OddsmithError
from support import cli
from support.exported import on_sqlite
from support.losses import synthetic_losses
from support.report import Page

pytestmark = pytest.mark.filterwarnings("ignore::oddsmith.OddsmithWarning")
SPEC = {"target": "lgd", "target_type": "fraction", "weight": "exposure", "split": 0.25}
LOANS = synthetic_losses(800)
LATER = synthetic_losses(300, seed=1).assign(year=lambda own: 2024 + own.loan_id % 2)


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    path = tmp_path_factory.mktemp("fractions") / "losses.duckdb"
    oddsmith.fit(LOANS, SPEC, db=path)
    return path


@pytest.fixture(scope="module")
def model(stored):
    return oddsmith.load(db=stored)


def lead(target, key, weight):
    """Over every pair of rows, how far the target rises with the key."""
    signs = np.sign(np.subtract.outer(key, key))
    return weight @ (signs * np.subtract.outer(target, target)) @ weight


def expected_figures(target, predicted, weight):
    target, predicted, weight = (np.asarray(own, float) for own in (target, predicted, weight))
    options = {"y_true": target, "y_pred": predicted, "sample_weight": weight}
    return {
        "rmse": metrics.root_mean_squared_error(**options),
        "r_squared": metrics.r2_score(**options),
        "capture_ratio": lead(target, predicted, weight) / lead(target, target, weight),
    }


tenths = st.integers(0, 10).map(lambda whole: whole / 10)


@settings(max_examples=10, phases=[Phase.generate])
@given(st.lists(st.tuples(tenths, tenths, st.integers(0, 500)), max_size=20))
def test_the_metrics_match_scikit_learn_and_a_count_of_pairs(rows):
    rows = pd.DataFrame([*rows, (0.1, 0.3, 2), (0.9, 0.3, 5)], columns=["y", "p", "w"])
    gaps = pd.DataFrame({"y": [None, 0.5], "p": [0.5, None], "w": [3, 4]})
    found = oddsmith.evaluate(
        pd.concat([rows, gaps]), "fraction_performance", prediction="p", target="y", weight="w"
    )
    expected = expected_figures(rows.y, rows.p, rows.w) | {
        "mae": metrics.mean_absolute_error(rows.y, rows.p, sample_weight=rows.w),
        "mean_target": np.average(rows.y, weights=rows.w),
        "mean_prediction": np.average(rows.p, weights=rows.w),
        "unknown_outcomes": 3,
        "unscored": 4,
    }
    assert {key: found[key] for key in expected} == approx(expected, abs=1e-9)


def test_only_a_frequency_weight_narrows_the_standard_error(engine):
    rows = LATER.assign(p=0.4, w=50)
    relation = engine.register(rows)

    def std_error(**options):
        sql = engine.macros.fraction_performance(relation, "lgd", "p", **options)
        return engine.query(sql)[0]["std_error"]

    assert [std_error(), std_error(weight="w")] == approx([sem(rows.lgd)] * 2)
    assert std_error(weight="w", weight_type="frequency") == approx(sem(rows.lgd.repeat(50)))


def test_bands_are_quantiles_of_the_prediction():
    rows = LATER.assign(p=np.random.default_rng(0).random(len(LATER)))
    found = oddsmith.evaluate(rows, "fraction_bands", prediction="p", target="lgd", bands=4)
    bands = rows.groupby(pd.qcut(rows.p, 4), observed=True)
    assert list(found.rows) == [75] * 4
    assert_allclose(found.mean_target, bands.lgd.mean()[::-1])
    assert_allclose(found.mean_prediction, bands.p.mean()[::-1])
    assert_allclose(found.captured, bands.lgd.sum()[::-1].cumsum() / rows.lgd.sum())


def test_compare_knows_the_out_of_time_rows():
    loans = LOANS.assign(year=2020 + LOANS.loan_id % 4)
    split = {"time": "year", "out_of_time_from": 2023, "test": 0.25}
    model = oddsmith.fit(loans, SPEC | {"split": split}, db=":memory:")
    found = oddsmith.compare(loans, [model]).set_index("sample")
    assert sorted(found.index) == ["held-out", "in-sample", "out-of-time"]
    later = loans[loans.year == 2023]
    mean = np.average(later.lgd, weights=later.exposure)
    assert found.mean_target["out-of-time"] == approx(mean)


def test_evaluate_monitor_and_compare_measure_the_scores(model):
    rows = LATER.assign(p=model.score(LATER).probability)
    expected = expected_figures(rows.lgd, rows.p, rows.exposure)
    for found in (model.evaluate(LATER), oddsmith.compare(LATER, [model]).iloc[0]):
        assert {key: found[key] for key in expected} == approx(expected)
        assert found["sample"] == "other rows"
    monitored = oddsmith.monitor(LATER, period="year", name=model).scores.set_index("year")
    for year, own in rows.groupby("year"):
        expected = expected_figures(own.lgd, own.p, own.exposure)
        expected["bad_rate"] = np.average(own.lgd, weights=own.exposure)
        assert dict(monitored.loc[year, list(expected)]) == approx(expected)
    assert monitored[["auc", "ks", "jeffreys_p"]].isna().all(axis=None)
    blind = oddsmith.monitor(LATER.drop(columns="lgd"), name=model).scores
    assert blind.outcomes[0] == 0
    assert blind.psi[0] < 0.2


def test_the_split_is_found_again_even_after_recalibration(db):
    model = oddsmith.fit(LOANS, SPEC, db=db)
    found = model.evaluate(LOANS)
    assert (found["sample"], found["rmse"]) == ("held-out", approx(model.metrics.rmse[1]))
    worse = LATER.assign(lgd=LATER.lgd**0.5)
    moved = oddsmith.recalibrate(worse, db=db)
    level = moved.evaluate(worse)
    assert level["mean_prediction"] == approx(np.average(worse.lgd, weights=worse.exposure))
    assert moved.evaluate(LOANS)["sample"] == "held-out"
    history = oddsmith.versions(db=db)
    assert history.test_r_squared[0] == model.metrics.r_squared[1]
    assert pd.isna(history.test_r_squared[1])


def test_recalibration_keeps_no_r_squared_of_the_old_level(db):
    later = {"split": {"time": "loan_id", "out_of_time": 0.2}, "id": None}
    before = oddsmith.fit(LOANS, SPEC | later, name="later", db=db)
    after = oddsmith.recalibrate(LATER.assign(lgd=LATER.lgd**0.5), name="later", db=db)
    assert before.fit["out_of_time_r_squared"] > 0
    assert after.fit["out_of_time_r_squared"] is None


def test_every_export_gives_the_same_scores_and_keeps_the_type(model, db):
    expected = model.score(LATER)
    exported = on_sqlite(model.export(dialect="sqlite"), pa.Table.from_pandas(LATER))
    assert_allclose([row[1] for row in exported], expected.probability)
    assert oddsmith.scorer(name=model)(LATER.iloc[0])["probability"] == expected.probability[0]
    assert "reason_1" not in model.export(format="pmml")
    document = json.loads(model.export(format="json"))
    document["card"][0] |= {"points": document["card"][0]["points"] + 5, "effect": None}
    Path("edited.json").write_text(json.dumps(document))
    edited = oddsmith.import_model("edited.json", db=db)
    assert edited.findings.empty
    assert list(edited.score(LATER).score) == list(expected.score + 5)
    assert "r_squared" in edited.evaluate(LATER)


def test_the_report_speaks_of_no_goods_and_bads(model):
    page = model.report(LOANS.assign(year=LOANS.loan_id % 3), period="year")
    text = Page(page).text
    assert f"{model.fit['test_r_squared']:.3f}" in text
    assert all(words in text for words in ("Capture curve", "Mean target", "Exposure"))
    assert not any(words in text for words in ("AUC", "Bad rate", "were bad", "Choosing a cutoff"))


def test_the_report_does_not_show_one_large_loan_as_a_bin(db):
    loans = LATER[["lgd"]].assign(size=np.arange(len(LATER)) % 7.0, owed=5_000.0, part="train")
    loans.loc[loans.index[::3], "part"] = "test"
    loans["lgd"] = (loans.lgd + loans["size"] / 6) / 2
    loans.loc[loans.index[0], ["size", "lgd"]] = [np.nan, 0.987]
    options = {"target_type": "fraction", "weight": "owed", "split": "part", "name": "one"}
    model = oddsmith.fit(loans, target="lgd", **options, db=db)
    (alone,) = model.table("bin_rates").query("unweighted_rows == 1").itertuples()
    assert (alone.rows, alone.bad_rate) == approx((5_000, 0.987))
    assert "98.7" not in Page(model.report()).text


def test_a_target_that_is_written_with_percent_signs_is_read_as_a_share(db):
    percents = (100 * LATER.lgd).round().astype(int)
    LATER.assign(lgd=percents.astype(str) + "%").to_csv("percent.csv", index=False)
    model = oddsmith.fit("percent.csv", target="lgd", target_type="fraction", name="pc", db=db)
    assert model.metrics.mean_target[0] == approx(percents.mean() / 100)
    assert model.evaluate("percent.csv")["mean_target"] == approx(percents.mean() / 100)


def test_the_command_line_and_the_published_file(stored):
    LATER.to_csv("later.csv", index=False)
    fitted = cli("fit", "later.csv", "--target", "lgd", "--target-type", "fraction", "--test", 0.3)
    assert "R squared" in fitted
    assert "AUC" not in fitted
    assert "test_r_squared" in cli("versions")
    assert "capture_ratio" in cli("compare", "later.csv", "scorecard")
    assert "captured" in cli("evaluate", "later.csv", "--table", "gains")
    assert cli("check", "--db", stored) == "No findings.\n"
    with pytest.warns(oddsmith.OddsmithWarning, match="only its stability") as said:
        oddsmith.publish(data=LATER, out="shared.duckdb", db=stored)
    assert not any("Give DATA" in str(own.message) for own in said)
    with duckdb.connect("shared.duckdb") as shared:
        rate = shared.sql("select bad_rate from bi_stability").fetchall()[0][0]
        assert rate == approx(np.average(LATER.lgd, weights=LATER.exposure))
        assert not shared.sql("from bi_cutoffs").fetchall()


BLIND = LATER.drop(columns="lgd").assign(rejected=False)
REFUSED = {
    "confusion": lambda m: m.evaluate(LATER, "confusion_matrix"),
    "auc": lambda m: m.evaluate(LATER, "auc_interval"),
    "cutoff": lambda m: m.evaluate(LATER, cutoff=0.5),
    "reasons": lambda m: m.score(LATER, reasons=2),
    "scorer": lambda m: oddsmith.scorer(name=m, reasons=2),
    "sql": lambda m: m.export(reasons=2),
    "pmml": lambda m: m.export(format="pmml", reasons=2),
    "strategy": lambda m: oddsmith.strategy(BLIND, name=m),
    "decide": lambda m: oddsmith.decide(BLIND, accept=500, name=m),
    "swap": lambda m: oddsmith.swap(BLIND, cutoff=500, name=m, challenger=m),
    "calibration": lambda m: oddsmith.calibration(LATER, name=m),
    "fairness": lambda m: oddsmith.fairness(BLIND, group="security", cutoff=500, name=m),
    "infer": lambda m: oddsmith.infer(LATER.assign(no=False), rejected="no", name=m),
    "monitor": lambda m: oddsmith.monitor(LATER, min_auc=0.6, name=m),
    "compare": lambda m: oddsmith.compare(LATER, [m], cutoff=0.5),
    "report": lambda m: m.report(LATER, cutoff=500),
    "chart": lambda m: oddsmith.chart("roc", LATER, name=m),
    "recalibrate": lambda m: oddsmith.recalibrate(bad_rate=0.2, name=m),
    "range": lambda m: m.evaluate(LATER.assign(lgd=100 * LATER.lgd)),
}


@pytest.mark.parametrize("verb", REFUSED)
def test_what_needs_goods_and_bads_is_refused(model, verb):
    with pytest.raises(OddsmithError, match="fraction"):
        REFUSED[verb](model)


def test_dbt_fits_scores_and_monitors_as_python_does(dbt, model):
    dbt.load(loans=LOANS, later=LATER)
    dbt.scorecard("card", "loans", **SPEC)
    dbt.write(
        "macros/approved.sql", model.export(format="dbt").replace("approved_card", "approved")
    )
    dbt.models(
        scores="{{ oddsmith.scores('later', approved(), keep=['loan_id']) }}",
        watched="{{oddsmith.monitor_scores('later', ref('card'), [], 'lgd', weight='exposure')}}",
        parted="{{ oddsmith.with_sample(ref('book'), ref('card')) }}",
        book="select * from loans",
    )
    dbt.run()
    assert dbt.query("from card_fit").card_hash[0] == model.card_hash
    assert_allclose(dbt.query("from scores").probability, model.score(LATER).probability)
    assert dbt.query("from watched").rmse[0] == approx(model.evaluate(LATER)["rmse"])
    held_out = dbt.query("from parted where sample = 'held-out'")
    assert held_out.exposure.sum() == model.metrics.rows[1]

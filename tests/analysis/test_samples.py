"""No figure mixes the rows that a model was fitted on with those held out."""

import json

import duckdb
import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import roc_auc_score

import oddsmith
from oddsmith import OddsmithError, OddsmithWarning
from support import cli, synthetic_loans
from support.lending import run
from support.report import Page

LOANS = synthetic_loans(2000).assign(part=lambda rows: np.where(rows.loan_id % 3, "train", "test"))
TREE = {"target": "bad", "method": "tree", "tree": {"prune": 0}}


@pytest.fixture(scope="module")
def tree():
    with duckdb.connect() as db:
        yield oddsmith.fit(LOANS, TREE, id="loan_id", split="part", db=db)


@pytest.fixture(scope="module")
def scored(tree):
    return LOANS.merge(tree.score(LOANS))


def auc(rows):
    return pytest.approx(roc_auc_score(rows.bad, rows.probability))


def test_evaluate_leads_with_the_held_out_rows(tree, scored):
    found = tree.evaluate(LOANS)
    assert (found["sample"], found["auc"]) == ("held-out", auc(scored[scored.part == "test"]))
    assert found["in_sample"]["auc"] == auc(scored[scored.part == "train"])
    assert tree.evaluate(LOANS, sample="all")["auc"] == auc(scored)
    assert tree.evaluate(LOANS[LOANS.part == "test"])["sample"] == "held-out"
    assert tree.evaluate(LOANS[100:])["sample"] == "other rows"
    assert tree.evaluate(LOANS, "performance_by_sample")["rows"].tolist() == [1334, 666, 666]
    with pytest.raises(OddsmithError, match="has no held-out rows"):
        tree.evaluate(LOANS[100:], sample="held-out")


def test_every_table_labels_both_parts(tree):
    tables = [
        (tree.evaluate(LOANS, "gains", group_by="home"), "rows", "sum"),
        (oddsmith.calibration(LOANS, name=tree), "rows", "sum"),
        (oddsmith.strategy(LOANS, name=tree), "approved", "max"),
        (oddsmith.swap(LOANS, name=tree, challenger=tree, cutoff=540), "rows", "sum"),
    ]
    for table, column, total in tables:
        assert table.groupby("sample")[column].agg(total).tolist() == [666, 1334]
        assert table["sample"][0] == "held-out"


def test_oversight_counts_every_applicant_but_only_held_out_outcomes(tree, scored):
    held_out = scored[scored.part == "test"]
    with pytest.warns(OddsmithWarning, match="only the held-out rows' outcomes"):
        health = oddsmith.monitor(LOANS, name=tree).scores.iloc[0]
        groups = oddsmith.fairness(LOANS, name=tree, group="home", cutoff=540)
    assert (health["rows"], health.outcomes) == (2000, 666)
    assert health.auc == pytest.approx(roc_auc_score(held_out.bad, -held_out.score))
    assert (groups["rows"].sum(), groups.outcomes.sum()) == (2000, 666)


@pytest.mark.parametrize("change", ["none", "shuffled", "a new column", "rows with no outcome"])
def test_a_random_split_is_found_again(db, change):
    loans = LOANS.drop(columns=["loan_id", "part"])
    model = oddsmith.fit(loans, TREE, split=0.3, db=db)
    given = {
        "none": loans,
        "shuffled": loans.sample(frac=1, random_state=0),
        "a new column": loans.assign(sample=loans.age % 7),
        "rows with no outcome": pd.concat([loans, loans[:50].assign(bad=np.nan)]),
    }[change]
    found = oddsmith.evaluate(given, db=db)
    assert (found["sample"], found["auc"]) == ("held-out", pytest.approx(model.fit["test_auc"]))
    counted = oddsmith.calibration(given, name=model)
    assert counted["rows"].sum() == len(given)


def test_a_model_that_is_named_knows_its_own_rows_from_others_as_many(db):
    oddsmith.fit(LOANS, TREE, id="loan_id", split="part", db=db)
    train, changed = LOANS[LOANS.part == "train"], LOANS.assign(usage=LOANS.usage / 2)
    assert oddsmith.evaluate(train, db=db)["sample"] == "in-sample"
    assert oddsmith.evaluate(changed, db=db)["sample"] == "other rows"


def test_later_loans_join_the_held_out_rows_of_a_time_split(db):
    split = {"time": "loan_id", "test_from": 1201}
    model = oddsmith.fit(LOANS[:1500], TREE, split=split, exclude=["part"], db=db)
    assert model.evaluate(LOANS)["rows"] == 800


def test_the_command_prints_the_parts_side_by_side():
    LOANS.to_csv("loans.csv", index=False)
    cli("fit", "loans.csv", "--target", "bad", "--test", 0.3, "--exclude", "part")
    lines = [line.split() for line in cli("evaluate", "loans.csv").splitlines()]
    assert lines[:2] == [["sample", "held-out", "in-sample"], ["rows", "600", "1,400"]]
    goal = cli("strategy", "loans.csv", "--approval-rate", 0.7, "--json")
    assert [row["sample"] for row in json.loads(goal)] == ["held-out", "in-sample"]

    cli("fit", "loans.csv", "--target", "bad", "--test", 0.6, "--exclude", "part")
    text = Page(oddsmith.report()).text
    assert "fitted on the same rows" not in text
    assert "30%, seed 0 1,400" in text and "60%, seed 0 800" in text


def test_hosmer_lemeshow_spends_degrees_of_freedom_only_on_training_rows(tree):
    def spent(rows):
        found = tree.evaluate(rows, "hosmer_lemeshow", bands=4)
        return (found.bands - found.df).tolist()

    assert spent(LOANS) == [0, 2]
    assert spent(LOANS[LOANS.part == "train"]) == [2]
    assert spent(synthetic_loans(seed=1)) == [0]


def calibrated_samples(rows, goods_weight=1):
    """600 synthetic samples whose probabilities are true. Goods are kept at 1 in their weight."""
    rng = np.random.default_rng(0)
    p = np.round(rng.beta(2, 8, 600 * rows), 2).clip(0.02)
    frame = pd.DataFrame({"draw": np.arange(len(p)) % 600, "p": p, "bad": rng.random(len(p)) < p})
    kept = frame[frame.bad | (rng.random(len(p)) < 1 / goods_weight)]
    return kept.assign(w=np.where(kept.bad, 1, goods_weight), part="test")


def is_about_5_percent(rejected):
    return stats.binomtest(int(rejected.sum()), len(rejected), 0.05).pvalue > 0.01


def test_hosmer_lemeshow_rejects_5_percent_of_calibrated_held_out_samples():
    options = {"group_by": ["draw", "part"], "held_out": {"part": "test"}}
    found = run("hosmer_lemeshow", calibrated_samples(500), "bad", "p", **options)
    assert is_about_5_percent(found.p_value < 0.05)


def test_sampling_weights_add_no_evidence():
    rows = calibrated_samples(2000, goods_weight=5)
    options = {"weight": "w", "group_by": "draw", "sampling": [5, 1]}
    tests = run("hosmer_lemeshow", rows, "bad", "p", bands=4, held_out=True, **options)
    assert is_about_5_percent(tests.p_value < 0.05)
    assert is_about_5_percent(
        run("calibration_tests", rows, "bad", "p", **options).jeffreys_p < 0.05
    )
    # Weights that differ only between the classes change neither the AUC nor its error.
    few = rows[rows.draw < 3]
    plain = run("auc_interval", few, "bad", "p", group_by="draw")
    pd.testing.assert_frame_equal(run("auc_interval", few, "bad", "p", **options), plain)


def test_recalibration_says_which_correction_it_made_and_the_resulting_mean(db):
    oddsmith.fit(LOANS, target="bad", id="loan_id", method="woe", exclude=["part"], db=db)
    model = oddsmith.recalibrate(bad_rate=0.03, db=db)
    mean = model.score(LOANS).probability.mean()
    assert (
        f"corrected for sampling, from the training rows' bad rate of {LOANS.bad.mean():.4g}"
        in model.notes[-1]
    )
    assert float(model.notes[-1].split("now about ")[1].split(". ")[0]) == pytest.approx(
        mean, rel=0.03
    )
    assert model.notes[-1] in Page(model.report()).text
    model = oddsmith.recalibrate(LOANS, bad_rate=0.03, db=db)
    assert "whose mean probability is now 0.03." in model.notes[-1]
    assert model.score(LOANS).probability.mean() == pytest.approx(0.03)

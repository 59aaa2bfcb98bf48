import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from sklearn.metrics import confusion_matrix, roc_auc_score
from statsmodels.stats.proportion import proportions_ztest

import oddsmith
from support import cli, synthetic_loans
from support.lending import run, table

# Group, score, outcome and count. A cutoff of 550 approves 80% of a, 50% of b and all the unstated.
BOOK = pd.DataFrame(
    [
        *[("a", 550, 0, 60), ("a", 550, 1, 5), ("a", 550, None, 15), ("a", 500, 0, 10)],
        *[("a", 500, 1, 10), ("b", 550, 0, 18), ("b", 550, 1, 2), ("b", 500, 0, 12)],
        *[("b", 500, 1, 8), (None, 550, None, 3)],
    ],
    columns=["sex", "score", "bad", "n"],
).assign(probability=lambda rows: np.where(rows.score == 550, 0.1, 0.4))


def test_every_figure_by_hand():
    found = run("fairness", BOOK, "sex", 550, "bad", weight="n")
    expected = {
        "is_reference": [True, False, False],
        "approval_rate": [0.8, 0.5, 1],
        "adverse_impact_ratio": [1, 0.625, 1.25],
        "outcomes": [85, 40, 0],
        "false_positive_rate": [10 / 70, 12 / 30, None],
        "false_negative_rate": [5 / 15, 2 / 10, None],
        "predicted_rate": [14.5 / 85, 0.25, None],
        "bad_rate": [15 / 85, 0.25, None],
    }
    assert_frame_equal(found[list(expected)], pd.DataFrame(expected), check_dtype=False)
    assert found.approval_p[1] == pytest.approx(proportions_ztest([20, 80], [40, 100])[1])
    repeated = run("fairness", BOOK.loc[BOOK.index.repeat(BOOK.n)], "sex", 550, "bad")
    assert_frame_equal(repeated, found, check_dtype=False)


def test_each_segment_has_its_own_reference():
    flipped = BOOK.assign(year=2, sex=BOOK.sex.map({"a": "b", "b": "a"}))
    rows = pd.concat([BOOK.assign(year=1), flipped]).dropna(subset="sex")
    arguments = {"probability": None, "weight": "n", "group_by": "year"}
    ratios = run("fairness", rows, "sex", 550, **arguments).adverse_impact_ratio
    assert ratios.tolist() == [1, 0.625, 0.625, 1]
    ratios = run("fairness", rows, "sex", 550, reference="b", **arguments).adverse_impact_ratio
    assert ratios.tolist() == [1.6, 1, 0.625, 1]


@pytest.mark.parametrize(
    ("sizes", "reference"),
    [
        ((1000, 1000, 1), "m"),
        ((50, 50, 1), "m"),
        ((10_000, 10_000, 400), "m"),
        ((900, 900, 100), "x"),
    ],
)
def test_the_reference_is_large_enough_to_mean_something(sizes, reference):
    parts = zip("fmx", sizes, (0.6, 0.62, 1), strict=True)
    rows = pd.DataFrame(
        [(sex, *own) for sex, n, rate in parts for own in ((550, n * rate), (500, n * (1 - rate)))],
        columns=["sex", "score", "n"],
    )
    found = run("fairness", rows, "sex", 550, probability=None, weight="n").set_index("sex")
    assert found.index[found.is_reference].tolist() == [reference]
    assert found.adverse_impact_ratio["f"] == pytest.approx(0.6 / (0.62 if reference == "m" else 1))


def test_no_approvals_give_no_ratio():
    assert run("fairness", BOOK, "sex", 600).adverse_impact_ratio.isna().all()


def test_the_command_agrees_with_scikit_learn():
    loans = synthetic_loans(1500).assign(older=lambda rows: rows.age >= 62)
    loans.to_csv("loans.csv", index=False)
    oddsmith.fit(loans, target="bad", id="loan_id", method="woe", protected=["older"])
    command = ["fairness", "loans.csv", "--group", "older", "--cutoff", 540, "--reference"]
    found = table(*command, "true").set_index("older")
    assert found.is_reference.to_dict() == {False: False, True: True}
    for group, rows in loans.merge(oddsmith.score(loans)).groupby("older"):
        _, fpr, fnr, _ = confusion_matrix(rows.bad, rows.score < 540, normalize="true").ravel()
        own = found.loc[group, ["false_positive_rate", "false_negative_rate", "auc"]]
        assert own.tolist() == pytest.approx([fpr, fnr, roc_auc_score(rows.bad, -rows.score)])
    assert 'no group "old"' in cli(*command, "old", ok=False)
    assert "finite number" in cli(*command, "true", "--cutoff", "nan", ok=False)

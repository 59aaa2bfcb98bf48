import datetime

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from sklearn.metrics import roc_auc_score

import oddsmith
from oddsmith import OddsmithError
from support import synthetic_loans

JULY = datetime.date(2025, 7, 1)


@pytest.fixture
def loans():
    """Ten months of 100 loans each, the last with no outcomes yet."""
    loans = synthetic_loans(1000)[["loan_id", "usage", "bad"]]
    loans["month"] = loans.loan_id % 10 + 1
    loans["opened"] = pd.to_datetime({"year": 2025, "month": loans.month, "day": 1})
    loans["text"] = loans.opened.dt.strftime("%Y-%m")
    return loans.assign(bad=loans.bad.mask(loans.month == 10))


def fit(loans, db, **split):
    return oddsmith.fit(
        loans, target="bad", method="woe", features={"usage": "auto"}, split=split or None, db=db
    )


@pytest.mark.parametrize(
    "split",
    [
        {"time": "opened", "test_from": JULY},
        {"time": "OPENED", "test_from": "2025-07-01"},
        {"time": "month", "test_from": 7},
        {"time": "text", "test_from": "2025-07"},
        {"time": "text", "test_from": JULY},
        {"time": "opened", "test": 0.25},  # two months of nine are too few, so three
        {"time": "text", "test": 1 / 3},
    ],
)
def test_the_latest_months_are_held_out(loans, db, split):
    earlier = fit(loans[loans.month < 7], db)
    later = loans[loans.month.between(7, 9)]
    auc = roc_auc_score(later.bad, oddsmith.score(later, db=db).probability)

    model = fit(loans, db, **split)
    assert model.metrics["rows"].tolist() == [600, 300]
    assert model.fit["test_auc"] == pytest.approx(auc, abs=1e-12)
    assert_frame_equal(model.card, earlier.card)


def test_the_time_is_never_a_feature(loans, db):
    model = oddsmith.fit(loans, target="bad", method="woe", split={"time": "month"}, db=db)
    assert model.features.set_index("feature").reason["month"] == "the split"


@pytest.mark.parametrize(
    ("split", "message"),
    [
        ({"time": "month", "test_from": 10}, "holds out no row with an outcome"),
        ({"time": "opened", "test_from": "2025-01-01"}, "at 2025-01-01 leaves no bads"),
        ({"time": "opened", "test_from": "July"}, "test_from"),
        ({"time": "text", "test_from": "07/2025"}, "YYYY-MM"),
        ({"time": "named"}, "text such as 2025-07"),
        ({"time": "gappy"}, "a missing value"),
        ({"test_from": 7}, "Name it under time"),
        ({"time": "month", "test_from": 7, "test": 0.2}, "exclude each other"),
    ],
)
def test_a_split_that_cannot_be_made_says_why(loans, db, split, message):
    loans["named"] = loans.opened.dt.strftime("%b %Y")
    loans["gappy"] = loans.month.mask(loans.loan_id == 1)
    with pytest.raises(OddsmithError, match=message):
        fit(loans, db, **split)

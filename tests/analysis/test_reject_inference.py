import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import oddsmith
from oddsmith import OddsmithError
from support import cli, counted

SPEC = {"target": "bad", "method": "woe", "features": {"x": "linear"}}


@pytest.fixture
def applicants(db):
    """Accepts with bad rates of 0.2 and 0.5, two rejects, a bought outcome and a young loan."""
    accepts = counted((0, 40, 10), (1, 10, 10)).assign(rejected=False)
    oddsmith.fit(accepts, SPEC, db=db)
    others = {"x": [0, 1, 1, 1, 1], "bad": [None, None, 1, 0, None]}
    others = pd.DataFrame(others).assign(rejected=[True] * 4 + [False])
    return pd.concat([accepts, others], ignore_index=True).rename_axis("id").reset_index()


@pytest.mark.parametrize("method", ["fuzzy", "parcelling"])
def test_a_reject_becomes_a_good_and_a_bad_that_share_its_weight(applicants, db, method):
    rows = oddsmith.infer(
        applicants, rejected="rejected", method=method, odds_factor=2, reject_weight=3, db=db
    )
    assert list(rows) == ["id", "x", "bad", "inferred_weight"]  # nothing that marks a reject
    rows = rows.sort_values(["id", "bad"])
    rejects, others = rows[rows.id.isin([70, 71])], rows[~rows.id.isin([70, 71])]
    # Odds of 1:4 and 1:1 become 1:2 and 2:1.
    assert rejects.inferred_weight.tolist() == pytest.approx([2, 1, 1, 2])
    assert rejects.bad.tolist() == [0, 1, 0, 1]
    unchanged = applicants.drop([70, 71]).bad.tolist()
    assert others.bad.astype(float).tolist() == pytest.approx(unchanged, nan_ok=True)
    assert set(others.inferred_weight) == {1}


def test_beyond_the_accepts_fuzzy_extrapolates_and_parcelling_does_not(applicants, db):
    applicants.loc[71, "x"] = 2
    weights = [
        oddsmith.infer(applicants, rejected="rejected", method=method, db=db)
        .query("id == 71 and bad == 1")
        .inferred_weight.item()
        for method in ("fuzzy", "parcelling")
    ]
    assert weights == pytest.approx([0.8, 0.5])  # odds of 1/4, 1 and so 4


def test_fuzzy_augmentation_alone_gives_back_the_same_coefficients(tmp_path):
    """Its inferred rows satisfy the accepts' own score equations, so they add no knowledge."""
    rng = np.random.default_rng(0)
    rows = pd.DataFrame({"x": rng.normal(size=2000)})
    bad = rng.random(2000) < 1 / (1 + np.exp(1 - rows.x))
    rows["rejected"] = rows.x > 0.5
    rows["bad"] = bad.map({True: "yes!", False: "no!"}).mask(rows.rejected)
    rows.to_csv("door.csv", index=False)
    before = oddsmith.fit("door.csv", SPEC, event="yes!")
    cli("infer", "door.csv", "--rejected", "rejected", "--out", "inferred.parquet")
    after = oddsmith.fit("inferred.parquet", SPEC, weight="inferred_weight")
    assert_frame_equal(
        after.coefficients[["estimate"]], before.coefficients[["estimate"]], rtol=1e-6
    )
    assert after.fit["rows"] == pytest.approx(2000)


@pytest.mark.parametrize(
    ("change", "keywords", "message"),
    [
        ({"rejected": None}, {}, "whether it was rejected"),
        ({"inferred_weight": 1}, {}, "already have a column"),
        ({"bad": np.nan}, {"method": "parcelling"}, "needs rows with an outcome"),
        ({}, {"odds_factor": 0}, "odds_factor must be above 0"),
        ({}, {"method": "guess"}, "fuzzy or parcelling"),
    ],
)
def test_bad_input(applicants, db, change, keywords, message):
    with pytest.raises(OddsmithError, match=message):
        oddsmith.infer(applicants.assign(**change), rejected="rejected", db=db, **keywords)

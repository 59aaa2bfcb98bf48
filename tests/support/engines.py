"""The awkward book and the comparisons that the tests of every engine share."""

import numpy as np
import pandas as pd
import pyarrow as pa

from support import synthetic_loans

JOB = 'Job "title", 100%'
LEVELS = ["O'Brien", "back\\slash", "ends\\", '"quoted"', "a,b\nc", "", "NULL", "\\N", "é€", "%s"]


def awkward_book(rows=1500, seed=0):
    """Synthetic loans with NaN beside NULL, infinities, and names and levels that need quoting."""
    loans, rng = synthetic_loans(rows, seed), np.random.default_rng(seed + 1)
    # Some goods hold the last levels too, or the column would be left out as a leak.
    leaning = loans.bad | (loans.loan_id % 4 == 0)
    level = (rng.integers(0, 7, rows) + 3 * leaning * rng.integers(0, 2, rows)).to_numpy()
    usage = loans.usage.to_numpy().copy()
    usage[::50], usage[1::300], usage[2::300] = np.nan, np.inf, -np.inf
    days = 19_000 + rng.integers(0, 90, rows) + 20 * loans.bad.to_numpy()
    return pa.table(
        {
            "loan_id": loans.loan_id,
            "Income": pa.array(loans.income, from_pandas=True),
            "age": loans.age,
            "usage": pa.array(usage, mask=np.arange(rows) % 70 == 3),
            "rate": (rng.integers(1, 9, rows) / 10 + loans.bad / 10).round(1).astype("float32"),
            "home": pa.array(loans.home.tolist(), mask=np.arange(rows) % 40 == 0),
            JOB: [LEVELS[place] for place in level],
            "order": rng.random(rows) < 0.3 + 0.2 * loans.bad,
            "opened": pa.array(days.astype("int32"), pa.date32()),
            "n": rng.integers(1, 4, rows),
            "bad": loans.bad,
        }
    )


def assert_same(actual, expected, tolerance=1e-8):
    """The same columns and rows, in order. Only the width of a number's type may differ."""
    assert list(actual.columns) == list(expected.columns)
    assert len(actual) == len(expected) > 0
    for name in expected.columns:
        ours, theirs = actual[name], expected[name]
        assert ours.isna().tolist() == theirs.isna().tolist(), name
        ours, theirs = ours.dropna(), theirs.dropna()
        if pd.api.types.is_float_dtype(theirs):
            np.testing.assert_allclose(ours, theirs, tolerance, tolerance, err_msg=name)
        else:
            assert ours.tolist() == theirs.tolist(), name

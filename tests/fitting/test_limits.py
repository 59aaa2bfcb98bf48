"""Large but real shapes work, larger ones are refused, and a mangled spec gives a clean result."""

import duckdb
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oddsmith
from oddsmith import OddsmithError
from oddsmith.common import limits
from oddsmith.spec import FeatureSpec, Spec
from support import synthetic_loans


def wide(rows, features):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.integers(0, 4, (rows, features))).add_prefix("x")
    return frame.assign(bad=rng.random(rows) < 0.1 + 0.2 * frame.x0)


def test_a_thousand_features_fit_and_score(db):
    data = wide(3000, 1000)
    model = oddsmith.fit(data, target="bad", features={"*": {"cuts": [1]}}, db=db)
    assert model.features.kept.sum() == 1000
    scores = oddsmith.score(data, reasons=1, db=db)
    low = model.card[model.card.bin == "(-inf, 1]"].set_index("feature").points
    high = model.card[model.card.bin == "(1, inf)"].set_index("feature").points
    expected = model.card.points[0] + np.where(data[low.index] <= 1, low, high).sum(axis=1)
    assert scores.score.tolist() == expected.tolist()
    assert set(scores.reason_1[data.x0 > 1]) == {"x0"}


def test_too_many_features_are_refused(db):
    with pytest.raises(OddsmithError, match="limit is 5,000"):
        oddsmith.fit(wide(20, limits.FEATURES + 1), target="bad", db=db)


@pytest.mark.parametrize(
    ("levels", "kind", "message"),
    [(limits.LEVELS + 5, "auto", "100,000 levels"), (20_000, "dummies", "limit is 5,000")],
)
def test_too_many_levels_or_coefficients_are_refused(db, levels, kind, message):
    rows = f"select 'l' || n % {levels} as x, n % 3 = 0 as bad from range(250000) as t(n)"
    with pytest.raises(OddsmithError, match=message):
        oddsmith.fit(rows, target="bad", features={"x": kind}, db=db)


def test_a_huge_spec_is_refused(db, tmp_path):
    (tmp_path / "big.yml").write_text("#" * (limits.SPEC_BYTES + 1))
    with pytest.raises(OddsmithError, match="the limit"):
        oddsmith.fit(synthetic_loans(50), "big.yml", db=db)
    # Nine lines that stand for a billion values.
    lines = ["target: bad", "a0: &a0 [x]"]
    lines += [f"a{i + 1}: &a{i + 1} [{', '.join([f'*a{i}'] * 10)}]" for i in range(9)]
    (tmp_path / "nested.yml").write_text("\n".join(lines))
    with pytest.raises(OddsmithError):
        oddsmith.fit(synthetic_loans(50), "nested.yml", db=db)


WORDS = ["age", "home", "income", "bad", "auto", "linear", "dummies", "category", "woe", "peak"]
WORDS += ["own", "", "(0, 5]", "(-inf, inf)", "2024-13-45", "'", "ln(age)", "aic", "\0"]
SCALARS = st.sampled_from(
    [None, True, -1, 0, 1, 3, 40, 0.3, 1e308, np.inf, np.nan, 10**400, *WORDS]
)
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=3), max_leaves=4)
FEATURES = st.dictionaries(st.sampled_from(list(FeatureSpec.model_fields)), VALUES, max_size=2)
LOANS = synthetic_loans(150).assign(day=pd.date_range("2024-01-01", periods=150))


@settings(max_examples=200)
@given(
    st.dictionaries(st.sampled_from(list(Spec.model_fields)), VALUES, max_size=1),
    st.dictionaries(st.sampled_from(["age", "home", "day"]), FEATURES, min_size=1, max_size=1),
    st.sampled_from(["smooth", "woe"]),
)
def test_a_mangled_spec_gives_a_clean_error_or_a_valid_model(keys, features, method):
    with duckdb.connect() as db:
        try:
            spec = {"target": "bad", "method": method, "features": features} | keys
            model = oddsmith.fit(LOANS, spec, db=db)
        except OddsmithError as error:
            assert "Parser Error" not in str(error) or "sql" in str(error)
            return
        assert model.card.groupby("feature")["rows"].sum().nunique() == 1
        assert oddsmith.score(LOANS, db=db).probability.between(0, 1).all()

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import minimize
from sklearn.isotonic import IsotonicRegression

from oddsmith.numerics.projection import nearest_allowed
from oddsmith.numerics.rules import clear_trend

SEEDS = st.integers(0, 10**6)


@given(SEEDS)
def test_with_an_order_it_is_isotonic_regression_and_ties_are_exact(seed):
    rng = np.random.default_rng(seed)
    target, weight = rng.normal(size=40), rng.uniform(0.1, 5, 40)
    found = nearest_allowed(target, weight, -np.diff(np.eye(40), axis=0), np.zeros(39))
    expected = IsotonicRegression().fit_transform(np.arange(40), target, sample_weight=weight)
    assert found == pytest.approx(expected, abs=1e-6)
    assert np.all(np.diff(found) >= 0)


@given(SEEDS)
def test_with_repeated_and_opposed_inequalities_it_agrees_with_scipy(seed):
    rng = np.random.default_rng(seed)
    target, weight, rows = rng.normal(size=8), rng.uniform(0.1, 5, 8), rng.normal(size=(9, 8))
    matrix = np.vstack([rows, rows[:2], -rows[:1]])
    bounds = np.append(np.append(0, rng.uniform(0, 0.3, 8)), [0, 0, 0])
    expected = minimize(
        lambda x: weight @ (x - target) ** 2,
        np.zeros(8),
        method="SLSQP",
        constraints={"type": "ineq", "fun": lambda x: bounds - matrix @ x + 1e-9},
        tol=1e-12,
    )
    assert nearest_allowed(target, weight, matrix, bounds) == pytest.approx(expected.x, abs=1e-4)


@pytest.mark.parametrize(
    ("bads", "trend"),
    [
        ([100, 105, 98, 103], None),
        ([80, 100, 98, 130], "ascending"),
        ([130, 100, 80, 90], "descending"),
        ([160, 100, 80, 150], "valley"),
        ([80, 160, 150, 90], "peak"),
    ],
)
def test_a_trend_or_turn_must_be_clear(bads, trend):
    assert clear_trend(np.array([1000 - np.array(bads), bads], float)) == trend

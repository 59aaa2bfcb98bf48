"""The bin search against brute force."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oddsmith.numerics.merging import Limits, merge_by_iv


def follows(rates, trend):
    signs = "".join(
        "+" if rise > 1e-12 else "-" if rise < -1e-12 else "0" for rise in np.diff(rates)
    )
    rest = {
        "ascending": signs.lstrip("+"),
        "descending": signs.lstrip("-"),
        "peak": signs.lstrip("+").lstrip("-"),
        "valley": signs.lstrip("-").lstrip("+"),
        "none": "",
    }
    return not rest[trend]


def iv_if_allowed(counts, edges, limits):
    goods, bads = np.add.reduceat(counts, edges, axis=1)
    small = (goods + bads < limits.min_rows).any() or (bads < limits.min_events).any()
    if small or len(edges) > limits.max_bins or not follows(bads / (goods + bads), limits.trend):
        return 0
    good_share, bad_share = goods / goods.sum(), bads / bads.sum()
    return (good_share - bad_share) @ np.log(good_share / bad_share)


@settings(max_examples=150)
@given(
    st.lists(st.tuples(st.integers(1, 60), st.integers(1, 30)), min_size=2, max_size=9),
    st.builds(
        Limits,
        max_bins=st.integers(2, 7),
        min_rows=st.integers(0, 60),
        min_events=st.integers(0, 10),
        trend=st.sampled_from(["none", "ascending", "descending", "peak", "valley"]),
        spare_strong=st.just(False),
    ),
)
def test_no_partition_within_the_limits_has_a_greater_iv(bins, limits):
    counts = np.array(bins, float).T
    every = (cuts for n in range(len(bins)) for cuts in combinations(range(1, len(bins)), n))
    best = max(iv_if_allowed(counts, [0, *cuts], limits) for cuts in every)
    found = merge_by_iv(counts, counts.sum(axis=1), limits)
    assert iv_if_allowed(counts, found.edges[:-1], limits) == pytest.approx(best, abs=1e-12)

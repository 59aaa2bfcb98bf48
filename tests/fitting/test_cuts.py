"""The fit's own way to a number's bin must agree with a search, and with the SQL that scores."""

import numpy as np
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from oddsmith.engines import connect
from oddsmith.fitting.scorecard.cuts import find_cuts
from support.cuts import bins_both_ways, cut_binning, values_around

NUMBERS = st.one_of(st.integers(-9, 9).map(float), st.floats(-1e30, 1e30))


@given(
    st.lists(NUMBERS, max_size=20, unique=True).map(sorted),
    st.lists(NUMBERS, max_size=4, unique_by=np.float32),
    st.sampled_from([("number", np.float64), ("float", np.float32)]),
)
def test_values_on_and_beside_every_cut_get_the_bin_of_a_search(cuts, specials, precision):
    kind, dtype = precision
    x, missing = values_around([*cuts, *specials], dtype), len(cuts) + 1
    expected = np.where(np.isnan(x), missing, np.searchsorted(np.array(cuts, dtype), x))
    for place, special in enumerate(specials):
        expected[x == dtype(special)] = missing + 1 + place
    with connect(":memory:", create=True) as engine:
        rows = engine.register(pa.table({"x": pa.array([*x, None], pa.from_numpy_dtype(dtype))}))
        found, by_sql = bins_both_ways(engine, rows, cut_binning(cuts, specials, kind))
    assert found == by_sql == [*expected, missing]


def test_a_slice_of_a_column_keeps_its_nulls_in_their_rows():
    column = pa.array([None, 5.0, 0.0, None, 2.0, 1.0, None, 0.5, 9.0, None, 1.5]).slice(3)
    assert find_cuts(cut_binning([1, 2]))(column).tolist() == [3, 1, 0, 3, 0, 2, 3, 1]


def test_the_most_ranges_that_a_byte_can_count_are_found_and_more_are_left_to_sql():
    column = pa.array([-1.0, 253.5, None])
    assert find_cuts(cut_binning(range(254)))(column).tolist() == [0, 254, 255]
    assert find_cuts(cut_binning(range(255))) is None

from itertools import pairwise

import numpy as np

from oddsmith.fitting.scorecard.bins import Binning
from oddsmith.fitting.scorecard.cuts import find_cuts


def cut_binning(cuts, specials=(), kind="number"):
    bins = [{"ranges": [list(ends)]} for ends in pairwise([None, *cuts, None])]
    bins += [{"missing": True}, *({"levels": [value]} for value in specials)]
    return Binning({"column": "x", "type": kind}, bins)


def values_around(cuts, precision=np.float64):
    cuts, limits = np.array(cuts, precision), np.finfo(precision)
    beside = [np.nextafter(cuts, side) for side in (-np.inf, np.inf)]
    odd = [0.0, -0.0, limits.smallest_subnormal, limits.max, limits.min, np.inf, -np.inf, np.nan]
    return np.concatenate([cuts, *beside, np.array(odd, precision)])


def bins_both_ways(engine, relation, binning):
    """Each row's bin by the fit's comparisons, and by the SQL that scores."""
    value = engine.macros.input_value(binning.input)
    number = engine.macros.bin_number(binning.input, binning.bins)
    rows = engine.arrow(f"select {value} as x, {number} as bin from {relation} as source")
    return find_cuts(binning)(rows["x"].combine_chunks()).tolist(), rows["bin"].to_pylist()

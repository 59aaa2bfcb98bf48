"""Finds a number's fine bin by comparing it with all cuts at once.

That is faster than SQL's search through fifty cuts, and leaves SQL little to plan. It keeps the
rule of the macro bin_case: a value is in the first range whose upper limit it does not pass.
NULL and NaN are within no limit, not even infinity.
"""

import math
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from oddsmith.fitting.scorecard.bins import Binning
from oddsmith.numerics.rows import Array

# The comparisons are counted in a byte. Beyond this many, a search is faster in any case.
MOST_LIMITS = 255


@dataclass(frozen=True)
class Cuts:
    limits: Array
    bins: Array  # by the number of limits that a value is within

    def __call__(self, column: pa.Array) -> Array:
        (valid, data), own = column.buffers(), slice(column.offset, column.offset + len(column))
        within = np.frombuffer(data, self.limits.dtype, own.stop)[own] <= self.limits[:, None]
        count = within.view(np.uint8).sum(axis=0, dtype=np.uint8)
        if column.null_count:
            count *= np.unpackbits(np.frombuffer(valid, np.uint8), bitorder="little")[own]
        return self.bins.take(count, mode="clip")


def find_cuts(binning: Binning) -> Cuts | None:
    """None for levels, and for more ranges and special values than this way suits."""
    bins = list(enumerate(binning.bins))
    specials = {level: at for at, bin_ in bins for level in bin_.get("levels", ())}
    ranges = sorted(
        (math.inf if upper is None else upper, at)
        for at, bin_ in bins
        for _, upper in bin_.get("ranges", ())
    )
    if not ranges or len(ranges) + 2 * len(specials) > MOST_LIMITS:
        return None
    precision = np.float32 if binning.input["type"] == "float" else np.float64
    uppers, codes = (
        np.array([upper for upper, _ in ranges], precision),
        np.array([*specials], precision),
    )
    # A special value is a range of its own, from the number just below it.
    limits = np.unique([*uppers, *codes, *np.nextafter(codes, -np.inf)])
    places = np.array([at for _, at in ranges])[np.searchsorted(uppers, limits)]
    places[np.searchsorted(limits, codes)] = list(specials.values())
    missing = next(at for at, bin_ in bins if bin_.get("missing"))
    return Cuts(limits, np.array([missing, *places[::-1]], binning.code_type))

"""The bins of `method: woe`: those of greatest information value within the limits."""

import numpy as np

from oddsmith.fitting.scorecard.candidates import Candidate
from oddsmith.fitting.scorecard.coding import Coded
from oddsmith.fitting.scorecard.features import Feature, encoded_feature
from oddsmith.numerics.merging import Limits, group_levels_by_iv, merge_by_iv
from oddsmith.numerics.rows import Array

DEFAULT_MIN_SHARE = 0.05


def bin_limits(
    candidate: Candidate, rows: float, default_share: float, default_trend: str
) -> Limits:
    spec = candidate.spec
    stated = spec.min_share is not None or spec.min_rows is not None
    least = max((spec.min_share or 0) * rows, spec.min_rows or 0)
    return Limits(
        max_bins=spec.max_bins,
        min_rows=least if stated else default_share * rows,
        min_events=spec.min_events,
        trend=(spec.trend or default_trend) if candidate.ordered else "none",
        spare_strong=not stated,
    )


def with_other_bins(candidate: Candidate, regular: Array) -> Array:
    """Extend groups of the regular bins: special, missing and unseen values each stay alone."""
    others = len(candidate.binning.bins) - candidate.regular
    return np.append(regular, regular.max(initial=-1) + 1 + np.arange(others)).astype(np.intp)


def woe_feature(coded: Coded, code: int, default_trend: str) -> Feature:
    candidate, totals = coded.candidates[code], coded.totals
    counts = coded.counts[code][:, : candidate.regular]
    limits = bin_limits(
        candidate, totals.sum(), DEFAULT_MIN_SHARE, "none" if candidate.fixed else default_trend
    )
    groups, trend, pools = np.arange(candidate.regular), None, None
    if candidate.regular < 2 or (candidate.fixed and limits.trend == "none"):
        pass
    elif (
        candidate.fixed
    ):  # the bins stay as they are, and neighbours that would break the trend tie
        partition = merge_by_iv(counts, totals, Limits(len(groups), 0, 0, limits.trend, False))
        trend, pools = partition.trend, with_other_bins(candidate, partition.groups)
    elif candidate.ordered:
        partition = merge_by_iv(counts, totals, limits)
        groups, trend = partition.groups, partition.trend
    else:
        groups = group_levels_by_iv(counts, totals, limits)
    return encoded_feature(coded, code, with_other_bins(candidate, groups), trend, pools)

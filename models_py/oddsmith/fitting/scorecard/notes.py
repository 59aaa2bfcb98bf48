"""What an analyst should know about a fit that nevertheless succeeded."""

from collections.abc import Iterable, Iterator

import numpy as np

from oddsmith.fitting.scorecard.coding import Coded
from oddsmith.fitting.scorecard.features import Feature
from oddsmith.numerics.evidence import binned_auc, is_strong
from oddsmith.numerics.rows import Array

# A feature that ranks the rows this well on its own is probably a copy of the outcome.
SUSPICIOUS_AUC = 0.95
# A bin outside the size limits is thin below this many rows.
THIN_ROWS = 20


def giveaway_notes(counts_by_feature: Iterable[tuple[str, Array]]) -> Iterator[str]:
    named = set()
    for name, counts in counts_by_feature:
        if (auc := binned_auc(counts[0], counts[1])) >= SUSPICIOUS_AUC and name not in named:
            named.add(name)
            yield (
                f'"{name}" all but gives away the target (AUC {auc:.3f} on its own). '
                "Check that it is known when the loan is decided."
            )


def quantile_counts(values: Array, event: Array, weight: Array) -> Array:
    """Goods and bads in about 20 bins of a number. Each common value stands alone.

    The rows come in random order, and the first few thousand of each class are enough for an AUC.
    """
    first = np.concatenate([np.flatnonzero(event == label)[:2000] for label in (0, 1)])
    values, event, weight = values[first], event[first], weight[first]
    edges = np.unique(np.quantile(np.nan_to_num(values), np.linspace(0, 1, 21), method="lower"))
    place = np.searchsorted(edges, values) + np.searchsorted(edges, values, side="right")
    size = 2 * len(edges) + 1
    return np.bincount(place + size * event.astype(np.intp), weight, 2 * size).reshape(2, size)


def scorecard_notes(coded: Coded, tried: list[Feature], kept: list[Feature]) -> list[str]:
    notes = [f'"{feature.name}" {feature.note}.' for feature in kept if feature.note]
    single = [feature for feature in tried if feature.kind != "interaction"]
    notes += giveaway_notes((feature.name, _own_counts(coded, feature)) for feature in single)
    for feature in kept:
        if feature.kind not in ("interaction", "pair"):
            notes += _bin_notes(coded, feature)
        if feature.kind == "linear" and not feature.factors[0]["refuses_infinity"]:
            notes.append(
                f'"{feature.name}" is infinite in some rows. They were fitted as missing, and will '
                "be scored so. To tell them apart, bin it or hold it at a limit."
            )
    sample = coded.observed.sample
    if coded.totals.sum() < len(sample) / 2:
        notes.append(
            f"The weights add up to only {coded.totals.sum():.3g}. They count rows, so the fit "
            "takes the data for that few. Scale them to a mean of 1."
        )
    return notes if kept else [*notes, "No feature was kept, so every row gets the same score."]


def _own_counts(coded: Coded, feature: Feature) -> Array:
    if feature.kind != "linear":
        return feature.counts
    sample = coded.observed.sample
    return quantile_counts(sample.values[feature.term.factors[0]], sample.event, sample.weight)


def _bin_notes(coded: Coded, feature: Feature) -> Iterator[str]:
    rows, strong = (
        feature.counts.sum(axis=0),
        is_strong(feature.counts[0], feature.counts[1], coded.totals),
    )
    for bin_, count, is_clear in zip(feature.axes[0].bins, rows, strong, strict=True):
        if bin_ == {"unseen": True} and count:
            yield (
                f'{count:,.0f} training rows have a level of "{feature.name}" that its bins do not '
                "list, and share the bin (unseen). Check the spelling of the levels."
            )
        is_thin = 0 < count < min(THIN_ROWS, 0.02 * rows.sum()) and not is_clear
        if bin_ == {"missing": True} and is_thin and feature.kind != "smooth":
            yield (
                f'The points for a missing "{feature.name}" rest on only {count:,.0f} rows. '
                "Consider missing_with, or the method smooth."
            )

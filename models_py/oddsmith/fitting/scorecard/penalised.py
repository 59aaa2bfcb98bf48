"""The joint penalised fit, which settles the points of smooth features and of pairs."""

from dataclasses import dataclass

import numpy as np

from oddsmith.fitting.scorecard.coding import Coded
from oddsmith.fitting.scorecard.features import Feature
from oddsmith.fitting.scorecard.interactions import (
    has_stated_trend,
    named_grid,
    pair_axis,
    pair_feature,
)
from oddsmith.fitting.scorecard.smooth import SmoothEffect, flattened
from oddsmith.numerics.backfitting import Backfit, Shape
from oddsmith.numerics.design import Design
from oddsmith.numerics.evidence import woe
from oddsmith.numerics.pairs import Axis, find_pairs
from oddsmith.numerics.rows import Array, Batch, Data

# The pair search looks at this many of the strongest features, with at most this many bins each.
SEARCHED_FEATURES, SEARCHED_BINS = 30, 14
# Root mean square changes in log-odds. What remains after such a pass is several times smaller.
TOLERANCE_IN_MEMORY, TOLERANCE_STREAMED = 0.01, 0.06
USELESS = "no evidence that it adds to the other features"
CAVEAT = (
    "smooth features and pairs are penalised and merged on these rows, so no textbook test applies"
)


@dataclass(frozen=True)
class Penalised:
    features: list[Feature]  # in the order given, then the pairs
    dropped: dict[str, str]
    start: Array  # for the regression on the terms that remain free


def fit_penalised(
    coded: Coded,
    features: list[Feature],
    smooth: set[str],
    pairs: list[tuple[Feature, Feature]] | None,
    forced: set[str],
) -> Penalised:
    """Refit the features named in `smooth`, and add `pairs` or, given None, search for some."""
    effects = {f.name: SmoothEffect(coded, f.code) for f in features if f.name in smooth}
    plain = [feature.term for feature in features if feature.name not in smooth]
    data, sample = coded.data, _as_if_all(coded.data)
    tolerance = TOLERANCE_IN_MEMORY if data.in_memory else TOLERANCE_STREAMED
    backfit = Backfit(sample, [effect.shape for effect in effects.values()], plain)
    backfit.converge(Data(sample, sample), tolerance)

    def axis(feature: Feature) -> Axis:
        if effect := effects.get(feature.name):
            return pair_axis(coded, feature.code, effect.pair_groups(), effect.shape.effects)
        groups = feature.term.cells.maps[0]
        evidence = woe(feature.counts[0], feature.counts[1], coded.totals)
        return pair_axis(coded, feature.code, groups, evidence[groups])

    if pairs is None:
        axes = [axis(feature) for feature in _searched(coded, features)]
        small = [axis for axis in axes if len(axis.rows) <= SEARCHED_BINS]
        grids = find_pairs(small, sample, backfit.working(sample))
    else:
        grids = [named_grid(coded, axis(left), axis(right)) for left, right in pairs]
    pair_shapes = {grid: Shape(grid.cells, grid.prior()) for grid in grids}
    backfit.shapes += pair_shapes.values()
    if grids or not data.in_memory:
        backfit.converge(data, tolerance)

    needed = forced | {coded.candidates[code].name for grid in grids for code in grid.cells.codes}
    needed |= {name for name, effect in effects.items() if effect.candidate.fixed}
    useless = {name for name, effect in effects.items() if effect.is_useless} - needed
    for name, effect in effects.items():
        effect.shape.constrain = flattened if name in useless else effect.constrain
    if backfit.settle() > 2 * tolerance:
        backfit.converge(data, 2 * tolerance, max_passes=2)

    merged = {name: effect.feature() for name, effect in effects.items() if name not in useless}
    useless |= {name for name, feature in merged.items() if feature.is_flat} - needed
    kept = [merged.get(f.name, f) for f in features if f.name not in useless]
    kept += [pair_feature(coded, grid, shape.effects) for grid, shape in pair_shapes.items()]
    start = backfit.plain_estimate(
        sample, Design([feature.term for feature in kept]).offset(sample)
    )
    return Penalised(kept, {name: USELESS for name in effects if name in useless}, start)


def _searched(coded: Coded, features: list[Feature]) -> list[Feature]:
    binned = [f for f in features if len(f.axes) == 1 and not f.factors]
    free = [feature for feature in binned if not has_stated_trend(coded, feature)]
    strongest = sorted(free, key=lambda feature: -(feature.iv or 0))[:SEARCHED_FEATURES]
    return sorted(strongest, key=lambda feature: feature.code)


def _as_if_all(data: Data) -> Batch:
    """The sample, weighted to carry the evidence of its own rows and no more."""
    sample = data.sample
    if data.in_memory:
        return sample
    rows, weight = np.bincount(sample.event), np.bincount(sample.event, sample.weight)
    # The variance of a log-odds is the sum of one over each class's count.
    return sample.reweighted(np.full(2, np.sum(1 / weight) / np.sum(1 / rows)))

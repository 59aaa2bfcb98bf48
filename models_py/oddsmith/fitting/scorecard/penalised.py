"""The joint penalised fit, which settles the points of smooth features and of pairs."""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial

import numpy as np

from oddsmith.fitting.scorecard.card import scale_terms
from oddsmith.fitting.scorecard.coding import Coded
from oddsmith.fitting.scorecard.constraints import Constraints
from oddsmith.fitting.scorecard.earlier import card_digest, earlier_fit
from oddsmith.fitting.scorecard.features import NARROW, OVER_THE_CAP, USELESS, Feature, cell_counts
from oddsmith.fitting.scorecard.interactions import (
    has_stated_trend,
    named_grid,
    pair_axis,
    pair_feature,
)
from oddsmith.fitting.scorecard.pair_constraints import Side, nearest_for_pair
from oddsmith.fitting.scorecard.smooth import SmoothEffect
from oddsmith.numerics.backfitting import Backfit, Shape
from oddsmith.numerics.design import Design
from oddsmith.numerics.evidence import woe
from oddsmith.numerics.logistic import LogisticFit
from oddsmith.numerics.pairs import Axis, Grid, find_pairs
from oddsmith.numerics.rows import Array, Batch, Data
from oddsmith.numerics.rules import least_span
from oddsmith.spec import Spec

# The pair search looks at this many of the strongest features, with at most this many bins each.
SEARCHED_FEATURES, SEARCHED_BINS = 30, 14
# Root mean square changes in log-odds. What remains after such a pass is several times smaller.
TOLERANCE_IN_MEMORY, TOLERANCE_STREAMED = 0.01, 0.06
# With more than this, most are noise and slow the rest down, so the useless ones leave early.
MANY_FEATURES = 150
# Of two features that share an effect, one may carry it alone. So only this share goes at a time.
DROPPED_AT_ONCE = 1 / 3
# After a smaller move, the last pass's quadratic approximation is still good to about a point.
WORTH_A_PASS = 0.2
# The sample's own answer is about this far from that of all rows, so it need not be found exactly.
NEAR_ENOUGH_TO_START = 0.3
# The first search for bins meets other features that are still free, so there is a second.
SEARCHES = 2
CAVEAT = (
    "smooth features and pairs are penalised and merged on these rows, so no textbook test applies"
)


class JointFit:
    """Refits the features named in `smooth` beside the others, which stay plain terms.

    All are fitted freely, then under their constraints while the weak ones leave. Pairs come last.
    """

    def __init__(
        self, spec: Spec, coded: Coded, features: list[Feature], smooth: set[str], forced: set[str]
    ) -> None:
        self._spec, self._coded, self._features = spec, coded, features
        self._effects = {
            f.name: SmoothEffect(spec, coded, f.code) for f in features if f.name in smooth
        }
        self._needed = forced | {n for n, own in self._effects.items() if own.candidate.fixed}
        self._pairs: dict[Grid, tuple[Shape, Array]] = {}
        self._constraints = cache(partial(Constraints, spec, coded))  # by code
        self.dropped: dict[str, str] = {}
        self._least_span = least_span(coded.dispersion)

        self._data = data = coded.as_evidence
        self._sample = sample = _as_if_all(data)
        self._tolerance = TOLERANCE_IN_MEMORY if data.in_memory else TOLERANCE_STREAMED
        shapes = [effect.shape for effect in self._effects.values()]
        self._backfit = Backfit(sample, shapes, [f.term for f in features if f.name not in smooth])
        self._fit_freely()
        for effect in self._live():
            effect.shape.constrain, effect.searches = effect.constrain, SEARCHES
        self._refit()
        self._drop_passengers()
        if spec.max_features:
            self._drop_to_the_cap(spec.max_features)

    def add_pairs(self, named: list[tuple[Feature, Feature]] | None) -> None:
        """Add these pairs or, given None, search for some."""
        if named is None:
            axes = [self._axis(feature) for feature in self._searched()]
            small = [axis for axis in axes if len(axis.rows) <= SEARCHED_BINS]
            grids = find_pairs(small, self._sample, self._backfit.working(self._sample))
        else:
            grids = [named_grid(self._coded, *map(self._axis, pair)) for pair in named]
        for grid in grids:
            shape = Shape(grid.cells, grid.prior())
            self._pairs[grid] = shape, cell_counts(self._coded, grid.cells)
            shape.constrain = partial(self._constrain_pair, grid, self._effects_so_far)
            self._backfit.shapes.append(shape)
        if grids:
            self._backfit.converge(self._data, self._tolerance)
        while self._spec.rules:
            narrow = [
                grid
                for grid, (shape, counts) in self._pairs.items()
                if named is None and np.ptp(shape.effects[counts.any(axis=0)]) < self._least_span
            ]
            if not narrow:
                self._drop_passengers()
                break
            self._backfit.remove([self._pairs.pop(grid)[0] for grid in narrow])
            self._refit()

    def features(self) -> list[Feature]:
        """In the order given, then the pairs."""
        is_same, residuals = self._is_same_card(), self._backfit.residuals
        merged = {
            effect.candidate.name: effect.feature(self._spec, residuals(effect.shape), is_same)
            for effect in self._live()
        }
        mains = [merged.get(f.name, f) for f in self._features if f.name not in self.dropped]
        return mains + [
            pair_feature(self._coded, grid, counts, shape.effects)
            for grid, (shape, counts) in self._pairs.items()
        ]

    def reasons(self) -> dict[str, str]:
        """Why each smooth feature has no points of its own."""
        paired = {self._coded.candidates[c].name for grid in self._pairs for c in grid.cells.codes}
        return self.dropped | dict.fromkeys(
            paired & self.dropped.keys(), "it counts only in a pair"
        )

    def start(self, features: list[Feature]) -> Array:
        """Where the regression on the terms that remain free can start."""
        offset = Design([feature.term for feature in features]).offset(self._sample)
        start = self._backfit.plain_estimate(self._sample, offset)
        start[0] += math.log(np.divide(*self._coded.evidence))
        return start

    def realign_pairs(self, fit: LogisticFit, features: list[Feature]) -> list[Feature] | None:
        """The features with new pairs, if the regression moved the points that they rest on."""
        final = {f.code: f.by_fine_bin(fit.coefficients(f.term)) for f in features if f.is_binned}
        moved = False
        for grid, (shape, _) in self._pairs.items():
            effects = self._constrain_pair(grid, final.get, shape.effects, shape.curvature)
            if np.abs(effects - shape.effects).max() > 1e-5:
                shape.effects, moved = effects, True
        mains = [feature for feature in features if feature.kind != "pair"]
        return mains + self.features()[-len(self._pairs) :] if moved else None

    def _fit_freely(self) -> None:
        data, backfit, sample = self._data, self._backfit, Data(self._sample, self._sample)
        if len(self._effects) > MANY_FEATURES:
            for rows in (sample, data):
                backfit.converge(rows, self._tolerance, max_passes=1)
            self._drop_useless()
            backfit.converge(data, WORTH_A_PASS)
        elif data.in_memory:
            backfit.converge(data, self._tolerance)
        else:
            backfit.converge(sample, NEAR_ENOUGH_TO_START)
            backfit.converge(data, WORTH_A_PASS)
        self._drop_useless()

    def _drop_useless(self) -> None:
        self._drop([own for own in self._droppable() if own.is_useless], USELESS)

    def _is_same_card(self) -> bool:
        """Whether the bins table records these very features, and every one is untouched."""
        kept = [feature for feature in self._features if feature.name not in self.dropped]
        card = card_digest([feature.name for feature in kept])
        kinds = {
            f.code: "smooth" if f.name in self._effects else f.kind for f in kept if f.is_binned
        }
        each = (earlier_fit(self._spec, self._coded, code, kind) for code, kind in kinds.items())
        return not self._pairs and all(e and e.is_untouched and e.first.card == card for e in each)

    def _live(self) -> list[SmoothEffect]:
        return [effect for name, effect in self._effects.items() if name not in self.dropped]

    def _droppable(self) -> list[SmoothEffect]:
        """Weakest first."""
        free = [effect for effect in self._live() if effect.candidate.name not in self._needed]
        return sorted(free, key=lambda effect: effect.size)

    def _drop(self, effects: Sequence[SmoothEffect], reason: str) -> None:
        self.dropped |= {effect.candidate.name: reason for effect in effects}
        self._backfit.remove([effect.shape for effect in effects])

    def _refit(self) -> None:
        if self._backfit.settle() > (2 * self._tolerance if self._data.in_memory else WORTH_A_PASS):
            for effect in () if self._pairs else self._live():
                effect.searches = 1
            self._backfit.converge(self._data, 2 * self._tolerance, max_passes=3)

    def _drop_passengers(self) -> None:
        least = self._least_span if self._spec.rules else 1e-9
        while weak := [
            effect
            for effect in self._droppable()
            if effect.span < least or (self._spec.rules and effect.adds_little)
        ]:
            first = math.ceil(DROPPED_AT_ONCE * len(weak))
            for effect in weak[:first] + [own for own in weak[first:] if own.span < least / 2]:
                self._drop([effect], self._why_weak(effect, least))
            self._refit()

    def _why_weak(self, effect: SmoothEffect, least: float) -> str:
        if effect.span < 1e-9 and self._spec.rules:
            return "within the rules of a card, all of its bins would get the same points"
        return NARROW if 1e-9 <= effect.span < least else USELESS

    def _drop_to_the_cap(self, cap: int) -> None:
        mains = sum(feature.kind != "interaction" for feature in self._features)
        while (excess := mains - len(self.dropped) - cap) > 0 and (weakest := self._droppable()):
            self._drop(weakest[: math.ceil(DROPPED_AT_ONCE * excess)], OVER_THE_CAP)
            self._refit()
            self._drop_passengers()

    def _searched(self) -> list[Feature]:
        binned = [f for f in self._features if f.is_binned]
        if self._spec.max_features:  # a pair must not bring back a column
            binned = [feature for feature in binned if feature.name not in self.dropped]
        free = [feature for feature in binned if not has_stated_trend(self._coded, feature)]
        strongest = sorted(free, key=lambda feature: -(feature.iv or 0))[:SEARCHED_FEATURES]
        return sorted(strongest, key=lambda feature: feature.code)

    def _axis(self, feature: Feature) -> Axis:
        coded = self._coded
        if effect := self._effects.get(feature.name):
            return pair_axis(coded, feature.code, effect.pair_groups(), effect.shape.effects)
        groups = feature.term.cells.maps[0]
        evidence = woe(feature.counts[0], feature.counts[1], coded.totals)
        return pair_axis(coded, feature.code, groups, evidence[groups])

    def _effects_so_far(self, code: int) -> Array:
        feature = next(f for f in self._features if f.is_binned and f.code == code)
        if effect := self._effects.get(feature.name):
            return effect.centred
        return feature.by_fine_bin(self._backfit.coefficients(feature.term))

    def _constrain_pair(
        self, grid: Grid, own_effects: Callable[[int], Array | None], effects: Array, weight: Array
    ) -> Array:
        sides, counts = [], self._pairs[grid][1]
        if not self._spec.rules:
            known = np.outer(grid.left.rows > 0, grid.right.rows > 0).ravel()
            return np.where(known, effects - np.average(effects, weights=counts.sum(axis=0)), 0)
        for axis in (grid.left, grid.right):
            own = own_effects(axis.code)
            sides.append(
                Side(
                    axis,
                    self._constraints(axis.code),
                    np.zeros(len(axis.groups)) if own is None else own,
                    pairs=sum(axis.code in other.cells.codes for other in self._pairs),
                    factor=scale_terms(self._spec.scale)[1],
                )
            )
        return nearest_for_pair(sides, counts, effects, weight)


def _as_if_all(data: Data) -> Batch:
    """The sample, weighted to carry the evidence of its own rows and no more."""
    sample = data.sample
    if data.in_memory:
        return sample
    rows, weight = np.bincount(sample.event), np.bincount(sample.event, sample.weight)
    # The variance of a log-odds is the sum of one over each class's count.
    return sample.reweighted(np.full(2, np.sum(1 / weight) / np.sum(1 / rows)))

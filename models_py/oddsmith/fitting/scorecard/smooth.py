"""`method: smooth`: a feature's penalised effects on its fine bins, merged into a short card."""

from dataclasses import replace

import numpy as np

from oddsmith.fitting.scorecard.coding import Coded
from oddsmith.fitting.scorecard.features import Feature, own_cells
from oddsmith.fitting.scorecard.woe import bin_limits, with_other_bins
from oddsmith.numerics.backfitting import Shape
from oddsmith.numerics.cells import Cells
from oddsmith.numerics.design import Term
from oddsmith.numerics.merging import Limits, group_means, grouped, merge_by_effect, order_by_risk
from oddsmith.numerics.priors import FeaturePrior, LevelPrior, Prior, line_prior
from oddsmith.numerics.rows import Array

DEFAULT_MIN_SHARE = 0.003
PAIR_BINS = 6
# A bin must explain this much deviance, plus an amount that is worth about one point.
BIN_COST, BIN_COST_PER_CURVATURE = 0.05, 2e-5
# Merging by curvature alone would lump the safe rows together, whose order still counts in AUC.
ROW_SHARE_IN_MERGING = 0.3
# A feature goes if the log Bayes factor is clearly against it, or merely against it while the
# deviance that it is expected to save is slight.
CLEARLY_AGAINST, SLIGHT_GAIN = -1.25, 0.25


class SmoothEffect:
    """A candidate's shape in the joint fit, and the merging that makes a feature of it."""

    def __init__(self, coded: Coded, code: int) -> None:
        self.code, self.candidate = code, coded.candidates[code]
        self._counts, self._totals = coded.counts[code], coded.totals
        self._regular = slice(self.candidate.regular)
        self._limits = bin_limits(self.candidate, self._totals.sum(), DEFAULT_MIN_SHARE, "none")
        rows = self._counts[:, self._regular].sum(axis=0)
        prior: Prior | None = None
        if np.count_nonzero(rows) > 1:
            prior = line_prior(rows) if self.candidate.ordered else LevelPrior()
        self._varies = prior is not None
        self.shape = Shape(own_cells(coded, code), FeaturePrior(prior, self.candidate.regular))
        self._groups, self._trend = np.arange(self.shape.cells.size), self._limits.trend

    @property
    def is_useless(self) -> bool:
        shape = self.shape
        gain = shape.curvature @ (shape.effects - flattened(shape.effects, shape.curvature)) ** 2
        return shape.evidence < (0 if gain < SLIGHT_GAIN else CLEARLY_AGAINST)

    def constrain(self, effects: Array, curvature: Array) -> Array:
        """The nearest effects that keep the limits on bins and the trend."""
        limits, weight = self._limits, curvature
        cost = BIN_COST + BIN_COST_PER_CURVATURE * curvature.sum()
        if self.candidate.fixed:
            if limits.trend == "none":
                return effects
            # The bins stay as they are, and neighbours that would break the trend tie.
            limits, cost = Limits(len(effects), 0, 0, limits.trend, spare_strong=False), 0
        elif limits.trend == "none":
            rows = self._counts.sum(axis=0)
            weight = weight + ROW_SHARE_IN_MERGING * (rows * weight.sum() / rows.sum() - weight)
        groups, self._trend = self._merge(effects[None], weight, limits, cost)
        if not self.candidate.fixed:
            self._groups = groups
        return group_means(effects, curvature, groups)[groups]

    def pair_groups(self) -> Array:
        """A few bins for one side of a grid, which follow both the effect and the plain order."""
        if self.candidate.fixed:
            return self._groups
        effects, curvature = self.shape.effects, self.shape.curvature
        curves = [effects]
        if self.candidate.ordered and self._varies:
            rank, own = np.cumsum(curvature) - curvature / 2, self._regular
            spreads = [
                np.cov(c[own], aweights=curvature[own], ddof=0) ** 0.5 for c in (effects, rank)
            ]
            curves = [effects / (spreads[0] + 0.02), rank / spreads[1]]
        most = min(PAIR_BINS, self._limits.max_bins)
        limits = replace(self._limits, max_bins=most, trend="none")
        return self._merge(np.array(curves), curvature, limits, 0)[0]

    def feature(self) -> Feature:
        groups = self._groups
        counts = grouped(self._counts, groups)
        rows = counts.sum(axis=0)
        effects = self.shape.effects[np.unique(groups, return_index=True)[1]]
        effects = effects - np.average(effects, weights=rows)
        # A value that training never showed scores as the average row, unless it has neighbours.
        on_line = groups[self._regular].max(initial=-1) + 1 if self.candidate.ordered else 0
        effects[on_line:][rows[on_line:] == 0] = 0
        term = Term.given(self.candidate.name, Cells((self.code,), (groups,)), effects)
        binning = self.candidate.binning.merged(groups)
        return Feature("smooth", (binning,), counts, term, levels=(), trend=self._trend)

    def _merge(
        self, curves: Array, weight: Array, limits: Limits, cost: float
    ) -> tuple[Array, str]:
        if not self._varies:
            return with_other_bins(self.candidate, np.zeros(self.candidate.regular, int)), "none"
        curves, weight = curves[:, self._regular], weight[self._regular]
        places = (
            np.arange(len(weight)) if self.candidate.ordered else order_by_risk(curves[0], weight)
        )
        allowed = limits.allowed(grouped(self._counts[:, self._regular], places), self._totals)
        curves = np.array([group_means(curve, weight, places) for curve in curves])
        weight = np.bincount(places, weight)
        partition = merge_by_effect(curves, weight, allowed, limits.max_bins, limits.trend, cost)
        return with_other_bins(self.candidate, partition.groups[places]), partition.trend


def flattened(effects: Array, curvature: Array) -> Array:
    return np.full(len(effects), np.average(effects, weights=curvature))

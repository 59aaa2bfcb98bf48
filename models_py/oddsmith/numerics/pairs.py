"""Finds the pairs of features whose joint effect an additive model misses."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from oddsmith.numerics.cells import Cells
from oddsmith.numerics.likelihood import Working
from oddsmith.numerics.priors import FIRST_BELIEF, BasisPrior, Posterior, standardised, walk_basis
from oddsmith.numerics.rows import Array, Batch
from oddsmith.numerics.sampling import row_hashes

MAX_PAIRS = 10
SHORTLIST = 30
FOLDS = 5
# A pair needs a Bayes factor of the number of pairs tried, raised to this power.
MULTIPLICITY = 0.6
# The forms that a pair may take, as shares of variance along each side: a walk from bin to bin,
# the feature's own effect, and bins that stand alone.
FORMS = ((1, 0, 0), (0.15, 0.85, 0), (0.2, 0, 0.8))


@dataclass(frozen=True, eq=False)
class Axis:
    """One side of a grid: a few groups of a feature's fine bins."""

    code: int
    groups: Array
    rows: Array  # by group
    ordered: int  # how many of the first groups lie on a line
    effects: Array  # by group

    @cached_property
    def bases(self) -> list[Array]:
        """One square basis for each of FORMS, with mean zero, and zero for empty groups."""
        alone = np.eye(len(self.rows))
        walk = np.zeros((len(self.rows), max(self.ordered - 1, 0)))
        if self.ordered > 1:
            line = self.rows[: self.ordered]
            walk[: self.ordered] = standardised(walk_basis(line), line)
        parts = (
            np.hstack([walk, alone[:, self.ordered :]]),
            self.effects[:, None],
            alone / np.sqrt(self.rows / self.rows.sum() + 0.02),
        )
        bases = []
        for shares in FORMS:
            wide = np.hstack(
                [s**0.5 * standardised(p, self.rows) for s, p in zip(shares, parts, strict=True)]
            )
            directions, sizes, _ = np.linalg.svd(
                wide * (self.rows > 0)[:, None], full_matrices=False
            )
            bases.append(directions * sizes)
        return bases


@dataclass(frozen=True, eq=False)
class Grid:
    left: Axis
    right: Axis

    @cached_property
    def cells(self) -> Cells:
        return Cells((self.left.code, self.right.code), (self.left.groups, self.right.groups))

    def prior(self, forms: int = len(FORMS)) -> BasisPrior:
        return BasisPrior(list(map(np.kron, self.left.bases[:forms], self.right.bases[:forms])))


def find_pairs(axes: Sequence[Axis], sample: Batch, working: Working) -> list[Grid]:
    """Grids in order of merit, each judged on what those before it leave unexplained."""
    grids = [Grid(*pair) for pair in combinations(axes, 2)]
    residual, curvature = working.residual.copy(), working.curvature
    places = {axis: axis.groups.take(sample.codes[axis.code]) for axis in axes}

    def index(grid: Grid) -> Array:
        return places[grid.left] * len(grid.right.rows) + places[grid.right]

    def judge(grid: Grid, forms: int = len(FORMS)) -> Posterior:
        cell, size = index(grid), grid.cells.size
        smooth = grid.prior(forms).smoother(np.bincount(cell, curvature, size))
        return smooth(np.bincount(cell, residual, size), FIRST_BELIEF)

    fold = (row_hashes(sample) % np.uint64(FOLDS)).astype(np.intp)
    shortlist = sorted(grids, key=lambda grid: -judge(grid, forms=1).evidence)[:SHORTLIST]
    found: list[Grid] = []
    while shortlist and len(found) < MAX_PAIRS:
        verdicts = {grid: judge(grid) for grid in shortlist}
        best = max(shortlist, key=lambda grid: verdicts[grid].evidence)
        if verdicts[best].evidence <= MULTIPLICITY * np.log(len(grids) + 5):
            break
        if _validated_gain(best, fold * best.cells.size + index(best), residual, curvature) > 0:
            found.append(best)
            residual -= curvature * verdicts[best].effects[index(best)]
        shortlist = [grid for grid in shortlist if grid is not best and verdicts[grid].evidence > 0]
    return found


def _validated_gain(grid: Grid, fold_cell: Array, residual: Array, curvature: Array) -> float:
    """The rise in log-likelihood on each fold from a grid fitted to the other folds."""
    pulls, curvatures = (
        np.bincount(fold_cell, values, FOLDS * grid.cells.size).reshape(FOLDS, -1)
        for values in (residual, curvature)
    )
    gain = 0.0
    for pull, own in zip(pulls, curvatures, strict=True):
        smooth = grid.prior().smoother(np.maximum(curvatures.sum(axis=0) - own, 1e-12))
        effects = smooth(pulls.sum(axis=0) - pull, FIRST_BELIEF).effects
        gain += pull @ effects - own @ effects**2 / 2
    return gain

"""Holds a pair's grid to the rules, so that they hold for a feature and its pairs together."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from oddsmith.fitting.scorecard.constraints import Constraints, directions
from oddsmith.numerics.pairs import Axis
from oddsmith.numerics.projection import nearest_allowed
from oddsmith.numerics.rows import Array
from oddsmith.numerics.rules import shape_of


@dataclass(frozen=True)
class Side:
    """One feature of a pair."""

    axis: Axis
    rules: Constraints
    effects: Array  # its own on the card, by fine bin
    pairs: int  # how many pairs share the room that those effects leave
    factor: float  # points for each unit of log-odds

    def room(self, low: int, high: int) -> float:
        """How much of the rise in effect from one fine bin to another a pair may undo.

        Rounding cannot carry a difference past a whole number, so the room is also limited to a
        share of the whole points between the two.
        """
        effects = self.effects[[low, high]]
        points = np.floor(0.5 - self.factor * effects)
        whole = (points[0] - points[1]) // self.pairs / self.factor
        return max(0, min(whole, (effects[1] - effects[0]) / self.pairs))

    def limits(self, cells: Array, target: Array) -> list[tuple[int, int, float]]:
        """Each (a, b, room) says that cell a may lie at most `room` above cell b.

        `cells` has a row for each bin of this side, and a column for each bin of the other.
        """
        groups, regular = self.axis.groups, self.rules.candidate.regular
        if not regular:
            return []
        own, ordinary = self.effects[:regular], self.rules.ordinary(groups)
        # With no points of its own and no other pair, it has nothing to agree with.
        is_free = not np.ptp(own) and self.pairs == 1
        edges = np.flatnonzero(np.diff(groups[:regular]) * (self.rules.trend != "none")).tolist()
        found = []
        for column in cells.T:
            line = target[column[:ordinary]]
            ways = directions(own, self._trend(own, line if is_free else own))
            for edge in edges:
                low, high = (edge, edge + 1)[:: ways[edge]]
                found.append((column[groups[low]], column[groups[high]], self.room(low, high)))
            best = int(np.argmin(line[groups[:regular]] if is_free else own))
            for group in self.rules.silent(groups):
                room = self.room(best, int(np.argmax(groups == group)))
                found.append((column[groups[best]], column[group], room))
        return found

    def _trend(self, own: Array, line: Array) -> str:
        if (shape := shape_of(own)) != "flat":
            return shape
        if self.rules.trend in ("ascending", "descending"):
            return self.rules.trend
        return "descending" if line[-1] < line[0] else "ascending"


def nearest_for_pair(sides: Sequence[Side], counts: Array, effects: Array, weight: Array) -> Array:
    """The nearest effects with a mean of zero that keep the rules. A thin cell gets none."""
    rules, rows = sides[0].rules, counts.sum(axis=0)
    cells = np.arange(len(rows)).reshape(len(sides[0].axis.rows), -1)
    thin = ~rules.has_evidence(counts)
    target = np.where(thin, 0, effects - np.average(effects, weights=rows))

    # A thin cell for missing or unseen values still moves as far as the rule on silence needs.
    free, limits = ~thin, []
    for side, own in zip(sides, (cells, cells.T), strict=True):
        if side.rules.ruled:
            free[own[side.rules.silent(side.axis.groups)]] = True
            limits += side.limits(own, target)
    unit, risks = np.eye(len(rows)), rules.risks(counts)
    matrix = np.vstack(
        [
            *(unit[above] - unit[below] for above, below, _ in limits),
            -(risks[:, None] * unit)[risks != 0],
            np.outer([1, -1], rows / rows.sum()),
        ]
    )
    bounds = np.zeros(len(matrix))
    bounds[: len(limits)] = [room for _, _, room in limits]
    if free.any():
        target[free] = nearest_allowed(target[free], weight[free], matrix[:, free], bounds)
    return target

"""The spec's interactions: products of terms, and grids of two binned features."""

from collections.abc import Mapping

import numpy as np

from oddsmith.common import limits
from oddsmith.common.errors import OddsmithError, suggestion
from oddsmith.fitting.scorecard.coding import Coded
from oddsmith.fitting.scorecard.features import Feature, product_feature
from oddsmith.numerics.design import Term
from oddsmith.numerics.merging import group_means
from oddsmith.numerics.pairs import Axis, Grid
from oddsmith.numerics.rows import Array
from oddsmith.spec import Spec


def named_interactions(
    spec: Spec, coded: Coded, features: list[Feature], left_out: Mapping[str, str]
) -> tuple[list[Feature], list[tuple[Feature, Feature]]]:
    """The products, which are terms of the regression, and the pairs that become grids."""
    by_name = {feature.name.casefold(): feature for feature in features}
    reasons = {name.casefold(): reason for name, reason in left_out.items()}

    def side(name: str) -> Feature:
        if name.casefold() not in by_name:
            why = reasons.get(name.casefold())
            advice = (
                f"It is left out: {why}." if why else suggestion(name, [f.name for f in features])
            )
            raise OddsmithError(f'The interaction names "{name}", which is not a feature. {advice}')
        feature = by_name[name.casefold()]
        if has_stated_trend(coded, feature):
            raise OddsmithError(
                f'"{name}" has a trend, which an interaction could break. Remove one of the two.'
            )
        return feature

    products, pairs, seen = [], [], set()
    for names in [] if spec.interactions == "auto" else spec.interactions:
        left, right = map(side, names)
        kinds, key = {left.kind, right.kind}, frozenset((left.name, right.name))
        if key in seen or (left is right and kinds != {"linear"}):
            raise OddsmithError(
                f"The interaction {list(names)} repeats itself or another. Remove it."
            )
        seen.add(key)
        if "linear" in kinds or kinds == {"dummies"}:
            products.append(product_feature(coded, left, right))
        else:
            pairs.append((left, right))
    return products, pairs


def has_stated_trend(coded: Coded, feature: Feature) -> bool:
    candidate = coded.candidates[feature.code]
    return candidate.ordered and candidate.spec.trend not in (None, "none")


def pair_axis(coded: Coded, code: int, groups: Array, effects: Array) -> Axis:
    candidate, rows = coded.candidates[code], coded.counts[code].sum(axis=0)
    ordered = int(groups[: candidate.regular].max(initial=-1)) + 1 if candidate.ordered else 0
    return Axis(
        code, groups, np.bincount(groups, rows), ordered, group_means(effects, rows, groups)
    )


def named_grid(coded: Coded, left: Axis, right: Axis) -> Grid:
    grid = Grid(left, right)
    if grid.cells.size > limits.PAIR_CELLS:
        raise OddsmithError(
            f'The pair "{_name(coded, grid)}" has {grid.cells.size:,} cells, and the limit is '
            f"{limits.PAIR_CELLS:,}. Give its features fewer bins."
        )
    return grid


def _name(coded: Coded, grid: Grid) -> str:
    return ":".join(coded.candidates[code].name for code in grid.cells.codes)


def pair_feature(coded: Coded, grid: Grid, counts: Array, effects: Array) -> Feature:
    sides = (grid.left, grid.right)
    axes = tuple(coded.candidates[axis.code].binning.merged(axis.groups) for axis in sides)
    return Feature(
        "pair", axes, counts, Term.given(_name(coded, grid), grid.cells, effects), levels=()
    )

"""Leaves out features that are weak, suspiciously strong, or nearly copies of stronger ones."""

from dataclasses import replace

import numpy as np

from oddsmith.fitting.scorecard.coding import Coded
from oddsmith.fitting.scorecard.features import Feature
from oddsmith.numerics.collinearity import correlations
from oddsmith.numerics.design import Term
from oddsmith.numerics.evidence import woe
from oddsmith.spec.selection import Screen


def screen_features(
    coded: Coded, features: list[Feature], limits: Screen, forced: set[str]
) -> dict[str, str]:
    """The reason for each main effect that fails. Interactions are not judged."""
    mains = [feature for feature in features if feature.kind != "interaction"]
    left_out = {}
    for feature in mains:
        if feature.iv is None or feature.name in forced:
            continue
        if limits.min_iv is not None and feature.iv < limits.min_iv:
            left_out[feature.name] = f"its IV is below {limits.min_iv:g}"
        elif limits.max_iv is not None and feature.iv > limits.max_iv:
            left_out[feature.name] = f"its IV is above {limits.max_iv:g}"
    rest = [feature for feature in mains if feature.name not in left_out]
    if limits.max_correlation is not None and len(rest) > 1:
        left_out |= _correlated(coded, rest, limits.max_correlation, forced)
    return left_out


def _one_column(coded: Coded, feature: Feature) -> Term:
    """A linear feature's number, or else the WoE of its bins."""
    term = replace(feature.term, columns=(feature.name,), constant=feature.term.constant[:1])
    if term.slope is not None:
        return replace(term, slope=term.slope[:1])
    return replace(term, constant=woe(feature.counts[0], feature.counts[1], coded.totals)[None])


def _correlated(
    coded: Coded, features: list[Feature], limit: float, forced: set[str]
) -> dict[str, str]:
    matrix = correlations(coded.observed, [_one_column(coded, feature) for feature in features])
    # A linear feature has no bins. It is ranked by the IV of two normal classes as far apart.
    explained, shares = matrix[-1, :-1] ** 2, coded.totals / coded.totals.sum()
    normal_iv = explained / np.maximum(1 - explained, 1e-300) / shares.prod()
    strength = [normal_iv[i] if f.iv is None else f.iv for i, f in enumerate(features)]
    order = sorted(
        range(len(features)), key=lambda i: (features[i].name not in forced, -round(strength[i], 9))
    )
    stayed: list[int] = []
    left_out = {}
    for place in order:
        name, links = features[place].name, np.abs(matrix[place, stayed])
        if name in forced or links.max(initial=0) <= limit:
            stayed.append(place)
        else:
            rival = stayed[int(links.argmax())]
            left_out[name] = (
                f'its correlation with "{features[rival].name}" is {matrix[place, rival]:.3f}'
            )
    return left_out

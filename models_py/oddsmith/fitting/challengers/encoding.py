"""Decides how raw columns become a model's numeric inputs. The macro encoded_input applies it."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from oddsmith.fitting.challengers.sample import StagedRows
from oddsmith.fitting.sample.columns import Column
from oddsmith.fitting.sample.profiling import Levels, Profile, special_values
from oddsmith.numerics.evidence import information_value
from oddsmith.numerics.rows import Array

# Beyond this, sums of single-precision numbers overflow.
LARGEST = 1e30
TAIL = 0.001
TRENDS: dict[str | None, int] = {"ascending": 1, "descending": -1}


@dataclass(frozen=True)
class Part:
    """A row of `<name>`: a number's value, or an indicator that the row is in `bin`."""

    feature: str
    input: dict[str, Any]
    bin: dict[str, Any] | None = None
    value: dict[str, Any] | None = None
    used: bool = True  # if not, its rows are those on which every other indicator is 0

    @property
    def rule(self) -> dict[str, Any]:
        if self.bin is None:
            return {"when": [], "value": self.input | (self.value or {})}
        return {"when": [self.input | self.bin]}

    def reading(self, rows: StagedRows) -> "Part":
        return replace(self, input=rows.inputs[self.feature])


def plan_encoding(
    rows: StagedRows,
    columns: list[Column],
    profiles: dict[str, Profile],
    max_levels: int,
    scaled: bool,
) -> tuple[list[Part], dict[str, float]]:
    """The parts of every feature, and each feature's information value."""
    macros = rows.training.engine.macros
    parts, ivs = [], {}
    for column in columns:
        (found,), event, weight = rows.fetch([macros.input_value(rows.inputs[column.name])])
        profile = profiles[column.name]
        if isinstance(profile, Levels):
            own, group = _category(column, profile, found, weight, max_levels)
        else:
            special = special_values(rows.training, column)
            own, group = _number(column, found.to_numpy(), weight, special, scaled)
        counts = np.stack([np.bincount(group, weight * (event == label)) for label in (0, 1)])
        with np.errstate(divide="ignore", invalid="ignore"):
            ivs[column.name] = information_value(counts[0], counts[1], counts.sum(axis=1)).sum()
        parts += own
    return parts, ivs


def _category(
    column: Column, profile: Levels, found: pa.ChunkedArray, weight: Array, max_levels: int
) -> tuple[list[Part], Array]:
    known = [level for level in profile.values if column.is_text or np.isfinite(level)]
    if column.spellings:
        other = pc.index_in(found, pa.array([*column.spellings], found.type))
        found = pc.coalesce(pa.array([*column.spellings.values()], found.type).take(other), found)
    place = pc.index_in(found, pa.array(known, found.type)).fill_null(len(known)).to_numpy()
    weights = np.bincount(place, weight, len(known) + 1)[:-1]
    common = np.sort(np.argsort(-weights.round(9), kind="stable")[:max_levels])
    rare = np.setdiff1d(np.arange(len(known)), common)
    groups = [[index] for index in common] + ([list(rare)] if len(rare) else [])

    def part(bin_: dict[str, Any], used: bool = True) -> Part:
        return Part(column.name, column.input, bin_, used=used)

    parts = [part({"levels": [known[index] for index in group]}) for group in groups]
    # Every feature needs an input, even if all of its levels are too rare to name.
    parts += [
        part({"missing": True}, bool(profile.missing) or not parts),
        part(profile.rest, False),
    ]
    return parts, np.where(np.isin(place, rare), len(known) + 1, place)


def _number(
    column: Column, values: Array, weight: Array, special: list[float], scaled: bool
) -> tuple[list[Part], Array]:
    matches = [values == values.dtype.type(one) for one in special]
    values = np.clip(values.astype(float), -LARGEST, LARGEST)
    missing = np.isnan(values)
    ordinary = ~np.any([missing, *matches], axis=0)
    finite = ordinary & (np.abs(values) < LARGEST)
    seen, totals = _distribution(values[finite], weight[finite])

    value: dict[str, Any] = {"special": special} if special else {}
    if scaled:
        value |= _scaling(seen, totals)
    parts = [Part(column.name, column.input, value=value)]
    parts += [Part(column.name, column.input, {"levels": [one]}) for one in special]
    if missing.any() and (scaled or special):  # otherwise a tree routes missing values itself
        parts.append(Part(column.name, column.input, {"missing": True}))

    group = np.searchsorted(_quantiles(seen, totals, np.arange(1, 10) / 10), values)
    for index, rows in enumerate([missing, *matches]):
        group[rows] = 10 + index
    return parts, group


def _distribution(values: Array, weight: Array) -> tuple[Array, Array]:
    """Distinct values and their weights, summed in an order that is not the rows'."""
    if not len(values):
        return np.zeros(1), np.ones(1)
    order = np.lexsort([weight, values])
    seen, place = np.unique(values[order] + 0.0, return_inverse=True)
    return seen, np.bincount(place, weight[order])


def _quantiles(seen: Array, totals: Array, points: Any) -> Array:
    return np.quantile(seen, points, weights=totals, method="inverted_cdf")


def _scaling(seen: Array, totals: Array) -> dict[str, float]:
    """Fill with the median, hold the tails in, and standardise."""
    lower, fill, upper = _quantiles(seen, totals, [TAIL, 0.5, 1 - TAIL])
    if lower == upper:
        lower, upper = seen[0], seen[-1]
    held = np.clip(seen, lower, upper)
    center = np.average(held, weights=totals)
    scale = np.sqrt(np.average((held - center) ** 2, weights=totals)) if lower < upper else 1
    found = {"fill": fill, "lower": lower, "upper": upper, "center": center, "scale": scale or 1}
    return {key: float(number) for key, number in found.items()}

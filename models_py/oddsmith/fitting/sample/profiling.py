"""Counts each column's values in SQL."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from oddsmith.common import limits
from oddsmith.common.errors import OddsmithError
from oddsmith.common.tables import grouped
from oddsmith.fitting.sample.columns import Column
from oddsmith.fitting.sample.grid_rows import grid_rows, may_be_sampled
from oddsmith.fitting.sample.ids import COLUMNS_PER_QUERY
from oddsmith.fitting.sample.spellings import merge_spellings
from oddsmith.fitting.sample.training import Training
from oddsmith.model.card import DAYS
from oddsmith.numerics.grid import Histogram
from oddsmith.numerics.rows import Array

# On fewer rows, planning a query for each column takes longer than running one for many.
ROWS_APART = 40_000


@dataclass(frozen=True)
class Counted:
    """The weight of goods (row 0) and bads (row 1)."""

    cells: Array  # by level, or by cell of a histogram
    missing: Array


@dataclass(frozen=True)
class Levels:
    values: list[Any]  # sorted
    rows: Array
    missing: float
    counted: Counted
    has_rare: bool = False  # whether some levels were taken out, as too few borrowers hold them

    @property
    def distinct(self) -> int:
        return len(self.values)

    @property
    def rest(self) -> dict[str, Any]:
        """The bin of every level that is not among `values`."""
        return {"unseen": True, "rare": True} if self.has_rare else {"unseen": True}


@dataclass(frozen=True)
class Numbers(Histogram):
    counted: Counted
    share: float = 1  # of the training rows that were counted

    @property
    def distinct(self) -> int:
        """At least so many values differ."""
        return len(self.least) + int(np.any(self.least < self.greatest)) + bool(self.infinite)

    @property
    def room(self) -> Array:
        """How many whole numbers each cell spans."""
        return np.asarray(self.greatest - self.least + 1)


Profile = Numbers | Levels


def _counted(weight: Array, bads: Array, present: Array) -> Counted:
    both = np.stack([np.maximum(weight - bads, 0), bads])
    return Counted(both[:, present], np.delete(both, present, axis=1).sum(axis=1))


def special_values(training: Training, column: Column) -> list[Any]:
    typed_value, place = training.engine.macros.typed_value, f'Special values of "{column.name}"'
    typed = [typed_value(value, column.input["type"], place) for value in column.spec.special]
    return list(dict.fromkeys(typed))


def sampled_profiles(training: Training, columns: list[Column]) -> dict[str, Numbers]:
    """Of those columns that a share of the rows can stand for. A small book has none."""
    numbers = [column for column in columns if may_be_sampled(training, column)]
    if not (drawn := grid_rows(training, numbers)):
        return {}
    found = _numbers(drawn[0], numbers)
    return {name: replace(profile, share=drawn[1]) for name, profile in found.items()}


def profile_columns(training: Training, columns: list[Column]) -> dict[str, Profile]:
    numbers = [column for column in columns if not column.is_category]
    profiles: dict[str, Profile] = dict(_numbers(training, numbers))
    for kind in sorted({column.input["type"] for column in columns}):
        alike = [c for c in columns if c.is_category and c.input["type"] == kind]
        size = 1 if _counts_apart(training) else COLUMNS_PER_QUERY
        for start in range(0, len(alike), size):
            profiles |= _count_levels(training, alike[start : start + size])
    return profiles


def _counts_apart(training: Training) -> bool:
    return training.engine.has_cheap_queries and training.outcome.known_rows >= ROWS_APART


def _count_levels(training: Training, columns: list[Column]) -> dict[str, Levels]:
    engine, limit = training.engine, limits.LEVELS + 2
    inputs = [column.input for column in columns]
    outcome = training.outcome.known_sql(engine)
    sql = engine.macros.level_counts(training.rows, inputs, limit, training.counted_weight, outcome)
    rows = engine.query(sql)
    if len(rows) == limit and len(columns) > 1:  # one of them has crowded out the others
        return {c.name: _count_levels(training, [c])[c.name] for c in columns}
    by_request = grouped(rows, "request")
    return {
        column.name: _levels(training, column, by_request.get(index, []))
        for index, column in enumerate(columns)
    }


def _numbers(training: Training, columns: list[Column]) -> dict[str, Numbers]:
    histograms = _histograms(training, columns, {})
    zooms = {name: zoom for name, found in histograms.items() if (zoom := found.zoom())}
    return histograms | _histograms(training, [c for c in columns if c.name in zooms], zooms)


def _histograms(
    training: Training, columns: list[Column], zooms: dict[str, dict[str, float]]
) -> dict[str, Numbers]:
    engine, found = training.engine, {}
    outcome = training.outcome.known_sql(engine)
    for start in range(0, len(columns), COLUMNS_PER_QUERY):
        group = columns[start : start + COLUMNS_PER_QUERY]
        requests = [
            {
                "input": c.input | {"finite": False},  # so that infinities are counted apart
                "special": special_values(training, c),
                "zoom": zooms.get(c.name),
            }
            for c in group
        ]
        weight, apart = training.counted_weight, _counts_apart(training)
        rows = engine.query(
            engine.macros.value_counts(training.rows, requests, weight, outcome, apart)
        )
        cells = np.array([tuple(row.values()) for row in rows], float).reshape(-1, 6)
        for index, column in enumerate(group):
            found[column.name] = _histogram(cells[cells[:, 0] == index, 1:], column.input["type"])
    return found


def _histogram(cells: np.ndarray, kind: str) -> Numbers:
    least, greatest, rows, weight, bads = cells[np.argsort(cells[:, 0])].T
    if kind == "float":  # single-precision 0.7 is the 0.7 that was written, not 0.699999988
        least, greatest = (
            v.astype(np.float32).astype(str).astype(float) for v in (least, greatest)
        )
    if kind == "date":  # such as date 'infinity', for an open end
        least, greatest = (
            np.where((v < DAYS[0]) | (v > DAYS[1]), np.inf, v) for v in (least, greatest)
        )
    finite = np.isfinite(least)
    missing, infinite = weight[np.isnan(least)].sum(), weight[np.isinf(least)].sum()
    counted = _counted(weight, bads, finite)
    return Numbers(
        least[finite], greatest[finite], rows[finite], weight[finite], missing, infinite, counted
    )


def _levels(training: Training, column: Column, counts: list[dict[str, Any]]) -> Levels:
    if column.input["type"] == "text" and "column" in column.input and len(counts) <= limits.LEVELS:
        counts = merge_spellings(training, column, counts)
    found = [row["level_value"] for row in counts]
    filled = (i for i, value in enumerate(found) if value == value and value not in (None, ""))
    present = np.array(sorted(filled, key=found.__getitem__), int)
    values = [found[index] for index in present]
    if (
        training.source.columns.get(column.name) == "integer"
        and max(map(abs, values), default=0) >= 2**53
    ):
        raise OddsmithError(f'"{column.name}" holds codes too long for a number. Read it as text.')
    if column.input["type"] == "float":
        values = [float(str(np.float32(value))) for value in values]
    rows, weight, bads = (
        np.array([row[key] for row in counts], float) for key in ("row_count", "weight", "bads")
    )
    counted = _counted(weight, bads, present)
    return Levels(values, rows[present], counted.missing.sum(), counted)

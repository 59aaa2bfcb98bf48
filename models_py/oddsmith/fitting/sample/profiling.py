"""Counts each column's values in SQL, and spots the columns that cannot be features."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from oddsmith.common import limits
from oddsmith.common.errors import OddsmithError
from oddsmith.fitting.sample.columns import Column
from oddsmith.fitting.sample.training import Training
from oddsmith.numerics.grid import Histogram

COLUMNS_PER_QUERY = 50
IDENTIFIER = "an identifier"
# The years 1 to 9999, in days since 1970.
FIRST_DAY, LAST_DAY = -719_162, 2_932_896

FEW_LEVELS = 20
_NUMBER = re.compile(r"[-+]?(0|[1-9][0-9,]*)?([.][0-9]+)?(?<=[0-9])([eE][-+]?[0-9]+)?")
_DATE = re.compile(r"[0-9]{1,4}[-/. ]([0-9]{1,2}|[A-Za-z]{3})[-/. ][0-9]{2,4}([ T][0-9:.]+Z?)?")
_NO_NAME = re.compile(r"(?i)|unnamed: ?\d+|column0+|__index_level_\d+__")
_ID_NAME = re.compile(r"(?i)(.*[\W_])?(id|key|index|row|rowid|rownum|row.?(number|no|names?))")


@dataclass(frozen=True)
class Levels:
    values: list[Any]  # sorted
    rows: int
    missing: float


Profile = Histogram | Levels


def special_values(training: Training, column: Column) -> list[Any]:
    typed_value, place = training.engine.macros.typed_value, f'Special values of "{column.name}"'
    typed = [typed_value(value, column.input["type"], place) for value in column.spec.special]
    return list(dict.fromkeys(typed))


def profile_columns(training: Training, columns: list[Column]) -> dict[str, Profile]:
    numbers = [column for column in columns if not column.is_category]
    histograms = _histograms(training, numbers, {})
    zooms = {name: zoom for name, found in histograms.items() if (zoom := found.zoom())}
    histograms |= _histograms(training, [c for c in numbers if c.name in zooms], zooms)

    profiles: dict[str, Profile] = dict(histograms)
    size = 1 if training.engine.has_cheap_queries else COLUMNS_PER_QUERY
    for kind in sorted({column.input["type"] for column in columns}):
        alike = [c for c in columns if c.is_category and c.input["type"] == kind]
        for start in range(0, len(alike), size):
            profiles |= _count_levels(training, alike[start : start + size])
    return profiles


def _count_levels(training: Training, columns: list[Column]) -> dict[str, Levels]:
    engine, limit = training.engine, limits.LEVELS + 2
    inputs = [column.input for column in columns]
    rows = engine.query(engine.macros.level_counts(training.rows, inputs, limit, training.weight))
    if len(rows) == limit and len(columns) > 1:  # one of them has crowded out the others
        return {c.name: _count_levels(training, [c])[c.name] for c in columns}
    return {
        column.name: _levels(training, column, [row for row in rows if row["request"] == index])
        for index, column in enumerate(columns)
    }


def _histograms(
    training: Training, columns: list[Column], zooms: dict[str, dict[str, float]]
) -> dict[str, Histogram]:
    engine, found = training.engine, {}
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
        rows = engine.query(engine.macros.value_counts(training.rows, requests, training.weight))
        cells = np.array([tuple(row.values()) for row in rows], float).reshape(-1, 5)
        for index, column in enumerate(group):
            found[column.name] = _histogram(cells[cells[:, 0] == index, 1:], column.input["type"])
    return found


def _histogram(cells: np.ndarray, kind: str) -> Histogram:
    least, greatest, rows, weight = cells[np.argsort(cells[:, 0])].T
    if kind == "float":  # single-precision 0.7 is the 0.7 that was written, not 0.699999988
        least, greatest = (
            v.astype(np.float32).astype(str).astype(float) for v in (least, greatest)
        )
    if kind == "date":  # such as date 'infinity', for an open end
        least, greatest = (
            np.where((v < FIRST_DAY) | (v > LAST_DAY), np.inf, v) for v in (least, greatest)
        )
    finite = np.isfinite(least)
    missing, infinite = weight[np.isnan(least)].sum(), weight[np.isinf(least)].sum()
    return Histogram(
        least[finite], greatest[finite], rows[finite], weight[finite], missing, infinite
    )


def _levels(training: Training, column: Column, counts: list[dict[str, Any]]) -> Levels:
    present, missing = [], 0.0
    for row in counts:
        value = row["level_value"]
        if value is None or value != value or value == "":
            missing += row["weight"]
        else:
            present.append(row)
    values = [row["level_value"] for row in present]
    if (
        training.source.columns.get(column.name) == "integer"
        and max(map(abs, values), default=0) >= 2**53
    ):
        raise OddsmithError(f'"{column.name}" holds codes too long for a number. Read it as text.')
    if column.input["type"] == "float":
        values = [float(str(np.float32(value))) for value in values]
    return Levels(sorted(values), sum(row["row_count"] for row in present), missing)


def unusable_reason(
    training: Training, column: Column, profile: Profile, alone: bool
) -> str | None:
    """Why the column cannot be a feature, if it cannot. `alone`: there is no other to try."""
    if isinstance(profile, Levels):
        distinct = len(profile.values)
    else:
        distinct = len(profile.least) + int(np.any(profile.least < profile.greatest))
        distinct += bool(profile.infinite)
    if not column.spec.special:
        if distinct == 0:
            return "every value is missing"
        if distinct == 1 and not profile.missing:
            return "constant"
    if isinstance(profile, Levels) and column.spec.kind == "auto" and not column.has_given_bins:
        _refuse_mistyped(column, profile)
    if not column.named and _is_identifier(training, column, profile, alone):
        return IDENTIFIER
    if isinstance(profile, Levels) and distinct > limits.LEVELS:
        if column.named:
            raise OddsmithError(
                f'"{column.name}" has more than {limits.LEVELS:,} levels, the limit. '
                "Group them first, or leave it out."
            )
        return f"more than {limits.LEVELS:,} levels"
    return None


def _refuse_mistyped(column: Column, profile: Levels) -> None:
    """Amounts or dates held as text would become unordered levels, and say nothing."""
    if (
        column.input["type"] != "text"
        or len(profile.values) <= FEW_LEVELS
        or _is_named_id(column.name)
    ):
        return
    values = [value.strip() for value in profile.values[:: len(profile.values) // 1000 + 1]]
    numbers = [value for value in values if _NUMBER.fullmatch(value)]
    # Whole numbers of one width, such as postal codes, may well be text on purpose.
    are_codes = len(set(map(len, numbers))) == 1 and all(map(str.isdigit, numbers))
    dates = [value for value in values if _DATE.fullmatch(value)]
    for kind, found in (("numbers", [] if are_codes else numbers), ("dates", dates)):
        if len(found) >= 0.9 * len(values):
            raise OddsmithError(
                f'"{column.name}" holds {kind} as text, such as "{found[0]}". '
                "Convert it (in a file, with --type), exclude it, or list it under features as "
                "`category` if these are codes."
            )


def likely_id(left_out: dict[str, str]) -> str | None:
    """The column to copy into scores unasked. Only a name tells an id from a person's details."""
    return next((n for n, why in left_out.items() if why == IDENTIFIER and _is_named_id(n)), None)


def _is_named_id(name: str) -> bool:
    return bool(_ID_NAME.fullmatch(name) or name.endswith(("Id", "ID")))


def _is_identifier(training: Training, column: Column, profile: Profile, alone: bool) -> bool:
    named_so = _is_named_id(column.name)
    if _NO_NAME.fullmatch(column.name) and next(iter(training.source.columns)) == column.name:
        named_so = True
    if isinstance(profile, Levels):
        distinct = len(profile.values)
        if named_so:
            return distinct > profile.rows / 2
        return distinct >= 50 and distinct > 0.9 * profile.rows

    whole = np.all(profile.least % 1 == 0) and np.all(profile.greatest % 1 == 0)
    if column.input["type"] == "date" or not len(profile.least) or not whole:
        return False
    rows, room = profile.rows.sum(), profile.greatest - profile.least + 1
    span = profile.greatest[-1] - profile.least[0] + 1
    by_chance = rows + span * np.expm1(-rows / span)  # repeats among amounts from this range
    if not named_so and (alone or by_chance < 15):
        return False
    allowed = rows / 2 if named_so else by_chance / 10
    if np.maximum(profile.rows - room, 0).sum() > allowed:  # repeats that the cells prove
        return False
    if np.array_equal(profile.rows, room) and rows == span:
        return True
    sql = training.engine.macros.repeat_count(training.rows, column.name)
    return bool(training.engine.query(sql)[0]["repeats"] <= allowed)

"""A large book's numbers are counted on a share of its rows. That is enough to place fine cuts.

Every count on the card, and every reason for leaving a column out, is still of all rows.
"""

import math
from dataclasses import replace

from oddsmith.common import column_names as names
from oddsmith.common.defaults import SCORECARDS
from oddsmith.fitting.sample.columns import Column
from oddsmith.fitting.sample.training import Training

LEAST_ROWS, LEAST_OF_A_CLASS = 60_000, 1_000
# At the least share, the smallest bin that the rules allow still has about 15 rows.
LEAST_SHARE, MOST_SHARE = 1 / 32, 1 / 8
MOST_KEYS = 8


def may_be_sampled(training: Training, column: Column) -> bool:
    """Not a likely id, nor a column whose every extreme matters."""
    name = column.name
    is_like_id = training.ids.is_named(name) or names.is_borrower_id(name) or names.is_serial(name)
    is_plain = "column" in column.input and column.input["type"] != "date"
    return is_plain and not (column.is_category or is_like_id or column.spec.kind == "linear")


def grid_rows(training: Training, columns: list[Column]) -> tuple[Training, float] | None:
    """Some training rows of these columns and their share, if the book is large enough."""
    engine, outcome = training.engine, training.outcome
    is_small = outcome.known_rows * MOST_SHARE < LEAST_ROWS
    # One heavy row could stand for much of the book.
    if is_small or training.weight or training.spec.method not in SCORECARDS or len(columns) < 2:
        return None
    (whole,) = engine.query(engine.macros.class_totals(training.rows, outcome.sql(engine)))
    rows, bads = whole["row_count"], float(whole["bads"] or 0)
    share = max(
        LEAST_SHARE, LEAST_ROWS / max(rows, 1), LEAST_OF_A_CLASS / max(min(bads, rows - bads), 1)
    )
    if share > MOST_SHARE:
        return None
    kept = list(dict.fromkeys([outcome.column, *(column.input["column"] for column in columns)]))
    drawn = engine.stage(engine.macros.grid_rows(training.rows, _keys(training), kept, share))
    (found,) = engine.query(engine.macros.draw_counts(drawn))
    # Rows with the same keys are drawn all together or not at all, which could skew the counts.
    is_even = abs(found["row_count"] - share * rows) < 4 * math.sqrt(share * rows)
    if not is_even or found["different"] < 0.99 * found["row_count"]:
        return None
    return replace(training, parts={"train": drawn}), found["row_count"] / rows


def _keys(training: Training) -> list[str]:
    """Numeric columns, ids first. They are the same whichever features the spec lists."""
    numbers = [
        name
        for name, kind in training.source.columns.items()
        if kind in ("integer", "number", "float") and training.reserved.get(name) != "protected"
    ]
    return sorted(numbers, key=lambda name: (not names.is_id(name), name.casefold()))[:MOST_KEYS]

"""The aggregates of the report's section on the rating scale."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from oddsmith.analysis.rating import Rating, rating_of
from oddsmith.analysis.samples import HELD_OUT, IN_SAMPLE
from oddsmith.common.errors import OddsmithError
from oddsmith.common.tables import Row, grouped
from oddsmith.reporting.book import LABELS
from oddsmith.reporting.oversight import MOST_GROUPS
from oddsmith.reporting.performance import Performance
from oddsmith.reporting.privacy import MIN_ROWS

# The defaults of the dbt tests. The last is shared among all the comparisons of a table.
STEP_LEVEL, MOST_SHARE, SHARED_LEVEL = 0.05, 0.3, 0.01


class GradeTests:
    """A row that fails its test has `is_marked`. `migration` is the SQL of one, if asked for."""

    def __init__(
        self, performance: Performance, scale: Any, segment: str | None, migration: str | None
    ) -> None:
        self.book, self.sample = performance.book, performance.sample
        self.engine, self.macros = self.book.engine, self.book.macros
        self.scale, self.segment = scale, segment
        self._moves = migration and self.engine.stage(migration)

    @cached_property
    def _rating(self) -> Rating:
        scoring, source = self.book.scoring, self.book.source
        if self.sample:
            source = replace(source, relation=self.book.parts[self.sample.part])
        rating = rating_of(replace(scoring, source=source), self.scale, [], self.segment)
        return replace(rating, rows=self.engine.stage(self.macros.select_all(rating.rows)))

    @cached_property
    def steps(self) -> list[Row]:
        """Each grade against the one before, and against its assigned probability."""
        if self.sample is None:
            return []
        rows = self.engine.query(self._rating.heterogeneity())
        assigned = {}
        if self.scale and all(_is_assigned(grade) for grade in self.scale.values()):
            assigned = {row["grade"]: row for row in self.engine.query(self._rating.calibration())}
        total = sum(row["outcomes"] for row in rows)
        for row in rows:
            is_distinct = row["p_value"] is not None and row["p_value"] < STEP_LEVEL
            row["is_marked"] = row["previous_grade"] is not None and not is_distinct
            row["share"] = row["outcomes"] / total
        return [assigned.get(row["grade"], {}) | row for row in rows]

    @cached_property
    def concentration(self) -> Row:
        (row,) = self.engine.query(self._rating.concentration())
        return row | {"is_marked": row["largest_share"] > MOST_SHARE}

    @cached_property
    def segments(self) -> list[Row]:
        """Only the cells that are large enough to test, so none is of a few applicants."""
        if self.sample is None or (column := self._rating.segment) is None:
            return []
        rows = self.engine.query(self._rating.homogeneity())
        if self.segment and (count := len({row[column] for row in rows})) > MOST_GROUPS:
            raise OddsmithError(
                f'"{column}" has {count:,} values, and a report compares at most {MOST_GROUPS}. '
                "Make a column of bands, and name that with --segment."
            )
        return [
            row | {"label": "(missing)" if row[column] is None else str(row[column])}
            for row in _marked(rows)
            if row["p_value"] is not None
        ]

    @cached_property
    def auc(self) -> Row | None:
        """Only for rows other than those that gave the AUC at development."""
        developed = LABELS[IN_SAMPLE], LABELS[HELD_OUT]
        if self.sample is None or self.sample.label in developed or not self.book.model.fit["auc"]:
            return None
        return _marked(self.engine.query(self._rating.auc()))[0]

    @cached_property
    def moves(self) -> list[Row]:
        """The cells of the matrix, each with the accounts that started in its grade."""
        if self._moves is None:
            return []
        rows = _marked(self.engine.query(self.macros.select_all(self._moves)))
        starts = grouped(rows, "from_grade")
        totals = {grade: sum(row["rows"] for row in own) for grade, own in starts.items()}
        rows = [row | {"total": totals[row["from_grade"]]} for row in rows]
        return [row for row in rows if row["total"] >= MIN_ROWS]

    @cached_property
    def moves_in_all(self) -> Row:
        return self.engine.query(self.macros.migration_summary(self._moves))[0]


def _is_assigned(grade: Any) -> bool:
    return isinstance(grade, Mapping) and "probability" in grade


def _marked(rows: list[Row]) -> list[Row]:
    tested = [row["p_value"] for row in rows if row["p_value"] is not None]
    failed = {p_value for p_value in tested if p_value * len(tested) < SHARED_LEVEL}
    return [row | {"is_marked": row["p_value"] in failed} for row in rows]

"""The aggregates of the report's data section."""

import math
from functools import cached_property
from typing import Any

from oddsmith.common.defaults import LEAST_BORROWERS
from oddsmith.common.tables import Row, grouped
from oddsmith.fitting.sample.ids import Ids
from oddsmith.fitting.sample.rare import PLENTY_OF_ROWS
from oddsmith.reporting.book import Book
from oddsmith.reporting.privacy import MIN_CLASS, MIN_ROWS, MOST_LEVELS
from oddsmith.reporting.stored_rows import candidates
from oddsmith.spec.reading import SAS_CODES

MOST_COLUMNS = 100
MANY_VALUES, MOST_EXACT = 30_000, 100_000  # rows; the second is as in the macro value_cells
MOST_CORRELATED = 30
MOST_PAIRED = 4
LEVELS_SHOWN = 15
# The share cut from each end of an axis, so that no extreme value is shown.
TAIL = 0.01
# Pairs of columns are measured on a sample once rows times pairs pass this.
MOST_PAIR_ROWS = 50_000_000
LEAST_SAMPLE = 200_000

# Of the summary, the boxes and the densities, which run from the 1st to the 99th.
_PERCENTILES = (
    *("p1", "p25", "median", "p75", "p99"),
    *("q1", "q3", "lower_whisker", "upper_whisker", "x"),
)

ByColumn = dict[str, list[Row]]


def _rounded(row: Row, summary: Row) -> Row:
    """A percentile can be one applicant's own value, so it keeps only the digits that describe."""
    found, middle_half = dict(row), (summary["p75"] or 0) - (summary["p25"] or 0) or math.inf
    for key in _PERCENTILES:
        if row.get(key) and math.isfinite(size := min(abs(row[key]) / 100, middle_half / 20)):
            found[key] = round(row[key], -math.floor(math.log10(size)))
    return found


def _pooled(rows: list[Row], hidden: set[str]) -> list[Row]:
    """A column's level frequencies, with the `hidden` levels added to the others."""
    rest = [row for row in rows if row["kind"] == "other" or row["level"] in hidden]
    if not rest:
        return rows
    summed = (key for key in ("levels", "rows", "share", "events") if key in rest[0])
    other = rest[0] | {key: sum(row[key] for row in rest) for key in summed}
    other |= {"kind": "other", "level": None}
    if "events" in other and len(rest) > 1:
        known = (r["events"] / r["event_rate"] if r["event_rate"] else r["rows"] for r in rest)
        other["event_rate"] = other["events"] / sum(known)
    kept = [row for row in rows if row not in rest]
    return sorted([*kept, other], key=lambda row: ("level", "other", "missing").index(row["kind"]))


class Description:
    def __init__(self, book: Book, named: list[str]) -> None:
        self.book, self.engine, self.macros = book, book.engine, book.macros

        # Identifiers and excluded or protected columns never became candidates, so have no kind.
        model, source = book.model, book.source
        inputs = list(model.inputs)
        ranked = [row["feature"] for row in candidates(model) if row["kind"] or row["kept"]]
        self.candidates = list(dict.fromkeys(filter(None, map(source.find, ranked + inputs))))
        self.named = named
        self.columns = named or self.candidates[:MOST_COLUMNS]
        if book.size["weight" if book.counted_weight else "row_total"] < MIN_CLASS:
            self.columns = []
        self.numbers = self.of_type("integer", "number", "float")
        self.texts = self.of_type("text", "boolean")

    def of_type(self, *types: str) -> list[str]:
        return [name for name in self.columns if self.book.source.columns[name] in types]

    @cached_property
    def special(self) -> dict[str, list[float]]:
        """The spec's codes, such as -999, by column. As numbers they would swamp every figure."""
        spec = self.book.model.stated_spec
        listed = {name.casefold(): own for name, own in (spec.get("features") or {}).items()}
        letters = spec.get("read", {}).get("found", {}).get("special", {})
        found = {}
        for name in self.numbers:
            own = (spec.get("binning") or {}) | listed.get(name.casefold(), listed.get("*", {}))
            found[name] = [code for code in own.get("special", ()) if not isinstance(code, str)]
            found[name] += [SAS_CODES[letter] for letter in letters.get(name, ())]
        return {name: codes for name, codes in found.items() if codes}

    @cached_property
    def relation(self) -> str:
        source = self.book.source
        if not self.special:
            return source.relation
        terms = {c: self.macros.null_if_in(c, self.special.get(c)) for c in source.columns}
        return str(self.macros.select_terms(source.relation, terms))

    @cached_property
    def is_by_class(self) -> bool:
        measured = [sample.performance for sample in self.book.samples]
        rows, bads = (sum(row[key] for row in measured) for key in ("rows", "events"))
        return not self.book.model.is_fraction and bool(min(bads, rows - bads) >= MIN_CLASS)

    @cached_property
    def arguments(self) -> dict[str, Any]:
        return (self.book.labels if self.is_by_class else {}) | {"weight": self.book.counted_weight}

    @cached_property
    def _draws_coarsely(self) -> bool:
        """Whether charts use narrow cells, and not every value, as the summary can do without."""
        is_direct = self.engine.dialect == "duckdb" and not self.book.counted_weight
        return is_direct and MANY_VALUES < self.book.size["row_total"] <= MOST_EXACT

    @cached_property
    def cells(self) -> str | None:
        if not self.numbers:
            return None
        exact = False if self._draws_coarsely else None
        sql = self.macros.value_cells(self.relation, self.numbers, **self.arguments, exact=exact)
        return self.engine.stage_summary(sql)

    @cached_property
    def _summarised(self) -> dict[str, Any]:
        """The arguments by which the summary, boxes and densities share their costly steps."""
        stored: dict[str, str] = {}
        target = self.arguments.get("target")
        for step in ("merged", "statistics") if self.cells else ():
            sql = self.macros.shared_statistics(self.cells, target, stored.get("merged"))
            stored[step] = self.engine.stage_summary(sql)
        return {"cells": self.cells, "stored": stored}

    def _by_column(self, macro: str, columns: list[str], **options: Any) -> ByColumn:
        if not columns:
            return {}
        arguments = {"relation": self.relation, **self.arguments, **options}
        rows = self.engine.query(getattr(self.macros, macro)(columns=columns, **arguments))
        found = grouped(rows, "column_name")
        return {name: found[name] for name in columns if name in found}

    @cached_property
    def summary(self) -> dict[str, dict[str, Row]]:
        """By column and class."""
        shared = {} if self._draws_coarsely else self._summarised
        found = self._by_column("column_summary", self.columns, **shared)
        return {
            name: {row["class"]: _rounded(row, row) for row in rows} for name, rows in found.items()
        }

    @cached_property
    def drawable(self) -> list[str]:
        """The numbers with enough values that their figures are not those of a few applicants."""
        counts = {name: self.summary[name]["all"] for name in self.numbers}
        return [name for name, row in counts.items() if row["rows"] - row["missing"] >= MIN_CLASS]

    @cached_property
    def histograms(self) -> ByColumn:
        return self._by_column("histograms", self.numbers, tail=TAIL, cells=self.cells)

    @cached_property
    def densities(self) -> ByColumn:
        found = self._by_column("densities", self.numbers, points=60, tail=TAIL, **self._summarised)
        return self._rounded(found)

    @cached_property
    def boxes(self) -> ByColumn:
        return self._rounded(self._by_column("box_plots", self.numbers, **self._summarised))

    def _rounded(self, found: ByColumn) -> ByColumn:
        return {
            name: [_rounded(row, self.summary[name]["all"]) for row in rows]
            for name, rows in found.items()
        }

    @cached_property
    def levels(self) -> ByColumn:
        options = {"levels": LEVELS_SHOWN, "min_rows": LEAST_BORROWERS}
        found = self._by_column("level_frequencies", self.texts, **options)
        counts = {name: sum(row["levels"] for row in rows) for name, rows in found.items()}
        drawn = (name for name in found if counts[name] <= MOST_LEVELS)
        return {name: _pooled(found[name], self._held_by_few(name, found[name])) for name in drawn}

    @cached_property
    def _shared_id(self) -> str | None:
        """SQL for the id of a borrower, if some have several rows."""
        book = self.book
        outcome = book.outcome.classes(self.engine) if book.outcome else "0"
        roles = [*self.candidates, book.labels.get("target"), book.weight]
        name = Ids(self.engine, book.source, book.model.spec, outcome, roles).repeating
        return self.macros.shared_key(name, []) if name else None

    def _held_by_few(self, name: str, rows: list[Row]) -> set[str]:
        """Levels that have enough rows or weight to be listed, but too few borrowers."""
        book = self.book
        # Without an id, a frequency weight is a count of borrowers.
        is_sampled = book.model.spec.weight_type == "sampling"
        is_inflated = book.counted_weight and (book.scoring.id or is_sampled)
        is_small = any(row["kind"] == "level" and row["rows"] < PLENTY_OF_ROWS for row in rows)
        if not is_inflated and not (is_small and self._shared_id):
            return set()
        return self._levels_of_few(name, book.source.columns[name])

    def of_few_borrowers(self, name: str) -> set[Any]:
        """The values of a column whose rows, however many, belong to too few borrowers."""
        kind = {"text": "text", "integer": "number"}.get(self.book.source.columns[name])
        return self._levels_of_few(name, kind) if kind and self._shared_id else set()

    def _levels_of_few(self, name: str, kind: str) -> set[Any]:
        rows, read = self.book.source.relation, {"column": name, "type": kind}
        sql = self.macros.levels_of_few(rows, read, self._shared_id, LEAST_BORROWERS)
        return {row["level_value"] for row in self.engine.query(sql)}

    def logged(self, columns: list[str]) -> tuple[ByColumn, ByColumn]:
        """Histograms and densities on the scale of `signed_log`."""
        if not columns:
            return {}, {}
        shared = {
            "tail": TAIL,
            "cells": self.engine.stage_summary(self.macros.logged_cells(self.cells, columns)),
        }
        return (
            self._by_column("histograms", columns, **shared),
            self._by_column("densities", columns, points=60, **shared),
        )

    @cached_property
    def pair_rows(self) -> tuple[str, int | None]:
        """The rows on which pairs are measured and, if they are a sample, their number."""
        book, columns = self.book, self.numbers[:MOST_CORRELATED]
        wanted = max(LEAST_SAMPLE, MOST_PAIR_ROWS // max(1, math.comb(len(columns), 2)))
        step = book.size["row_total"] // wanted
        if step < 2:
            return self.relation, None
        own_id = book.scoring.id
        kept = list(dict.fromkeys(filter(None, [*columns, book.labels.get("target"), book.weight])))
        sql = self.macros.one_row_in(self.relation, step, [own_id] if own_id else columns, kept)
        sample = self.engine.stage_summary(sql)
        drawn, expected = book.total(sample)["row_total"], book.size["row_total"] / step
        # Equal rows are drawn together. If that shows in the size, it is no fair sample.
        if abs(drawn - expected) > 5 * math.sqrt(expected):
            return self.relation, None
        return sample, drawn

    @cached_property
    def correlations(self) -> list[Row]:
        columns = self.numbers[:MOST_CORRELATED]
        if len(columns) < 2:
            return []
        sql = self.macros.correlations(self.pair_rows[0], columns, self.book.counted_weight)
        return self.engine.query(sql)

    @cached_property
    def pairs(self) -> dict[tuple[str, str], list[Row]]:
        columns = self.numbers[:MOST_PAIRED]
        if len(columns) < 2:
            return {}
        options = self.arguments | {"bins": 14, "tail": TAIL, "cells": self.cells}
        found: dict[tuple[str, str], list[Row]] = {}
        for row in self.engine.query(self.macros.pair_cells(self.pair_rows[0], columns, **options)):
            edges = (value for name, value in row.items() if name.endswith("_edge"))
            if row["rows"] >= MIN_ROWS and None not in edges:
                found.setdefault((row["x_column"], row["y_column"]), []).append(row)
        return found

"""A large fit's own scores, from the bin numbers that it already has.

That spares a scan and a sort of all rows. Some rows are still scored by the SQL at every fit, and
must come out the same. The figures come from the same macro as ever.
"""

from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa

from oddsmith.common import defaults
from oddsmith.common.errors import OddsmithError
from oddsmith.common.tables import array_of, grouped, make_table
from oddsmith.fitting.sample.training import Training
from oddsmith.fitting.scorecard.coding import CodedCard, coded_rows
from oddsmith.model.model import Model
from oddsmith.numerics.cells import Cells
from oddsmith.numerics.rows import Array, Batch
from oddsmith.numerics.tally import Tally

CHECKED_ROWS = 5_000
# On more rows than this, log-odds within a step of each other count as tied. That keeps the memory
# bounded, and moves the AUC by about 1e-8.
MOST_EXACT_ROWS, STEP = 2_000_000, 2.0**-16
MOST_LOG_ODDS = 40  # a probability is 0 or 1 to 17 digits by then
_COUNTS = ("rows", "events", "tn", "fp", "fn", "tp", "unknown_outcomes", "unscored")


class _Card:
    """Log-odds are the real parts and points the imaginary ones, so one look-up finds both."""

    def __init__(self, base: complex, cells: list[Cells], tables: list[Array]) -> None:
        by_code = [own.by_code(table) for own, table in zip(cells, tables, strict=True)]
        self._base, self._tally = base, Tally([own for own, _ in by_code])
        self._tables = self._tally.joint_tables([table for _, table in by_code])

    def __call__(self, batch: Batch) -> tuple[Array, Array]:
        start = np.full(len(batch), self._base)
        total = Tally.total(self._tables, self._tally.indexes(batch), start)
        return total.real, total.imag


class _Pool:
    """The weight at each log-odds, as goods + bads * 1j. With a `step`, its size is bounded."""

    def __init__(self, parts: list[tuple[Array, Array]], step: float) -> None:
        self.parts, self.step = parts, step

    def __add__(self, other: "_Pool") -> "_Pool":
        both = _Pool(self.parts + other.parts, self.step)
        is_crowded = sum(len(values) for values, _ in both.parts) > MOST_EXACT_ROWS
        return _Pool([both.merged()], self.step) if is_crowded else both

    def merged(self) -> tuple[Array, Array]:
        values, weights = map(np.concatenate, zip(*self.parts, strict=True))
        if self.step:
            # Rounding up keeps each row on its side of a probability of one half.
            steps = np.ceil(values.clip(-MOST_LOG_ODDS, MOST_LOG_ODDS) / self.step).astype(np.intp)
            sums = np.zeros(np.ptp(steps) + 1, complex)
            np.add.at(sums, steps - steps.min(), weights)
            held = np.flatnonzero(sums)
            return (held + steps.min()) * self.step, sums[held]
        order = np.argsort(values)
        values = values[order]
        starts = np.flatnonzero(np.diff(values, prepend=-np.inf))
        return values[starts], np.add.reduceat(weights[order], starts)


def _tally(card: _Card, step: float, lowest: int, size: int, batch: Batch) -> tuple[_Pool, Array]:
    log_odds, scores = card(batch)
    weights = batch.weight * np.array([1, 1j]).take(batch.event)
    by_score = np.bincount((scores - lowest).astype(np.intp), batch.weight, size)
    return _Pool([(log_odds.copy(), weights)], step), by_score


def measure_coded(training: Training, model: Model) -> tuple[pa.Table, pa.Table]:
    """What the macros `performance` and `baseline_counts` give for the training rows."""
    (coded,) = training.coded_card
    base, *tables = (
        np.array([complex(row["effect"], row["points"]) for row in rows])
        for rows in grouped(model.rows(""), "feature").values()
    )
    card = _Card(base[0], coded.cells, tables)
    _check(training, card, coded, model)

    lowest = int(sum(table.imag.min() for table in (base, *tables)))
    size = int(sum(np.ptp(table.imag) for table in tables)) + 1
    step = STEP if training.outcome.known_rows > MOST_EXACT_ROWS else 0
    pool, by_score = coded.rows.fold(partial(_tally, card, step, lowest, size))
    baseline = make_table(
        ({"points": lowest + at, "rows": by_score[at]} for at in np.flatnonzero(by_score)),
        {"feature": str, "points": int, "rows": float},
    )
    return _performance(training, *pool.merged()), baseline


def _performance(training: Training, log_odds: Array, weights: Array) -> pa.Table:
    engine, probability = training.engine, 1 / (1 + np.exp(-log_odds))
    # Neighbours of one outcome, on one side of the cutoff, can be one row with no figure changed.
    kind = (weights.real > 0) + 2 * (weights.imag > 0) + 4 * (probability > defaults.CUTOFF)
    starts = np.flatnonzero((np.diff(kind, prepend=-1) != 0) | (kind % 4 == 3))
    runs = np.add.reduceat(weights, starts)
    outcome, run = np.nonzero([runs.real, runs.imag])
    columns = {
        "outcome": outcome,
        "probability": probability[starts[run]],
        "weight": np.where(outcome, runs.imag[run], runs.real[run]),
    }
    rows = pa.Table.from_arrays([array_of(values) for values in columns.values()], list(columns))
    sql = engine.macros.performance(
        engine.register(rows), "outcome", "probability", defaults.CUTOFF, "weight"
    )
    (found,) = engine.query(sql)
    whole = () if training.weight else _COUNTS
    return make_table([found], {name: int if name in whole else float for name in found})


def _check(training: Training, card: _Card, coded: CodedCard, model: Model) -> None:
    engine, macros = training.engine, training.engine.macros
    needed = filter(None, [*model.inputs, training.outcome.column, training.weight])
    narrow = macros.select_terms(training.rows, {name: macros.identifier(name) for name in needed})
    some = engine.stage(macros.first_rows(narrow, CHECKED_ROWS))
    by_sql = engine.query(macros.scored_rows(some, model.for_macros, "0", None))
    used = sorted({code for cells in coded.cells for code in cells.codes})
    rows = coded_rows(training, some, [coded.binnings[code] for code in used])
    batch = Batch.concatenate(rows.fold(lambda batch: [batch]))
    by_code = dict(zip(used, batch.codes, strict=True))
    codes = [by_code.get(code, np.zeros(0)) for code in range(len(coded.binnings))]
    log_odds, scores = card(replace(batch, codes=codes))
    if scores.tolist() != [row["score"] for row in by_sql] or not np.allclose(
        1 / (1 + np.exp(-log_odds)), [row["probability"] for row in by_sql], rtol=1e-9, atol=0
    ):
        raise OddsmithError(
            "The fit and the scoring SQL put some rows in different bins, so nothing was stored. "
            "If a sql term or the data can change between two readings, store the rows in a table "
            "first. Otherwise this is a fault in oddsmith: please report it."
        )

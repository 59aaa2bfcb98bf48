"""The rows that a challenger is trained on, as a matrix in an order of their own."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pyarrow as pa

from oddsmith.common.errors import OddsmithError
from oddsmith.fitting.sample.columns import Column
from oddsmith.fitting.sample.training import Training
from oddsmith.numerics.rows import Array

# How a value is read back once the sample has converted it.
_STAGED_TYPES = {"date": "number", "boolean": "text"}
_SPELLING = {"loose", "accents", "markers"}


@dataclass(frozen=True)
class Sample:
    x: Array
    event: Array
    weight: Array  # frequency weights
    event_weight: float
    ids: Array | None = None  # a number that the rows of one id share, if any has several

    def __len__(self) -> int:
        return len(self.event)

    @property
    def cost(self) -> Array:
        """Each row's weight in the loss."""
        return self.weight * np.where(self.event == 1, self.event_weight, 1.0)

    def rows_weighing(self, weight: float) -> int:
        """How many average rows have this weight. The libraries' size limits count rows."""
        return int(np.ceil(weight / self.weight.mean()))

    def take(self, rows: Any) -> Self:
        ids = None if self.ids is None else self.ids[rows]
        return type(self)(self.x[rows], self.event[rows], self.weight[rows], self.event_weight, ids)

    def _units(self) -> tuple[Array, Array]:
        """What is dealt whole, an id or else a row: whether each has a bad, and each row's own.

        They are numbered as they first appear, and that order is already random.
        """
        if self.ids is None:
            return self.event, np.arange(len(self))
        _, first, place = np.unique(self.ids, return_index=True, return_inverse=True)
        unit = np.argsort(np.argsort(first))[place]
        return (np.bincount(unit, self.event) > 0).astype(int), unit

    def folds(self, count: int) -> list[tuple[Self, Self]]:
        """Stratified pairs of rows to fit and rows to judge."""
        event, unit = self._units()
        fold = (np.argsort(np.argsort(event, kind="stable")) % count)[unit]
        return [(self.take(fold != k), self.take(fold == k)) for k in range(min(count, len(event)))]

    def hold_out(self, share: float) -> tuple[Self, Self]:
        """The rows to fit, and a stratified share to validate on."""
        event, unit = self._units()
        held = np.zeros(len(event), bool)
        for label in (0, 1):
            own = np.flatnonzero(event == label)
            if len(own) < 2:
                raise OddsmithError(
                    "Validation needs two bad and two good rows. Set validation: 0, or add rows."
                )
            held[own[: max(1, int(share * len(own)))]] = True
        return self.take(~held[unit]), self.take(held[unit])


@dataclass(frozen=True)
class StagedRows:
    """At most `limit` training rows, in a temporary table of one value for each column."""

    training: Training
    relation: str
    inputs: dict[str, dict[str, Any]]  # by feature: how to read it from this relation
    limit: int
    available: int

    @property
    def sampled(self) -> bool:
        return self.available > self.limit

    def fetch(self, expressions: list[str]) -> tuple[list[pa.ChunkedArray], Array, Array]:
        """The expressions' columns, the outcomes and the weights."""
        engine = self.training.engine
        terms = {f"term_{index}": sql for index, sql in enumerate(expressions)}
        relation = engine.macros.select_terms(
            self.relation, terms | {"outcome": "outcome", "weight": "weight"}
        )
        *columns, event, weight = engine.arrow(engine.macros.select_all(relation)).columns
        return columns, event.to_numpy().astype(int), weight.to_numpy().astype(float)

    def sample(self, expressions: list[str], seed: int) -> Sample:
        has_ids = self.training.group_key() is not None
        columns, event, weight = self.fetch([*expressions, *["id_draw"] * has_ids])
        ids = columns.pop().to_numpy() if has_ids else None
        x = np.column_stack([column.to_numpy() for column in columns]).astype(float, copy=False)
        # Sorted by content and then shuffled, so that the order of the rows does not matter.
        order = np.lexsort([*([] if ids is None else [ids]), weight, event, *x.T])
        if np.all(weight % 1 == 0) and weight.sum() <= self.limit:
            order, weight = np.repeat(order, weight[order].astype(int)), np.ones(len(weight))
        order = np.random.default_rng(seed).permutation(order)
        return Sample(x, event, weight, self.training.spec.event_weight, ids).take(order)


def stage_rows(training: Training, columns: list[Column], limit: int, seed: int) -> StagedRows:
    engine, macros = training.engine, training.engine.macros
    available = engine.query(macros.row_total(training.rows))[0]["row_total"]
    # Not the seed of the split, whose draws already decided which rows are here.
    draw = macros.draw(training.row_key(), f"sample {seed}") if available > limit else None
    sql = macros.sampled_rows(
        training.rows,
        [column.input for column in columns],
        training.outcome.sql(engine),
        training.weight,
        draw,
        limit,
        macros.draw(key) if (key := training.group_key()) else None,
    )
    inputs = {
        column.name: {
            "column": f"value_{index}",
            "type": _STAGED_TYPES.get(column.input["type"], column.input["type"]),
            # Looking for other spellings is slow, and the counts have shown whether there are any.
            **{
                key: column.input[key]
                for key in _SPELLING & column.input.keys()
                if column.spellings
            },
        }
        for index, column in enumerate(columns)
    }
    return StagedRows(training, engine.stage(sql), inputs, limit, available)

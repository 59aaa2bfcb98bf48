"""One SQL pass turns every row into fine bin numbers; all later passes read those."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa

from oddsmith.common.errors import OddsmithError
from oddsmith.engines.base import CachedQuery
from oddsmith.fitting.sample.training import Training
from oddsmith.fitting.scorecard.bins import Binning
from oddsmith.fitting.scorecard.candidates import Candidate
from oddsmith.fitting.scorecard.steps import find_steps
from oddsmith.numerics.cells import Cells
from oddsmith.numerics.rows import Array, Batch, Data, add
from oddsmith.numerics.sampling import with_sample
from oddsmith.numerics.tally import Tally

T = TypeVar("T")


@dataclass(frozen=True)
class Coded:
    """Code i of a batch belongs to `candidates[i]`."""

    candidates: list[Candidate]
    observed: Data  # with frequency weights
    data: Data  # with the event weight too
    counts: list[Array]  # for each candidate, goods and bads by fine bin

    @property
    def totals(self) -> Array:
        return self.counts[0].sum(axis=1)

    def value_index(self, code: int) -> int:
        """Where a linear candidate's number is among a batch's values."""
        return sum(candidate.factor is not None for candidate in self.candidates[:code])


def _array(column: pa.Array) -> Array:
    # to_numpy would import pandas. These columns have no NULLs.
    return np.from_dlpack(column)


def _narrow(tables: dict[str, Array], batch: pa.RecordBatch) -> pa.RecordBatch:
    """Replace each column that has a table by its entries there."""
    columns = dict(zip(batch.schema.names, batch.columns, strict=True))
    for name, table in tables.items():
        values = table.take(_array(columns[name]))
        kind, buffers = pa.from_numpy_dtype(values.dtype), [None, pa.py_buffer(values)]
        columns[name] = pa.Array.from_buffers(kind, len(values), buffers)
    return pa.RecordBatch.from_arrays(list(columns.values()), list(columns))


def _decode(batch: pa.RecordBatch) -> Batch:
    columns = dict(zip(batch.schema.names, map(_array, batch.columns), strict=True))
    return Batch(
        [column for name, column in columns.items() if name.startswith("code_")],
        [column for name, column in columns.items() if name.startswith("value_")],
        columns["event"],
        columns["weight"] if "weight" in columns else np.ones(batch.num_rows),
    )


@dataclass(frozen=True)
class _CachedRows:
    query: CachedQuery

    def fold(self, function: Callable[[Batch], T]) -> T:
        return self.query.fold(lambda batch: function(_decode(batch)), add)


def _count(tally: Tally, batch: Batch) -> tuple[Array, Array]:
    bads = batch.weight * batch.event
    counts = tally.sums(tally.indexes(batch), batch.weight - bads, bads)
    return np.bincount(batch.event, minlength=2), counts


def _cache(training: Training, binnings: list[Binning], factors: list[Any]) -> _CachedRows:
    engine = training.engine
    # A step is nearly the value itself, which is not to leave a server.
    steps = [find_steps(binning) if engine.folds_in_place else None for binning in binnings]
    tables = {"event": np.arange(2, dtype=np.uint8)}
    for code, (binning, own) in enumerate(zip(binnings, steps, strict=True)):
        same = np.arange(len(binning.bins), dtype=binning.code_type)
        tables[f"code_{code}"] = own.bins if own else same
    outcome, weight = training.outcome.sql(engine), training.weight
    sql = engine.macros.coded_rows(training.rows, outcome, weight, binnings, steps, factors)
    return _CachedRows(engine.cache(sql, partial(_narrow, tables)))


def code_rows(training: Training, candidates: list[Candidate]) -> Coded:
    factors = [candidate.factor for candidate in candidates if candidate.factor]
    binnings = [candidate.binning for candidate in candidates]
    rows = _cache(training, binnings, factors)

    tally = Tally([Cells.of_code(code, len(own.bins)) for code, own in enumerate(binnings)])
    class_rows, counts = rows.fold(partial(_count, tally))
    if not class_rows.all():
        raise OddsmithError(
            f"The training rows hold {class_rows[0]:,} goods and {class_rows[1]:,} bads. "
            "A fit needs both: check the split and the weights."
        )
    observed = with_sample(rows, class_rows, row_bytes=len(candidates) + 8 * len(factors))
    factor = np.array([1, training.spec.event_weight])
    data = observed.map(lambda batch: batch.reweighted(factor)) if factor[1] != 1 else observed
    return Coded(candidates, observed, data, tally.by_feature(counts))

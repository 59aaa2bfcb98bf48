"""One SQL pass turns every row into fine bin numbers; all later passes read those."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, TypeVar

import numpy as np
import pyarrow as pa

from oddsmith.common.errors import OddsmithError
from oddsmith.common.tables import array_of
from oddsmith.engines.base import CachedQuery
from oddsmith.fitting.sample.training import Training
from oddsmith.fitting.scorecard.bins import Binning
from oddsmith.fitting.scorecard.candidates import Candidate
from oddsmith.fitting.scorecard.cuts import find_cuts
from oddsmith.numerics.cells import Cells
from oddsmith.numerics.fractions import Fractions
from oddsmith.numerics.rows import Array, Batch, Data, Rows, add
from oddsmith.numerics.sampling import with_sample
from oddsmith.numerics.tally import Tally

T = TypeVar("T")
ToCodes = Callable[[pa.Array], Array]

# On fewer rows and cells, scoring them all costs no more than checking some.
LARGE_ROWS, LARGE_CELLS = 250_000, 8_000_000


@dataclass(frozen=True)
class Coded:
    """Code i of a batch belongs to `candidates[i]`."""

    candidates: list[Candidate]
    observed: Data  # with the spec's weights
    counts: list[Array]  # for each candidate, goods and bads by fine bin
    # The rows of evidence in each unit of weight of a good and of a bad: 1 for frequency weights.
    evidence: Array
    event_weight: float
    # For a fraction: its rows, which `observed` holds as part bad and part good.
    fractions: Fractions | None = None
    unexplained: float = 1  # the share of its dispersion that the features leave as noise
    loans: list[Array] | None = None  # with exposures, each candidate's rows by fine bin

    @property
    def dispersion(self) -> float:
        """The rows that make one row of `evidence`. A fraction says more than a good or bad."""
        return self.fractions.dispersion if self.fractions else 1

    @property
    def class_weights(self) -> Array:
        """What `data` multiplies weights by: the book's log-odds then have their true variance."""
        scale = np.sum(1 / self.totals) / np.sum(1 / (self.totals * self.evidence))
        return scale * np.array([1, self.event_weight]) / self.unexplained

    @cached_property
    def data(self) -> Data:
        """The rows as the regression takes them."""
        return self.observed.reweighted(self.class_weights)

    @property
    def as_evidence(self) -> Data:
        """Each class as it was sampled, which moves the intercept and no other effect."""
        return self.observed.reweighted(self.evidence * [1, self.event_weight] / self.unexplained)

    @property
    def totals(self) -> Array:
        return self.counts[0].sum(axis=1)

    def sample_size(self, weight: float) -> float:
        """The rows that BIC counts in so much of `data`'s weight."""
        return weight * self.dispersion * self.unexplained

    def value_index(self, code: int) -> int:
        """Where a linear candidate's number is among a batch's values."""
        return sum(candidate.factor is not None for candidate in self.candidates[:code])


@dataclass(frozen=True)
class CodedCard:
    """The coded rows, and the way from their codes to the bins of each feature of a card."""

    rows: Rows
    binnings: list[Binning]
    cells: list[Cells]


def _array(column: pa.Array) -> Array:
    # to_numpy would import pandas. These columns have no NULLs.
    return np.from_dlpack(column)


def _as_type(kind: Any, column: pa.Array) -> Array:
    return _array(column).astype(kind, copy=False)


def _narrow(ways: Mapping[str, ToCodes], batch: pa.RecordBatch) -> pa.RecordBatch:
    """Replace some columns by their codes, in the least room."""
    columns = dict(zip(batch.schema.names, batch.columns, strict=True))
    for name, to_codes in ways.items():
        columns[name] = array_of(to_codes(columns[name]))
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


def _count(tally: Tally, batch: Batch) -> tuple[Array, Array, Array]:
    bads = batch.weight * batch.event
    counts = tally.sums(tally.indexes(batch), batch.weight - bads, bads)
    return (
        np.bincount(batch.event, minlength=2),
        np.bincount(batch.event, batch.weight**2, 2),
        counts,
    )


def coded_rows(
    training: Training, relation: str, binnings: list[Binning], factors: Sequence[Any] = ()
) -> Rows:
    engine = training.engine
    # A value is not to leave a server, so there SQL finds every bin.
    cuts = [find_cuts(own) if engine.folds_in_place else None for own in binnings]
    is_fraction = training.outcome.is_fraction
    ways: dict[str, ToCodes] = {
        f"code_{code}": own or partial(_as_type, binning.code_type)
        for code, (binning, own) in enumerate(zip(binnings, cuts, strict=True))
    }
    ways |= {} if is_fraction else {"event": partial(_as_type, np.uint8)}
    outcome, weight = training.outcome.sql(engine), training.weight
    fingerprint = training.fingerprint_for(relation) if is_large(training) else None
    digest = fingerprint and fingerprint.row_digest
    sql = engine.macros.coded_rows(
        relation, outcome, weight, binnings, cuts, factors, digest, is_fraction
    )
    cached = engine.cache(sql, partial(_narrow, ways))
    if fingerprint:
        fingerprint.add_up(cached)
    return _CachedRows(cached)


def is_large(training: Training) -> bool:
    """Whether the coded rows are to serve for measuring too. A server's stay with the server."""
    rows, columns = training.outcome.known_rows, len(training.source.columns)
    is_ample = rows > LARGE_ROWS or rows * columns > LARGE_CELLS
    return training.engine.dialect == "duckdb" and is_ample


def _count_loans(tally: Tally, batch: Batch) -> Array:
    return tally.sums(tally.indexes(batch), np.ones(len(batch)), np.zeros(len(batch)))


def _fractions(training: Training, rows: Rows) -> Fractions:
    are_counts = not training.weight or training.spec.weight_type == "frequency"
    if fractions := Fractions.of(rows, are_counts):
        return fractions
    raise OddsmithError(
        f'Target "{training.outcome.column}" does not vary among the training rows, so there is '
        "nothing to fit. Check the data, the split and the weights."
    )


def code_rows(training: Training, candidates: list[Candidate]) -> Coded:
    factors = [candidate.factor for candidate in candidates if candidate.factor]
    binnings = [candidate.binning for candidate in candidates]
    return counted_rows(
        training, candidates, coded_rows(training, training.rows, binnings, factors)
    )


def counted_rows(training: Training, candidates: list[Candidate], rows: Rows) -> Coded:
    """The training rows, already in the candidates' bins, with their counts and their sample."""
    factors = sum(candidate.factor is not None for candidate in candidates)
    fractions = _fractions(training, rows) if training.outcome.is_fraction else None
    rows = fractions.as_classes if fractions else rows

    tally = Tally([Cells.of_code(at, len(own.binning.bins)) for at, own in enumerate(candidates)])
    class_rows, squares, sums = rows.fold(partial(_count, tally))
    if not class_rows.all():
        raise OddsmithError(
            f"The training rows hold {class_rows[0]:,} goods and {class_rows[1]:,} bads. "
            "A fit needs both: check the split and the weights."
        )
    counts, spec = tally.by_feature(sums), training.spec
    observed = with_sample(rows, class_rows, counts, row_bytes=len(candidates) + 8 * factors)
    if fractions:
        coded = Coded(candidates, observed, counts, np.full(2, fractions.evidence), 1, fractions)
        if fractions.are_counts:
            return coded
        loans = tally.by_feature(fractions.rows.fold(partial(_count_loans, tally)))
        return replace(coded, loans=[own[0] for own in loans])
    # Kish's effective size of a weighted sample is the squared sum over the sum of squares.
    evidence = counts[0].sum(axis=1) / squares if spec.weight_type == "sampling" else np.ones(2)
    return Coded(candidates, observed, counts, evidence, spec.event_weight)

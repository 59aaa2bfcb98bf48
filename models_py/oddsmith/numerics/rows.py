"""Rows as the solvers see them: batches of bin numbers and plain numbers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol, Self, TypeVar

import numpy as np

T = TypeVar("T")
Array = np.ndarray


def add(left: Any, right: Any) -> Any:
    """Merge two results of a fold: tuples member by member, all else with `+`."""
    if isinstance(left, tuple):
        return tuple(add(a, b) for a, b in zip(left, right, strict=True))
    return left + right


class Rows(Protocol):
    def fold(self, function: Callable[["Batch"], T]) -> T:
        """The sum of `function` over all batches, as `add` defines it."""
        ...


@dataclass(frozen=True)
class Batch:
    codes: Sequence[Array]
    values: Sequence[Array]
    event: Array
    weight: Array

    def __len__(self) -> int:
        return len(self.event)

    def __getitem__(self, rows: slice | Array) -> "Batch":
        return Batch(
            [code[rows] for code in self.codes],
            [value[rows] for value in self.values],
            self.event[rows],
            self.weight[rows],
        )

    def fold(self, function: Callable[["Batch"], T]) -> T:
        return function(self)

    def chunks(self, size: int) -> Iterator["Batch"]:
        return (self[start : start + size] for start in range(0, len(self), size))

    def reweighted(self, by_class: Array) -> Self:
        """Multiply the weight of goods by `by_class[0]` and of bads by `by_class[1]`."""
        return replace(self, weight=self.weight * by_class[self.event])

    @staticmethod
    def concatenate(batches: Sequence["Batch"]) -> "Batch":
        return Batch(
            [np.concatenate(parts) for parts in zip(*(b.codes for b in batches), strict=True)],
            [np.concatenate(parts) for parts in zip(*(b.values for b in batches), strict=True)],
            np.concatenate([batch.event for batch in batches]),
            np.concatenate([batch.weight for batch in batches]),
        )


@dataclass(frozen=True)
class MappedRows:
    """Other rows, each batch changed on its way to the fold."""

    rows: Rows
    change: Callable[[Batch], Batch]

    def fold(self, function: Callable[[Batch], T]) -> T:
        change = self.change
        return self.rows.fold(lambda batch: function(change(batch)))


@dataclass(frozen=True)
class Data:
    """All rows, and a sample in memory that guides a solver but does not move its answer."""

    rows: Rows
    sample: Batch

    @property
    def in_memory(self) -> bool:
        return self.rows is self.sample

    def map(self, change: Callable[[Batch], Batch]) -> "Data":
        sample = change(self.sample)
        return Data(sample if self.in_memory else MappedRows(self.rows, change), sample)

    def reweighted(self, by_class: Array) -> "Data":
        return self if np.all(by_class == 1) else self.map(lambda rows: rows.reweighted(by_class))


def class_counts(index: Array, size: int, batch: Batch) -> Array:
    """The weight of goods (row 0) and bads (row 1) at each value of `index`."""
    return np.bincount(index + batch.event * np.intp(size), batch.weight, 2 * size).reshape(2, size)

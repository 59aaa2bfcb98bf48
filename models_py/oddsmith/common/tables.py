"""Rows as dictionaries, and small Arrow tables of them with stated column types."""

from collections.abc import Iterable, Mapping
from typing import Any

import pyarrow as pa

Row = dict[str, Any]

_TYPES = {str: pa.string(), float: pa.float64(), int: pa.int64(), bool: pa.bool_()}


def make_table(rows: Iterable[Mapping[str, Any]], types: Mapping[str, type]) -> pa.Table:
    """A key that a row lacks is NULL, and so is NaN."""
    plain = [
        {
            name: None if (value := row.get(name)) is None or value != value else kind(value)
            for name, kind in types.items()
        }
        for row in rows
    ]
    return pa.Table.from_pylist(plain, pa.schema({n: _TYPES[kind] for n, kind in types.items()}))


def count_type(counts: Iterable[float]) -> type:
    """Counts are whole numbers unless weights make them fractions."""
    return int if all(count % 1 == 0 for count in counts) else float


def grouped(rows: Iterable[Row], key: str) -> dict[Any, list[Row]]:
    groups: dict[Any, list[Row]] = {}
    for row in rows:
        groups.setdefault(row[key], []).append(row)
    return groups

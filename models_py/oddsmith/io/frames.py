"""Data frames and Arrow tables."""

import sys
from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa

from oddsmith.common.errors import OddsmithError
from oddsmith.engines.duckdb.engine import DuckDBEngine
from oddsmith.io.request import check_distinct

LABEL = "The data frame"


@dataclass
class Frame:
    relation: str
    mixed: list[str] = field(default_factory=list)  # columns of mixed values, there as text
    implied: dict[str, dict[str, Any]] = field(default_factory=dict)  # see Source


def register_frame(engine: DuckDBEngine, frame: Any) -> Frame:
    mixed: list[str] = []
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(frame, pandas.DataFrame):
        frame, mixed = _from_pandas(frame)
    if isinstance(frame, pa.Table):
        check_distinct(frame.column_names, LABEL)
        frame = pa.table(list(map(_plain, frame.columns)), frame.column_names)
        implied = {name: _implied(frame[name]) for name in frame.column_names}
        return Frame(engine.register(frame), mixed, implied)
    try:
        relation = engine.register(frame)
    except OddsmithError as error:
        raise OddsmithError(
            f"Cannot read this {type(frame).__name__} as data. Give a path, a table's name, "
            "a query or a data frame with columns."
        ) from error
    if isinstance(frame, pa.RecordBatchReader):  # it can be read only once
        return Frame(engine.stage(engine.macros.select_all(relation)))
    return Frame(engine.rescannable(relation))


def _implied(column: pa.ChunkedArray) -> dict[str, Any]:
    if not pa.types.is_dictionary(column.type) or not column.num_chunks:
        return {}
    levels = column.unify_dictionaries().chunk(0).dictionary.to_pylist()
    if not all(type(level) in (str, int, float) for level in levels):
        return {}
    if column.type.ordered:
        return {"kind": "category", "order": levels}
    return {} if any(isinstance(level, str) for level in levels) else {"kind": "category"}


def _plain(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """In a type that DuckDB reads. Given an interval of pandas, it would drop the connection."""
    kind = column.type
    if "extension<pandas." in str(kind):
        values = column.combine_chunks()
        if pa.types.is_dictionary(kind):
            levels = _plain(pa.chunked_array([values.dictionary])).combine_chunks()
            return pa.chunked_array([levels.take(values.indices)])
        return pa.chunked_array([pa.array(_readable(values.to_pandas()), from_pandas=True)])
    return column.cast(pa.float32()) if kind == pa.float16() else column


def _from_pandas(frame: Any) -> tuple[pa.Table, list[str]]:
    """Arrow types a column of objects by all of them; DuckDB would look at a sample."""
    columns = [(str(name), values) for name, values in frame.items()]
    columns += [
        (str(name), frame.index.get_level_values(level))
        for level, name in enumerate(frame.index.names)
        if name is not None and name not in frame.columns
    ]
    arrays, mixed = [], []
    for name, values in columns:
        try:
            arrays.append(pa.array(_readable(values), from_pandas=True))
        except (pa.ArrowException, OverflowError, TypeError):
            texts = [None if gap else str(v) for v, gap in zip(values, values.isna(), strict=True)]
            arrays.append(pa.array(texts, pa.string()))
            mixed.append(name)
    return pa.table(arrays, [name for name, _ in columns]), mixed


def _readable(values: Any) -> Any:
    """Intervals, as from pd.cut, become the text that pandas shows, and periods their start."""
    import pandas as pd

    if isinstance(values.dtype, pd.IntervalDtype):
        values = values.astype(pd.CategoricalDtype(ordered=True))
    if isinstance(values.dtype, pd.CategoricalDtype):
        levels = values.dtype.categories
        if isinstance(levels, pd.IntervalIndex) or levels.inferred_type.startswith("mixed"):
            return values.array.rename_categories(str)
        if isinstance(levels, pd.PeriodIndex):
            values = values.astype(levels.dtype)
    return values.array.to_timestamp() if isinstance(values.dtype, pd.PeriodDtype) else values

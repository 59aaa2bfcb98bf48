"""Data frames and Arrow tables."""

import sys
from typing import Any

import pyarrow as pa

from oddsmith.common.errors import OddsmithError
from oddsmith.engines.duckdb.engine import DuckDBEngine
from oddsmith.io.names import check_distinct

LABEL = "The data frame"


def register_frame(engine: DuckDBEngine, frame: Any) -> tuple[str, list[str]]:
    """The frame as a relation, and its columns of mixed values, which are there as text."""
    mixed: list[str] = []
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(frame, pandas.DataFrame):
        frame, mixed = _from_pandas(frame)
    if isinstance(frame, pa.Table):
        check_distinct(frame.column_names, LABEL)
    try:
        relation = engine.register(frame)
    except OddsmithError as error:
        raise OddsmithError(
            f"Cannot read this {type(frame).__name__} as data. Give a path, a table's name, "
            "a query or a data frame with columns."
        ) from error
    if isinstance(frame, pa.Table):
        return relation, mixed
    if isinstance(frame, pa.RecordBatchReader):  # it can be read only once
        return engine.stage(engine.macros.select_all(relation)), mixed
    return engine.rescannable(relation), mixed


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
            arrays.append(pa.array(values, from_pandas=True))
        except (pa.ArrowException, OverflowError, TypeError):
            texts = [None if gap else str(v) for v, gap in zip(values, values.isna(), strict=True)]
            arrays.append(pa.array(texts, pa.string()))
            mixed.append(name)
    return pa.table(arrays, [name for name, _ in columns]), mixed

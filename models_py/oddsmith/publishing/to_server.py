"""Publishes the BI views to PostgreSQL, as tables."""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace

import pyarrow as pa
import pyarrow.parquet as pq

from oddsmith.common.errors import OddsmithError
from oddsmith.engines import Engine, TableName
from oddsmith.publishing.installing import comments
from oddsmith.publishing.manifest import MANIFEST, listed, manifest
from oddsmith.publishing.to_file import exported
from oddsmith.publishing.views import documented


def write_server(source: Engine, target: Engine, queries: Mapping[TableName, str]) -> None:
    """Replace the last publication in one transaction. No other table is touched."""
    usual = target.macros.default_schema()
    placed = {replace(name, schema=name.schema or usual): sql for name, sql in queries.items()}
    own = TableName(MANIFEST, usual)
    target.lock(own)
    earlier = listed(target.read(own)) if target.exists(own) else set()
    for name in (*placed, *([] if earlier else [own])):
        if name not in earlier and target.exists(name):
            raise OddsmithError(
                f'The table "{name.schema}.{name.identifier}" exists and was not published by '
                "oddsmith. Publish to another database or schema, or drop that table."
            )
    with ExitStack() as stack:
        tables = {name: _rows(source, sql, stack) for name, sql in placed.items()}
        target.write(tables | {own: manifest(placed)}, drop=earlier - placed.keys())
    for view in documented():
        for statement in comments(target, view, "table"):
            target.query(statement)


def _rows(source: Engine, query: str, stack: ExitStack) -> pa.RecordBatchReader:
    file = stack.enter_context(pq.ParquetFile(stack.enter_context(exported(source, query))))
    return pa.RecordBatchReader.from_batches(file.schema_arrow, file.iter_batches())

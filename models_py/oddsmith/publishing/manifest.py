"""The table that marks a published copy and lists what is in it."""

import datetime
from collections.abc import Iterable

import pyarrow as pa

from oddsmith.common.release import VERSION
from oddsmith.engines import TableName

MANIFEST = "oddsmith_published"


def manifest(tables: Iterable[TableName]) -> pa.Table:
    now = datetime.datetime.now(datetime.UTC).replace(tzinfo=None, microsecond=0)
    made = {"published_at": now, "oddsmith_version": VERSION}
    rows = [{"table_schema": t.schema, "table_name": t.identifier} | made for t in tables]
    return pa.Table.from_pylist(rows)


def listed(table: pa.Table) -> set[TableName]:
    """Empty for a table that only has the manifest's name."""
    if not {"table_schema", "table_name", "published_at"} <= set(table.column_names):
        return set()
    return {TableName(row["table_name"], row["table_schema"]) for row in table.to_pylist()}

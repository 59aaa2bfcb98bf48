"""Replaces several tables on Spark, which has no transaction that spans them.

All rows first go to tables that nobody reads yet, in the schema of the versions. Only then are the
names that users see pointed at those, as views, in the order given.
"""

import re
import uuid
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

import pyarrow as pa

from oddsmith.engines.base import Engine, TableName

_ARCHIVE = "_oddsmith_versions"
_COPY = re.compile(r"(.*)_copy_[0-9a-f]{12}")


def write_tables(
    engine: Engine,
    save: Callable[[TableName, pa.Table], None],
    tables: Mapping[TableName, pa.Table],
    drop: list[TableName],
) -> None:
    macros = engine.macros
    shown = [name for name in tables if not (name.schema or "").endswith(_ARCHIVE)]
    schemas = {_schema(name) for name in [*shown, *drop]}
    archives = {own: _schema(TableName(**macros.version_relation(own, 0))) for own in schemas}
    for own in schemas:
        if own.schema:
            engine.query(macros.create_schema_for(own))
    kinds = {own: macros.spark_relations(own) for own in schemas}
    copies = []
    for own, archive in archives.items():
        engine.query(macros.create_schema_for(archive))
        names = [name for name in [*shown, *drop] if _schema(name) == own]
        copies += _copies(archive, macros.spark_relations(archive), names)

    holders: dict[int, TableName] = {}  # a new version's tables are usually the current ones too
    for name, table in tables.items():
        if name in shown and id(table) in holders:
            continue
        copy = f"{name.identifier}_copy_{uuid.uuid4().hex[:12]}"
        holder = replace(archives[_schema(name)], identifier=copy) if name in shown else name
        save(holder, table)
        holders[id(table)] = holder

    def kind(name: TableName) -> str | None:
        return dict(kinds[_schema(name)]).get(name.identifier.lower())

    for name in shown:
        if kind(name) == "table":
            engine.query(macros.drop_table(name))
        engine.query(macros.create_view(name, holders[id(tables[name])]))
    for name in [*drop, *copies]:
        is_view = name in drop and kind(name) == "view"
        engine.query(macros.drop_view(name) if is_view else macros.drop_table(name))


def _schema(name: TableName) -> TableName:
    return replace(name, identifier="")


def _copies(archive: TableName, held: Iterable[str], names: list[TableName]) -> list[TableName]:
    """The tables behind these names that are no version's own, and those of failed writes."""
    wanted = {name.identifier.lower() for name in names}
    found = (_COPY.fullmatch(name) for name in held)
    return [replace(archive, identifier=copy[0]) for copy in found if copy and copy[1] in wanted]

"""Finds every model in a database, and the tables of it that may be published."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from oddsmith.common.errors import OddsmithError, warn
from oddsmith.engines import Engine, TableName
from oddsmith.model.store import ModelStore

# Of a model that holds applicants' rows, only these are known to hold none.
_SUMMARIES = ("fit", "features", "metrics", "baseline")


def find_models(engine: Engine) -> list[TableName]:
    names = []
    for table in database_tables(engine, views=False):
        name = TableName(table.identifier.removesuffix("_fit"), table.schema)
        if name == table or str(name.schema).endswith("_oddsmith_versions"):
            continue
        fit = ModelStore(engine, name).current()
        if not fit or not fit["version"]:
            continue
        if engine.exists(name) or fit.get("holds_rows"):
            names.append(name)
        else:
            warn(f'The model "{name.identifier}" has lost its card, and is left out.')
    if not names:
        raise OddsmithError("This database holds no model. Fit one first, or check --db.")
    return names


def chosen_models(
    engine: Engine, models: Sequence[TableName], schemas: Sequence[str]
) -> list[TableName]:
    """Those in `schemas`. By default it is one: the only one with models, or else the usual one."""
    found = sorted({folded(model)[0] for model in models})
    usual = found[0] if len(found) == 1 else engine.macros.default_schema()
    wanted = [schema.lower() for schema in schemas or [usual]]
    if absent := [schema for schema in wanted if schema not in found]:
        raise OddsmithError(
            f'The schema "{absent[0]}" holds no model. Say with --schema which of these to '
            f"publish: {', '.join(found)}."
        )
    if not schemas and len(found) > 1:
        others = ", ".join(schema for schema in found if schema not in wanted)
        warn(f'Only the schema "{usual}" is published. To add {others}, name each with --schema.')
    return [model for model in models if folded(model)[0] in wanted]


def published_tables(engine: Engine, name: TableName, old_versions: bool) -> Iterator[TableName]:
    """The model's history and the tables of its versions, each judged by its own `holds_rows`."""
    store = ModelStore(engine, name)
    versions = [e["version"] for e in store.history() if old_versions or e["is_current"]]
    homes = [TableName(**engine.macros.version_relation(name, version)) for version in versions]
    present = set(map(folded, database_tables(engine)))
    if versions:
        yield name.side("versions")
    for home in (name, *homes):
        if fit := ModelStore(engine, home).current():
            tables = map(home.side, _published_suffixes(fit))
            yield from (table for table in tables if folded(table) in present)


def folded(table: TableName) -> tuple[str, str]:
    """A key that is the same for any spelling of a table's name."""
    return (table.schema or "main").lower(), table.identifier.lower()


def _published_suffixes(fit: dict[str, Any]) -> list[str]:
    suffixes = json.loads(fit["tables"])
    return [suffix for suffix in suffixes if suffix in _SUMMARIES or not fit.get("holds_rows")]


def database_tables(
    engine: Engine, database: str | None = None, views: bool = True
) -> list[TableName]:
    rows = engine.query(engine.macros.database_tables(database, views))
    return [TableName(row["table_name"], row["table_schema"]) for row in rows]

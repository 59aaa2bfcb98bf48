"""Tells what oddsmith made in a DuckDB schema, by its comment, from what others did."""

from collections.abc import Iterable

from oddsmith.engines import Engine, TableName

_MARK = "Made by oddsmith."


def marked(description: str) -> str:
    return f"{description} {_MARK}"


def foreign(engine: Engine, names: Iterable[TableName], *, macros: bool = False) -> list[str]:
    """Those of the names that belong to someone else's macros, or else tables and views."""
    by_schema: dict[tuple[str | None, str | None], set[str]] = {}
    for name in names:
        by_schema.setdefault((name.database, name.schema), set()).add(name.identifier.lower())
    return sorted(
        entry["name"]
        for schema, wanted in by_schema.items()
        for entry in engine.query(engine.macros.catalog_comments(*schema))
        if entry["name"].lower() in wanted
        and (entry["kind"] == "macro table") == macros
        and not (entry["comment"] or "").endswith(_MARK)
    )

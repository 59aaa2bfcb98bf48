"""Keeps recent models and their SQL, so that scoring row by row compiles only once."""

import uuid
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from oddsmith.common.errors import OddsmithError
from oddsmith.engines import Engine, TableName

_MODELS = 16
_QUERIES = 16
_RELATION = f"oddsmith_{uuid.uuid4().hex}"

Rows = list[dict[str, Any]]


@dataclass(frozen=True)
class Compiled:
    model: dict[str, Any]  # from the macro read_model
    stored: dict[str, Rows] = field(default_factory=dict)  # its tables' rows, by their queries
    queries: dict[str, str] = field(default_factory=dict)

    def sql(self, engine: Engine, macro: str, relation: str, **arguments: Any) -> str:
        """The SQL of a macro that takes a relation and a card."""
        key = repr((macro, arguments))
        sql = self.queries.get(key)
        if sql is None:
            sql = getattr(engine.macros, macro)(_RELATION, self.model, **arguments)
            remember(self.queries, key, sql, _QUERIES)
        return sql.replace(_RELATION, relation)


_recent: dict[tuple[type, str], Compiled] = {}


def compiled_model(engine: Engine, name: str, version: int | None = None) -> Compiled:
    """Reuses a model only after reading its card and `<name>_fit` again and finding them equal."""
    table, key = TableName.parse(name), (type(engine), name)
    if version is None and (known := _recent.get(key)):
        with suppress(OddsmithError):  # this database may have no such model
            if all(engine.query(sql) == rows for sql, rows in known.stored.items()):
                return known

    macros = engine.macros
    model = macros.read_model(table, version)
    if model["relation"] != table:
        return Compiled(model)
    fit, card = (macros.select_all(macros.table_name(table, side)) for side in ("fit", None))
    compiled = Compiled(model, {fit: [model["fit"]], card: engine.query(card)})
    remember(_recent, key, compiled, _MODELS)
    return compiled


def model_reads(model: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each feature with whatever its rules read from a row: a column or a sql term."""
    for feature, rows in model["features"].items():
        for rule in filter(None, (row["rule"] for row in rows)):
            for read in (*(rule.get("when") or ()), *rule.get("times", ()), rule.get("value")):
                if read:
                    yield feature, read


def remember(cache: dict[Any, Any], key: Any, value: Any, size: int) -> None:
    if len(cache) >= size:
        cache.clear()
    cache[key] = value

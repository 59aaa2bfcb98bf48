"""The Python side of the `sql_macros` materialization."""

from typing import Any

from oddsmith.engines import TableName
from oddsmith.engines.duckdb.engine import DuckDBEngine
from oddsmith.publishing.sql_macros import macro_statements


def run(engine: DuckDBEngine, request: dict[str, Any]) -> list[str]:
    cards = list(dict.fromkeys(TableName(*card) for card in request["cards"]))
    engine.transact(macro_statements(engine, cards, TableName(*request["listing"])))
    return []

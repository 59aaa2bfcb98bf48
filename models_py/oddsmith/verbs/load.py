from typing import Any

from oddsmith import defaults
from oddsmith.engines import TableName, connect
from oddsmith.model import Model
from oddsmith.store import ModelStore


def load(name: str = defaults.NAME, *, db: Any = defaults.DB) -> Model:
    """The tables of a stored model."""
    with connect(db, read_only=True) as engine:
        return Model(name, ModelStore(engine, TableName.parse(name)).load())

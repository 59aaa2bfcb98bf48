from typing import Any

from oddsmith.common import defaults
from oddsmith.engines import connect
from oddsmith.model.model import Model
from oddsmith.model.store import ModelStore


def load(name: str = defaults.NAME, *, version: int | None = None, db: Any = defaults.DB) -> Model:
    """The tables of a stored model, by default those of its current version."""
    with connect(db, read_only=True) as engine:
        return Model(name, ModelStore.find(engine, name).load(version))

from typing import Any

from oddsmith.common import defaults
from oddsmith.engines import connect
from oddsmith.model.model import Model
from oddsmith.model.store import ModelStore


def pin(version: int | None = None, *, name: str = defaults.NAME, db: Any = defaults.DB) -> Model:
    """Keep a version in use, by default the current one, whatever is fitted later."""
    with connect(db) as engine:
        store = ModelStore.find(engine, name)
        if version is None:
            version = Model(name, store.load()).fit["version"]
        store.make_current(version, "pin", "command")
        return Model(name, store.load())

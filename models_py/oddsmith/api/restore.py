from typing import Any

from oddsmith.common import defaults
from oddsmith.engines import connect
from oddsmith.model.model import Model
from oddsmith.model.store import ModelStore


def restore(version: int, *, name: str = defaults.NAME, db: Any = defaults.DB) -> Model:
    """Make a stored version current again, under its own number. A pin moves with it."""
    with connect(db) as engine:
        store = ModelStore.find(engine, name)
        store.make_current(version, "restore", store.entry().get("pinned_by"))
        return Model(name, store.load())

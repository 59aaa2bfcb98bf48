from typing import Any

from oddsmith import defaults
from oddsmith.engines import connect
from oddsmith.model import Model
from oddsmith.store import ModelStore


def unpin(name: str = defaults.NAME, *, db: Any = defaults.DB) -> Model:
    """Let the next fit replace the current version."""
    with connect(db) as engine:
        store = ModelStore.find(engine, name)
        model = Model(name, store.load())
        if store.entry().get("pinned_by"):
            store.make_current(model.fit["version"], "pin", None)
        return model

from typing import Any

from oddsmith.common import defaults
from oddsmith.engines import connect
from oddsmith.model.model import Model
from oddsmith.model.store import ModelStore


def unpin(name: str = defaults.NAME, *, db: Any = defaults.DB) -> Model:
    """Let the next fit replace the current version."""
    with connect(db) as engine:
        store = ModelStore.find(engine, name)
        model = Model(name, store.load())
        if store.entry().get("pinned_by"):
            store.make_current(model.fit["version"], "pin", None)
        return model

from typing import TYPE_CHECKING, Any

from oddsmith.common import defaults
from oddsmith.engines import connect
from oddsmith.model.history import history_table
from oddsmith.model.store import ModelStore

if TYPE_CHECKING:
    import pandas as pd


def versions(name: str = defaults.NAME, *, db: Any = defaults.DB) -> "pd.DataFrame":
    """A model's history: one row for each version, the oldest first."""
    with connect(db, read_only=True) as engine:
        return history_table(ModelStore.find(engine, name).history()).to_pandas()

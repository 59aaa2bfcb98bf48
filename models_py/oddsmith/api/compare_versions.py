from typing import TYPE_CHECKING, Any

from oddsmith.common import defaults
from oddsmith.engines import TableName, connect

if TYPE_CHECKING:
    import pandas as pd


def compare_versions(
    before: int, after: int, *, name: str = defaults.NAME, db: Any = defaults.DB
) -> "pd.DataFrame":
    """The points of two versions of a scorecard, bin by bin."""
    with connect(db, read_only=True) as engine:
        sql = engine.macros.compare_versions(TableName.parse(name), before, after)
        return engine.arrow(sql).to_pandas()

from typing import Any

from oddsmith.common import defaults
from oddsmith.engines import connect
from oddsmith.io.output import Destination, deliver
from oddsmith.scoring.compiled import compiled_model


def bins(
    out: Destination | None = None, *, name: str = defaults.NAME, db: Any = defaults.DB
) -> Any:
    """A stored card's bins, in the form that the spec's `bins` takes back after editing.

    Returns a data frame or, with `out`, the number of rows written to that CSV or Parquet file.
    """
    with connect(db, read_only=True) as engine:
        return deliver(
            engine, engine.macros.card_bins(compiled_model(engine, name, None).model), out, [db]
        )

from collections.abc import Mapping
from os import PathLike
from typing import Any

from oddsmith import defaults, progress
from oddsmith.engines import TableName, connect
from oddsmith.fitting.pipeline import fit_model
from oddsmith.model import Model
from oddsmith.sources import open_source
from oddsmith.spec import load_spec
from oddsmith.store import ModelStore


def fit(
    data: Any,
    spec: Mapping[str, Any] | str | PathLike[str] | None = None,
    *,
    name: str = defaults.NAME,
    db: Any = defaults.DB,
    **keys: Any,
) -> Model:
    """Bin, fit and store a model, and return what was stored.

    `data` is a file, a table, a query or a data frame. `spec` is a mapping or a YAML file, and
    further keywords are keys of the spec. `db` is a DuckDB file or an open connection.
    """
    checked, table = load_spec(spec, **keys), TableName.parse(name)
    with connect(db, create=True) as engine:
        with progress.step("Reading"):
            source = open_source(engine, data, read=checked.read.model_dump(exclude_unset=True))
        fit_model(engine, source, checked, table)
        return Model(name, ModelStore(engine, table).load())

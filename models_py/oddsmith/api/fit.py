from collections.abc import Mapping
from os import PathLike
from typing import Any

from oddsmith.common import defaults, progress
from oddsmith.engines import connect
from oddsmith.fitting.pipeline import fit_model
from oddsmith.io import open_for_fit
from oddsmith.model.model import Model
from oddsmith.model.store import ModelStore
from oddsmith.spec import load_spec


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
    checked = load_spec(spec, **keys)
    with connect(db, create=True) as engine:
        with progress.step("Reading"):
            source, checked = open_for_fit(engine, data, checked)
        store = ModelStore.for_saving(engine, name)
        version = fit_model(store, source, checked)
        store.warn_unless_current(version)
        return Model(name, store.load(version))

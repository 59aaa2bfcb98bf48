"""The Python side of the `scorecard` materialization."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Any

import yaml

from oddsmith.engines import TableName
from oddsmith.engines.duckdb import DuckDBEngine
from oddsmith.errors import OddsmithError
from oddsmith.fitting.pipeline import fit_model
from oddsmith.fitting.placeholder import placeholder_tables
from oddsmith.model import Model
from oddsmith.sources.source import open_query
from oddsmith.spec import load_spec
from oddsmith.store import ModelStore


def entry_points(request: str) -> tuple[Callable[..., Any], ...]:
    """The `dbtObj`, `model` and `materialize` that dbt-duckdb looks for in a Python job."""

    def model(dbt: None, connection: Any) -> None:
        with DuckDBEngine(connection) as engine:
            outcome: dict[str, Any]
            try:
                outcome = {"notes": _run(engine, yaml.safe_load(request))}
            except OddsmithError as error:
                # Raised from here, dbt would bury the message in a traceback.
                outcome = {"error": str(error)}
            engine.execute(engine.macros.set_outcome(outcome))

    return (lambda load: None), model, (lambda frame, connection: None)


def _run(engine: DuckDBEngine, request: dict[str, Any]) -> list[str]:
    if request["package_version"] != version("oddsmith"):
        raise OddsmithError(
            f"The dbt package is oddsmith {request['package_version']}, but the Python package is "
            f"{version('oddsmith')}. Install the same version of both."
        )
    name, spec = TableName(*request["card"]), load_spec(request["spec"])
    store = ModelStore(engine, name)
    if request["empty"]:
        if not store.current():  # a dry run never touches a fitted model
            store.save(*placeholder_tables(engine.macros.format_version()), version=0)
        return []
    fit_model(engine, open_query(engine, request["sql"], "The model's SQL"), spec, name)
    return Model(name.identifier, store.load()).notes

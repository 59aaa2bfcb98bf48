"""The Python side of the macro python_job, which every materialization of ours goes through."""

from collections.abc import Callable
from importlib import import_module
from importlib.metadata import version
from typing import Any

import yaml

from oddsmith.common.errors import OddsmithError
from oddsmith.engines import Engine
from oddsmith.engines.duckdb.engine import DuckDBEngine


def entry_points(job: str) -> tuple[Callable[..., Any], ...]:
    """The `dbtObj`, `model` and `materialize` that dbt-duckdb looks for in a Python job."""

    def model(dbt: None, connection: Any) -> None:
        with DuckDBEngine(connection) as engine:
            engine.execute(engine.macros.set_outcome(outcome_of(engine, job)))

    return (lambda load: None), model, (lambda frame, connection: None)


def outcome_of(engine: Engine, job: str) -> dict[str, Any]:
    try:
        return {"notes": _run(engine, **yaml.safe_load(job))}
    except OddsmithError as error:
        # Raised from here, dbt would bury the message in a traceback.
        return {"error": str(error)}


def _run(engine: Engine, module: str, package_version: str, request: dict[str, Any]) -> list[str]:
    if package_version != version("oddsmith"):
        raise OddsmithError(
            f"The dbt package is oddsmith {package_version}, but the Python package is "
            f"{version('oddsmith')}. Install the same version of both."
        )
    return list(import_module(module).run(engine, request))

"""The Python side of the macro python_job, which every materialization of ours goes through."""

from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any

import yaml

from oddsmith.common.errors import OddsmithError
from oddsmith.common.release import VERSION
from oddsmith.engines import Engine
from oddsmith.engines.duckdb.engine import DuckDBEngine

# The modules of the jobs, by the names that 0.1.0 gave them. Macros of any release may call.
JOBS = {
    "oddsmith.building.dbt_fit": "oddsmith.dbt.scorecard",
    "oddsmith.sources.dbt_file": "oddsmith.dbt.data_file",
    "oddsmith.publishing.dbt_macros": "oddsmith.dbt.sql_macros",
}
_FOREIGN_KEY = " If `meta` also holds keys that are not for oddsmith, put ours under meta.oddsmith."


def entry_points(job: str) -> tuple[Callable[..., Any], ...]:
    """The `dbtObj`, `model` and `materialize` that dbt-duckdb looks for in a Python job."""

    def model(dbt: None, connection: Any) -> None:
        with DuckDBEngine(connection) as engine:
            engine.execute(engine.macros.set_outcome(outcome_of(engine, job)))

    return (lambda load: None), model, (lambda frame, connection: None)


def outcome_of(engine: Engine, job: str) -> dict[str, Any]:
    """The lines for dbt's log, up to any error."""
    notes: list[str] = []
    try:
        for note in _run(engine, **yaml.safe_load(job)):
            notes.append(note)
    except OddsmithError as error:
        # Raised from here, dbt would bury the message in a traceback.
        is_foreign = str(error).startswith("In the spec: unknown key")
        return {"notes": notes, "error": str(error) + _FOREIGN_KEY * is_foreign}
    return {"notes": notes}


def _run(
    engine: Engine, module: str, package_version: str, request: dict[str, Any]
) -> Iterator[str]:
    """Between releases that differ, every job runs but a fit: the scores must go on."""
    mismatch = package_version != VERSION and (
        f"The dbt package is oddsmith {package_version}, but the Python package is {VERSION}. "
        "Install the same version of both: `dbt deps`, or `oddsmith init --upgrade .` in a "
        "project that init wrote."
    )
    if (module := JOBS.get(module, module)) not in JOBS.values():
        raise OddsmithError(mismatch or f"There is no job {module}.")
    yield from import_module(module).run(engine, request | {"mismatch": mismatch})
    if mismatch:
        yield mismatch

"""Where a verb's rows go: to a file, or back to the caller as a data frame."""

import os
from pathlib import Path
from typing import Any

from oddsmith.engines import Engine
from oddsmith.errors import OddsmithError

Destination = str | os.PathLike[str]


def check_destination(out: Destination, inputs: list[Any], suffixes: tuple[str, ...]) -> Path:
    """The path to write, unless it is of the wrong kind or one of the command's inputs."""
    path = Path(out)
    if path.suffix.lower() not in suffixes:
        raise OddsmithError(f"Cannot write {path}: its name must end in {' or '.join(suffixes)}.")
    if not path.parent.is_dir():
        raise OddsmithError(f"Cannot write {path}: there is no folder {path.parent}. Create it.")
    for given in inputs:
        is_file = isinstance(given, str | os.PathLike) and os.path.exists(given)  # noqa: PTH110
        if is_file and path.exists() and path.samefile(given):
            raise OddsmithError(f"{path} is also an input. Write to another file.")
    return path


def deliver(engine: Engine, sql: str, out: Destination | None, inputs: list[Any]) -> Any:
    """The query's rows as a data frame or, with `out`, their number once they are written."""
    if out is None:
        return engine.arrow(sql).to_pandas()
    return engine.export(sql, check_destination(out, inputs, (".parquet", ".csv")))

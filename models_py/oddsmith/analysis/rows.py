"""What `explore` and `evaluate` share: rows that need no model, and a macro's table."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from oddsmith.common import defaults, progress
from oddsmith.common.errors import OddsmithError, suggestion
from oddsmith.engines import Engine, connect
from oddsmith.io import Read, Source, open_source
from oddsmith.io.outcome import find_outcome, label_text
from oddsmith.io.output import Destination, deliver


def engine_for(db: Any, *data: Any) -> Engine:
    """A file or data frame needs no database, so the default one is then left alone."""
    in_database = any(isinstance(own, str) and not os.path.exists(own) for own in data)  # noqa: PTH110
    db = defaults.DB if db is None else db
    if db == defaults.DB and not (in_database and os.path.exists(db)):  # noqa: PTH110
        return connect(":memory:", create=True)
    return connect(db, read_only=True)


@contextmanager
def open_rows(
    data: Any, db: Any, read: Read, id: str | None = None, shares: Sequence[str] = ()
) -> Iterator[tuple[Engine, Source]]:
    """The column `id` of a file stays as it is written."""
    with engine_for(db, data) as engine:
        with progress.step("Reading"):
            source = open_source(engine, data, read=read, id=id, shares=shares)
        yield engine, source


def read_yaml(path: str | Path, what: str, as_text: bool = False) -> Any:
    """With `as_text`, every value is text, so that NO stays a name and 01 keeps its zero."""
    import yaml

    try:
        return yaml.load(Path(path).read_bytes(), yaml.BaseLoader if as_text else yaml.SafeLoader)
    except (OSError, RecursionError, yaml.YAMLError) as error:
        raise OddsmithError(f"Cannot read {what} {path}: {error}") from error


def own_names(source: Source, columns: str | Sequence[str] | None, role: str) -> list[str]:
    """The data's own spelling of one column or several."""
    names = [columns] if isinstance(columns, str) else columns or ()
    return list(dict.fromkeys(source.column(name, role) for name in names))


def target_arguments(
    engine: Engine, source: Source, target: str, event: Any, non_event: Any
) -> dict[str, Any]:
    """The macros' keywords for a target. Unlike a fit, these rows may hold only one class."""
    try:
        return find_outcome(engine, source, target, event, non_event).arguments
    except OddsmithError as error:
        if non_event is not None or label_text(event) not in ("", "1"):
            raise
        try:
            return find_outcome(engine, source, target, 1, 0).arguments
        except OddsmithError:
            raise error from None


def chosen_options(
    table: str, tables: Mapping[str, Sequence[str]], **options: Any
) -> dict[str, Any]:
    """The options that were given, unless the table would ignore one of them."""
    if table not in tables:
        raise OddsmithError(f'There is no table "{table}". {suggestion(table, tables)}')
    given = {name: value for name, value in options.items() if value not in (None, (), [])}
    for name in sorted(given.keys() - set(tables[table])):
        takers = ", ".join(other for other, taken in tables.items() if name in taken)
        raise OddsmithError(f"The table {table} takes no {name}. Leave it out, or use: {takers}.")
    return given


def result_table(engine: Engine, sql: str, out: Destination | None, inputs: list[Any]) -> Any:
    """Like `deliver`, but a count stays a whole number beside missing ones."""
    if out is not None:
        return deliver(engine, sql, out, inputs)
    table = engine.arrow(sql)
    if repeated := [name for name in table.column_names if table.column_names.count(name) > 1]:
        raise OddsmithError(
            f'The result has its own column "{repeated[0]}". Rename yours, for instance in a query.'
        )
    import pandas as pd

    frame = table.to_pandas()
    for name, column in zip(table.column_names, table.columns, strict=True):
        if column.null_count and str(column.type).startswith("int"):
            frame[name] = pd.array(column.to_pylist(), "Int64")
    return frame

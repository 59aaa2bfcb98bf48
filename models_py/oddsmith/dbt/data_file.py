"""The Python side of the `data_file` materialization."""

import json
import warnings
from typing import Any

from pydantic import Field

from oddsmith.common.errors import OddsmithError, OddsmithWarning
from oddsmith.engines import TableName
from oddsmith.engines.duckdb.engine import DuckDBEngine
from oddsmith.exporting.importing import imported_model
from oddsmith.io import open_for_model, open_source
from oddsmith.io.files import find_files
from oddsmith.model.store import ModelStore
from oddsmith.spec import validated
from oddsmith.spec.base import Section
from oddsmith.spec.reading import ReadSpec


class DataFile(Section):
    path: str | None = None
    read: ReadSpec = Field(default_factory=ReadSpec)
    id: str | None = None
    card: str | dict[str, str] | None = None  # a model's name, or an approved card


def run(engine: DuckDBEngine, request: dict[str, Any]) -> list[str]:
    settings, macros = validated(DataFile, request["settings"]), engine.macros
    if settings.path is None:
        raise OddsmithError("Name the file to read: meta={'path': 'data/loans.csv'}.")
    if not find_files(settings.path):
        raise OddsmithError(f"There is no file {settings.path}. Paths start where dbt is run.")
    read = settings.read.model_dump(exclude_unset=True)
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always", OddsmithWarning)
        if isinstance(settings.card, dict):
            model = imported_model(engine, json.loads(settings.card["document"]), trust=True)
            source = open_for_model(engine, settings.path, model, read)
        elif request["card"] and not request["empty"]:
            model = ModelStore(engine, TableName(*request["card"])).read()
            source = open_for_model(engine, settings.path, model, read)
        else:
            source = open_source(engine, settings.path, read=read, id=settings.id)

    table, rows = TableName(*request["table"]), source.relation
    sql = macros.first_rows(rows, 0) if request["empty"] else macros.select_all(rows)
    drop_view = [macros.drop_view(table)] if request["is_view"] else []
    engine.transact([*drop_view, macros.replace_table(table, sql)])
    return [str(note.message) for note in notes if note.category is OddsmithWarning]

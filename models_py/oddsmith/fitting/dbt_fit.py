"""The job of the `scorecard` materialization."""

from typing import Any

from oddsmith.engines import Engine, TableName
from oddsmith.fitting.pipeline import fit_model
from oddsmith.fitting.placeholder import placeholder_tables
from oddsmith.model import Model
from oddsmith.sources.source import open_query
from oddsmith.spec import load_spec
from oddsmith.store import ModelStore


def run(engine: Engine, request: dict[str, Any]) -> list[str]:
    name, spec = TableName(*request["card"]), load_spec(request["spec"])
    store = ModelStore(engine, name)
    if request["empty"]:
        if not store.current():  # a dry run never touches a fitted model
            store.save(*placeholder_tables(engine.macros.format_version()), version=0)
        return []
    fit_model(engine, open_query(engine, request["sql"], "The model's SQL"), spec, name)
    return Model(name.identifier, store.load()).notes

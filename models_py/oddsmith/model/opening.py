"""From a function's `name`, `version` and `db` to an open engine and a model in it."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeAlias

from oddsmith.common import defaults
from oddsmith.common.errors import OddsmithError
from oddsmith.common.types import Data, Database
from oddsmith.engines import Engine, connect
from oddsmith.engines.address import kind_of
from oddsmith.io.files import find_files
from oddsmith.model.model import Model, staged
from oddsmith.model.store import ModelStore

ModelOrName: TypeAlias = Model | str


def name_of(model: ModelOrName) -> str:
    return model.name if isinstance(model, Model) else model


def listed(models: ModelOrName | Sequence[ModelOrName]) -> list[ModelOrName]:
    """One model or several, without repeats."""
    given = [models] if isinstance(models, str | Model) else list(models)
    return [model for place, model in enumerate(given) if model not in given[:place]]


def database_of(model: ModelOrName, db: Database) -> Database:
    """The database that was given, or else the model's own, or else the usual one."""
    if db is not None:
        return db
    if isinstance(model, str):
        return defaults.DB
    if model.db is None:
        raise OddsmithError(f'The model "{model.name}" is in no database. Name one with db.')
    return model.db


@contextmanager
def open_store(
    model: ModelOrName, db: Database, read_only: bool = False, new: bool = False
) -> Iterator[ModelStore]:
    """The store of a model's versions. With `new`, neither it nor its database need exist."""
    db = database_of(model, db)
    with connect(db, create=new, read_only=read_only) as engine:
        store = (ModelStore.for_saving if new else ModelStore.find)(engine, name_of(model))
        if not new and not (store.current() or {}).get("version"):
            store.read()  # refuses, and says why
        store.db = Path(db).absolute() if _is_path(db) else db
        yield store


def connect_for(models: list[ModelOrName], db: Database, *data: Data) -> Engine:
    """An engine to run the models in. Those in memory go back to their database only for its
    tables and data frames, or for the dialect of their sql terms.
    """
    first = models[0]
    if db is None and isinstance(first, Model):
        is_gone = first.db is None or (isinstance(first.db, Path) and not first.db.exists())
        needs_home = any(isinstance(model, str) for model in models) or any(map(_is_inside, data))
        if kind_of(first.db) != "duckdb":
            needs_home |= any("sql" in read for _, read in first.reads)
        if is_gone or not needs_home:
            return connect(":memory:", create=True)
    return connect(database_of(first, db), read_only=True)


def model_in(
    engine: Engine, model: ModelOrName, version: int | None = None, whole: bool = False
) -> Model:
    """A model that this engine's macros can take. Unless `whole`, only what scoring reads."""
    if isinstance(model, Model):
        if version not in (None, model.version):
            raise OddsmithError(
                f"This Model is version {model.version}, not {version}. Leave out the version, "
                f"or pass oddsmith.load(model, version={version})."
            )
        return staged(engine, model)
    return ModelStore.find(engine, model).read(version, whole)


def _is_path(db: Database) -> bool:
    return isinstance(db, str | os.PathLike) and kind_of(db) == "duckdb"


def _is_inside(data: Data) -> bool:
    """Whether the data may be a table, a query or a Spark data frame."""
    if isinstance(data, str):
        return not find_files(data)
    return kind_of(data) == "spark"

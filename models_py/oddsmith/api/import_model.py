import json
from os import PathLike
from pathlib import Path
from typing import Any

from oddsmith.common import defaults
from oddsmith.common.errors import OddsmithError
from oddsmith.engines import connect
from oddsmith.exporting.document import read_document
from oddsmith.exporting.importing import edited_tables, imported_tables
from oddsmith.model.model import Model
from oddsmith.model.store import ModelStore


def import_model(
    file: str | PathLike[str] | None = None,
    *,
    edited: bool = False,
    trust: bool = False,
    name: str = defaults.NAME,
    db: Any = defaults.DB,
) -> Model:
    """Check a model's JSON file, or the card as `edited` in the database, and store a new version.

    A file with `sql` terms, or with a challenger, holds code and needs `trust`.
    """
    if edited == (file is not None):
        raise OddsmithError("Name a JSON file, or say --edited for the card in the database.")
    document = None if file is None else read_document(Path(file))
    with connect(db, create=not edited) as engine:
        if document is None:
            store = ModelStore.find(engine, name)
            tables, parent = edited_tables(store), store.entry().get("version")
        else:
            store = ModelStore.for_saving(engine, name)
            tables, parent = imported_tables(engine, document, trust), None
        version = store.save(tables, tables["fit"], origin="import", parent_version=parent)
        store.warn_unless_current(version)
        stored = engine.macros.read_model(store.name, version)
        if codes := json.loads(stored["fit"]["spec"]).get("reasons", {}).get("codes"):
            engine.macros.check_codes(stored, codes, only_warn=True)
        return Model(name, store.load(version))

"""Holds data that has types of its own to the types that a model stores."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace

from oddsmith.common.errors import OddsmithError
from oddsmith.engines import ColumnType, Engine
from oddsmith.engines.duckdb.engine import DuckDBEngine
from oddsmith.io.readings import Reader, Reading
from oddsmith.io.request import Request, by_name

_HOLDS = {"number": "numbers", "text": "text", "boolean": "booleans", "date": "dates"}


def conform(
    engine: Engine,
    relation: str,
    columns: Mapping[str, ColumnType],
    label: str,
    request: Request,
    untyped: Collection[str] = (),
) -> str:
    """The relation itself, unless a column has to be converted. `untyped` ones always are."""
    relation = _widen_floats(engine, relation, columns, request)
    cells, recast, texts = {name: name for name in untyped}, [], []
    for name, native in columns.items():
        kind = "number" if native in ("integer", "float") else native
        wanted = request.wanted(name)
        if wanted in (None, "id", kind) or (kind, wanted) == ("boolean", "number"):
            continue
        if wanted == "text" and not request.stored_type(name):
            texts.append(name)  # asked for at the fit, so there are no levels yet to miss
        elif kind == "text" or (kind, wanted) == ("number", "boolean"):
            cells[name] = name
        elif wanted == "text" and native == "integer" and _spells_its_levels(request, name):
            texts.append(name)
        else:
            _refuse_unless_empty(engine, relation, name, label, kind, str(wanted))
            cells[name] = name
        recast.append(name)
    if not cells and not texts:
        return relation

    if not isinstance(engine, DuckDBEngine):
        return _conform_in_place(engine, relation, columns, label, request, cells, texts)

    relation = engine.macros.as_cells(relation, recast) if recast else relation
    decimal: str | None = request.options.decimal or "."
    if not request.options.decimal and request.options.found.decimal == ",":
        # This text may come from the fitted file's system or from Python, so 1,250 is unclear.
        found = request.options.found.model_copy(update={"decimal": None})
        request = replace(request, options=request.options.model_copy(update={"found": found}))
        decimal = None
    reader = Reader(engine, relation, request, lambda row: f"{label}, row {row:,}", decimal)
    readings = reader.read(cells)
    every = [readings.get(name) or Reading(name, name) for name in columns]
    return str(engine.macros.typed_cells(relation, every))


def _widen_floats(
    engine: Engine, relation: str, columns: Mapping[str, ColumnType], request: Request
) -> str:
    """Through its text, a single-precision 0.6 stays 0.6 and does not pass the cut 0.6."""
    macros, stored = engine.macros, request.inputs or {}
    narrow = [
        n for n, kind in columns.items() if kind == "float" and by_name(stored, n) == "number"
    ]
    if not narrow:
        return relation
    terms = {name: macros.identifier(name) for name in columns}
    terms |= {name: macros.as_number(macros.as_text(terms[name])) for name in narrow}
    return str(macros.select_terms(relation, terms))


def _conform_in_place(
    engine: Engine,
    relation: str,
    columns: Mapping[str, ColumnType],
    label: str,
    request: Request,
    cells: Collection[str],
    texts: Collection[str],
) -> str:
    """Reading values out of text is the file reader's work, which only DuckDB does."""
    macros = engine.macros
    terms = {name: macros.identifier(name) for name in columns}
    for name in texts:
        terms[name] = macros.as_text(terms[name])
    for name in cells:
        kind = "number" if columns[name] in ("integer", "float") else columns[name]
        wanted = str(request.wanted(name))
        _refuse_unless_empty(engine, relation, name, label, kind, wanted)
        terms[name] = macros.typed_null(wanted)
    return str(macros.select_terms(relation, terms))


def _spells_its_levels(request: Request, name: str) -> bool:
    """Whether no level of the model, such as 007 or 1.0, would have been changed by an integer."""
    levels = by_name(request.levels, name) or ()
    numeric = [
        level for level in levels if re.fullmatch(r"\s*[-+]?[\d.,]+([eE][-+]?\d+)?\s*", level)
    ]
    return bool(numeric) and all(re.fullmatch(r"0|-?[1-9][0-9]*", level) for level in numeric)


def _refuse_unless_empty(
    engine: Engine, relation: str, name: str, label: str, kind: str, wanted: str
) -> None:
    """A column of nothing but NULL has whatever type its maker chose."""
    if not engine.query(engine.macros.any_value_in(relation, name)):
        return
    advice = (
        "Load it as text from the start: a code such as 007 does not survive as a number."
        if (kind, wanted) == ("number", "text")
        else "Convert it first."
    )
    raise OddsmithError(
        f'{label} holds {_HOLDS.get(kind, "nested or other values")} in "{name}", '
        f"which is to be read as {_HOLDS[wanted]}. {advice}"
    )

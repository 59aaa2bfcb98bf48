"""A model as one JSON document, which a person can read and edit, and oddsmith can import."""

import json
import math
import re
from pathlib import Path
from typing import Any

import pyarrow as pa

from oddsmith.common.errors import OddsmithError
from oddsmith.model.model import Model, digest
from oddsmith.model.store import BOOKKEEPING
from oddsmith.spec.lifecycle import OF_USE

Document = dict[str, Any]

LIMIT_BYTES = 500_000_000
# An approved card is a dbt macro around the document.
_APPROVED = re.compile(rb"(?s)\A\s*{[#%].*?{% set document %}(.*?){% endset %}.*")


def model_document(model: Model) -> Document:
    tables = model.tables
    whole = tables | {"fit": tables["fit"].select(_portable(tables["fit"].column_names))}
    document = {
        "name": model.name,
        "version": model.version,
        "format_version": model.fit["format_version"],
        "spec": model.stated_spec,
        "card": card_rows(tables[""]),
        "tables": {suffix: _encoded(table, bool(suffix)) for suffix, table in whole.items()},
    }
    return document | {"digest": _digest(document)}


def card_rows(card: pa.Table) -> list[dict[str, Any]]:
    rows = card.to_pylist()
    for number, row in enumerate(rows, 1):
        try:
            row["rule"] = json.loads(row.get("rule") or "null")
        except (ValueError, TypeError) as error:
            raise OddsmithError(
                f"Row {number} of the card: its rule is not JSON: {error}"
            ) from error
    return [{key: _plain(value) for key, value in row.items()} for row in rows]


def document_text(document: Document) -> str:
    """Indented, but with each row on one line, so that a change to a bin is a change to a line."""

    def text(value: Any, indent: str) -> str:
        inner = indent + "  "
        if isinstance(value, dict) and value:
            lines = [f"{line(key)}: {text(item, inner)}" for key, item in value.items()]
        elif isinstance(value, list) and value and isinstance(value[0], dict):
            lines = list(map(line, value))
        else:
            return line(value)
        opening, closing = ("{", "}") if isinstance(value, dict) else ("[", "]")
        return f"{opening}\n{inner}" + f",\n{inner}".join(lines) + f"\n{indent}{closing}"

    def line(value: Any) -> str:
        return json.dumps(value, ensure_ascii=False, allow_nan=False)

    return text(document, "") + "\n"


def read_document(path: Path) -> Document:
    try:
        if path.stat().st_size > LIMIT_BYTES:
            raise OddsmithError(f"{path} is over {LIMIT_BYTES:,} bytes, the limit for a model.")
        document = json.loads(_APPROVED.sub(rb"\1", path.read_bytes()))
    except (OSError, ValueError, RecursionError) as error:
        raise OddsmithError(f"Cannot read {path} as JSON: {error}") from error
    shapes = {"format_version": int, "spec": dict, "card": list}
    for key, shape in shapes.items():
        if not isinstance(document, dict) or not isinstance(document.get(key), shape):
            raise OddsmithError(
                f'{path} is not an oddsmith model: it has no valid "{key}". '
                "Start from a file that `oddsmith export` wrote."
            )
    return dict(document)


def is_unedited(document: Document) -> bool:
    return bool(document.get("digest") == _digest(document))


def document_tables(document: Document) -> dict[str, pa.Table]:
    """The tables of a document that was not edited."""
    rules = [
        row | {"rule": json.dumps(row["rule"], ensure_ascii=False)} for row in document["card"]
    ]
    tables = {}
    for suffix, table in document["tables"].items():
        if not re.fullmatch("[a-z_]*", suffix) or suffix == "versions":
            raise ValueError(f"a model has no table {suffix!r}")
        schema = pa.schema({name: _type(kind) for name, kind in table["columns"].items()})
        rows = table["rows"] if suffix else rules
        columns = [[_typed(row[field.name], field.type) for row in rows] for field in schema]
        tables[suffix] = pa.table(columns, schema)
    return tables


def _portable(columns: list[str]) -> list[str]:
    return [name for name in columns if name not in (*BOOKKEEPING, "spec")]


def _digest(document: Document) -> str:
    """Covers what the model's statistics depend on, and so not the wording of its reasons."""
    spec = {
        key: value for key, value in document["spec"].items() if key not in ("reasons", *OF_USE)
    }
    return digest([spec, document["card"], document.get("tables")])


def _encoded(table: pa.Table, with_rows: bool) -> dict[str, Any]:
    columns = {field.name: _type_name(field.type) for field in table.schema}
    table = table.cast(pa.schema({name: _type(kind) for name, kind in columns.items()}))
    rows = [{key: _plain(value) for key, value in row.items()} for row in table.to_pylist()]
    return {"columns": columns} | ({"rows": rows} if with_rows else {})


def _type_name(kind: pa.DataType) -> str:
    if pa.types.is_list(kind):
        return f"{_type_name(kind.value_type)}[]"
    return "double" if pa.types.is_decimal(kind) else str(kind)


def _type(name: str) -> pa.DataType:
    return pa.list_(_type(name[:-2])) if name.endswith("[]") else pa.type_for_alias(name)


def _plain(value: Any) -> Any:
    """JSON has no infinity or NaN, so they are written as text."""
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value


def _typed(value: Any, kind: pa.DataType) -> Any:
    return float(value) if isinstance(value, str) and pa.types.is_floating(kind) else value

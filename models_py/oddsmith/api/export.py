from collections.abc import Sequence
from pathlib import Path
from typing import Any

from oddsmith.common import defaults
from oddsmith.common.errors import OddsmithError
from oddsmith.engines import TableName, connect
from oddsmith.exporting.document import document_text, model_document
from oddsmith.exporting.pmml import scorecard_pmml
from oddsmith.exporting.sql import dialect_named, scoring_sql
from oddsmith.io.output import Destination, check_destination, deliver, write_text
from oddsmith.model.store import ModelStore

_FORMATS = {".sql": "sql", ".pmml": "pmml", ".xml": "pmml", ".json": "json", ".csv": "csv"}


def export(
    out: Destination | None = None,
    *,
    format: str | None = None,
    dialect: str = "duckdb",
    table: str = "applicants",
    keep: Sequence[str] | None = None,
    reasons: int | None = None,
    against: str | None = None,
    points: bool = False,
    include_rows: bool = False,
    version: int | None = None,
    name: str = defaults.NAME,
    db: Any = defaults.DB,
) -> str:
    """A model as "sql", "pmml", "json" or "csv": by default, what the name of `out` says.

    Returns the text, which is also written to `out`. The SQL scores `table` in `dialect`, keeping
    the model's id or the `keep` columns. PMML has four reasons unless `reasons` says otherwise.
    """
    format = format or (_FORMATS.get(Path(out).suffix.lower()) if out else "sql")
    suffixes = tuple(suffix for suffix, kind in _FORMATS.items() if format in (None, kind))
    if not suffixes:
        raise OddsmithError(f'There is no format "{format}". Use sql, pmml, json or csv.')
    path = check_destination(out, [db], suffixes) if out else None

    with connect(db, read_only=True) as engine:
        macros = engine.macros
        model = macros.read_model(TableName.parse(name), version)
        if model["fit"].get("holds_rows") and not include_rows:
            raise OddsmithError(
                f'The model "{name}" ({model["fit"]["method"]}) holds its training rows, so an '
                "export would give away applicants' data. If that is allowed, add --include-rows."
            )
        if format == "csv":
            if not path:
                raise OddsmithError("CSV is written to a file. Name one with --out.")
            deliver(engine, macros.select_all(macros.table_name(model["relation"])), path, [db])
            return path.read_text(encoding="utf-8")
        if format == "json":
            text = document_text(model_document(name, ModelStore.find(engine, name).load(version)))
        elif format == "pmml":
            count = macros.whole_number("reasons", 4 if reasons is None else reasons, 0, 20)
            text = scorecard_pmml(macros, macros.read_card(model, "PMML"), name, count, against)
        else:
            kept = model["fit"]["id"] if keep is None else keep
            options = {"keep": kept, "reasons": reasons, "against": against, "points": points}
            text = scoring_sql(engine, model, dialect_named(dialect), table, **options)
    if path:
        write_text(path, text)
    return text

"""JSON Lines, and JSON arrays of records."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from oddsmith.common.errors import OddsmithError
from oddsmith.engines.duckdb.engine import DuckDBEngine
from oddsmith.io.files.cells import Cells
from oddsmith.io.files.text import as_utf8
from oddsmith.io.request import Request


@contextmanager
def json_cells(engine: DuckDBEngine, path: Path, request: Request) -> Iterator[Cells]:
    # The copy has no byte-order mark, which DuckDB's JSON reader refuses.
    with as_utf8(path, request.options.encoding, always_copy=True) as utf8:
        records = engine.macros.json_records(utf8)
        try:
            fields = engine.query(engine.macros.json_fields(records))
        except OddsmithError as error:
            problem = re.sub(r' in file ".*?"|\s*(Try|Did you).*', "", str(error), flags=re.DOTALL)
            raise OddsmithError(f"Cannot read {path}: {problem}") from error

        def place(row: int) -> str:
            return f"{path}, record {row:,}"

        if not fields:
            raise OddsmithError(f"{path} is empty.")
        for field in fields:
            if field["name"] is None:
                raise OddsmithError(f"{place(field['record'])}: not an object of names and values.")
            if field["repeats"]:
                raise OddsmithError(f"{place(field['repeats'])}: a name appears twice. Keep one.")
        names = [field["name"] for field in fields]
        pointers = ["/" + name.replace("~", "~0").replace("/", "~1") for name in names]
        relation = engine.macros.json_cells(records, pointers)
        head = engine.query(engine.macros.first_rows(relation, 200))
        sample = [[cell or "" for cell in row.values()] for row in head]
        yield Cells(relation, names, str(path), place, ".", sample, skip_blank=False)

"""Files, read into DuckDB. Nothing outside this package knows a file format."""

from oddsmith.common.errors import OddsmithError
from oddsmith.engines.duckdb.engine import DuckDBEngine
from oddsmith.io.files.cells import load
from oddsmith.io.files.delimited import load_delimited
from oddsmith.io.files.finding import Files, find_files
from oddsmith.io.files.json_lines import json_cells
from oddsmith.io.files.parquet import scan_parquet
from oddsmith.io.files.sas import sas_cells
from oddsmith.io.files.workbook import workbook_cells
from oddsmith.io.request import Request

__all__ = ["Files", "find_files", "read_files"]

_CELLS = {"workbook": workbook_cells, "json": json_cells, "sas": sas_cells}


def read_files(engine: DuckDBEngine, files: Files, request: Request) -> str:
    """A typed relation that is cheap to scan again."""
    try:
        kind = files.format()
        files.check_unmistakable()
        if kind == "parquet":
            return scan_parquet(engine, files, request)
        if kind == "delimited":
            return load_delimited(engine, files.paths[0], request)
        with _CELLS[kind](engine, files.paths[0], request) as cells:
            return load(engine, cells, request)
    except OSError as error:
        raise OddsmithError(f"Cannot read {files.label}: {error.strerror or error}.") from error

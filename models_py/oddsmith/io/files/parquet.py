"""Parquet files, scanned where they are."""

import pyarrow as pa

from oddsmith.common.errors import OddsmithError
from oddsmith.engines.duckdb.engine import DuckDBEngine
from oddsmith.io.files.finding import Files
from oddsmith.io.request import Request, check_distinct
from oddsmith.io.stored_types import conform


def scan_parquet(engine: DuckDBEngine, files: Files, request: Request) -> str:
    stored = common_columns(files)
    partitioned = any("=" in str(path.parent.relative_to(files.root)) for path in files.paths)
    relation = engine.macros.parquet_rows([path.absolute() for path in files.paths], partitioned)
    columns = engine.columns(relation)
    from_folders = [name for name in columns if partitioned and name.casefold() not in stored]
    return conform(engine, relation, columns, files.label, request, from_folders)


def common_columns(files: Files) -> set[str]:
    """Left to DuckDB, a column that one file lacks would be missing there, without a word."""
    import pyarrow.parquet as pq

    first: dict[str, pa.Field] = {}
    for path in files.paths:
        try:
            schema = pq.read_schema(path.absolute())
        except (pa.ArrowException, OSError) as error:
            raise OddsmithError(f"Cannot read {path} as Parquet: {error}") from error
        check_distinct(schema.names, str(path))
        fields = {field.name.casefold(): field for field in schema}
        first = first or fields
        for key, field in (first | fields).items():
            if key not in first or key not in fields:
                problem = "is in only one of"
            elif pa.types.is_null(first[key].type):
                first[key] = field
                continue
            elif not pa.types.is_null(field.type) and _is_text(first[key].type) != _is_text(
                field.type
            ):
                problem = "is text in only one of"
            else:
                continue
            raise OddsmithError(
                f'The column "{field.name}" {problem} {files.paths[0]} and {path}. '
                "Files that are read together need the same columns."
            )
    return set(first)


def _is_text(kind: pa.DataType) -> bool:
    return "string" in str(kind)

"""SAS data sets and transport files, through pyreadstat."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from oddsmith.common.errors import OddsmithError
from oddsmith.engines.duckdb.engine import DuckDBEngine
from oddsmith.io.files.cells import Cells, as_cell, copied
from oddsmith.io.files.header import HEAD_ROWS
from oddsmith.spec.reading import ReadSpec

BLOCK_CELLS = 4_000_000


@contextmanager
def sas_cells(engine: DuckDBEngine, path: Path, options: ReadSpec) -> Iterator[Cells]:
    import pyreadstat

    read = pyreadstat.read_xport if path.suffix.lower() == ".xpt" else pyreadstat.read_sas7bdat

    def block(start: int, size: int) -> tuple[list[list[str]], Any]:
        try:
            columns, about = read(
                str(path),
                row_offset=start,
                row_limit=size,
                encoding=options.encoding,
                output_format="dict",
            )
        except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, ValueError) as error:
            raise OddsmithError(
                f"Cannot read {path} as a SAS file: {error}. If it is whole, try --encoding."
            ) from error
        return [list(map(as_cell, row)) for row in zip(*columns.values(), strict=True)], about

    head, about = block(0, HEAD_ROWS)
    names = list(about.column_names)
    size = BLOCK_CELLS // max(len(names), 1)

    def rows() -> Iterator[list[str]]:
        for start in count(0, size):
            found, _ = block(start, size)
            yield from found
            if len(found) < size:
                return

    texts = [name for name, kind in about.readstat_variable_types.items() if kind == "string"]
    with copied(engine, rows(), len(names)) as relation:
        yield Cells(
            relation, names, str(path), lambda row: f"{path}, row {row:,}", ".", head, texts, False
        )

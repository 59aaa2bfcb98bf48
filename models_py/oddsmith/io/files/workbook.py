"""Excel and OpenDocument workbooks, through calamine."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from oddsmith.common.errors import OddsmithError, suggestion
from oddsmith.engines.duckdb.engine import DuckDBEngine
from oddsmith.io.files.cells import Cells, as_cell, copied
from oddsmith.io.files.header import HEAD_ROWS, Row, find_header
from oddsmith.io.request import by_name
from oddsmith.spec.reading import ReadSpec


@contextmanager
def workbook_cells(engine: DuckDBEngine, path: Path, options: ReadSpec) -> Iterator[Cells]:
    import python_calamine as calamine

    try:
        with calamine.CalamineWorkbook.from_path(path) as book:
            sheet = _choose_sheet(book, path, options.sheet)
    except calamine.CalamineError as error:
        raise OddsmithError(f"Cannot read {path} as a workbook: {error}") from error
    label, decimal = f'{path}, sheet "{sheet.name}"', options.decimal or "."

    def rows(skip: int) -> Iterator[Row]:
        found = sheet.iter_rows(preserve_errors=True) if sheet.start else ()
        for number, values in islice(enumerate(found, 1), skip, None):
            yield number, [as_cell(value, decimal) for value in values]

    head = list(islice(rows(options.skip or 0), HEAD_ROWS))
    header = find_header(head, options, label, "row")
    above, width = (options.skip or 0) + header.rows, len(head[0][1])
    if len(header.names) != width:
        raise OddsmithError(
            f"{label} has {width} columns, but {len(header.names)} names are given."
        )

    def place(row: int) -> str:
        return f"{label}, row {above + row:,}"

    sample = [cells for _, cells in head[header.rows :]]
    with copied(engine, (cells for _, cells in rows(above)), width) as relation:
        yield Cells(relation, header.names, label, place, decimal, sample, skip_blank=width > 1)


def _choose_sheet(book: Any, path: Path, name: str | None) -> Any:
    """The one that is named, or else the only visible one that holds a table."""
    if name is not None:
        own = by_name({own: own for own in book.sheet_names}, name)
        if own is None:
            raise OddsmithError(
                f'{path} has no sheet "{name}". {suggestion(name, book.sheet_names)}'
            )
        return book.get_sheet_by_name(own, load_merged_cells=False)
    sheets = [
        book.get_sheet_by_name(about.name, load_merged_cells=False)
        for about in book.sheets_metadata
        if about.visible == type(about.visible).Visible and about.typ == type(about.typ).WorkSheet
    ]
    filled = [sheet for sheet in sheets if sheet.height > 1]
    tables = [sheet for sheet in filled if sheet.width > 1] or filled or sheets[:1]
    if len(tables) != 1:
        names = ", ".join(f'"{own}"' for own in book.sheet_names)
        raise OddsmithError(f"{path} has the sheets {names}. Choose one with --sheet.")
    return tables[0]

"""Excel and OpenDocument workbooks, through calamine."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce
from itertools import islice
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from oddsmith.common.errors import OddsmithError, suggestion
from oddsmith.engines.duckdb.engine import DuckDBEngine
from oddsmith.io.files.cells import Cells, copied
from oddsmith.io.files.header import HEAD_ROWS, Row, find_header
from oddsmith.io.files.values import as_cell
from oddsmith.io.request import by_name
from oddsmith.spec.reading import ReadSpec

_ERROR_TYPE = re.compile(rb"""\st=["']e["']""")


@contextmanager
def workbook_cells(engine: DuckDBEngine, path: Path, options: ReadSpec) -> Iterator[Cells]:
    import python_calamine as calamine

    try:
        with warnings.catch_warnings(), calamine.CalamineWorkbook.from_path(path) as book:
            warnings.simplefilter("ignore", DeprecationWarning)
            sheet = _choose_sheet(book, path, options.sheet)
        errors = _error_cells(path, sheet.name) if path.suffix.lower() in (".xlsx", ".xlsm") else {}
    except (calamine.CalamineError, zipfile.BadZipFile, ElementTree.ParseError) as error:
        raise OddsmithError(f"Cannot read {path} as a workbook: {error}") from error
    label, decimal = f'{path}, sheet "{sheet.name}"', options.decimal or "."

    def rows(skip: int) -> Iterator[Row]:
        if sheet.start is None:
            return
        for number, values in islice(enumerate(sheet.iter_rows(), 1), skip, None):
            cells = [as_cell(value, decimal) for value in values]
            for column, text in errors.get(number, ()):
                cells[column - sheet.start[1]] = text
            yield number, cells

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
        return book.get_sheet_by_name(own)
    sheets = [
        book.get_sheet_by_name(about.name)
        for about in book.sheets_metadata
        if about.visible == type(about.visible).Visible and about.typ == type(about.typ).WorkSheet
    ]
    filled = [sheet for sheet in sheets if sheet.height > 1]
    tables = [sheet for sheet in filled if sheet.width > 1] or filled or sheets[:1]
    if len(tables) != 1:
        names = ", ".join(f'"{own}"' for own in book.sheet_names)
        raise OddsmithError(f"{path} has the sheets {names}. Choose one with --sheet.")
    return tables[0]


def _error_cells(path: Path, sheet: str) -> dict[int, list[tuple[int, str]]]:
    """By row, the column and text of each cell such as #DIV/0!, which calamine gives as empty."""
    errors: dict[int, list[tuple[int, str]]] = {}
    with zipfile.ZipFile(path) as archive:
        part = _sheet_part(archive, sheet)
        with archive.open(part) as xml:
            # Most sheets have none, which is far quicker to see without parsing them.
            tail, found = b"", False
            while not found and (block := xml.read(1 << 20)):
                found, tail = bool(_ERROR_TYPE.search(tail + block)), block[-8:]
        if not found:
            return errors
        with archive.open(part) as xml:
            for _, row in ElementTree.iterparse(xml):
                if row.tag.endswith("}row"):
                    for cell in row.iterfind("{*}c[@t='e']"):
                        place = re.fullmatch(r"([A-Z]+)(\d+)", cell.get("r", ""))
                        text = cell.findtext("{*}v")
                        if place and text:
                            column = reduce(
                                lambda n, letter: 26 * n + ord(letter) - 64, place[1], 0
                            )
                            errors.setdefault(int(place[2]), []).append((column - 1, text))
                    row.clear()
    return errors


def _sheet_part(archive: zipfile.ZipFile, name: str) -> str:
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    sheet = next(sheet for sheet in book.iterfind(".//{*}sheet") if sheet.get("name") == name)
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
    return target[1:] if target.startswith("/") else f"xl/{target}"

"""SAS data sets and transport files, through pyreadstat."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path
from typing import Any

from oddsmith.common.errors import OddsmithError, warn
from oddsmith.engines.duckdb.engine import DuckDBEngine
from oddsmith.io.files.cells import Cells, as_cell, copied
from oddsmith.io.files.table import HEAD_ROWS
from oddsmith.io.request import Request, by_name
from oddsmith.spec.reading import SAS_CODES

BLOCK_CELLS = 4_000_000

# Only a number's format tells that it counts days or seconds since 1960. pyreadstat knows few.
_EPOCH = datetime(1960, 1, 1)
_CLOCKS: dict[str, Callable[[float], object]] = {
    "DATETIME|DATEAMPM|MDYAMPM|DT(DATE|MONYY|WKDATX|YEAR|YYQC)|(IS|B|E)8601(D[NTXZ]|LX)"
    "|NLDATM[A-Z]*|EURDFDT": lambda seconds: _EPOCH + timedelta(seconds=seconds),
    "DATE|DAY|DOWNAME|JULDAY|JULIAN|(DDMMYY|MMDDYY|YYMMDD|MMYY|YYMM|YYQR?)[BCDNPS]?|MONNAME|MONTH"
    "|MONYY|YYMON|QTRR?|YEAR|(YY)?WEEK[UVW]|WEEKDAY|(WEEK|WORD)DAT[EX]|NENGO|MINGUO|NLDATE[A-Z]*"
    "|EURDF[A-Z]+|(IS|B|E)8601DA": lambda days: (_EPOCH + timedelta(days)).date(),
    "TIME|HHMM|TOD|TIMEAMPM|(IS|B|E)8601TM": lambda s: (_EPOCH + timedelta(seconds=s)).time(),
}


@contextmanager
def sas_cells(engine: DuckDBEngine, path: Path, request: Request) -> Iterator[Cells]:
    first, about = _block(path, request, 0, HEAD_ROWS)
    names = list(about.column_names)
    texts = [name for name, kind in about.readstat_variable_types.items() if kind == "string"]
    formats = about.original_variable_types
    spell = [as_cell if n in texts else _speller(request, n, formats[n] or "") for n in names]
    size = BLOCK_CELLS // max(len(names), 1)

    def cells(columns: list[list[Any]]) -> Iterator[Sequence[str]]:
        try:
            yield from zip(*map(map, spell, columns), strict=True)
        except OverflowError as error:
            raise OddsmithError(
                f"{path} has a date past the year 9999. Correct it, or read its column as a "
                "number with --type COLUMN=number."
            ) from error

    def rows() -> Iterator[Sequence[str]]:
        for start in count(0, size):
            columns, _ = _block(path, request, start, size)
            yield from cells(columns)
            if len(columns[0]) < size:
                return

    with copied(engine, rows(), len(names)) as relation:
        for name, letters in request.settled.get("found", {}).get("special", {}).items():
            codes = ", ".join(f"{SAS_CODES[letter]} for {letter}" for letter in letters)
            warn(f'The SAS missing values of "{name}" are special values of the card: {codes}.')
        head = list(map(list, cells(first)))
        yield Cells(
            relation, names, str(path), lambda row: f"{path}, row {row:,}", ".", head, texts, False
        )


def _block(path: Path, request: Request, start: int, size: int) -> tuple[list[list[Any]], Any]:
    # read_xport has no `user_missing`, so we call the function that it and read_sas7bdat share.
    from pyreadstat import PyreadstatError, ReadstatError
    from pyreadstat._readstat_parser import parser_entry_point

    try:
        columns, about = parser_entry_point(
            str(path),
            "xport" if path.suffix.lower() == ".xpt" else "sas7bdat",
            row_offset=start,
            row_limit=size,
            encoding=request.options.encoding,
            user_missing=True,
            disable_datetime_conversion=True,
            output_format="dict",
        )
    except (ReadstatError, PyreadstatError, ValueError) as error:
        raise OddsmithError(
            f"Cannot read {path} as a SAS file: {error}. If it is whole, try --encoding."
        ) from error
    return list(columns.values()), about


def _speller(request: Request, name: str, format: str) -> Callable[[Any], str]:
    """Spells the values of a numeric column, in which .A comes as the text "A"."""
    clocks = (to for names, to in _CLOCKS.items() if re.fullmatch(f"(?i)({names})[0-9.]*", format))
    clock = None if request.wanted(name) == "number" else next(clocks, None)
    known = set(by_name(request.options.found.special, name) or ())
    takes_more = request.is_binned(name) and not clock

    def spell(value: Any) -> str:
        if not isinstance(value, str):
            return as_cell(
                clock(value) if clock and value is not None and value == value else value
            )
        if takes_more and f".{value}" not in known:
            known.add(f".{value}")
            request.settle("found", "special", name, value=sorted(known))
        return str(SAS_CODES[f".{value}"]) if f".{value}" in known else ""

    return spell

"""CSV and its kin. DuckDB reads a regular file as it is; any other is first tidied by `csv`."""

import csv
import re
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from oddsmith.common.errors import OddsmithError
from oddsmith.engines.duckdb.engine import DuckDBEngine
from oddsmith.io.files.cells import MalformedFile, cells_of, copied, load
from oddsmith.io.files.table import HEAD_ROWS, Row, Table
from oddsmith.io.files.text import as_utf8, decoding_errors
from oddsmith.io.request import Request

DELIMITERS = ("\t", ";", "|", ",")  # of two that fit alike, the first is the less likely in a cell
MAX_LINE = 2_000_000  # characters; DuckDB has the same limit
_TAIL_BYTES = 65_536


@dataclass(frozen=True)
class _Text:
    path: Path
    label: str
    skip: int
    delimiter: str = ","

    def rows(self) -> Iterator[Row]:
        """Every record below the skipped lines; a blank line is one with no cells."""
        number = self.skip + 1
        with closing(self.lines()) as lines:
            records = csv.reader(
                lines, delimiter=self.delimiter, skipinitialspace=True, strict=True
            )
            try:
                for cells in records:
                    yield number, cells
                    number = self.skip + records.line_num + 1
            except csv.Error as error:
                raise OddsmithError(
                    f"{self.label}, line {number:,}: a quoted cell does not end where it should "
                    f"({error}). Close the quote, and double any quote inside the cell."
                ) from error

    def lines(self) -> Generator[str, None, None]:
        between = re.escape(self.delimiter)
        padded = re.compile(rf'(?<=[^"{between}])" +(?={between}|[\r\n]|$)')
        with decoding_errors(self.label), self.path.open(encoding="utf-8-sig", newline="") as file:
            file.seek(0)
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE), ""), 1):
                if len(line) == MAX_LINE:
                    raise OddsmithError(
                        f"{self.label}, line {number:,}: over {MAX_LINE:,} characters, the limit."
                    )
                if number == 1 and "\0" in line:
                    raise OddsmithError(
                        f"{self.label} is not UTF-8 text. If it is text at all, name its encoding, "
                        "such as --encoding utf-16-le."
                    )
                if number <= self.skip:
                    continue
                if self.delimiter == " ":
                    yield line.strip() + "\n"
                else:
                    yield padded.sub('"', line) if '" ' in line else line

    def last_row(self) -> list[str]:
        """The cells of the last line that holds any."""
        with self.path.open("rb") as file:
            file.seek(max(file.seek(0, 2) - _TAIL_BYTES, 0))
            tail = file.read().decode(errors="ignore").rstrip(f'\r\n\x1a "{self.delimiter}')
        return next(csv.reader(tail.splitlines()[-1:], delimiter=self.delimiter), [])


def load_delimited(engine: DuckDBEngine, path: Path, request: Request) -> str:
    options, markers = request.options, request.markers(engine.macros.missing_markers())
    with as_utf8(path, options.encoding) as utf8:
        text = _with_delimiter(_Text(utf8, str(path), options.skip or 0), options.delimiter)
        table = Table(text.rows, options, markers, text.label, "line")
        decimal = options.decimal or ("." if text.delimiter == "," else None)
        # Below titles, DuckDB's count of the lines to skip need not be ours.
        is_regular = table.first <= 2 and table.width > 1 and text.delimiter != " "
        if is_regular and table.ends_with_data(text.last_row()):
            relation = engine.macros.csv_cells(
                utf8.absolute(), table.width, text.delimiter, table.first - 1
            )
            with suppress(MalformedFile):
                cells = replace(cells_of(table, relation, decimal), is_untidied=True)
                return load(engine, cells, request)
        with copied(engine, (cells for _, cells in table.data()), table.width) as relation:
            table.note_skipped()
            return load(engine, cells_of(table, relation, decimal), request)


def _with_delimiter(text: _Text, given: str | None) -> _Text:
    """The delimiter that splits the first lines most evenly."""
    first = next(text.lines(), "")
    if stated := re.fullmatch(r'(?i)"?sep=(.)"?', first.strip("\r\n")):  # as Excel reads and writes
        return replace(text, skip=text.skip + 1, delimiter=given or stated[1])
    if given:
        return replace(text, delimiter=given)
    evenness = {mark: _evenness(replace(text, delimiter=mark)) for mark in DELIMITERS}
    best = max(DELIMITERS, key=evenness.__getitem__)
    if evenness[best] < 1 and _evenness(replace(text, delimiter=" ")) == 1:
        return replace(text, delimiter=" ")
    return replace(text, delimiter=best if evenness[best] else ",")


def _evenness(text: _Text) -> float:
    """The share of the first lines that have the usual number of cells, if that is over one."""
    widths: Counter[int] = Counter()
    try:
        for _, cells in islice(text.rows(), HEAD_ROWS):
            if "".join(cells).strip():
                widths[len(cells)] += 1
    except OddsmithError:  # it is reported once the delimiter is known
        widths[0] += 1
    split = [count for width, count in widths.items() if width > 1]
    if 2 * sum(split) < widths.total():
        return 0
    return max(split, default=0) / max(widths.total(), 1)

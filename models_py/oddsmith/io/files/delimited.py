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
from oddsmith.io.files.cells import Cells, MalformedFile, copied, load
from oddsmith.io.files.header import HEAD_ROWS, Row, find_header
from oddsmith.io.files.text import as_utf8, decoding_errors
from oddsmith.io.request import Request

DELIMITERS = ("\t", ";", "|", ",")  # of two that fit alike, the first is the less likely in a cell
MAX_LINE = 2_000_000  # characters; DuckDB has the same limit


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

    def data(self, first_line: int, width: int) -> Iterator[Row]:
        """The rows of data, as DuckDB counts them, each with `width` cells."""
        blanks: list[Row] = []
        for number, cells in self.rows():
            if number < first_line:
                continue
            if len(cells) == width or (len(cells) > width and not "".join(cells[width:]).strip()):
                yield from blanks
                blanks.clear()
                yield number, cells[:width]
            elif "".join(cells).strip() not in ("", "\x1a"):
                raise OddsmithError(
                    f"{self.label}, line {number:,}: the number of cells is {len(cells):,}, but "
                    f"the header has {width:,}. Correct the line, and quote any cell that holds "
                    f"{self.delimiter!r}. If the header was misjudged, see --skip and --delimiter."
                )
            elif width == 1:  # with one column, this is how a missing value is written
                blanks.append((number, [""]))


def load_delimited(engine: DuckDBEngine, path: Path, request: Request) -> str:
    options = request.options
    with as_utf8(path, options.encoding) as utf8:
        text = _Text(utf8, str(path), options.skip or 0)
        text = _with_delimiter(text, options.delimiter)
        head = list(islice(text.rows(), HEAD_ROWS))
        header = find_header(head, options, text.label, "line")
        first_line = head[header.rows][0] if header.rows < len(head) else head[-1][0] + 1
        width = len(header.names)

        def place(row: int) -> str:
            number, _ = next(islice(text.data(first_line, width), row - 1, None))
            return f"{text.label}, line {number:,}"

        sample = [cells for _, cells in islice(text.data(first_line, width), HEAD_ROWS)]
        decimal = options.decimal or ("." if text.delimiter == "," else None)
        cells = Cells("", header.names, text.label, place, decimal, sample, skip_blank=width > 1)
        # Below titles, DuckDB's count of the lines to skip need not be ours.
        if first_line <= 2 and width > 1 and text.delimiter != " ":
            relation = engine.macros.csv_cells(
                utf8.absolute(), width, text.delimiter, first_line - 1
            )
            with suppress(MalformedFile):
                return load(engine, replace(cells, relation=relation, is_untidied=True), request)
        with copied(
            engine, (cells for _, cells in text.data(first_line, width)), width
        ) as relation:
            return load(engine, replace(cells, relation=relation), request)


def _with_delimiter(text: _Text, given: str | None) -> _Text:
    """The delimiter that splits the first lines most evenly."""
    first = next(text.lines(), "")
    if stated := re.fullmatch(r'(?i)"?sep=(.)"?', first.strip("\r\n")):  # as Excel reads and writes
        return replace(text, skip=text.skip + 1, delimiter=given or stated[1])
    if given:
        return replace(text, delimiter=given)
    evenness = {mark: _evenness(replace(text, delimiter=mark)) for mark in DELIMITERS}
    best = max(DELIMITERS, key=evenness.__getitem__)
    if not evenness[best] or (evenness[best] < 1 and _evenness(replace(text, delimiter=" ")) == 1):
        best = " " if _evenness(replace(text, delimiter=" ")) == 1 else ","
    return replace(text, delimiter=best)


def _evenness(text: _Text) -> float:
    """The share of the first lines that have the usual number of cells, if that is over one."""
    widths: Counter[int] = Counter()
    with suppress(OddsmithError):  # the fault is reported once the delimiter is known
        for _, cells in islice(text.rows(), HEAD_ROWS):
            if "".join(cells).strip():
                widths[len(cells)] += 1
    split = [count for width, count in widths.items() if width > 1]
    if 2 * sum(split) < widths.total():
        return 0
    return max(split, default=0) / max(widths.total(), 1)

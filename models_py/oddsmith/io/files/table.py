"""Finds the table among the rows of a sheet or a delimited file: its header, its data, its end."""

import re
import shlex
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NoReturn

from oddsmith.common.errors import OddsmithError, warn
from oddsmith.spec.reading import ReadSpec

HEAD_ROWS = 200
Row = tuple[int, list[str]]  # the line that it starts on, and its cells

_NUMBER = re.compile(r"\s*[-+]?[.,]?\d[\d.,]*([eE][-+]?\d+)?%?\s*")
_AMOUNT = re.compile(r"(?i)\W*(\d[-+\d\s.,'\u2019e]*|inf|infinity)\W*")  # a number in any dress
_PROSE = re.compile(r"(?s)(?=.*[^\W\d]).*(\S\s+\S|:\s*$)")  # a letter, and a space or a last colon
_TOTAL = re.compile(r"(?i)((grand |sub-?)?totals?|sum)\s*(:.*)?|totals? \w+:.*")


class Table:
    def __init__(
        self,
        rows: Callable[[], Iterator[Row]],
        options: ReadSpec,
        markers: list[str],
        label: str,
        unit: str,
    ) -> None:
        """`rows` starts below any lines that `skip` leaves out. `unit` is "line" or "row"."""
        self._markers = markers  # the cells that mean missing
        self._rows, self._options, self.label, self._unit = rows, options, label, unit
        self._skipped: set[int] = set()
        head = list(islice(rows(), HEAD_ROWS))
        self.names, above = self._header(head)  # a name is empty for a column that has none
        self.width = len(self.names)
        self.first = head[above][0] if above < len(head) else head[-1][0] + 1
        # The rows that are surely data: the first, and all down to the last that is well filled.
        below = [cells for _, cells in head[above:] if _filled(cells)]
        end = max((n for n, cells in enumerate(below) if not self._is_sparse(cells)), default=0)
        self._sure = [cells for cells in below[: end + 1] if len(cells) >= self.width]
        sample = list(islice(self.data(), HEAD_ROWS))
        self.head = [cells for _, cells in sample]
        self._check_first(sample)

    def data(self) -> Iterator[Row]:
        """The rows of data, as DuckDB counts them, each as wide as the header."""
        held: list[Row] = []  # these are the footer, unless data follows
        last = None
        for number, cells in self._rows():
            if number < self.first:
                continue
            if self._options.skip_rows and self._is_named(cells):
                self._skipped.add(number)
            elif self._may_be_footer(cells):
                held.append((number, cells))
            else:
                for row in (*held, last := (number, cells)):
                    if len(row[1]) >= self.width or self.width == 1 or _filled(row[1]):
                        yield row if len(row[1]) == self.width else self._resized(*row)
                held.clear()
        self._skipped.update(number for number, cells in held if _filled(cells))
        if last and self._is_total(last[1]):
            problem = "this is a row of totals, not an applicant. Leave it out"
            self._refuse(last[0], f"{problem} {_skip_option(_filled(last[1])[:1])}.")

    def ends_with_data(self, last: list[str]) -> bool:
        """Whether a file that has this last row needs no row taken out."""
        return not (self._options.skip_rows or self._may_be_footer(last) or self._is_total(last))

    def place(self, row: int) -> str:
        number, _ = next(islice(self.data(), row - 1, None))
        return f"{self.label}, {self._unit} {number:,}"

    def note_skipped(self) -> None:
        if numbers := sorted(self._skipped):
            more = f" and {len(numbers) - 1:,} more" if len(numbers) > 1 else ""
            warn(f"Skipped {self._unit} {numbers[0]:,}{more} of {self.label}, as it is not data.")

    def _header(self, head: Sequence[Row]) -> tuple[list[str], int]:
        """The names, and how many of the rows come before the data."""
        options, filled = self._options, [len(_filled(cells)) for _, cells in head]
        if not any(filled):
            raise OddsmithError(f"{self.label} is empty{' below --skip' if options.skip else ''}.")
        # With names given, a sparse first row is data, and only the user can call it a title.
        may_have_titles = options.skip is None and options.names is None
        start = next(
            index
            for index, (_, cells) in enumerate(head)
            if filled[index]
            and not (
                may_have_titles
                and _is_title(cells, filled[index], max(filled))
                and not _heads_numbers(cells, head[index + 1 : index + 2])
            )
        )
        number, cells = head[start]
        names = [cell.strip() for cell in cells]
        if options.names is not None:
            has_own = [name.casefold() for name in names] == [n.casefold() for n in options.names]
            return options.names, start + has_own

        if options.skip is None and _is_data(names, [cells for _, cells in head[start + 1 :]]):
            self._refuse(
                number,
                "this looks like data, not like column names. Give the names (--columns, or "
                f"read.names) or, if they are names, --skip {number - 1}.",
            )
        if any(filled[:start]):
            place = f"{self._unit} {number}"
            warn(f"The header of {self.label} is on {place}; what is above it was skipped.")
        return names, start + 1

    def _check_first(self, sample: Sequence[Row]) -> None:
        """Words above every column of numbers are a second header, or the units."""
        gaps = {"", *self._markers}
        rows = [(number, cells) for number, cells in sample if _filled(cells)]
        above_numbers: list[str] = []
        others: list[str] = []
        for first, *below in zip(*(cells for _, cells in rows), strict=True):
            if values := set(below) - gaps:
                (above_numbers if all(map(_NUMBER.fullmatch, values)) else others).append(
                    first.strip()
                )
        words = [cell for cell in above_numbers if cell not in gaps]
        # An applicant may have one word, such as "unknown" or "?", for every number.
        is_applicant = len(set(words)) == 1 and (all(others) if others else words[0] in ("?", "-"))
        is_data = is_applicant or not words or any(map(_AMOUNT.fullmatch, words))
        if len(above_numbers) > 1 and not is_data:
            number, cells = rows[0]
            self._refuse(
                number,
                f'this is not data: it has "{words[0]}" where the rows below have numbers. If it '
                f"holds the column names, say --skip {number - 1}. If it holds units or notes, "
                f"leave it out {_skip_option(_filled(cells)[:5])}.",
            )

    def _is_named(self, cells: list[str]) -> bool:
        start = ",".join([*_filled(cells), ""])
        return any(start.startswith(f"{text},") for text in self._options.skip_rows)

    def _is_sparse(self, cells: list[str]) -> bool:
        return len(cells) < self.width or 1 < self.width <= 2 * cells.count("")

    def _may_be_footer(self, cells: list[str]) -> bool:
        """A blank row, or a remark at the left edge, where the data has nothing like it."""
        if not self._is_sparse(cells):
            return self.width > 1 and not cells[0].strip() and not _filled(cells)
        if not (filled := _filled(cells)):
            return True
        at = next(index for index, cell in enumerate(cells) if cell.strip())
        if any(self.names[:at]) or not _PROSE.match(filled[0]):
            return False
        if len(cells) < self.width and ":" in filled[0]:
            return True
        is_remark = len(cells) < self.width or len(filled) == 1 or ":" in filled[0]
        return (
            is_remark and bool(self._sure) and not any(_PROSE.match(row[at]) for row in self._sure)
        )

    def _is_total(self, cells: list[str]) -> bool:
        """Unless it is a level, which other rows have too."""
        label = next(iter(_filled(cells)), "")
        is_level = sum(label in row for row in self._sure) > 1
        return self.width > 1 and bool(_TOTAL.fullmatch(label)) and not is_level

    def _resized(self, number: int, cells: list[str]) -> Row:
        """With one column, an empty line is how a missing value is written."""
        if _filled(cells[self.width :]) or 0 < len(cells) < self.width:
            self._refuse(
                number,
                f"the number of cells is {len(cells):,}, but the header has {self.width:,}. "
                "Correct it, and quote any cell that holds the delimiter. If it is not data, leave "
                f"it out {_skip_option(_filled(cells)[:1])}. If the header was misjudged, see "
                "--skip and --delimiter.",
            )
        return number, cells[: self.width] or [""]

    def _refuse(self, number: int, problem: str) -> NoReturn:
        raise OddsmithError(f"{self.label}, {self._unit} {number:,}: {problem}")


def _filled(cells: list[str]) -> list[str]:
    """Without the mark that old programs put at the end of a file."""
    return [text for cell in cells if (text := cell.strip()) not in ("", "\x1a")]


def _skip_option(cells: list[str]) -> str:
    return f"(--skip-row {shlex.quote(','.join(cells))})"


def _is_title(cells: list[str], filled: int, widest: int) -> bool:
    if filled == widest:
        return False
    is_index_and_name = widest == len(cells) == 2 and not cells[0].strip()
    is_comment = cells[0].startswith("#") and len(cells) < widest
    return is_comment or (2 * filled <= widest and not is_index_and_name)


def _heads_numbers(cells: list[str], below: Sequence[Row]) -> bool:
    """Such a row is a header even if later rows are wider, and those are then errors."""
    return any(len(row) == len(cells) > 1 and all(map(_NUMBER.fullmatch, row)) for _, row in below)


def _is_data(names: list[str], below: list[list[str]]) -> bool:
    """Whether the would-be names are numbers wherever the cells below them are."""
    above_numbers = [
        name
        for name, cell in zip(names, next(filter(any, below), names), strict=False)
        if _NUMBER.fullmatch(cell) and name not in ("", "NA", "NULL", ".")
    ]
    return bool(above_numbers) and all(map(_NUMBER.fullmatch, above_numbers))

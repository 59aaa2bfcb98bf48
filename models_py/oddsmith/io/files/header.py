"""Finds the column names among the first rows of a sheet or a delimited file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from oddsmith.common.errors import OddsmithError, warn
from oddsmith.spec.reading import ReadSpec

HEAD_ROWS = 200
Row = tuple[int, list[str]]  # the line that it starts on, and its cells

_NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,]*([eE][-+]?\d+)?")


@dataclass(frozen=True)
class Header:
    names: list[str]  # empty for a column that has none
    rows: int  # how many of the rows come before the data


def find_header(head: Sequence[Row], options: ReadSpec, label: str, unit: str) -> Header:
    """`head` starts below any lines that `skip` leaves out. `unit` is "line" or "row"."""
    filled = [sum(bool(cell.strip()) for cell in cells) for _, cells in head]
    if not any(filled):
        raise OddsmithError(f"{label} is empty{' below --skip' if options.skip else ''}.")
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
        return Header(options.names, start + has_own)

    if options.skip is None and _is_data(names, [cells for _, cells in head[start + 1 :]]):
        raise OddsmithError(
            f"{label}, {unit} {number}: this looks like data, not like column names. Give the "
            f"names (--columns, or read.names) or, if they are names, --skip {number - 1}."
        )
    if any(filled[:start]):
        message = f"The header of {label} is on {unit} {number}; what is above it was skipped."
        warn(message)
    return Header(names, start + 1)


def _is_title(cells: list[str], filled: int, widest: int) -> bool:
    if filled == widest:
        return False
    is_index_and_name = widest == len(cells) == 2 and not cells[0].strip()
    is_comment = cells[0].startswith("#") and len(cells) < widest
    return is_comment or (2 * filled <= widest and not is_index_and_name)


def _heads_numbers(cells: list[str], below: Sequence[Row]) -> bool:
    """Such a row is a header even if later rows are wider, and those are then errors."""
    return any(len(row) == len(cells) > 1 and all(map(_is_number, row)) for _, row in below)


def _is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell.strip()))


def _is_data(names: list[str], below: list[list[str]]) -> bool:
    """Whether the would-be names are numbers wherever the cells below them are."""
    above_numbers = [
        name
        for name, cell in zip(names, next(filter(any, below), names), strict=False)
        if _is_number(cell) and name not in ("", "NA", "NULL", ".")
    ]
    return bool(above_numbers) and all(map(_is_number, above_numbers))

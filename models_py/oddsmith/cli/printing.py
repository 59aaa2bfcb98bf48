"""Results as plain text."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import click

from oddsmith.common.errors import counted


def cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}"
    if isinstance(value, float):
        if 1e6 <= abs(value) < 1e15:  # such as a total of exposures
            return f"{value:,.0f}"
        return f"{value:.4f}" if value == 0 or 1e-3 <= abs(value) < 1e6 else f"{value:.3e}"
    # A level could hold a line break or a terminal's escape code.
    return "".join(char if char.isprintable() else repr(char)[1:-1] for char in str(value))


def print_table(rows: Sequence[Mapping[str, Any]], columns: Sequence[str] | None = None) -> None:
    """Aligned columns: numbers to the right, text to the left."""
    aligned = []
    for name in columns or (rows[0] if rows else ()):
        texts = [cell(name), *(cell(row[name]) for row in rows)]
        is_text = any(isinstance(row[name], str) for row in rows)
        width = max(map(len, texts))
        aligned.append([text.ljust(width) if is_text else text.rjust(width) for text in texts])
    for line in zip(*aligned, strict=True):
        click.echo("  ".join(line).rstrip())


def print_record(record: Mapping[str, Any]) -> None:
    width = max(map(len, record))
    for name, value in record.items():
        click.echo(f"{name:<{width}}  {cell(value)}".rstrip())


def print_side_by_side(rows: Sequence[Mapping[str, Any]]) -> None:
    """A column for each row, headed by its first value."""
    lines = [[cell(name), *(cell(row[name]) for row in rows)] for name in rows[0]]
    lines[0] = [text or "(missing)" for text in lines[0]]
    first, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
    for name, *texts in lines:
        click.echo("  ".join([name.ljust(first), *map(str.rjust, texts, widths)]).rstrip())


def records(frame: Any) -> list[dict[str, Any]]:
    """A data frame's rows as plain Python values, with None for whatever is missing."""
    return list(frame.astype(object).where(frame.notna(), None).to_dict("records"))


def print_result(result: Any, as_json: bool, out: str | None, side_by_side: bool = False) -> None:
    """What a verb returned: a dict, a data frame, or the number that it wrote to `out`."""
    if out is not None:
        wrote = f"Wrote {counted(result, 'row', 'rows')} to {out}"
        click.echo(json.dumps({"rows": result}) if as_json else wrote)
        return
    rows = [result] if isinstance(result, dict) else records(result)
    if as_json:
        click.echo(json.dumps(result if isinstance(result, dict) else rows, indent=2, default=str))
    elif not rows:
        click.echo("No rows.")
    elif len(rows) == 1:
        print_record(rows[0])
    elif side_by_side and len(rows) <= 6:
        print_side_by_side(rows)
    else:
        print_table(rows)


def print_frame(frame: Any) -> None:
    """Leaves out empty columns, and the decimals of cutoffs and large amounts."""
    frame = frame.dropna(axis="columns", how="all")
    rows = records(frame)
    for name, values in frame.select_dtypes(float).items():
        is_whole = name.endswith(("cutoff", "points")) and (values.dropna() % 1 == 0).all()
        if is_whole or 1e4 <= values.abs().max() < 1e18:
            for row in rows:
                row[name] = None if row[name] is None else round(row[name])
    print_table(rows)


def show(result: Any, out: str | None, as_json: bool = False) -> None:
    """A verb's result, which is a number of rows if they were written to `out`."""
    if out or as_json or len(result) < 2:
        print_result(result, as_json, out)
    else:
        print_frame(result)

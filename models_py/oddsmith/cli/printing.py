"""Results as plain text."""

from collections.abc import Mapping, Sequence
from typing import Any

import click


def cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}"
    if isinstance(value, float):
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

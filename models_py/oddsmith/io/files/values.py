"""The typed values of a workbook or a SAS file, spelled as cells."""

from typing import Any


def as_cell(value: Any, decimal: str = ".") -> str:
    if isinstance(value, float):
        # Both formats hold whole numbers, such as ids and codes, as floats.
        return "" if value != value else repr(value + 0.0).removesuffix(".0").replace(".", decimal)
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else str(value)

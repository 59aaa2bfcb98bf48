"""What the cells of a text column look like, counted over every row by the macro cell_survey."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

INTEGERS = frozenset({"bit", "whole"})
CODES = frozenset({"code", "long"})  # 007, and more digits than an integer holds
POINTS = frozenset({"point", "point_bit"})  # numbers only if the decimal mark is a point
COMMAS = frozenset({"comma"})
POINT_OR_COMMA = frozenset({"point_or_comma"})  # 1.234 and 1,234
NUMBERS = INTEGERS | CODES | POINTS | COMMAS | POINT_OR_COMMA | {"number", "infinity"}

BOOLEANS = frozenset({"boolean"})
TRUTHS = BOOLEANS | {"bit", "point_bit", "answer"}

ORDERS = frozenset({"day_first", "month_first"})  # dates that can be read in only that order
DATES = ORDERS | {"date", "far_year", "day_or_month_first", "same_either_way"}
DATE_LIKE = DATES | {"unknown_date"}
# Dec-2011 and Dec-11. As labels of periods they are text, but as levels they would have no order.
PERIODS = frozenset({"month", "short_year"})


@dataclass
class Survey:
    """One column's rows of cell_survey."""

    groups: list[dict[str, Any]] = field(default_factory=list)

    @property
    def shapes(self) -> set[str]:
        return {group["shape"] for group in self.groups} - {"missing"}

    @property
    def signs(self) -> set[str]:
        return {group["sign"] for group in self.groups if group["shape"] in NUMBERS}

    def any(self, fact: str) -> bool:
        return any(group[fact] for group in self.groups)

    def cells(self, shapes: Collection[str]) -> int:
        return sum(group["cells"] for group in self.groups if group["shape"] in shapes)

    def spellings(self, shapes: Collection[str]) -> int:
        return sum(group["spellings"] for group in self.groups if group["shape"] in shapes)

    @property
    def has_one_width(self) -> bool:
        widths = {group[end] for group in self.groups for end in ("shortest", "longest")}
        return len(widths - {None}) == 1

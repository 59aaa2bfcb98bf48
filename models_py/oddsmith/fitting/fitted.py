"""What a method hands back, before it is measured and stored."""

from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa


@dataclass
class Fitted:
    tables: dict[str, pa.Table]  # by suffix; "" is the card
    statistics: dict[str, Any]  # columns of `<name>_fit`
    inputs: dict[str, str]  # the columns that scoring reads, with their types
    identifier: str | None = None  # a column that looked like an id
    notes: list[str] = field(default_factory=list)  # what needs the user's attention

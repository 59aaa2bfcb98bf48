"""What a method hands back, before it is measured and stored."""

import re
from collections.abc import Mapping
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
    # Columns of `<name>_fit` that scoring reads, and the side tables that it reads.
    scoring: dict[str, Any] = field(default_factory=dict)
    scoring_tables: tuple[str, ...] = ()
    facts: dict[str, Any] = field(default_factory=dict)  # see fitting/facts.py


def columns_read(columns: Mapping[str, str], reads: list[dict[str, Any]]) -> dict[str, str]:
    """Those of a source's `columns` that these inputs read or mention, with their types."""
    expressions = " ".join(read.get("sql", "") for read in reads).casefold()
    mentioned = {
        name: kind
        for name, kind in columns.items()
        if re.search(rf"(?<!\w){re.escape(name.casefold())}(?!\w)", expressions)
    }
    return {read["column"]: read["type"] for read in reads if "column" in read} | mentioned

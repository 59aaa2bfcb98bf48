"""What training a challenger yields."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa

from oddsmith.numerics.rows import Array


@dataclass
class Trained:
    tables: dict[str, pa.Table]  # by suffix: all that scoring reads, beside the inputs
    predict: Callable[[Array], Array]  # the library's own probabilities
    scoring: dict[str, Any] = field(default_factory=dict)  # columns of `<name>_fit` for scoring
    statistics: dict[str, Any] = field(default_factory=dict)  # its other columns
    gains: Array | None = None  # for each input, the improvement from splitting on it
    notes: list[str] = field(default_factory=list)

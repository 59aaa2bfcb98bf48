"""Chooses which variables enter the regression."""

from dataclasses import dataclass, field

import pyarrow as pa

from oddsmith.fitting.coding import Coded
from oddsmith.fitting.features import Feature
from oddsmith.fitting.training import Training


@dataclass
class Selection:
    left_out: dict[str, str] = field(default_factory=dict)  # feature name to reason
    tables: dict[str, pa.Table] = field(default_factory=dict)  # by suffix
    # Set when the choice looked at the outcome, so that p-values are not the textbook kind.
    caveat: str | None = None


def select_features(training: Training, coded: Coded, features: list[Feature]) -> Selection:
    """Automatic features come encoded as WoE here, whatever the method."""
    return Selection()

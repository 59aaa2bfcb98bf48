"""A stored model, as Python sees it."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from oddsmith.common.errors import OddsmithError, suggestion
from oddsmith.model.findings import Checked, check_card

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Model:
    """A copy of the tables that were read back from the database."""

    name: str
    tables: dict[str, pa.Table] = field(repr=False)  # by suffix; "" is the card

    def table(self, suffix: str) -> "pd.DataFrame":
        """The table `<name>_<suffix>`."""
        if suffix not in self.tables:
            choices = suggestion(suffix, filter(None, self.tables))
            raise OddsmithError(f'The model "{self.name}" has no table "{suffix}". {choices}')
        return self.tables[suffix].to_pandas()

    @property
    def card(self) -> "pd.DataFrame":
        return self.table("")

    @property
    def coefficients(self) -> "pd.DataFrame":
        return self.table("coefficients")

    @property
    def features(self) -> "pd.DataFrame":
        return self.table("features")

    @property
    def metrics(self) -> "pd.DataFrame":
        return self.table("metrics")

    @cached_property
    def checked(self) -> Checked:
        return check_card(self.tables)

    @property
    def findings(self) -> "pd.DataFrame":
        """One row for each objection to the model: `rule`, `feature`, `bin` and `message`."""
        return self.checked.table().to_pandas()

    @property
    def fit(self) -> dict[str, Any]:
        """The one row of `<name>_fit`."""
        return dict(self.tables["fit"].to_pylist()[0])

    @property
    def notes(self) -> list[str]:
        """What needs attention."""
        return list(json.loads(self.fit["notes"]))

"""What a report says of a model from its stored tables alone."""

from dataclasses import replace
from functools import cached_property

import pyarrow as pa

from oddsmith.common.tables import Row, grouped
from oddsmith.fitting.sample.columns import INTERCEPT
from oddsmith.model.findings import Checked
from oddsmith.model.model import Model
from oddsmith.reporting.privacy import bin_labels
from oddsmith.sql.rendering import Macros


class Stored:
    """A Model as a report shows it: rare levels veiled, and the strongest features first."""

    def __init__(self, macros: Macros, model: Model) -> None:
        self.macros, self.model, self.name = macros, model, model.name
        self.history, self.fit, self.notes = model.history, model.fit, model.notes
        self.spec, self.is_scorecard, self.table = model.stated_spec, model.is_scorecard, model.rows
        self.limits: dict[str, float] = macros.monitoring_limits()
        self.entry = model.entry
        self.metrics = {row["split"]: row for row in self.table("metrics")}

    @cached_property
    def card(self) -> list[Row]:
        rows = self.table("")
        labels = bin_labels(self.macros, rows)
        return [row | {"bin": label} for row, label in zip(rows, labels, strict=True)]

    @cached_property
    def checked(self) -> Checked:
        """The model's findings, under the labels that a report may show."""
        card = pa.Table.from_pylist(self.card, self.model.tables[""].schema)
        return replace(self.model, tables=self.model.tables | {"": card}).checked

    @cached_property
    def coefficients(self) -> list[Row]:
        """A term is numbered if its name could give away a level that the card does not list."""
        labels = {row["position"]: row["bin"] for row in self.table("")}
        veiled = {row["feature"] for row in self.card if row["bin"] != labels[row["position"]]}
        listed = {(row["feature"], row["bin"]) for row in self.card}
        return [
            row | {"term": f"{row['feature']}[term {place}]"}
            if row["feature"] in veiled
            and row["term"] != row["feature"]
            and (row["feature"], row["level"]) not in listed
            else row
            for place, row in enumerate(self.table("coefficients"))
        ]

    @cached_property
    def features(self) -> list[Row]:
        """Every candidate: those that were kept first, and then the strongest."""
        return sorted(
            self.table("features"),
            key=lambda row: (not row["kept"], -(row.get("importance") or 0), -(row["iv"] or 0)),
        )

    @cached_property
    def kept(self) -> list[Row]:
        return [row for row in self.features if row["kept"]]

    @cached_property
    def bins(self) -> dict[str, list[Row]]:
        """A scorecard's rows by feature, the strongest first."""
        found = grouped(self.card, "feature") if self.is_scorecard else {}
        order = dict.fromkeys([*(row["feature"] for row in self.kept), *found])
        return {name: found[name] for name in order if name in found and name != INTERCEPT}

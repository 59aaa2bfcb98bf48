"""What a report says of a model from its stored tables alone."""

import json
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from oddsmith.engines import Engine
from oddsmith.fitting.sample.columns import INTERCEPT
from oddsmith.model.store import ModelStore
from oddsmith.reporting.privacy import Row, bin_labels


def grouped(rows: Iterable[Row], key: str) -> dict[Any, list[Row]]:
    groups: dict[Any, list[Row]] = {}
    for row in rows:
        groups.setdefault(row[key], []).append(row)
    return groups


class Stored:
    """One version of a model."""

    def __init__(self, engine: Engine, name: str, version: int | None = None) -> None:
        store = ModelStore.find(engine, name)
        self.macros = engine.macros
        self.name = name
        self.history = store.history()
        self._tables = store.load(version)
        self.model = engine.macros.read_model(store.name, version)
        self.fit = self.table("fit")[0]
        self.spec = json.loads(self.fit["spec"])
        self.notes = json.loads(self.fit["notes"])
        self.is_scorecard = not engine.macros.is_challenger(self.model)
        self.entry = next((e for e in self.history if e["version"] == self.fit["version"]), {})
        self.metrics = {row["split"]: row for row in self.table("metrics")}

    def table(self, suffix: str) -> list[Row]:
        """The rows of `<name>_<suffix>`; none if the model has no such table."""
        return self._tables[suffix].to_pylist() if suffix in self._tables else []

    @cached_property
    def card(self) -> list[Row]:
        rows = sorted(self.table(""), key=lambda row: row["position"])
        labels = bin_labels(self.macros, rows)
        return [row | {"bin": label} for row, label in zip(rows, labels, strict=True)]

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

"""The rows given to a report: split as the fit split them, and scored once."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath
from typing import Any

from oddsmith.analysis.book import sampling_of
from oddsmith.analysis.samples import (
    HELD_OUT,
    IN_SAMPLE,
    LATER,
    NO_OUTCOME,
    PART,
    fitted_parts,
    outside_parts,
    sample_of,
)
from oddsmith.common.errors import OddsmithError
from oddsmith.common.tables import Row
from oddsmith.fitting.sample.training import SAMPLES
from oddsmith.model.model import Model
from oddsmith.scoring.batch import Scoring

LABELS = {IN_SAMPLE: "Training", HELD_OUT: "Held-out", LATER: "Out-of-time"}
OTHER = "Other"


@dataclass(frozen=True)
class Sample:
    label: str
    part: str
    performance: Row
    is_stored: bool  # whether the fit stored these very figures

    @property
    def rows(self) -> str:
        """What a heading calls them, such as "held-out rows"."""
        return f"{self.label.lower()} rows"


class Book:
    def __init__(self, scoring: Scoring, model: Model, groups: list[str]) -> None:
        """`groups` are the columns to keep beside the scores."""
        self.scoring, self.model = scoring, model
        self.engine, self.macros = scoring.engine, scoring.engine.macros
        self.source, self.weight = scoring.source, scoring.weight
        # A report travels, and a folder may name its owner.
        self.label = re.sub("^The ", "the ", PurePath(self.source.label).name)
        self.groups = {name: f"oddsmith_group_{place}" for place, name in enumerate(groups)}
        has_target = self.source.find(model.fit["target"]) is not None
        self.outcome = scoring.outcome() if has_target else None
        self.labels = self.outcome.keywords if self.outcome else {}
        # An exposure counts no loans, so whatever is about rows themselves leaves it out.
        self.counted_weight = None if model.spec.weight_type == "exposure" else self.weight
        self.sampling = sampling_of(scoring)
        self.size = self.total(self.source.relation)
        if not self.size["weight"]:
            raise OddsmithError(f"{self.source.label} has no rows. Give other data, or none.")

    def total(self, relation: str) -> Row:
        return self.engine.query(self.macros.row_total(relation, self.weight))[0]

    def physical_rows(self, part: str) -> int:
        """How many rows a part has, whatever their weights."""
        return int(self.total(self.parts.get(part) or self.parts["all"])["row_total"])

    @cached_property
    def parts(self) -> dict[str, str]:
        """The rows with an outcome: split if they are those of the fit, and else whole."""
        if self.outcome is None:
            return {}
        if parts := fitted_parts(self.scoring):
            return parts
        rows = self.source.relation
        if self.outcome.has_gaps:
            rows = self.macros.known_rows(rows, self.outcome.sql(self.engine), self.weight)
        return {"all": rows}

    @cached_property
    def scored(self) -> str:
        """A staged relation of the part, `outcome`, `weight`, the groups and both predictions."""
        macros, parts = self.macros, dict(self.parts)
        outcome = self.outcome.sql(self.engine) if self.outcome else macros.as_number("null")
        if self.outcome is None:
            parts[NO_OUTCOME] = self.source.relation
        elif "train" in parts:
            parts |= outside_parts(self.scoring)
        elif self.outcome.unknown_rows:
            parts[NO_OUTCOME] = macros.rows_without_outcome(self.source.relation, outcome)
        kept = {PART: PART, "outcome": outcome, "weight": macros.row_weight(self.weight)}
        kept |= {own: macros.identifier(name) for name, own in self.groups.items()}
        rows = macros.labelled_parts(parts, self.source.columns)
        scored = macros.with_scores(rows, self.model.for_macros, kept)
        return self.engine.stage(macros.select_all(scored))

    @cached_property
    def counts(self) -> str:
        """The same rows, counted by whole score."""
        columns = [PART, *self.groups.values()]
        return self.engine.stage_summary(self.macros.score_counts(self.scored, columns))

    @cached_property
    def unseen_counts(self) -> str:
        """`counts`, with no outcome for the training rows if others were held out."""
        kept = {name: name for name in ("score", "probability", "members", *self.groups.values())}
        outcome = self.macros.unless_in_part("outcome", ["train"]) if self.is_split else "outcome"
        return str(self.macros.select_terms(self.counts, kept | {"outcome": outcome}))

    @cached_property
    def samples(self) -> list[Sample]:
        """The samples that have outcomes, ending with the one that best shows performance."""
        found = [self._sample(part) for part in self.parts]
        return [sample for sample in found if sample.performance["rows"]]

    def measure(self, macro: str, part: str, **options: Any) -> list[Row]:
        """A metric of one part of the `scored` rows."""
        rows, metric = self.macros.rows_of_part(self.scored, part), getattr(self.macros, macro)
        options["weight"] = "weight" if self.weight else None
        return self.engine.query(metric(rows, "outcome", "oddsmith_probability", **options))

    def _sample(self, part: str) -> Sample:
        if self.model.is_fraction:
            kind = self.model.spec.weight_type
            (measured,) = self.measure("fraction_performance", part, weight_type=kind)
        else:
            (measured,) = self.measure("performance", part)
        known = SAMPLES.get(part)
        stored = sample_of(self.model, measured)
        return Sample(LABELS.get(known or stored, OTHER), part, measured, stored in LABELS)

    @property
    def is_split(self) -> bool:
        """Whether these rows include some that the fit held out."""
        return len(self.parts) > 1

    @property
    def is_of_the_fit(self) -> bool:
        """Whether these rows include the very rows that the model was trained on."""
        return any(sample.label == LABELS[IN_SAMPLE] for sample in self.samples)

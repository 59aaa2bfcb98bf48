"""Opens a stored model together with the rows that it is to score."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from oddsmith import progress
from oddsmith.compiled import Compiled, compiled_model
from oddsmith.engines import Engine, connect
from oddsmith.errors import OddsmithWarning
from oddsmith.outcome import Outcome, find_outcome
from oddsmith.sources import Read, Source, open_for_model

# Rows in a bin that training left empty, by the macro that counts them.
_UNTRAINED = {
    "unseen": '{unseen:,} rows have a level of "{feature}" that the model has not seen. '
    "They were scored in its (unseen) bin.",
    "unfilled": '{unfilled:,} rows have no usable value of "{feature}", which every training row '
    "had. They were scored as the average row on it.",
}


@dataclass(frozen=True)
class Scoring:
    engine: Engine
    model: dict[str, Any]  # from the macro read_model; every scoring macro takes it as the card
    source: Source
    compiled: Compiled | None = None

    @property
    def fit(self) -> dict[str, Any]:
        return dict(self.model["fit"])

    @cached_property
    def weight(self) -> str | None:
        """The model's weight column, if these rows have it."""
        wanted = self.fit["weight"]
        found = self.source.find(wanted) if wanted else None
        if wanted and not found:
            message = f'The model has the weight "{wanted}". Without it, each row counts once.'
            warnings.warn(message, OddsmithWarning, stacklevel=3)
        return found

    def sql(self, macro: str, **arguments: Any) -> str:
        """The SQL of a macro that takes these rows and this model."""
        compiled = self.compiled or Compiled(self.model)
        return compiled.sql(self.engine, macro, self.source.relation, **arguments)

    def outcome(self) -> Outcome:
        labels = (self.fit[key] for key in ("target", "event", "non_event"))
        return find_outcome(self.engine, self.source, *labels)

    def warn_of_unseen_levels(self) -> None:
        for kind, message in _UNTRAINED.items():
            rows = self.engine.query(self.sql(f"{kind}_counts"))
            for row in sorted(rows, key=lambda row: row["feature"]):
                if row[kind]:
                    warnings.warn(message.format(**row), OddsmithWarning, stacklevel=3)


def prepare_scoring(
    engine: Engine, data: Any, name: str, read: Read = None, version: int | None = None
) -> Scoring:
    compiled = compiled_model(engine, name, version)
    with progress.step("Reading"):
        source = open_for_model(engine, data, compiled.model, read)
    return Scoring(engine, compiled.model, source, compiled)


@contextmanager
def open_scoring(
    data: Any, name: str, db: Any, read: Read = None, version: int | None = None
) -> Iterator[Scoring]:
    with connect(db, read_only=True) as engine:
        yield prepare_scoring(engine, data, name, read, version)


def beside(data: Any, result: Any) -> Any:
    """A frame of one row for each row of `data` takes its index, by which pandas aligns them."""
    if hasattr(data, "iloc") and hasattr(result, "iloc"):
        result.index = data.index
    return result

"""A fit in memory, which shows that the project will build and settles what it must say."""

from dataclasses import dataclass
from typing import Any

from oddsmith.common import defaults, progress
from oddsmith.engines import connect
from oddsmith.fitting.pipeline import fit_model
from oddsmith.io import open_for_fit
from oddsmith.io.outcome import Outcome, outcome_to_fit
from oddsmith.model.store import ModelStore
from oddsmith.spec import Spec


@dataclass(frozen=True)
class Trial:
    spec: dict[str, Any]  # with whatever reading had to settle, such as what 5% means
    outcome: Outcome
    id: str | None  # given or found


def try_fit(data: Any, spec: Spec) -> Trial:
    with connect(":memory:", create=True) as engine:
        with progress.step("Reading"):
            source, spec = open_for_fit(engine, data, spec)
        store = ModelStore.for_saving(engine, defaults.NAME)
        model = fit_model(store, source, spec)
        outcome = outcome_to_fit(engine, source, spec, None)
    keys = spec.model_dump(mode="json", exclude_unset=True, exclude_none=True)
    labels = {"target": outcome.column, "event": outcome.event}
    keys = labels | {key: value for key, value in keys.items() if key not in labels}
    return Trial(keys, outcome, model.fit["id"])

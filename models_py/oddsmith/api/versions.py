"""A model's versions, and which of them is in use."""

import json
from typing import TYPE_CHECKING, Any

from oddsmith.common import defaults
from oddsmith.common.errors import OddsmithError
from oddsmith.engines import TableName, connect
from oddsmith.fitting.fingerprint import data_fingerprint, digest
from oddsmith.fitting.recalibration import (
    changed_fit,
    matching_shift,
    oversampling_shift,
    shifted_tables,
)
from oddsmith.io import Read
from oddsmith.model.history import history_table
from oddsmith.model.model import Model
from oddsmith.model.store import ModelStore
from oddsmith.scoring.batch import prepare_scoring
from oddsmith.spec import load_spec

if TYPE_CHECKING:
    import pandas as pd


def load(name: str = defaults.NAME, *, version: int | None = None, db: Any = defaults.DB) -> Model:
    """The tables of a stored model, by default those of its current version."""
    with connect(db, read_only=True) as engine:
        return Model(name, ModelStore.find(engine, name).load(version))


def versions(name: str = defaults.NAME, *, db: Any = defaults.DB) -> "pd.DataFrame":
    """A model's history: one row for each version, the oldest first."""
    with connect(db, read_only=True) as engine:
        return history_table(ModelStore.find(engine, name).history()).to_pandas()


def compare_versions(
    before: int, after: int, *, name: str = defaults.NAME, db: Any = defaults.DB
) -> "pd.DataFrame":
    """The points of two versions of a scorecard, bin by bin."""
    with connect(db, read_only=True) as engine:
        sql = engine.macros.compare_versions(TableName.parse(name), before, after)
        return engine.arrow(sql).to_pandas()


def pin(version: int | None = None, *, name: str = defaults.NAME, db: Any = defaults.DB) -> Model:
    """Keep a version in use, by default the current one, whatever is fitted later."""
    with connect(db) as engine:
        store = ModelStore.find(engine, name)
        if version is None:
            version = Model(name, store.load()).fit["version"]
        store.make_current(version, "pin", "command")
        return Model(name, store.load())


def unpin(name: str = defaults.NAME, *, db: Any = defaults.DB) -> Model:
    """Let the next fit replace the current version."""
    with connect(db) as engine:
        store = ModelStore.find(engine, name)
        model = Model(name, store.load())
        if store.entry().get("pinned_by"):
            store.make_current(model.fit["version"], "pin", None)
        return model


def restore(version: int, *, name: str = defaults.NAME, db: Any = defaults.DB) -> Model:
    """Make a stored version current again, under its own number. A pin moves with it."""
    with connect(db) as engine:
        store = ModelStore.find(engine, name)
        store.make_current(version, "restore", store.entry().get("pinned_by"))
        return Model(name, store.load())


def recalibrate(
    data: Any = None,
    *,
    bad_rate: float | None = None,
    read: Read = None,
    name: str = defaults.NAME,
    db: Any = defaults.DB,
) -> Model:
    """Store a new version whose base points fit another bad rate.

    With `bad_rate` alone, correct for a sample that held more or fewer bads than the population.
    With `data`, make the mean probability of those rows equal `bad_rate` or their own bad rate.
    """
    if data is None and bad_rate is None:
        raise OddsmithError("Give the new bad rate with --bad-rate, or data that has outcomes.")
    if bad_rate is not None and not 0 < bad_rate < 1:
        raise OddsmithError(f"The bad rate must lie between 0 and 1, as 0.03 does, not {bad_rate}.")

    with connect(db) as engine:
        store = ModelStore.find(engine, name)
        fit = engine.macros.read_card(store.name, "a recalibrated version")["fit"]
        tables, spec = store.load(), load_spec(json.loads(fit["spec"]))
        earlier = fit.get("log_odds_shift") or 0.0
        if data is not None:
            scoring = prepare_scoring(engine, data, name, read)
            shift, bad_rate = matching_shift(scoring, bad_rate)
            fingerprint = data_fingerprint(engine, scoring.source, spec).value
        elif bad_rate is not None:
            shift = oversampling_shift(tables[""], spec, bad_rate) - earlier
            fingerprint = store.entry().get("data_fingerprint", "")

        row = changed_fit(
            tables["fit"],
            f"Recalibrated from version {fit['version']} to a bad rate of {bad_rate:.4g}.",
            log_odds_shift=earlier + shift,
            card_hash=digest([fit["card_hash"], shift]),
        )
        version = store.save(
            shifted_tables(tables, spec, shift),
            row,
            origin="recalibrate",
            parent_version=fit["version"],
            data_fingerprint=fingerprint,
        )
        store.warn_unless_current(version)
        return Model(name, store.load(version))

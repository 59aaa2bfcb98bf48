import json
from typing import Any

from oddsmith.common import defaults
from oddsmith.common.errors import OddsmithError
from oddsmith.engines import connect
from oddsmith.fitting.fingerprint import data_fingerprint, digest
from oddsmith.fitting.recalibration import (
    changed_fit,
    matching_shift,
    oversampling_shift,
    shifted_tables,
)
from oddsmith.io import Read
from oddsmith.model.model import Model
from oddsmith.model.store import ModelStore
from oddsmith.scoring.batch import prepare_scoring
from oddsmith.spec import load_spec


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

"""The steps that every method shares: prepare, fit, measure in SQL, store."""

import json
from dataclasses import replace

from oddsmith.common import progress
from oddsmith.common.defaults import SCORECARDS
from oddsmith.common.errors import OddsmithError, counted
from oddsmith.common.tables import count_type
from oddsmith.fitting.cross_validation import cross_validate
from oddsmith.fitting.facts import weight_facts
from oddsmith.fitting.fingerprint import Fingerprint, data_fingerprint
from oddsmith.fitting.limits import breaches
from oddsmith.fitting.methods import fit_method, main_figures, measure, measure_reasons
from oddsmith.fitting.recalibration import at_bad_rate, oversampling_note
from oddsmith.fitting.sample.exclusions import waterfall
from oddsmith.fitting.sample.hazard import check_account_months
from oddsmith.fitting.sample.training import Training, prepare_training
from oddsmith.fitting.segments.evidence import with_evidence
from oddsmith.fitting.segments.fit import fit_segments
from oddsmith.io import Source
from oddsmith.model.model import Model, changed
from oddsmith.model.store import ModelStore
from oddsmith.spec import Spec


def fit_model(
    store: ModelStore,
    source: Source,
    spec: Spec,
    fingerprint: Fingerprint | None = None,
    cause: str = "",
    dbt_inputs: str | None = None,
) -> Model:
    """Fit a model and store it as the next version.

    One that does not pass the spec's limits is an error, though it is stored beside a current one.
    """
    store.check_free()
    if spec.pin and spec.pin is not True:
        store.pinned_version(spec.pin)  # refuses before the work
    if spec.bad_rate and spec.method not in SCORECARDS:
        raise OddsmithError("bad_rate applies to scorecards only. Use event_weight instead.")
    fingerprint = fingerprint or data_fingerprint(store.engine, source, spec)
    training = replace(prepare_training(store.engine, source, spec), fingerprint=fingerprint)
    recorded = {}
    if spec.exclusions or spec.earlier_exclusions:
        steps = waterfall(store.engine, source, spec, training.outcome, training.weight)
        recorded["exclusions"] = steps
    check_account_months(training)
    if spec.segments:
        model = _measured(training, fit_segments(training, spec.segments, _one_model))
        model = with_evidence(training, spec.segments, model, fit_method)
    else:
        model = _one_model(training)
    model = replace(model, tables=recorded | model.tables)
    held_back, held = " ".join(breaches(training, model, store)) or None, store.entry()
    if held_back and not held:
        raise OddsmithError(f"The fit does not pass its limits, and was not stored. {held_back}")
    origin = {"data_fingerprint": fingerprint.value, "dbt_inputs": dbt_inputs}
    model = store.save(model, spec.pin, cause, held_back=held_back, **origin)
    if held_back:
        raise OddsmithError(
            f"Version {model.version} does not pass its limits, so version "
            f"{store.entry()['version']} stays in use. {held_back} To use it all the same: "
            f"oddsmith restore {model.version} --name {store.label}"
        )
    return model


def _one_model(training: Training) -> Model:
    bad_rate = training.spec.bad_rate
    model = at_bad_rate(fit_method(training), bad_rate)
    model = _measured(training, measure_reasons(training, model))
    if bad_rate:
        note = f"The base points were {oversampling_note(model, bad_rate)}"
        model = changed(model, notes=[*model.notes, note])
    return model


def _measured(training: Training, model: Model) -> Model:
    with progress.step("Scoring"):
        tables = measure(training, model)
    return _with_figures(training, changed(model, tables | cross_validate(training)))


def _with_figures(training: Training, model: Model) -> Model:
    """The model with its counts and AUC at the front of `<name>_fit`, and all of its notes."""
    parts = {row["split"]: row for row in model.rows("metrics")}
    notes = model.notes
    if unknown := training.outcome.unknown_rows:
        were = "was" if unknown == 1 else "were"
        rows_have = counted(unknown, "row has", "rows have")
        notes.append(f"{rows_have} no outcome and {were} left out of the fit.")
    if parts.get("test", {}).get("rows") == 0:
        notes.append("The split holds no test rows, so there is no held-out figure.")
    count = count_type([parts["train"]["rows"], parts["train"]["events"]])
    row = {
        "rows": count(parts["train"]["rows"]),
        "events": count(parts["train"]["events"]),
        "unknown_outcomes": unknown,
        **main_figures(model.tables["metrics"]),
    }
    facts = json.loads(model.fit["facts"]) | weight_facts(training)
    model = changed(model, **row, notes=notes, facts=json.dumps(facts, ensure_ascii=False))
    fit = model.tables["fit"].select(list(row | model.fit))
    return replace(model, tables=model.tables | {"fit": fit})

"""Fits by the spec's method, and measures the result with the SQL that will score later."""

import hashlib
import json
from typing import Any

import pyarrow as pa
from threadpoolctl import threadpool_limits

from oddsmith.common import defaults
from oddsmith.common.defaults import SCORECARDS
from oddsmith.fitting.fingerprint import Fingerprint
from oddsmith.fitting.fitted import Fitted
from oddsmith.fitting.near_cutoff import points_by_score
from oddsmith.fitting.sample.training import Training
from oddsmith.fitting.scorecard.card import scale_terms
from oddsmith.fitting.scorecard.fit import fit_scorecard
from oddsmith.io.outcome import label_text

SAMPLES = {"train": "in-sample", "test": "held-out"}


def fit_method(training: Training) -> Fitted:
    if training.spec.method not in SCORECARDS:
        from oddsmith.fitting.challengers import fit_challenger  # imports scikit-learn

        return fit_challenger(training)
    # Folds bring their own threads, and one BLAS thread keeps the sums in a fixed order.
    with threadpool_limits(1, "blas"):
        return fit_scorecard(training)


def _unstored_model(training: Training, fitted: Fitted) -> Any:
    """The model in the form that the scoring macros take."""
    engine, fit = training.engine, description(training, fitted) | {"version": 0}
    name = engine.stage_tables({suffix: fitted.tables[suffix] for suffix in fitted.scoring_tables})
    return engine.macros.model_of(name, fit, fitted.tables[""].to_pylist())


def measure(
    training: Training, fitted: Fitted, fingerprint: Fingerprint | None = None
) -> dict[str, pa.Table]:
    """The tables `metrics` and `baseline`, the training scores that monitoring starts from."""
    engine, macros = training.engine, training.engine.macros
    model = _unstored_model(training, fitted)
    outcome, weight = training.outcome.sql(engine), "weight" if training.weight else None
    tables, metrics = {}, []
    for part, relation in training.parts.items():
        carried = {}
        if fingerprint and not fingerprint.is_known and relation == training.source.relation:
            carried["row_digest"] = fingerprint.row_digest
        scored = engine.stage(
            macros.scored_rows(relation, model, outcome, training.weight, carried)
        )
        if fingerprint and carried:
            fingerprint.read_from(scored, "row_digest")
        table = engine.arrow(
            macros.performance(scored, "outcome", "probability", defaults.CUTOFF, weight)
        )
        metrics.append(
            table.add_column(0, "sample", [[SAMPLES[part]]]).add_column(0, "split", [[part]])
        )
        if part == "train":
            tables["baseline"] = engine.arrow(
                macros.baseline_counts(relation, model, training.weight, scored)
            )
    return {"metrics": pa.concat_tables(metrics), **tables}


def measure_reasons(training: Training, fitted: Fitted) -> None:
    """Add what reasons against a cutoff need, and notes on the wording, if the spec has either."""
    reasons = training.spec.reasons
    if training.spec.method not in SCORECARDS or (reasons.cutoff is None and not reasons.codes):
        return
    model = _unstored_model(training, fitted)
    if reasons.cutoff is not None:
        measured = {"points_by_score": points_by_score(training, model)}
        fitted.statistics |= measured
        model["fit"] |= measured
    fitted.notes += training.engine.macros.reason_groups(model, reasons.cutoff)["notes"]


def description(training: Training, fitted: Fitted) -> dict[str, Any]:
    """What scoring needs from `<name>_fit`."""
    spec = training.spec
    offset, factor = scale_terms(spec.scale)
    return {
        "method": spec.method,
        "target": training.outcome.column,
        "event": label_text(training.outcome.event),
        "non_event": label_text(training.outcome.non_event),
        "id": training.source.find(spec.id) if spec.id else fitted.identifier,
        "weight": training.weight,
        "scale_offset": offset,
        "scale_factor": factor,
        "inputs": json.dumps(fitted.inputs, ensure_ascii=False),
        "spec": spec.model_dump_json(exclude_unset=True),
        "card_hash": _card_hash(fitted, offset, factor),
        "format_version": training.engine.macros.format_version(),
        **fitted.scoring,
    }


def _card_hash(fitted: Fitted, offset: float, factor: float) -> str:
    """A digest of everything that a score depends on."""
    content = [fitted.tables[""].to_pylist(), offset, factor]
    if fitted.scoring:
        content += [fitted.scoring, *(fitted.tables[s].to_pydict() for s in fitted.scoring_tables)]
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:16]

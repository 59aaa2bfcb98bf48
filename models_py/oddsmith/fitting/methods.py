"""Fits by the spec's method, and measures the result with the SQL that will score later."""

import pyarrow as pa
from threadpoolctl import threadpool_limits

from oddsmith.common import defaults
from oddsmith.common.defaults import SCORECARDS
from oddsmith.fitting.fingerprint import Fingerprint
from oddsmith.fitting.near_cutoff import points_by_score
from oddsmith.fitting.sample.training import Training
from oddsmith.fitting.scorecard.fit import fit_scorecard
from oddsmith.model.model import Model, changed, staged

SAMPLES = {"train": "in-sample", "test": "held-out"}


def fit_method(training: Training) -> Model:
    if training.spec.method not in SCORECARDS:
        from oddsmith.fitting.challengers import fit_challenger  # imports scikit-learn

        return fit_challenger(training)
    # Folds bring their own threads, and one BLAS thread keeps the sums in a fixed order.
    with threadpool_limits(1, "blas"):
        return fit_scorecard(training)


def measure_reasons(training: Training, model: Model) -> Model:
    """Add what reasons against a cutoff need, and notes on the wording, if the spec has either."""
    reasons = training.spec.reasons
    if not model.is_scorecard or (reasons.cutoff is None and not reasons.codes):
        return model
    card = staged(training.engine, model).for_macros
    measured = {}
    if reasons.cutoff is not None:
        measured["points_by_score"] = points_by_score(training, card)
        card["fit"] |= measured
    notes = training.engine.macros.reason_groups(card, reasons.cutoff)["notes"]
    return changed(model, **measured, notes=model.notes + notes)


def measure(
    training: Training, fitted: Model, fingerprint: Fingerprint | None = None
) -> dict[str, pa.Table]:
    """The tables `metrics` and `baseline`, the training scores that monitoring starts from."""
    engine, macros = training.engine, training.engine.macros
    model = staged(engine, fitted).for_macros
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

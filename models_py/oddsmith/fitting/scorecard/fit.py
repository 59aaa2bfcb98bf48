"""Fits a scorecard: fine bins, merged bins, one regression, and its tables."""

import math
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from oddsmith.common import progress
from oddsmith.common.errors import OddsmithError
from oddsmith.common.tables import make_table
from oddsmith.fitting.fitted import columns_read, fitted_model
from oddsmith.fitting.sample.training import Training
from oddsmith.fitting.sample.usable import likely_id
from oddsmith.fitting.scorecard.as_fitted import as_json
from oddsmith.fitting.scorecard.candidates import Candidate, find_candidates
from oddsmith.fitting.scorecard.card import card_table
from oddsmith.fitting.scorecard.coding import Coded, CodedCard, code_rows, is_large
from oddsmith.fitting.scorecard.constraints import Constraints
from oddsmith.fitting.scorecard.diagnostics import regression_tables
from oddsmith.fitting.scorecard.earlier import as_before, make_records, passed_over
from oddsmith.fitting.scorecard.features import (
    Feature,
    check_coefficients,
    dummies_feature,
    linear_feature,
)
from oddsmith.fitting.scorecard.interactions import named_interactions
from oddsmith.fitting.scorecard.judgement import JUDGED, apply_judgement
from oddsmith.fitting.scorecard.notes import scorecard_facts, scorecard_notes
from oddsmith.fitting.scorecard.penalised import CAVEAT, JointFit
from oddsmith.fitting.scorecard.regression import regress
from oddsmith.fitting.scorecard.scope import forced_features
from oddsmith.fitting.scorecard.selection import Selection, select_features
from oddsmith.fitting.scorecard.woe import guide_feature, woe_feature
from oddsmith.model.model import Model
from oddsmith.numerics.likelihood import null_deviance
from oddsmith.numerics.logistic import LogisticFit
from oddsmith.spec import Spec

FEATURE_TYPES: dict[str, type] = {
    "feature": str,
    "kept": bool,
    "reason": str,
    "iv": float,
    "kind": str,
    "trend": str,
}


FLAT = "no split meets the limits on bins"
TOO_RARE = "too few rows have a value to make a bin"
REALIGNMENTS = 4
# Features that leave less of a fraction's dispersion than this have made its noise clearly smaller.
WORTH_A_REFIT = 0.8


class _Chosen(NamedTuple):
    fit: LogisticFit
    kept: list[Feature]
    tried: list[Feature]
    left_out: dict[str, str]
    selection: Selection


def fit_scorecard(training: Training) -> Model:
    with progress.step("Counting values"):
        candidates, left_out = find_candidates(training)
    with progress.step("Binning rows"):
        coded = code_rows(training, candidates)
    return fit_coded(training, coded, left_out)[0]


def fit_coded(
    training: Training, coded: Coded, left_out: dict[str, str]
) -> tuple[Model, list[Feature]]:
    """The model and the features on its card. Nothing from here on scans the rows."""
    with progress.step("Fitting"):
        spec, chosen = training.spec, _choose(training, coded, left_out)
        if coded.fractions:
            coded, chosen = _with_real_variance(training, coded, left_out, chosen)
        fit, kept, tried, left_out, selection = chosen
        macros, fit = training.engine.macros, as_before(spec, coded, fit, kept)
        records = make_records(macros, spec, coded, fit, kept)
        judged = apply_judgement(macros, spec, coded, fit, kept, left_out)
    fit, kept = judged.fit, judged.features
    unit = coded.fractions.unit if coded.fractions else 1
    _check_cap(spec, kept)
    if is_large(training) and not (coded.fractions or any(feature.factors for feature in kept)):
        binnings, cells = [own.binning for own in coded.candidates], [f.term.cells for f in kept]
        training.coded_card[:] = [CodedCard(coded.observed.rows, binnings, cells)]

    penalised = any(feature.kind in ("smooth", "pair") for feature in kept)
    caveats = [selection.caveat, CAVEAT if penalised else None, JUDGED if spec.overrides else None]
    caveat = "; ".join(filter(None, caveats)) or None
    tables = {
        "": card_table(macros, kept, fit, coded.totals, spec.scale, judged.shares, unit),
        **regression_tables(training, coded, fit, kept, caveat),
        **selection.tables,
        **judged.tables,
        "features": _feature_table(kept, tried, left_out),
    }
    reads = [read for f in kept for read in (*(axis.input for axis in f.axes), *f.factors)]
    model = fitted_model(
        training,
        tables,
        _statistics(training, coded, fit, kept) | {"as_fitted": as_json(judged.noted(records))},
        columns_read(training.source.columns, reads),
        identifier=likely_id(left_out),
        notes=scorecard_notes(coded, kept),
        facts=scorecard_facts(coded, kept),
    )
    return model, kept


def _choose(training: Training, coded: Coded, unusable: dict[str, str]) -> _Chosen:
    spec, candidates = training.spec, coded.candidates
    tried = [_main_effect(training, coded, code) for code in range(len(candidates))]
    smooth = {f.name for f in tried if _is_smooth(spec, candidates[f.code])}
    left_out = unusable | {f.name: TOO_RARE for f in tried if _is_too_rare(spec, coded, f)}
    products, pairs = named_interactions(spec, coded, tried, left_out)
    tried += products
    left_out |= passed_over(spec, coded, tried, smooth)
    # Smooth bins may be smaller than these, so such a feature still gets its chance.
    spared = set() if spec.select or spec.screen else smooth
    left_out |= {f.name: FLAT for f in tried if f.is_flat and f.name not in spared}
    selection = select_features(training, coded, [f for f in tried if f.name not in left_out])
    left_out |= selection.left_out
    fit, kept, dropped = _estimate(spec, coded, tried, smooth, pairs, left_out, selection)
    tried = [replace(f, kind="smooth") if f.name in smooth else f for f in tried]
    return _Chosen(fit, kept, tried, left_out | dropped, selection)


def _with_real_variance(
    training: Training, coded: Coded, unusable: dict[str, str], chosen: _Chosen
) -> tuple[Coded, _Chosen]:
    """A fraction's fit with robust errors, and its rows at the dispersion of its residuals.

    The first fit took all of the target's spread for noise. If it explains much, weaker features
    deserve a second hearing. On more rows than memory holds they had one, unless AIC or BIC chose.
    """
    fit, left = _robust(coded, chosen)
    if left < WORTH_A_REFIT and (coded.observed.in_memory or training.spec.select):
        coded = replace(coded, unexplained=left)
        chosen = _choose(training, coded, unusable)
        fit, left = _robust(coded, chosen)
    fit = replace(fit, deviance=fit.deviance * coded.unexplained / left)
    return replace(coded, unexplained=left), chosen._replace(fit=fit)


def _robust(coded: Coded, chosen: _Chosen) -> tuple[LogisticFit, float]:
    assert coded.fractions is not None
    fit, left = coded.fractions.robust(chosen.fit, coded.observed.sample)
    rows = coded.sample_size(coded.totals @ coded.class_weights)
    # Residuals understate the noise by the share of the rows that the parameters used up.
    return fit, float(f"{left * rows / max(rows - _parameters(fit, chosen.kept), 1):.8g}")


def _parameters(fit: LogisticFit, features: list[Feature]) -> int:
    """Each bin that holds rows counts in full, though the penalty makes it worth less."""
    given = [feature.counts.sum(axis=0) for feature in features if feature.term.offset is not None]
    return fit.parameters + sum(int(np.count_nonzero(rows)) - 1 for rows in given)


def _is_smooth(spec: Spec, candidate: Candidate) -> bool:
    """One coefficient on its WoE could not bend a baseline, so that is smooth under `woe` too."""
    own, is_wanted = candidate.spec, spec.method == "smooth" or spec.is_baseline(candidate.name)
    return is_wanted and own.kind in ("auto", "category") and not own.encoding


def _main_effect(training: Training, coded: Coded, code: int) -> Feature:
    """A smooth feature starts as WoE too, for screening, selection and products."""
    spec, candidate = training.spec, coded.candidates[code]
    if candidate.spec.kind == "linear":
        return linear_feature(coded, code)
    if candidate.spec.kind == "dummies":
        return dummies_feature(training, coded, code)
    only_a_guide = _is_smooth(spec, candidate) and not (spec.select or spec.screen)
    return (guide_feature if only_a_guide else woe_feature)(spec, coded, code)


def _is_too_rare(spec: Spec, coded: Coded, feature: Feature) -> bool:
    """Whether it is missing on so many rows that the rest could not make one ordinary bin."""
    rules = Constraints(spec, coded, feature.code)
    counts = rules.counts[:, : rules.candidate.regular].sum(axis=1, keepdims=True)
    has_special = any(
        "levels" in bin_ for bin_ in rules.candidate.binning.bins[rules.candidate.regular :]
    )
    if rules.candidate.fixed or has_special or not rules.ruled:
        return False
    limits = rules.sizes(0).regrouped(np.zeros(rules.candidate.regular, np.intp))
    return not limits.allowed(counts, coded.totals).any()


def _estimate(
    spec: Spec,
    coded: Coded,
    tried: list[Feature],
    smooth: set[str],
    pairs: list[tuple[Feature, Feature]],
    left_out: dict[str, str],
    selection: Selection,
) -> tuple[LogisticFit, list[Feature], dict[str, str]]:
    """The final fit, the features in it, and the reason for each that had to go."""
    chosen = [feature for feature in tried if feature.name not in left_out]
    if selection.penalised:
        return selection.penalised, chosen, {}
    orphans = {
        f"{left.name}:{right.name}": "one of its features is left out"
        for left, right in pairs
        if {left.name, right.name} & left_out.keys()
    }
    pairs = [(left, right) for left, right in pairs if f"{left.name}:{right.name}" not in orphans]
    smooth, search = smooth - left_out.keys(), spec.interactions == "auto"
    forced = forced_features(spec, chosen) | {side.name for pair in pairs for side in pair}
    if not (smooth or pairs or search):
        fit, kept, dropped = regress(spec, coded, chosen, forced)
        return fit, kept, orphans | dropped
    check_coefficients(sum(len(f.term.columns) for f in chosen if f.name not in smooth))
    joint = JointFit(spec, coded, chosen, smooth, forced)
    joint.add_pairs(None if search else pairs)
    kept = joint.features()
    fit, kept, dropped = regress(spec, coded, kept, forced, joint.start(kept))
    for _ in range(REALIGNMENTS):
        if not (realigned := joint.realign_pairs(fit, kept)):
            break
        fit, kept, more = regress(spec, coded, realigned, forced, fit.estimate)
        dropped |= more
    return fit, joint.realign_pairs(fit, kept) or kept, orphans | joint.reasons() | dropped


def _check_cap(spec: Spec, kept: list[Feature]) -> None:
    mains = sum(feature.kind not in ("interaction", "pair") for feature in kept)
    if mains > (spec.max_features or mains):
        raise OddsmithError(
            f"max_features is {spec.max_features}, but {mains} features must stay: those under "
            "keep, in an interaction, with bins of your own, or chosen by a lasso that is not "
            "refitted. Raise it, or take some out of the spec."
        )


def _feature_table(kept: list[Feature], tried: list[Feature], left_out: dict[str, str]) -> pa.Table:
    rows: dict[str, dict[str, Any]] = {}
    for feature in (*tried, *kept):
        rows[feature.name] = {"iv": feature.iv, "kind": feature.kind, "trend": feature.trend}
    listed = [
        {"feature": name, "kept": name not in left_out, "reason": left_out.get(name)}
        | rows.get(name, {})
        for name in rows | left_out
    ]
    return make_table(listed, FEATURE_TYPES)


def _statistics(
    training: Training, coded: Coded, fit: LogisticFit, features: list[Feature]
) -> dict[str, Any]:
    goods, bads = (coded.totals * coded.class_weights).tolist()
    parameters, weights = _parameters(fit, features), {}
    if fractions := coded.fractions:
        weights = dict.fromkeys(("good_weight", "bad_weight"), fractions.unit / fractions.evidence)
        weights |= {"dispersion": fractions.dispersion, "target_variance": fractions.variance}
    elif training.spec.weight_type == "sampling":
        weights = {"good_weight": 1 / coded.evidence[0], "bad_weight": 1 / coded.evidence[1]}
    return {
        "deviance": fit.deviance,
        "null_deviance": null_deviance(goods, bads),
        "parameters": parameters,
        "aic": fit.deviance + 2 * parameters,
        "bic": fit.deviance + math.log(coded.sample_size(goods + bads)) * parameters,
        "converged": True,
        **{key: float(value) for key, value in weights.items()},
    }

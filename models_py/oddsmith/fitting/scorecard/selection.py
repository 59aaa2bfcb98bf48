"""Chooses which variables enter the regression."""

from dataclasses import dataclass, field

import pyarrow as pa

from oddsmith.common.errors import OddsmithError
from oddsmith.fitting.sample.training import Training
from oddsmith.fitting.scorecard.coding import Coded
from oddsmith.fitting.scorecard.features import Feature
from oddsmith.fitting.scorecard.scope import (
    check_width,
    forced_features,
    main_effects,
    with_main_effects,
)
from oddsmith.fitting.scorecard.screening import screen_features
from oddsmith.fitting.scorecard.stepwise import search
from oddsmith.numerics.logistic import LogisticFit


@dataclass
class Selection:
    left_out: dict[str, str] = field(default_factory=dict)  # feature name to reason
    tables: dict[str, pa.Table] = field(default_factory=dict)  # by suffix
    # Set when the choice looked at the outcome, so that p-values are not the textbook kind.
    caveat: str | None = None
    # Set when the lasso's own coefficients are the model, for the features that are not left out.
    penalised: LogisticFit | None = None


def select_features(training: Training, coded: Coded, features: list[Feature]) -> Selection:
    """Automatic features come encoded as WoE here, whatever the method."""
    spec, selection = training.spec, Selection()
    if not (spec.screen or spec.select):
        return selection
    forced = forced_features(spec, features)
    if spec.screen:
        selection.left_out = left_out = screen_features(coded, features, spec.screen, forced)
        for name, parents in main_effects(features).items():
            if lost := [parent for parent in parents if parent in left_out]:
                left_out[name] = f'its main effect "{lost[0]}" is left out'
        features = [feature for feature in features if feature.name not in left_out]
        selection.caveat = _chosen_by("screening")
    if spec.select:
        check_width(features, f"select: {spec.select}")
        try:
            (_by_lasso if spec.select == "lasso" else _by_steps)(
                selection, training, coded, features, forced
            )
        except ArithmeticError as error:
            raise OddsmithError(
                f"{error} Look for extreme values, and for features that give the outcome away."
            ) from error
    return selection


def _chosen_by(means: str) -> str:
    return f"features were chosen by {means} on these rows, so tests and limits are too optimistic"


def _by_steps(
    selection: Selection,
    training: Training,
    coded: Coded,
    features: list[Feature],
    forced: set[str],
) -> None:
    criterion = str(training.spec.select).upper()
    chosen, selection.tables["steps"] = search(training.spec, coded, features, forced)
    reason = f"not chosen by {criterion}"
    selection.left_out |= {f.name: reason for f in features if f.name not in chosen}
    selection.caveat = _chosen_by(criterion)


def _by_lasso(
    selection: Selection,
    training: Training,
    coded: Coded,
    features: list[Feature],
    forced: set[str],
) -> None:
    from oddsmith.fitting.scorecard.lasso import shrink  # imports scikit-learn

    shrunk, selection.tables = shrink(training, coded, features)
    active = {name for name, estimates in shrunk.estimates.items() if estimates.any()}
    chosen = with_main_effects(active | forced, main_effects(features))
    reason = f"the lasso sets it to zero at lambda {shrunk.penalty:.4g}"
    selection.left_out |= {f.name: reason for f in features if f.name not in chosen}
    selection.caveat = _chosen_by("the lasso")
    if not training.spec.lasso.refit:
        selection.penalised = shrunk.as_fit([f for f in features if f.name in chosen])
        selection.caveat = f"shrunk by the lasso at lambda {shrunk.penalty:.4g}, so it has no test"

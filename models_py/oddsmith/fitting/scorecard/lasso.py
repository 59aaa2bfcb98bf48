"""Selection by the lasso, and the tables of its path."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from oddsmith.common.tables import make_table
from oddsmith.fitting.sample.columns import INTERCEPT
from oddsmith.fitting.sample.folds import with_folds
from oddsmith.fitting.sample.training import Training
from oddsmith.fitting.scorecard.bins import Binning
from oddsmith.fitting.scorecard.candidates import Candidate
from oddsmith.fitting.scorecard.coding import Coded, code_rows
from oddsmith.fitting.scorecard.features import Feature
from oddsmith.numerics.design import Design
from oddsmith.numerics.lasso import Folds, LassoPath, lasso_path
from oddsmith.numerics.logistic import LogisticFit
from oddsmith.numerics.rows import Array, Data
from oddsmith.spec import FeatureSpec

FOLD_COLUMN = "oddsmith_lasso_fold"
# `lambda` is a reserved word in SQL, so the tables call it the penalty.
PATH_TYPES: dict[str, type] = {
    **{"penalty": float, "nonzero": int},
    **dict.fromkeys(("deviance", "cv_deviance", "cv_std_error"), float),
    **dict.fromkeys(("is_min", "is_1se", "chosen"), bool),
}
ESTIMATE_TYPES: dict[str, type] = {
    "penalty": float,
    **dict.fromkeys(("term", "feature", "level"), str),
    "estimate": float,
}


@dataclass(frozen=True)
class Shrunk:
    """The lasso's model at the chosen penalty."""

    penalty: float
    deviance: float
    intercept: float
    estimates: dict[str, Array]  # by feature

    def as_fit(self, features: list[Feature]) -> LogisticFit:
        """It has no covariance, and counts as parameters the coefficients that are not zero."""
        estimate = np.concatenate([[self.intercept], *(self.estimates[f.name] for f in features)])
        unknown = np.full((len(estimate), len(estimate)), np.nan)
        design = Design([feature.term for feature in features])
        counted = np.append(True, estimate[1:] != 0)
        return LogisticFit(design, estimate, unknown, counted, float(self.deviance), 0)


def shrink(
    training: Training, coded: Coded, features: list[Feature]
) -> tuple[Shrunk, dict[str, pa.Table]]:
    settings, terms = training.spec.lasso, [feature.term for feature in features]
    if isinstance(settings.choose, str):
        folds = Folds(len(coded.candidates), settings.folds)
        path = lasso_path(_with_fold_code(training, coded), terms, folds, settings.lambdas)
        marks = {"is_min": path.best, "is_1se": path.sparsest}
        chosen = marks[f"is_{settings.choose}"]
    else:
        path = lasso_path(coded.data, terms, Folds(), [settings.choose, *(settings.lambdas or ())])
        marks, chosen = {}, path.penalties.tolist().index(settings.choose)

    estimate = path.estimates[chosen]
    by_feature = {name: estimate[own] for name, own in Design(terms).slices.items()}
    shrunk = Shrunk(path.penalties[chosen], path.deviances[chosen], estimate[0], by_feature)
    return shrunk, {
        "lasso_path": _path_table(path, marks | {"chosen": chosen}),
        "lasso": _estimate_table(path, features),
    }


def _with_fold_code(training: Training, coded: Coded) -> Data:
    """The same rows coded again, with the fold as one more code after the candidates'."""
    settings = training.spec.lasso
    rows = with_folds(training, settings.folds, settings.seed, FOLD_COLUMN)
    edges = [None, *range(1, settings.folds), None]
    bins = [{"ranges": [edges[fold : fold + 2]]} for fold in range(settings.folds)]
    binning = Binning({"column": FOLD_COLUMN, "type": "number"}, [*bins, {"missing": True}])
    fold = Candidate(FOLD_COLUMN, FeatureSpec(), binning, len(bins), ordered=True, fixed=True)
    return code_rows(replace(training, parts={"train": rows}), [*coded.candidates, fold]).data


def _path_table(path: LassoPath, marks: dict[str, int]) -> pa.Table:
    rows = [
        {
            "penalty": penalty,
            "nonzero": np.count_nonzero(path.estimates[place, 1:]),
            "deviance": path.deviances[place],
            "cv_deviance": path.cv_deviances[place],
            "cv_std_error": path.cv_errors[place],
            **{mark: place == marked for mark, marked in marks.items()},
        }
        for place, penalty in enumerate(path.penalties)
    ]
    return make_table(rows, PATH_TYPES)


def _estimate_table(path: LassoPath, features: list[Feature]) -> pa.Table:
    labels: list[dict] = [{"term": INTERCEPT, "feature": INTERCEPT}]
    labels += [
        {"term": term, "feature": feature.name, "level": level}
        for feature in features
        for term, level in zip(feature.term.columns, feature.levels, strict=True)
    ]
    rows = [
        label | {"penalty": penalty, "estimate": estimate}
        for penalty, estimates in zip(path.penalties, path.estimates, strict=True)
        for label, estimate in zip(labels, estimates, strict=True)
    ]
    return make_table(rows, ESTIMATE_TYPES)

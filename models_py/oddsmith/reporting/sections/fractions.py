"""What a report says of a fraction's model, in place of ranking and cutoffs."""

from collections.abc import Iterator

from oddsmith.reporting.content import Block, Chart, Part, Table
from oddsmith.reporting.evidence import Evidence
from oddsmith.reporting.figures import figure
from oddsmith.reporting.sections.performance import overview

_MEANS = [("mean_prediction", "Predicted", "rate"), ("mean_target", "Observed", "rate")]
ERRORS = [
    ("std_error", "Std error", "rate"),
    ("rmse", "RMSE", "fixed"),
    ("mae", "MAE", "fixed"),
    ("r_squared", "R squared", "fixed"),
    ("capture_ratio", "Capture ratio", "fixed"),
]
_BANDS = [
    ("band", "Band", "whole"),
    ("min_prediction", "Prediction from", "rate"),
    ("max_prediction", "to", "rate"),
    ("rows", "Rows", "count"),
    *_MEANS,
    ("captured", "Captured so far", "percent"),
]
_EXPLAINED = (
    "RMSE and MAE are the root mean square and the mean absolute error of a row's prediction. "
    "R squared is the share of the target's variance that the model explains. The capture ratio "
    "measures ranking alone: 0 is chance, and 1 is the order of the target itself. A gap between "
    "predicted and observed of up to two standard errors may be chance."
)


def performance(evidence: Evidence) -> Iterator[Block]:
    yield from overview(evidence, _EXPLAINED, _MEANS, ERRORS)
    measured, sample = evidence.performance, evidence.sample
    if not (measured and sample):
        return
    first, whole = measured.gains[0], "weight" if measured.book.weight else "rows"
    captured = (
        f"The {first['cumulative_share']:.1%} of the {whole} with the highest predictions hold "
        f"{first['captured']:.1%} of the target's total. The diagonal is chance."
    )
    calibrated = "Bands of predictions. Above the diagonal, the target is understated."
    charts = [
        Chart(figure(evidence, "gains"), "Capture curve", captured),
        Chart(figure(evidence, "calibration"), "Calibration", calibrated),
    ]
    yield Part(f"Ranking and calibration, on {sample.rows}", charts, layout="two")
    yield Part(
        f"Bands of predictions, on {sample.rows}",
        [Table(measured.gains, _BANDS)],
        f"Tenths of the {whole}, the highest predictions first. Equal predictions stay together.",
    )

"""Lays the evidence out as one HTML file that needs nothing else."""

import datetime
import json
import re
from functools import partial
from pathlib import PurePath

import yaml

from oddsmith.common.release import VERSION
from oddsmith.reporting import assets, description, performance, privacy
from oddsmith.reporting.attention import remarks
from oddsmith.reporting.charts.model import strength
from oddsmith.reporting.charts.parts import CONFIG
from oddsmith.reporting.evidence import Evidence
from oddsmith.reporting.figures import figure, figures, stored_comparison
from oddsmith.reporting.formats import FORMATS
from oddsmith.spec.core import Scale, Split

METHODS = {
    "smooth": "a scorecard (logistic regression on smoothed bins)",
    "woe": "a scorecard (logistic regression)",
    "tree": "a decision tree",
    "bagging": "a set of bagged trees",
    "forest": "a random forest",
    "boosting": "a set of gradient-boosted trees",
    "knn": "a nearest-neighbour model",
    "network": "a neural network",
}
# The slider's readings, by column of the sweep, with their formats.
READINGS = {
    "cutoff": "whole",
    **dict.fromkeys(("tn", "fp", "fn", "tp"), "count"),
    **dict.fromkeys(("recall", "precision", "accuracy"), "percent"),
    "approval_rate": "rate_down",
    "bad_rate": "rate_up",
    "cost": "amount",
}


def render_page(evidence: Evidence) -> str:
    stored, measured = evidence.stored, evidence.performance
    sweep = measured.sweep if measured else []
    return (
        assets.templates()
        .get_template("page.html")
        .render(
            **vars(evidence),
            figure=partial(figure, evidence),
            figures=partial(figures, evidence),
            held_out=_held_out,
            strongest=strength(stored.kept, 12),
            remarks=remarks(evidence),
            stored_comparison=stored_comparison(evidence),
            readings=[
                {key: FORMATS[kind](row[key]) for key, kind in READINGS.items()} for row in sweep
            ],
            scale=Scale(**stored.spec.get("scale", {})),
            method=METHODS[stored.fit["method"]],
            data_label=evidence.book and _without_folders(evidence.book.source.label),
            spec=yaml.safe_dump(stored.spec, sort_keys=False, allow_unicode=True),
            limits={
                "rows": privacy.MIN_ROWS,
                "levels": privacy.MOST_LEVELS,
                "correlated": description.MOST_CORRELATED,
                "approval_rate": performance.APPROVAL_RATE,
            },
            today=datetime.date.today(),
            release=VERSION,
            chart_config=CONFIG,
            chart_library=assets.chart_library(),
        )
    )


def _held_out(spec: str | None) -> str | None:
    """A version's split in a few words."""
    if spec is None:
        return None
    if not (given := json.loads(spec).get("split")):
        return "none"
    split = Split.model_validate(given)
    if split.column:
        return f"by {split.column}"
    if split.time:
        return f"from {split.test_from}" if split.test_from else f"the latest {split.test:.0%}"
    return f"{split.test:.0%}, seed {split.seed}"


def _without_folders(label: str) -> str:
    """A report travels, and a folder may name its owner."""
    return re.sub("^The ", "the ", PurePath(label).name)

from typing import Any

from oddsmith.analysis.book import (
    SCORED,
    Columns,
    Scale,
    deliver_scored,
    outcome_arguments,
    read_scale,
    scored_book,
)
from oddsmith.analysis.rows import own_names
from oddsmith.common import defaults
from oddsmith.io import Read
from oddsmith.io.output import Destination
from oddsmith.scoring.batch import open_scoring


def calibration(
    data: Any,
    out: Destination | None = None,
    *,
    grades: Scale = None,
    by: Columns = (),
    read: Read = None,
    name: str = defaults.NAME,
    version: int | None = None,
    db: Any = defaults.DB,
) -> Any:
    """Predicted against observed bad rates by risk grade, with binomial and Jeffreys tests.

    `grades` maps each grade to its highest probability, or is a YAML file that does.
    """
    with open_scoring(data, name, db, read, version) as scoring:
        macros, groups = scoring.engine.macros, own_names(scoring.source, by, "to group by")
        sql = macros.calibration_tests(
            scored_book(scoring, groups),
            probability=SCORED["probability"],
            scale=macros.master_scale(read_scale(grades)),
            group_by=groups,
            **{"target": None} | outcome_arguments(scoring),
        )
        return deliver_scored(scoring, sql, out, [data, db])

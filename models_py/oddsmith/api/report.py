from collections.abc import Sequence
from pathlib import Path
from typing import Any

from oddsmith.common import defaults, progress
from oddsmith.io import Read
from oddsmith.io.output import Destination, check_destination, write_text
from oddsmith.reporting.evidence import Request, open_evidence
from oddsmith.reporting.page import render_page


def report(
    data: Any = None,
    out: Destination = "report.html",
    *,
    challengers: str | Sequence[str] = (),
    period: str | None = None,
    every: str = "month",
    groups: str | Sequence[str] = (),
    cutoff: float | None = None,
    fn_cost: float = 1,
    fp_cost: float = 1,
    read: Read = None,
    name: str = defaults.NAME,
    version: int | None = None,
    db: Any = defaults.DB,
) -> Path:
    """Write a model's documentation as one HTML file, and return its path.

    Without `data` it shows what is stored. `challengers` names other stored models, `period` a
    column for stability, and `groups` columns for fairness besides the protected ones. `cutoff` is
    the lowest score that is approved.
    """
    path = check_destination(out, [data, db], (".html", ".htm"))
    request = Request(
        data, challengers, period, every, groups, cutoff, fn_cost, fp_cost, read, name, version, db
    )
    with open_evidence(request) as evidence, progress.step("Measuring"):
        page = render_page(evidence)
    write_text(path, page)
    return path

from pathlib import Path
from typing import Any

from oddsmith.api.load import load
from oddsmith.api.report import report
from oddsmith.common import defaults
from oddsmith.common.errors import OddsmithError
from oddsmith.dbt.example import run_example, run_on_spark
from oddsmith.engines.address import kind_of
from oddsmith.model.model import Model


def report_path(db: Any) -> Path | None:
    """Beside the database, if that is a file."""
    return None if kind_of(db) == "spark" else Path(db).parent / f"{Path(db).stem}.html"


def demo(db: Any = defaults.DEMO_DB, rows: int = defaults.DEMO_ROWS) -> Model:
    """Build and test the example dbt project on a synthetic portfolio, and return its card.

    The card's report is written beside `db`, under the same name with `.html`. On Spark the
    project is built from staging to metrics in the schema oddsmith_demo, with no report.
    """
    out = report_path(db)
    if out is None:
        return load(run_on_spark(db, rows), db=db)
    if out == Path(db):
        raise OddsmithError(f"{db} is where the report goes. Name a .duckdb file with --db.")
    run_example(Path(db), "build", variables={"portfolio_rows": rows})
    report(
        "stg_loans",
        out,
        challengers=["binned_card", "policy_card"],
        period="application_month",
        fn_cost=5,
        name="loan_card",
        db=db,
    )
    return load("loan_card", db=db)

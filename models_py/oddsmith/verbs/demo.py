from os import PathLike
from pathlib import Path

from oddsmith import defaults
from oddsmith.example import run_example
from oddsmith.model import Model
from oddsmith.verbs.load import load


def demo(db: str | PathLike[str] = defaults.DEMO_DB, rows: int = defaults.DEMO_ROWS) -> Model:
    """Build and test the example dbt project on a synthetic portfolio, and return its card."""
    run_example(Path(db), "build", variables={"portfolio_rows": rows})
    return load("loan_card", db=db)

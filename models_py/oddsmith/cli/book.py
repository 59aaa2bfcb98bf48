"""The options and the output that the lending commands share."""

from typing import TYPE_CHECKING, Any

import click

from oddsmith.cli.options import json_option, model_options, together, version_option
from oddsmith.cli.printing import print_result, print_table, records

if TYPE_CHECKING:
    import pandas as pd

by_option = click.option("--by", multiple=True, help="A column to group by. May be repeated.")
cutoff_option = click.option(
    "--cutoff",
    type=float,
    required=True,
    help="The lowest score, or highest probability, that is approved.",
)
grades_option = click.option("--grades", help="A YAML file of each grade's highest probability.")
sample_option = click.option(
    "--sample",
    type=click.Choice(["held-out", "in-sample", "all"]),
    help="Which of the fit's own rows to measure. By default the two parts are kept apart.",
)
table_options = together(
    by_option,
    sample_option,
    click.option("--out", help="A .parquet or .csv file to write the table to."),
    json_option,
    version_option,
    model_options,
)


def print_frame(frame: "pd.DataFrame") -> None:
    """Leaves out empty columns, and the decimals of cutoffs and large amounts."""
    frame = frame.dropna(axis="columns", how="all")
    rows = records(frame)
    for name, values in frame.select_dtypes(float).items():
        is_whole = name.endswith(("cutoff", "points")) and (values.dropna() % 1 == 0).all()
        if is_whole or 1e4 <= values.abs().max() < 1e18:
            for row in rows:
                row[name] = None if row[name] is None else round(row[name])
    print_table(rows)


def show(result: Any, out: str | None, as_json: bool = False) -> None:
    """A verb's result, which is a number of rows if they were written to `out`."""
    if out or as_json or len(result) < 2:
        print_result(result, as_json, out)
    else:
        print_frame(result)

from typing import Any

import click

import oddsmith
from oddsmith.analysis.catalog import AS_ROWS, EXPLORATIONS
from oddsmith.cli.analysis import row_options
from oddsmith.cli.options import db_option
from oddsmith.cli.printing import print_result
from oddsmith.cli.reading import data_argument


@click.command("explore")
@data_argument
@click.option(
    "--table", type=click.Choice(list(EXPLORATIONS)), default="column_summary", show_default=True
)
@click.option("--column", "columns", multiple=True, help="May be repeated.  [default: all]")
@click.option(
    "--exact/--approximate",
    default=None,
    help="Count every value apart, or in narrow cells.  [default: exact up to 100,000 rows]",
)
@click.option("--quantile", "quantiles", type=float, multiple=True, help="May be repeated.")
@click.option("--bins", type=int, help="At most this many bins.  [default: 30; 20 for pairs]")
@click.option("--points", type=int, help="The points of a density.  [default: 100]")
@click.option("--tail", type=float, help="The share left off each end of an axis.  [default: 0]")
@click.option("--levels", type=int, help="List this many levels a column.  [default: 50]")
@click.option("--min-rows", type=float, help="Pool the levels that have fewer rows.")
@click.option("--size", type=int, help="The rows of the sample.  [default: 1000]")
@click.option("--id", help="The column by which the sample is drawn.")
@click.option("--seed", type=int, help="Draw another sample.")
@row_options
@db_option
def command(data: str, out: str | None, as_json: bool, **options: Any) -> None:
    """Describe the columns, overall and by class."""
    print_result(
        oddsmith.explore(data, out=AS_ROWS if out is None else out, **options), as_json, out
    )

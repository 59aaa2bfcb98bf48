from typing import Any

import click

import oddsmith
from oddsmith.analysis.catalog import METRICS
from oddsmith.cli.analysis import row_options
from oddsmith.cli.options import model_options, version_option
from oddsmith.cli.printing import print_result
from oddsmith.cli.reading import data_argument


@click.command("evaluate")
@data_argument
@click.option("--table", type=click.Choice(list(METRICS)), default="performance", show_default=True)
@click.option(
    "--cutoff",
    type=float,
    help="A row is predicted bad when its probability is above this, or its score below."
    "  [default: 0.5 for a probability]",
)
@click.option("--fn-cost", type=float, help="The cost of a bad row predicted good.  [default: 1]")
@click.option("--fp-cost", type=float, help="The cost of a good row predicted bad.  [default: 1]")
@click.option("--points", type=int, help="Thin a curve to this many cutoffs.  [default: all]")
@click.option("--bands", type=int, help="The number of quantile bands.  [default: 10]")
@click.option(
    "--weighted-bands/--unweighted-bands", default=None, help="Whether weights decide the bands."
)
@click.option("--confidence", type=float, help="The level of the interval.  [default: 0.95]")
@click.option("--held-out", is_flag=True, default=None, help="The model has not seen these rows.")
@click.option("--prediction", help="Measure this column against --target, with no model.")
@click.option(
    "--higher-is", type=click.Choice(["bad", "good"]), help="Say good if --prediction is a score."
)
@row_options
@model_options
@version_option
def command(data: str, as_json: bool, **options: Any) -> None:
    """Measure a stored model, or a column of predictions, on rows with outcomes."""
    result = oddsmith.evaluate(data, **options)
    side_by_side = options["table"] == "performance" and len(options["group_by"]) == 1
    print_result(result, as_json, options["out"], side_by_side)

from typing import Any

import click

import oddsmith
from oddsmith.cli.options import every_option, model_options, version_option
from oddsmith.cli.reading import data_argument


@click.command("report")
@data_argument
@click.option("--out", default="report.html", show_default=True, help="The HTML file to write.")
@click.option(
    "--challenger", "challengers", multiple=True, help="A model to compare with. May be repeated."
)
@click.option("--period", help="A column of dates, or of periods' names, for stability.")
@every_option
@click.option(
    "--group",
    "groups",
    multiple=True,
    help="A column for fairness, besides the protected ones. May be repeated.",
)
@click.option(
    "--cutoff", type=float, help="The lowest score that is approved.  [default: approves 80%]"
)
@click.option("--fn-cost", default=1.0, show_default=True, help="The cost of accepting a bad row.")
@click.option("--fp-cost", default=1.0, show_default=True, help="The cost of refusing a good row.")
@version_option
@model_options
def command(data: str | None, **options: Any) -> None:
    """Write a model's documentation as one HTML file.

    Without DATA it shows what is stored. With DATA it adds the data, the curves and the cutoffs.
    """
    click.echo(f"Wrote the report to {oddsmith.report(data, **options)}")


next(parameter for parameter in command.params if parameter.name == "data").required = False

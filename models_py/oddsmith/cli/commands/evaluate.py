import json
from typing import Any

import click

import oddsmith
from oddsmith import defaults
from oddsmith.cli.options import json_option, model_options
from oddsmith.cli.printing import print_record
from oddsmith.cli.reading import data_argument


@click.command("evaluate")
@data_argument
@click.option(
    "--cutoff",
    type=click.FloatRange(0, 1),
    default=defaults.CUTOFF,
    show_default=True,
    help="A row is predicted bad when its probability is above this.",
)
@json_option
@model_options
def command(data: str, as_json: bool, **options: Any) -> None:
    """Measure a stored model on rows with outcomes."""
    result = oddsmith.evaluate(data, **options)
    if as_json:
        click.echo(json.dumps(result, indent=2))
    else:
        print_record(result)

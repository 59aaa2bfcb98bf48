from typing import Any

import click

import oddsmith
from oddsmith.cli.options import detail_options, model_options, version_option
from oddsmith.cli.reading import data_argument


@click.command("score")
@data_argument
@click.option("--out", required=True, help="The .parquet or .csv file to write.")
@click.option("--keep", multiple=True, help="A column to copy to the output. May be repeated.")
@detail_options
@version_option
@model_options
def command(data: str, out: str, **options: Any) -> None:
    """Write each row's probability and score, in input order."""
    click.echo(f"Wrote {oddsmith.score(data, out, **options):,} rows to {out}")

from typing import Any

import click

import oddsmith
from oddsmith.cli.options import model_options


@click.command("bins")
@click.option("--out", required=True, help="The .csv or .parquet file to write.")
@model_options
def command(out: str, **options: Any) -> None:
    """Write a card's bins to a file, to edit and pass to `fit --bins`."""
    click.echo(f"Wrote {oddsmith.bins(out, **options):,} rows to {out}")
